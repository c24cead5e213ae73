#include "parse/detect/detect.h"
#include "parse/detect/steps.h"

#include "parse/alphabets.h"
#include "parse/boxes.h"
#include "parse/matrix.h"
#include "parse/puzzle.h"

enum { SHAPES_TRIED = 32, CELLS_OF_8X8 = 64, CELLS_OF_6X6 = 36 };

/* What the sampled grids of one side showed. */
typedef struct grid_counts {
    unsigned grids, sound;
    unsigned family[GM_FAMILIES]; /* how many grids fit each */
    unsigned separated;
    int lower_case, from_zero; /* how many more grids are than are not */
    bool mixes_blanks;
    gm_shape stated; /* by the first grid that names its boxes */
    gm_box_votes boxes;
} grid_counts;

/* What the sampled grids of digits alone, with zeros among them, showed. */
typedef struct zero_counts {
    size_t longest; /* rounded up to a board */
    bool any, any_leading;
} zero_counts;

static void count_grid(grid_counts *seen, const gm_symbols *symbols, unsigned side) {
    unsigned families = gm_likely_families(symbols, side);
    gm_zeros zeros = side <= 9 ? gm_role_of_zeros(symbols, side) : GM_ZEROS_UNTOLD;
    seen->from_zero += zeros == GM_ZEROS_ARE_DIGITS ? 1 : zeros ? -1 : 0;
    seen->mixes_blanks |= zeros == GM_ZEROS_AMONG_BLANKS;
    seen->stated = seen->stated.box_rows ? seen->stated : symbols->box;
    for (unsigned family = 0; family < GM_FAMILIES; family++)
        seen->family[family] += families >> family & 1;
    seen->grids++;
    seen->sound += families != 0;
    seen->separated += symbols->per_word == 1;
    seen->lower_case += side > 9 && gm_is_in_lower_case(symbols) ? 1 : -1;
    if (families && seen->sound <= SHAPES_TRIED && gm_side(gm_shape_of_side(side)))
        gm_vote_on_boxes(&seen->boxes, symbols, side);
}

static void count_zeros(zero_counts *seen, const gm_symbols *symbols, bool is_boxless) {
    size_t count = symbols->count;
    if (count > 81 || !gm_is_all_digits(symbols) || !memchr(symbols->symbol, '0', count))
        return;
    seen->any = true;
    seen->any_leading |= symbols->symbol[0] == '0';
    if (count > CELLS_OF_8X8 || (count > CELLS_OF_6X6 && memchr(symbols->symbol, '9', count)))
        count = 81;
    if ((is_boxless || gm_side_of_cells(count)) && count > seen->longest)
        seen->longest = count;
}

/* A 9x9 puzzle can begin with 17 zeros, and without them it has the length of an 8x8. Only a grid
 * that begins with a zero shows that this has not happened. */
static unsigned fewest_digits(const zero_counts *seen) {
    return !seen->longest || (seen->longest == CELLS_OF_8X8 && !seen->any_leading)
               ? 81
               : (unsigned)seen->longest;
}

static gm_alphabet likeliest_alphabet(const grid_counts *seen, unsigned side,
                                      bool usually_separated) {
    bool separated =
        side > 9 && (seen->grids ? gm_is_most(seen->separated, seen->grids) : usually_separated);
    gm_family best = separated ? GM_NUMBERS_FROM_ONE : GM_FROM_ONE;
    for (gm_family family = 0; family < GM_FAMILIES; family++)
        best = seen->family[family] > seen->family[best] ? family : best;
    return gm_usual_alphabet(seen->from_zero > 0 ? GM_FROM_ZERO : best, side, seen->lower_case > 0);
}

static void settle_board(gm_layout *layout, const grid_counts seen[], unsigned side) {
    const gm_hints *hints = layout->hints;
    const grid_counts *own = &seen[side], *usual = &seen[layout->side];
    gm_board *board = &layout->board[side];
    board->alphabet =
        gm_hinted_side(hints) == side
            ? hints->alphabet
            : likeliest_alphabet(own, side, gm_is_most(usual->separated, usual->grids));
    layout->mixes_blanks |= own->mixes_blanks && own->from_zero <= 0;
    if (gm_side(hints->box) == side || own->stated.box_rows)
        board->shape = gm_side(hints->box) == side ? hints->box : own->stated;
    else if (GM_BOXLESS_SIDES >> side & 1)
        board->shape = gm_any_shape_of_side(side);
    else if (!gm_elect_boxes(&own->boxes, side, &board->shape))
        layout->sides_in_doubt |= 1U << side;
    if ((own->sound || (own->grids && side == layout->side)) &&
        (side == layout->side || !layout->side_is_fixed))
        layout->sides_seen |= 1U << side;
}

