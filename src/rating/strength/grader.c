#include "rating/strength/grader.h"

#include "rating/strength/fillings.h"
#include "solver/search.h"

/* One puzzle on its way to a solution. Functions that deduce return false at a contradiction. */
typedef struct deduction {
    const gm_lab_network *network;
    const gm_clues *clues;
    const gm_options *options;
    uint32_t all_digits;
    uint32_t watching; /* how many of the houses and clues are in use */
    uint64_t changes;
    uint32_t candidates[GM_MAX_CELLS];
    /* What is left to do: cells whose peers still have their one digit, and a bit for each house or
     * clue whose cells have changed. */
    uint16_t singles[GM_MAX_CELLS];
    size_t single_count;
    uint64_t changed[GM_MOST_WATCH_WORDS];
    uint32_t kept[GM_MOST_RULE_CELLS]; /* room for narrowing by a clue */
} deduction;

static void note_change(deduction *it, unsigned cell) {
    const uint64_t *watchers = it->clues->watchers + (size_t)cell * it->clues->words;
    for (uint32_t word = 0; word < it->clues->words; word++)
        it->changed[word] |= watchers[word];
}

static inline bool keep(deduction *it, unsigned cell, uint32_t digits) {
    if (!(it->candidates[cell] & ~digits))
        return true;
    digits &= it->candidates[cell];
    if (!digits)
        return false;
    it->candidates[cell] = digits;
    it->changes++;
    if (gm_is_single(digits))
        it->singles[it->single_count++] = (uint16_t)cell;
    note_change(it, cell);
    return true;
}

static bool keep_each(deduction *it, const gm_condition *of, const uint32_t *digits) {
    for (size_t i = 0; i < of->count; i++)
        if (!keep(it, of->cells[i], digits[i]))
            return false;
    return true;
}

static bool clear_peers(deduction *it, unsigned cell) {
    uint32_t others = ~it->candidates[cell];
    FOR_EACH_LISTED (peer, it->network->peers_of, cell)
        if (!keep(it, *peer, others))
            return false;
    return true;
}

/* Takes the first house or clue that has changed, or returns false. */
static bool take_changed(deduction *it, uint32_t *index) {
    for (uint32_t word = 0; word < it->clues->words; word++) {
        if (!it->changed[word])
            continue;
        *index = word * 64 + (uint32_t)__builtin_ctzll(it->changed[word]);
        if (*index >= it->watching)
            return false;
        it->changed[word] &= it->changed[word] - 1;
        return true;
    }
    return false;
}

/* Sets `lone` to the digits that have one place in a house. */
static bool find_lone_digits(const deduction *it, const gm_condition *house, uint32_t *lone) {
    uint32_t once = 0, twice = 0;
    for (size_t i = 0; i < house->count; i++) {
        twice |= once & it->candidates[house->cells[i]];
        once |= it->candidates[house->cells[i]];
    }
    *lone = once & ~twice;
    return once == it->all_digits;
}

static bool is_solved(const deduction *it) {
    for (unsigned cell = 0; cell < it->network->cells; cell++)
        if (!gm_is_single(it->candidates[cell]))
            return false;
    return true;
}

/* Easy. Nothing follows from a cell's candidates until its digit is placed. */

static bool is_line(const gm_lab_network *network, const gm_condition *house) {
    return !house->rule && house->part < 2 * network->side;
}

static bool is_in_region(const gm_lab_network *network, unsigned cell) {
    FOR_EACH_LISTED (index, network->conditions_of, cell)
        if (*index < network->houses && !is_line(network, &network->condition[*index]))
            return true;
    return false;
}

/* `placed` has the digit of each cell that is placed, and all digits for the others. */
static bool place(deduction *it, uint32_t *placed, unsigned cell, uint32_t digit) {
    if (placed[cell] == digit)
        return true;
    placed[cell] = digit;
    note_change(it, cell);
    return gm_is_single(digit) && keep(it, cell, digit) && clear_peers(it, cell);
}

