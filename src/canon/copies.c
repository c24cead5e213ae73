#include "canon/copies.h"

#include "canon/classes.h"
#include "canon/normal.h"
#include "grid/rules/reading.h"
#include "grid/rules/writing.h"
#include "grid/units.h"

/* A symmetry of the square, as rules need it. */
typedef struct motion {
    gm_transform transform;
    unsigned side, symmetry;
    uint16_t place[GM_MAX_CELLS]; /* where each cell goes */
} motion;

static void set_motion(motion *it, gm_shape shape, unsigned symmetry) {
    it->transform = gm_square_symmetry(shape, symmetry);
    it->side = gm_side(shape);
    it->symmetry = symmetry;
    for (unsigned cell = 0; cell < gm_cells(shape); cell++)
        it->place[gm_source_of_cell(&it->transform, cell)] = (uint16_t)cell;
}

/* What follows only proposes rules, which are then checked. A rule that it does not know loses the
 * symmetries that need more than moving its cells. */

static int32_t complement_of_number(const gm_rule *rule, int32_t side) {
    int32_t number = 0;
    if (rule->kind == GM_GIVEN) {
        FOR_EACH_BIT (digit, (uint32_t)rule->number)
            number |= 1 << (side - 1 - (int32_t)digit);
    } else if (rule->kind == GM_QUAD ||
               gm_rule_kinds[rule->kind].arguments == GM_DIGITS_AND_CELLS) {
        for (int32_t left = rule->number; left; left /= 10)
            number = 10 * number + side + 1 - left % 10;
    } else if (rule->kind == GM_SUM || rule->kind == GM_LITTLE_KILLER ||
               (rule->kind == GM_CAGE && rule->number)) {
        for (size_t i = 0; i < rule->count; i++)
            number += (side + 1) * (rule->weights ? rule->weights[i] : 1);
        number -= rule->number;
    } else {
        number = rule->number;
    }
    return number;
}

static int32_t moved_number(const motion *it, const gm_rule *rule) {
    gm_arguments arguments = gm_rule_kinds[rule->kind].arguments;
    bool is_mirrored = !(it->symmetry & GM_FLIP_ROWS) != !(it->symmetry & GM_FLIP_COLUMNS);
    if (arguments == GM_DIRECTION)
        return is_mirrored ? -rule->number : rule->number;
    if (arguments == GM_AXIS_AND_CELLS)
        return it->symmetry & GM_TRANSPOSE ? 'R' + 'C' - rule->number : rule->number;
    return it->symmetry & GM_COMPLEMENT ? complement_of_number(rule, (int32_t)it->side)
                                        : rule->number;
}

/* Whether the moved cells must be named from their other end. */
static bool is_backwards(const motion *it, const gm_rule *rule) {
    gm_arguments arguments = gm_rule_kinds[rule->kind].arguments;
    if (arguments != GM_ROW_OR_COLUMN && arguments != GM_EDGE_CELL)
        return it->symmetry & GM_COMPLEMENT &&
               (rule->kind == GM_THERMO || rule->kind == GM_GREATER_THAN);
    int side = (int)it->side, first = it->place[rule->cells[0]];
    int step = it->place[rule->cells[1]] - first;
    if (arguments == GM_ROW_OR_COLUMN)
        return step < 0;
    return step != (first % side == 0          ? side + 1
                    : first < side             ? side - 1
                    : first / side == side - 1 ? 1 - side
                                               : -1 - side);
}

/* Returns them as they read back from their text, or NULL if they do not. */
static const gm_rules *move_rules(const motion *it, const gm_rules *from, gm_rule_store *store) {
    gm_rules *rules = gm_clear_rules(store, from->shape);
    for (const gm_rule *rule = from->rule; rule < from->rule + from->count; rule++) {
        uint16_t cells[GM_MOST_RULE_CELLS];
        bool is_reversed = is_backwards(it, rule);
        for (size_t i = 0; i < rule->count; i++) {
            if (gm_rule_kinds[rule->kind].arguments == GM_REGIONS)
                cells[it->place[i]] = rule->cells[i];
            else
                cells[is_reversed ? rule->count - 1 - i : i] = it->place[rule->cells[i]];
        }
        gm_rule moved = *rule;
        moved.cells = cells;
        moved.number = moved_number(it, rule);
        if (!gm_add_rule(rules, moved))
            return NULL;
    }
    char text[GM_MAX_RULES_TEXT];
    gm_spell_rules(rules, text);
    return gm_parse_rules(store, from->shape, text, NULL);
}

/* Of all that the rules demand. `place` is optional. */
static uint64_t digest_of(const gm_normal_form *form, const uint16_t *place) {
    uint64_t digest = gm_digest_conditions(form, place) + form->boxes.box_rows;
    for (uint64_t cell = 0; cell < form->cells; cell++)
        digest += gm_mix((place ? place[cell] : cell) << 32 | form->candidates[cell]);
    return digest;
}

/* Sets the digest of what each symmetry makes of the conditions, or leaves 0 where it is not to be
 * used. */
