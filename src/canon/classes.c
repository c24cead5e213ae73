/* Where there is no minlex, a class is known by colouring the lines. A cell takes its colour from
 * its row and its column, and then each line takes in its cells' candidates and conditions, in
 * which other cells show only by their colours. Once all lines differ, their colours describe the
 * whole puzzle, in a way that no reordering changes. Ties are broken in every way, and the least
 * result counts. */
#include "canon/classes.h"

#include "base/hash.h"
#include "canon/fitting.h"
#include "canon/minlex.h"
#include "canon/normal.h"
#include "canon/solution_key.h"
#include "canon/transform.h"
#include "grid/units.h"
#include "grid/validate.h"

/* The first is more than the 96 symmetries of an empty diagonal Sudoku. A regular full grid shows
 * nothing until three of its lines are marked. */
enum { MOST_TRIALS = 256, MOST_TRIALS_IF_FULL = 8192 };

typedef struct colouring {
    const gm_normal_form *form;
    bool has_free_digits, is_full;
    uint64_t line[2 * GM_MAX_SIDE]; /* the rows, and then the columns */
} colouring;

/* Regions and the like have no boxes to hold on to, so their lines stay side by side. */
static bool is_rigid(const gm_normal_form *form) {
    return gm_lacks_boxes(form->boxes) && gm_demands_more(form);
}

static uint32_t clue_in(const gm_normal_form *form, unsigned cell) {
    return form->candidates[cell] == (1U << form->side) - 1 ? 0 : form->candidates[cell];
}

static void refine(colouring *it) {
    const gm_normal_form *form = it->form;
    unsigned side = form->side;
    uint64_t colour[GM_MAX_CELLS] = {0}, hash[GM_MAX_CELLS], sum[2 * GM_MAX_SIDE] = {0};
    uint64_t box[GM_MAX_SIDE] = {0}, digit[GM_MAX_SIDE] = {0};
    uint8_t box_of[GM_MAX_CELLS];
    for (unsigned row = 0, cell = 0; row < side; row++) {
        for (unsigned column = 0; column < side; column++, cell++) {
            colour[cell] = gm_mix(it->line[row] + it->line[side + column]);
            box_of[cell] =
                (uint8_t)(gm_lacks_boxes(form->boxes) ? 0 : gm_box_of(form->boxes, row, column));
            box[box_of[cell]] += colour[cell];
            FOR_EACH_BIT (d, clue_in(form, cell))
                digit[d] += colour[cell];
        }
    }
    gm_hash_conditions(form, colour, hash);
    for (unsigned row = 0, cell = 0; row < side; row++) {
        for (unsigned column = 0; column < side; column++, cell++) {
            uint64_t own = gm_mix(box[box_of[cell]]) + !form->candidates[cell];
            FOR_EACH_BIT (d, clue_in(form, cell))
                own += gm_mix(~(it->has_free_digits ? digit[d] : d));
            own = gm_mix(colour[cell] + gm_mix(hash[cell] + gm_mix(own)));
            sum[row] += own;
            sum[side + column] += own;
        }
    }
    for (unsigned i = 1; i < 2 * side && is_rigid(form); i++) {
        sum[i] += i == side ? 0 : gm_mix(it->line[i - 1]);
        sum[i - 1] += i == side ? 0 : gm_mix(it->line[i]);
    }
    for (unsigned i = 0; i < 2 * side; i++)
        it->line[i] = gm_mix(it->line[i] + gm_mix(sum[i]));
}

typedef struct ties {
    unsigned pairs; /* of lines with one colour */
    unsigned size;  /* of the set of them to break, or 0 */
    uint64_t colour;
} ties;

/* Large sets are mostly empty lines, which tell nothing. But in a full grid, taking the largest
 * alternates between rows and columns, which tells the most. */
static ties find_ties(const colouring *it) {
    ties found = {0};
    for (unsigned i = 0; i < 2 * it->form->side; i++) {
        unsigned size = 0;
        for (unsigned k = 0; k < 2 * it->form->side; k++)
            size += it->line[k] == it->line[i];
        found.pairs += size - 1;
        bool is_better =
            size == found.size ? it->line[i] < found.colour : it->is_full == (size > found.size);
        if (size > 1 && (!found.size || is_better))
            found = (ties){found.pairs, size, it->line[i]};
    }
    return found;
}

static gm_key least_key(colouring it, unsigned trials) {
    ties before, after = find_ties(&it);
    do {
        before = after;
        refine(&it);
        after = find_ties(&it);
    } while (after.pairs < before.pairs);

    gm_key key = {it.form->boxes.box_rows, it.form->boxes.box_cols};
    for (unsigned i = 0; i < 2 * it.form->side; i++)
        key = (gm_key){key.low + gm_mix(it.line[i]), key.high + gm_mix(~it.line[i])};
    key = (gm_key){gm_mix(key.low) | 1, key.high};
    if (!after.size || after.size > trials)
        return key;
    key = (gm_key){0, 0};
    for (unsigned i = 0; i < 2 * it.form->side; i++) {
        if (it.line[i] != after.colour)
            continue;
        colouring marked = it;
        marked.line[i] = gm_mix(marked.line[i]);
        key = gm_lesser_key(key, least_key(marked, trials / after.size));
    }
    return key;
}