static bool scan_house(deduction *it, uint32_t *placed, const gm_condition *house) {
    uint32_t lone, missing = it->all_digits;
    if (!find_lone_digits(it, house, &lone))
        return false;
    for (size_t i = 0; i < house->count; i++)
        missing &= gm_is_single(placed[house->cells[i]]) ? ~placed[house->cells[i]] : ~0U;
    bool is_plain_to_see = gm_is_single(missing) || !is_line(it->network, house);
    for (size_t i = 0; i < house->count && lone & missing; i++) {
        unsigned cell = house->cells[i];
        uint32_t digit = it->candidates[cell] & lone & missing;
        if (digit && (is_plain_to_see || !is_in_region(it->network, cell)) &&
            !place(it, placed, cell, digit))
            return false;
    }
    return true;
}

static bool scan_clue(deduction *it, uint32_t *placed, const gm_clue *clue) {
    const gm_condition *of = &clue->condition;
    if (!gm_narrow_by_clue(it->network, clue, placed, it->kept) || !keep_each(it, of, it->kept))
        return false;
    for (size_t i = 0; i < of->count; i++) {
        uint32_t digits = it->kept[i] & it->all_digits;
        if (gm_is_single(digits) && !place(it, placed, of->cells[i], digits))
            return false;
    }
    return true;
}

/* Whether it places every digit. */
static bool scan(deduction *it) {
    const gm_lab_network *network = it->network;
    uint32_t placed[GM_MAX_CELLS], index;
    for (unsigned cell = 0; cell < network->cells; cell++)
        placed[cell] = it->all_digits;
    for (size_t i = 0, givens = it->single_count; i < givens; i++)
        if (!place(it, placed, it->singles[i], it->candidates[it->singles[i]]))
            return false;
    while (take_changed(it, &index))
        if (!(index < network->houses
                  ? scan_house(it, placed, &network->condition[index])
                  : scan_clue(it, placed, &it->clues->item[index - network->houses])))
            return false;
    for (unsigned cell = 0; cell < network->cells; cell++)
        if (!gm_is_single(placed[cell]))
            return false;
    return true;
}

/* Medium: singles, and each clue on its own. */

static bool place_hidden_singles(deduction *it, const gm_condition *house) {
    uint32_t lone;
    if (!find_lone_digits(it, house, &lone))
        return false;
    for (size_t i = 0; i < house->count; i++) {
        uint32_t digit = it->candidates[house->cells[i]] & lone;
        if (digit && !(gm_is_single(digit) && keep(it, house->cells[i], digit)))
            return false;
    }
    return true;
}

static bool apply_clue(deduction *it, const gm_clue *clue) {
    return gm_narrow_by_clue(it->network, clue, it->candidates, it->kept) &&
           keep_each(it, &clue->condition, it->kept);
}

static bool propagate(deduction *it) {
    const gm_lab_network *network = it->network;
    for (uint32_t index;;) {
        while (it->single_count)
            if (!clear_peers(it, it->singles[--it->single_count]))
                return false;
        if (!take_changed(it, &index))
            return true;
        if (!(index < network->houses ? place_hidden_singles(it, &network->condition[index])
                                      : apply_clue(it, &it->clues->item[index - network->houses])))
            return false;
    }
}

/* Hard: patterns. */

/* Naked and hidden subsets. A group with fewer cells than digits gets further, blank cells. */
static bool find_subsets(deduction *it, const gm_condition *group) {
    uint32_t masks[GM_MAX_SIDE];
    for (size_t i = 0; i < it->network->side; i++)
        masks[i] = i < group->count ? it->candidates[group->cells[i]] : it->all_digits;
    return gm_keep_matched(masks, it->network->side, it->all_digits) && keep_each(it, group, masks);
}