static void find_images(const gm_copier *it, gm_normal_form *form, const gm_puzzle *bare,
                        uint64_t image[GM_SQUARE_SYMMETRIES]) {
    bool may_turn = gm_lacks_boxes(form->boxes) ? !gm_may_have_two_solution_classes(bare)
                                                : form->boxes.box_rows == form->boxes.box_cols;
    unsigned count = it->has_free_digits ? GM_COMPLEMENT : GM_SQUARE_SYMMETRIES;
    for (unsigned symmetry = 0; symmetry < count; symmetry++) {
        motion move;
        set_motion(&move, bare->board->shape, symmetry);
        if (symmetry == GM_COMPLEMENT)
            gm_normalise(form, bare, move.transform.digit);
        if (may_turn || !(symmetry & GM_TRANSPOSE))
            image[symmetry] = digest_of(form, move.place);
    }
}

/* Not inlined, so that plain puzzles are spared its frame. */
static __attribute__((noinline)) bool find_symmetries(gm_copier *it, uint64_t copies,
                                                      gm_arena *arena, gm_failure *failure) {
    gm_normal_form form;
    gm_puzzle bare = gm_with_cells(it->puzzle, NULL);
    gm_normalise(&form, &bare, NULL);
    if (!gm_demands_more(&form) && !form.has_narrowed) {
        it->units = form.boxes;
        return true;
    }
    it->has_free_digits = !form.has_narrowed && gm_has_free_digits(&form, &bare);
    uint64_t image[GM_SQUARE_SYMMETRIES] = {0};
    find_images(it, &form, &bare, image);
    bool can_stay = it->has_free_digits;
    for (unsigned symmetry = 1; symmetry < GM_SQUARE_SYMMETRIES; symmetry++)
        can_stay |= image[symmetry] == image[0];

    uint16_t order[GM_SQUARE_SYMMETRIES] = {0};
    gm_random random = gm_stream_for(gm_mix(it->seed), it->id);
    gm_shuffle(&random, order, GM_SQUARE_SYMMETRIES - 1);
    for (size_t i = 0; i < GM_SQUARE_SYMMETRIES && it->count < copies; i++) {
        unsigned symmetry = i + 1 < GM_SQUARE_SYMMETRIES ? order[i] + 1U : 0;
        if (image[symmetry] == image[0]) {
            it->kept[it->count++] = (struct gm_kept_symmetry){symmetry, it->puzzle.rules};
        } else if (image[symmetry] && (it->puzzle.has_own_rules || !can_stay)) {
            motion move;
            gm_rule_store store;
            set_motion(&move, bare.board->shape, symmetry);
            bare.rules = move_rules(&move, it->puzzle.rules, &store);
            if (!bare.rules)
                continue;
            gm_normalise(&form, &bare, NULL);
            if (digest_of(&form, NULL) != image[symmetry])
                continue;
            const gm_rules *rules = gm_copy_rules(arena, bare.rules, failure);
            if (!rules)
                return false;
            it->kept[it->count++] = (struct gm_kept_symmetry){symmetry, rules};
        }
    }
    return true;
}

bool gm_begin_copies(gm_copier *copier, const gm_puzzle *puzzle, uint64_t seed, uint64_t id,
                     uint64_t copies, gm_arena *arena, gm_failure *failure) {
    *copier = (gm_copier){*puzzle, seed, id, .count = 0};
    if (puzzle->rules)
        return !copies || find_symmetries(copier, copies, arena, failure);
    copier->units = puzzle->board->shape;
    return true;
}

gm_transform gm_transform_of_copy(const gm_copier *copier, uint64_t index, const gm_rules **rules) {
    *rules = copier->puzzle.rules;
    gm_shape shape = copier->count ? copier->puzzle.board->shape : copier->units;
    gm_transform transform = gm_seeded_transform(shape, copier->seed, copier->id, index);
    if (copier->count) {
        const struct gm_kept_symmetry *kept = &copier->kept[index % copier->count];
        gm_transform rigid = gm_square_symmetry(shape, kept->symmetry);
        if (copier->has_free_digits)
            memcpy(rigid.digit, transform.digit, sizeof rigid.digit);
        transform = rigid;
        *rules = kept->rules;
    } else if (gm_lacks_boxes(shape)) {
        transform.is_transposed = gm_stream_for(copier->seed ^ copier->id, index).state & 1;
    }
    return transform;
}

gm_puzzle gm_make_copy(const gm_copier *copier, uint64_t index, const uint8_t *solution,
                       uint8_t *cells, uint8_t *solution_of_copy) {
    gm_puzzle copy = gm_with_cells(copier->puzzle, cells);
    gm_transform transform = gm_transform_of_copy(copier, index, &copy.rules);
    copy.has_own_rules |= copy.rules != copier->puzzle.rules;
    gm_apply_transform(&transform, copier->puzzle.cells, cells);
    gm_apply_transform(&transform, solution, solution_of_copy);
    return copy;
}
