#include "rating/strength/grader.h"

#include "rating/strength/deduction.h"
#include "solver/search.h"

static bool is_solved(const gm_deduction *it) {
    for (unsigned cell = 0; cell < it->network->cells; cell++)
        if (!gm_is_single(it->candidates[cell]))
            return false;
    return true;
}

/* Whether supposing a candidate leads to a contradiction by singles and restrictions. If not,
 * `harmless` gains the digits that the supposition places, since less follows from those. */
static bool is_refuted(gm_deduction *it, unsigned cell, uint32_t digit, uint32_t *harmless) {
    uint32_t before[GM_MAX_CELLS];
    size_t cells = it->network->cells;
    uint64_t changes = it->changes;
    memcpy(before, it->candidates, cells * sizeof *before);
    bool may_hold = gm_keep_digits(it, cell, digit) && gm_deduce_singles(it);
    for (size_t i = 0; i < cells && may_hold; i++)
        harmless[i] |= gm_is_single(it->candidates[i]) ? it->candidates[i] : 0;
    memcpy(it->candidates, before, cells * sizeof *before);
    memset(it->changed, 0, it->restrictions->words * sizeof *it->changed);
    it->single_count = 0;
    it->changes = changes;
    return !may_hold;
}

static bool suppose_each_once(gm_deduction *it, const gm_options *options) {
    uint32_t harmless[GM_MAX_CELLS] = {0};
    for (unsigned cell = 0; cell < it->network->cells; cell++) {
        if (options && gm_is_cancelled(options))
            return false;
        FOR_EACH_BIT (bit, it->candidates[cell]) {
            uint32_t digit = 1U << bit;
            if (it->candidates[cell] & digit & ~harmless[cell] && it->candidates[cell] != digit &&
                is_refuted(it, cell, digit, harmless) &&
                !(gm_keep_digits(it, cell, ~digit) && gm_deduce_singles(it)))
                return false;
        }
    }
    return true;
}

static bool start(gm_deduction *it, const gm_grader *grader, const uint8_t *cells,
                  const uint16_t *marks) {
    const gm_lab_network *network = it->network = &grader->network;
    it->restrictions = &grader->restrictions;
    it->all_digits = (1U << network->side) - 1;
    it->watching = network->houses + it->restrictions->simple;
    it->changes = it->single_count = 0;
    memset(it->changed, 0xff, it->restrictions->words * sizeof *it->changed);
    for (unsigned cell = 0; cell < network->cells; cell++) {
        uint32_t digits = marks ? marks[cell] : cells[cell] ? 1U << (cells[cell] - 1) : ~0U;
        it->candidates[cell] = it->all_digits;
        if (!gm_keep_digits(it, cell, digits & network->allowed[cell]))
            return false;
    }
    return !network->is_overfull;
}

/* Unless it `may_be_easy`, an easy puzzle comes out as medium. */
static gm_strength climb(const gm_grader *grader, const uint8_t *cells, const uint16_t *marks,
                         bool may_be_easy, gm_strength most) {
    gm_deduction it;
    gm_strength beyond = most < GM_EXTREME_GRADE ? most + 1 : GM_EXTREME_GRADE;
    if (may_be_easy && start(&it, grader, cells, marks) && gm_is_solved_at_sight(&it))
        return GM_EASY_GRADE;
    if (most == GM_EASY_GRADE || !start(&it, grader, cells, marks) || !gm_deduce_singles(&it))
        return beyond;
    gm_strength needed = GM_MEDIUM_GRADE;
    it.watching = it.network->houses + it.restrictions->count;
    while (!is_solved(&it)) {
        uint64_t changes = it.changes;
        needed = needed < GM_HARD_GRADE ? GM_HARD_GRADE : needed;
        if (needed > most || !gm_deduce_singles(&it) || !gm_deduce_patterns(&it))
            return beyond;
        if (it.changes != changes)
            continue;
        needed = GM_DIABOLICAL_GRADE;
        if (needed > most || !suppose_each_once(&it, grader->options) || it.changes == changes)
            return beyond;
    }
    return needed;
}

gm_strength gm_strength_needed(const gm_grader *grader, const uint8_t *cells, const uint16_t *marks,
                               gm_strength most) {
    return climb(grader, cells, marks, true, most);
}

bool gm_is_solved_by(const gm_grader *grader, const uint8_t *cells, gm_strength strength) {
    return strength == GM_EXTREME_GRADE ||
           climb(grader, cells, NULL, strength == GM_EASY_GRADE, strength) <= strength;
}

bool gm_prepare_grader(gm_grader *grader, gm_shape shape, const gm_rules *rules) {
    grader->shape = shape;
    grader->restrictions = (gm_restrictions){0};
    grader->network.peers_of.first = NULL; /* other rules may lie where the last ones did */
    return gm_make_lab_network(&grader->network, shape, rules) &&
           gm_list_restrictions(&grader->restrictions, &grader->network);
}