/* Rows and lists of numbers say nothing of a file's boards and alphabets. */
static bool may_be_sudoku(const gm_layout *layout, gm_span record) {
    gm_span text;
    return layout->dialect.syntax != &gm_paragraphs_syntax &&
           gm_find_place(&layout->dialect, &layout->place, record, &text) &&
           !gm_starts_nested_list(text);
}

/* Those at which gm_read_puzzle would accept a grid of digits and dots. */
static uint32_t plain_sides(const gm_layout *layout) {
    uint32_t sides = 0;
    for (unsigned side = 0; side <= 9; side++)
        if (layout->board[side].alphabet.is_plain &&
            (side == layout->side || !layout->side_is_fixed))
            sides |= 1U << side;
    return sides & ~layout->sides_in_doubt & ~(uint32_t)GM_BOXLESS_SIDES;
}

void gm_detect_boards(const gm_sample *sample, gm_layout *layout) {
    const gm_hints *hints = layout->hints;
    grid_counts seen[GM_MAX_SIDE + 1] = {{0}};
    zero_counts zeros = {0};
    layout->boxless_sides = gm_boxless_sides(hints);
    layout->side = layout->dialect.blocks.side ? layout->dialect.blocks.side : 9;
    bool is_one_field = layout->dialect.syntax != &gm_blocks_syntax && layout->place.width == 1;
    layout->plain_sides = is_one_field ? 1U << 9 : 0;
    for (size_t i = 0; i < sample->count; i++) {
        gm_span record = sample->record[i].text;
        gm_symbols symbols;
        char unused[GM_DETAIL_SIZE];
        if (hints->content == GM_MATRICES && !may_be_sudoku(layout, record))
            continue;
        /* One plain 9x9 grid says all that more of them would. */
        if (seen[9].sound && gm_read_plain(layout, record, 9, symbols.symbol)) {
            seen[9].grids++;
            seen[9].from_zero -= !!memchr(symbols.symbol, 9, 81);
            continue;
        }
        if (!gm_record_symbols(layout, record, &symbols, unused))
            continue;
        layout->has_marks |= gm_are_marks(&symbols);
        unsigned side = gm_settle_side_among(&symbols, layout->boxless_sides);
        count_zeros(&zeros, &symbols, layout->boxless_sides >> side & 1);
        if (side)
            count_grid(&seen[side], &symbols, side);
    }

    layout->blank_is_zero = zeros.any;
    layout->fewest_digits = fewest_digits(&zeros);
    for (unsigned side = 0; side * side < layout->fewest_digits && zeros.any; side++)
        seen[side] = (grid_counts){0};
    for (unsigned side = 0; side <= GM_MAX_SIDE; side++)
        if (seen[side].grids > seen[layout->side].grids && (seen[side].sound || side > 9))
            layout->side = side;
    if (gm_hinted_side(hints))
        layout->side = gm_hinted_side(hints);
    if (gm_side(hints->box)) {
        layout->side = gm_side(hints->box);
        layout->side_is_fixed = true;
        layout->fewest_digits = gm_cells(hints->box);
    }
    for (unsigned side = 0; side <= GM_MAX_SIDE; side++)
        if (gm_side(gm_any_shape_of_side(side)))
            settle_board(layout, seen, side);
    layout->plain_sides = is_one_field ? plain_sides(layout) : 0;
    for (unsigned side = 0; side * side < layout->fewest_digits; side++)
        layout->sides_too_short |= 1U << side;
}

unsigned gm_new_side_in(const gm_layout *layout, gm_span record) {
    gm_symbols symbols;
    char unused[GM_DETAIL_SIZE];
    if (layout->side_is_fixed || layout->place.is_searched ||
        layout->hints->content == GM_MATRICES ||
        !gm_record_symbols(layout, record, &symbols, unused))
        return 0;
    unsigned side = gm_settle_side(&symbols);
    return side && !((layout->sides_seen | layout->late_sides) >> side & 1) &&
                   gm_families_that_fit(&symbols, side)
               ? side
               : 0;
}

static void take_bit(uint32_t *to, uint32_t from, unsigned side) {
    *to = (*to & ~(1U << side)) | (from & 1U << side);
}

void gm_detect_late_board(const gm_sample *sample, unsigned side, gm_layout *layout) {
    gm_layout late = {.hints = layout->hints,
                      .dialect = layout->dialect,
                      .notation = layout->notation,
                      .place = layout->place};
    gm_detect_boards(sample, &late);
    layout->board[side] = late.board[side];
    layout->late_sides |= 1U << side;
    take_bit(&layout->sides_in_doubt, late.sides_in_doubt, side);
    take_bit(&layout->plain_sides, late.plain_sides, side);
    take_bit(&layout->sides_too_short,
             late.sides_too_short | (layout->blank_is_zero ? layout->sides_too_short : 0), side);
    take_bit(&layout->sides_seen, late.sides_seen & ~layout->sides_too_short, side);
}