/* Returns false unless the candidates amount to givens that do not clash. */
static bool find_givens(const gm_normal_form *form, uint8_t *givens) {
    for (unsigned cell = 0; cell < form->cells; cell++) {
        uint32_t clue = clue_in(form, cell);
        if (!form->candidates[cell] || !gm_is_single(clue))
            return false;
        givens[cell] = clue ? gm_lowest_digit(clue) : 0;
    }
    return !gm_has_clash(form->boxes, givens);
}

static bool has_only_givens(const gm_normal_form *form, uint8_t *givens) {
    return !gm_demands_more(form) && find_givens(form, givens);
}

/* The lines of a full grid look alike to `refine`, so they start from their cycles. */
static gm_key key_by_colours(const gm_normal_form *form, bool has_free_digits) {
    uint8_t givens[GM_MAX_CELLS];
    bool is_full = find_givens(form, givens) && !memchr(givens, 0, form->cells);
    colouring it = {form, has_free_digits, is_full, {0}};
    if (is_full)
        gm_colour_by_cycles(form->boxes, givens, it.line);
    for (unsigned i = 0; i < 2 * form->side; i++)
        it.line[i] = gm_mix(it.line[i] + 1);
    return least_key(it, is_full ? MOST_TRIALS_IF_FULL : MOST_TRIALS);
}

/* These are not inlined, so that plain puzzles are spared their frames. */

static __attribute__((noinline)) gm_key key_of_normal_form(const gm_puzzle *puzzle) {
    gm_normal_form form;
    uint8_t givens[GM_MAX_CELLS];
    gm_normalise(&form, puzzle, NULL);
    if (gm_has_minlex(form.boxes) && has_only_givens(&form, givens))
        return gm_class_key(form.boxes, givens);
    if (gm_has_free_digits(&form, puzzle))
        return key_by_colours(&form, true);
    gm_key key = key_by_colours(&form, false);
    gm_transform complement = gm_square_symmetry(form.boxes, GM_COMPLEMENT);
    gm_normalise(&form, puzzle, complement.digit);
    return gm_lesser_key(key, key_by_colours(&form, false));
}

static __attribute__((noinline)) gm_key key_of_places(const gm_puzzle *puzzle) {
    gm_normal_form form;
    uint8_t givens[GM_MAX_CELLS];
    gm_normalise(&form, puzzle, NULL);
    if (has_only_givens(&form, givens))
        return gm_text_key(form.boxes, givens);
    uint64_t digest = gm_hash(gm_digest_conditions(&form, NULL), &form.boxes, sizeof form.boxes);
    size_t size = form.cells * sizeof *form.candidates;
    return (gm_key){gm_hash(digest, form.candidates, size) | 1,
                    gm_hash(~digest, form.candidates, size)};
}

static __attribute__((noinline)) bool find_plain(const gm_puzzle *puzzle, gm_shape *boxes,
                                                 uint8_t *givens) {
    gm_normal_form form;
    gm_normalise(&form, puzzle, NULL);
    *boxes = form.boxes;
    return !gm_lacks_boxes(form.boxes) && has_only_givens(&form, givens);
}

/* Regions may have been drawn over a Sudoku grid, and turned with it since. */
static __attribute__((noinline)) gm_key key_of_variant_solution(const gm_puzzle *puzzle,
                                                                const uint8_t *solution) {
    gm_normal_form form;
    gm_normalise(&form, puzzle, NULL);
    if (!gm_lacks_boxes(form.boxes))
        return gm_solution_key(form.boxes, solution);
    gm_shape usual = gm_shape_of_side(form.side);
    for (int is_turned = 0; is_turned < 2 && gm_side(usual) && is_rigid(&form); is_turned++) {
        uint8_t grid[GM_MAX_CELLS];
        gm_transform transform = gm_square_symmetry(usual, is_turned ? GM_TRANSPOSE : 0);
        gm_apply_transform(&transform, solution, grid);
        if (!gm_has_clash(usual, grid))
            return gm_solution_key(usual, grid);
    }
    gm_key key = gm_key_by_fitting_boxes(form.side, solution);
    if (key.low)
        return key;
    gm_rules latin = {.shape = puzzle->board->shape, .kinds = 1U << GM_NO_BOXES};
    gm_normalise(&form, &(gm_puzzle){puzzle->board, solution, .rules = &latin}, NULL);
    return key_by_colours(&form, true);
}

static bool is_plain(const gm_puzzle *puzzle) {
    return !puzzle->rules && !puzzle->marks;
}

gm_key gm_key_of_class(const gm_puzzle *puzzle) {
    gm_shape shape = puzzle->board->shape;
    return is_plain(puzzle) && gm_has_minlex(shape) ? gm_class_key(shape, puzzle->cells)
                                                    : key_of_normal_form(puzzle);
}

gm_key gm_key_as_it_stands(const gm_puzzle *puzzle) {
    return is_plain(puzzle) ? gm_text_key(puzzle->board->shape, puzzle->cells)
                            : key_of_places(puzzle);
}

gm_key gm_key_of_solution_class(const gm_puzzle *puzzle, const uint8_t *solution) {
    return puzzle->rules ? key_of_variant_solution(puzzle, solution)
                         : gm_solution_key(puzzle->board->shape, solution);
}

bool gm_amounts_to_plain(const gm_puzzle *puzzle, gm_shape *boxes, uint8_t givens[GM_MAX_CELLS]) {
    if (!is_plain(puzzle))
        return find_plain(puzzle, boxes, givens);
    *boxes = puzzle->board->shape;
    memcpy(givens, puzzle->cells, gm_cells(*boxes));
    return true;
}