/* A digit takes a different column in each row. */
static bool find_fish(deduction *it, unsigned bit) {
    unsigned side = it->network->side;
    uint32_t columns[GM_MAX_SIDE] = {0}, kept[GM_MAX_SIDE];
    for (unsigned row = 0; row < side; row++)
        for (unsigned column = 0; column < side; column++)
            columns[row] |= (it->candidates[row * side + column] >> bit & 1) << column;
    if (!gm_keep_matched(memcpy(kept, columns, sizeof kept), side, it->all_digits))
        return false;
    for (unsigned row = 0; row < side; row++)
        FOR_EACH_BIT (column, columns[row] & ~kept[row])
            if (!keep(it, row * side + (unsigned)column, ~(1U << bit)))
                return false;
    return true;
}

static uint32_t open_digits(const deduction *it, const gm_condition *of) {
    uint32_t digits = 0;
    for (size_t i = 0; i < of->count; i++)
        digits |= gm_is_single(it->candidates[of->cells[i]]) ? 0 : it->candidates[of->cells[i]];
    return digits;
}

/* A digit leaves the cells that see all its places in a house. */
static bool lock_in_house(deduction *it, const gm_condition *house) {
    const gm_lab_network *network = it->network;
    FOR_EACH_BIT (bit, open_digits(it, house)) {
        for (unsigned word = 0; word * 64 < network->cells; word++) {
            uint64_t seeing = UINT64_MAX;
            for (size_t i = 0; i < house->count && seeing; i++)
                if (it->candidates[house->cells[i]] >> bit & 1)
                    seeing &= network->peer_bits[house->cells[i]][word];
            FOR_EACH_BIT (cell, seeing)
                if (!keep(it, word * 64 + (unsigned)cell, ~(1U << bit)))
                    return false;
        }
    }
    return true;
}

enum { EVERY_CELL = GM_MAX_CELLS };

/* Whether a clue can hold once a digit has left the peers of a cell, or EVERY_CELL. */
static bool holds_without(deduction *it, const gm_clue *clue, uint32_t digit, unsigned seen_from) {
    const gm_condition *of = &clue->condition;
    uint32_t candidates[GM_CLUE_CELLS];
    bool is_affected = false;
    for (size_t i = 0; i < of->count; i++) {
        unsigned cell = of->cells[i];
        bool is_seen = seen_from == EVERY_CELL || gm_are_peers(it->network, seen_from, cell);
        candidates[cell] = it->candidates[cell] & ~(is_seen ? digit : 0);
        is_affected |= candidates[cell] != it->candidates[cell];
        if (!candidates[cell])
            return false;
    }
    return !is_affected || gm_narrow_by_clue(it->network, clue, candidates, it->kept);
}

/* A digit leaves each cell from which it would leave a clue no way to hold. */
static bool lock_in_clue(deduction *it, const gm_clue *clue) {
    FOR_EACH_BIT (bit, open_digits(it, &clue->condition)) {
        uint32_t digit = 1U << bit;
        if (holds_without(it, clue, digit, EVERY_CELL))
            continue;
        for (unsigned cell = 0; cell < it->network->cells; cell++)
            if (it->candidates[cell] & digit && !holds_without(it, clue, digit, cell) &&
                !keep(it, cell, ~digit))
                return false;
    }
    return true;
}

static bool apply_patterns_once(deduction *it) {
    const gm_lab_network *network = it->network;
    for (uint32_t i = 0; i < network->groups; i++) {
        const gm_condition *group = &network->condition[i];
        if ((group->count > 2 && !find_subsets(it, group)) ||
            (i < network->houses && !lock_in_house(it, group)) || !propagate(it))
            return false;
    }
    for (unsigned bit = 0; bit < network->side; bit++)
        if (!find_fish(it, bit) || !propagate(it))
            return false;
    for (uint32_t i = 0; i < it->clues->count; i++)
        if (!lock_in_clue(it, &it->clues->item[i]) || !propagate(it))
            return false;
    return true;
}

/* Diabolical: a candidate goes if supposing it propagates to a contradiction. */

/* `harmless` gains the digits that the supposition places, since less follows from those. */
static bool is_refuted(deduction *it, unsigned cell, uint32_t digit, uint32_t *harmless) {
    uint32_t before[GM_MAX_CELLS];
    size_t cells = it->network->cells;
    uint64_t changes = it->changes;
    memcpy(before, it->candidates, cells * sizeof *before);
    bool may_hold = keep(it, cell, digit) && propagate(it);
    for (size_t i = 0; i < cells && may_hold; i++)
        harmless[i] |= gm_is_single(it->candidates[i]) ? it->candidates[i] : 0;
    memcpy(it->candidates, before, cells * sizeof *before);
    memset(it->changed, 0, it->clues->words * sizeof *it->changed);
    it->single_count = 0;
    it->changes = changes;
    return !may_hold;
}

static bool suppose_each_once(deduction *it) {
    uint32_t harmless[GM_MAX_CELLS] = {0};
    for (unsigned cell = 0; cell < it->network->cells; cell++) {
        if (it->options && gm_is_cancelled(it->options))
            return false;
        FOR_EACH_BIT (bit, it->candidates[cell]) {
            uint32_t digit = 1U << bit;
            if (it->candidates[cell] & digit & ~harmless[cell] && it->candidates[cell] != digit &&
                is_refuted(it, cell, digit, harmless) && !(keep(it, cell, ~digit) && propagate(it)))
                return false;
        }
    }
    return true;
}

/* The strengths in turn. */

static bool start(deduction *it, const gm_grader *grader, const uint8_t *cells,
                  const uint16_t *marks) {
    const gm_lab_network *network = it->network = &grader->network;
    it->clues = &grader->clues;
    it->options = grader->options;
    it->all_digits = (1U << network->side) - 1;
    it->watching = network->houses + it->clues->stated;
    it->changes = it->single_count = 0;
    memset(it->changed, 0xff, it->clues->words * sizeof *it->changed);
    for (unsigned cell = 0; cell < network->cells; cell++) {
        uint32_t digits = marks ? marks[cell] : cells[cell] ? 1U << (cells[cell] - 1) : ~0U;
        it->candidates[cell] = it->all_digits;
        if (!keep(it, cell, digits & network->allowed[cell]))
            return false;
    }
    return !network->is_overfull;
}

/* Returns `least` if a lower strength would do. */
static gm_strength climb(const gm_grader *grader, const uint8_t *cells, const uint16_t *marks,
                         gm_strength least, gm_strength most) {
    deduction it;
    gm_strength beyond = most < GM_EXTREME_GRADE ? most + 1 : GM_EXTREME_GRADE;
    if (least == GM_EASY_GRADE && start(&it, grader, cells, marks) && scan(&it))
        return GM_EASY_GRADE;
    if (most == GM_EASY_GRADE || !start(&it, grader, cells, marks) || !propagate(&it))
        return beyond;
    gm_strength needed = GM_MEDIUM_GRADE;
    it.watching = it.network->houses + it.clues->count;
    while (!is_solved(&it)) {
        uint64_t changes = it.changes;
        needed = needed < GM_HARD_GRADE ? GM_HARD_GRADE : needed;
        if (needed > most || !propagate(&it) || !apply_patterns_once(&it))
            return beyond;
        if (it.changes != changes)
            continue;
        needed = GM_DIABOLICAL_GRADE;
        if (needed > most || !suppose_each_once(&it) || it.changes == changes)
            return beyond;
    }
    return needed;
}

gm_strength gm_strength_needed(const gm_grader *grader, const uint8_t *cells, const uint16_t *marks,
                               gm_strength most) {
    return climb(grader, cells, marks, GM_EASY_GRADE, most);
}

bool gm_is_solved_by(const gm_grader *grader, const uint8_t *cells, gm_strength strength) {
    return strength == GM_EXTREME_GRADE ||
           climb(grader, cells, NULL, strength, strength) <= strength;
}

bool gm_prepare_grader(gm_grader *grader, gm_shape shape, const gm_rules *rules) {
    grader->shape = shape;
    grader->clues = (gm_clues){0};
    grader->network.peers_of.first = NULL; /* other rules may lie where the last ones did */
    return gm_make_lab_network(&grader->network, shape, rules) &&
           gm_list_clues(&grader->clues, &grader->network);
}
