/* The easy and the medium strength. */
#include "rating/strength/deduction.h"
#include "rating/strength/fillings.h"

static bool clear_peers(gm_deduction *it, unsigned cell) {
    uint32_t others = ~it->candidates[cell];
    FOR_EACH_LISTED (peer, it->network->peers_of, cell)
        if (!gm_keep_digits(it, *peer, others))
            return false;
    return true;
}

/* Takes the first house or restriction that has changed, or returns false. */
static bool take_changed(gm_deduction *it, uint32_t *index) {
    for (uint32_t word = 0; word < it->restrictions->words; word++) {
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
static bool find_lone_digits(const gm_deduction *it, const gm_condition *house, uint32_t *lone) {
    uint32_t once = 0, twice = 0;
    for (size_t i = 0; i < house->count; i++) {
        twice |= once & it->candidates[house->cells[i]];
        once |= it->candidates[house->cells[i]];
    }
    *lone = once & ~twice;
    return once == it->all_digits;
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
static bool place(gm_deduction *it, uint32_t *placed, unsigned cell, uint32_t digit) {
    if (placed[cell] == digit)
        return true;
    placed[cell] = digit;
    gm_note_change(it, cell);
    return gm_is_single(digit) && gm_keep_digits(it, cell, digit) && clear_peers(it, cell);
}

static bool scan_house(gm_deduction *it, uint32_t *placed, const gm_condition *house) {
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

static bool scan_restriction(gm_deduction *it, uint32_t *placed,
                             const gm_restriction *restriction) {
    const gm_condition *of = &restriction->condition;
    if (!gm_narrow_by_restriction(it->network, restriction, placed, it->kept) ||
        !gm_keep_in_cells(it, of, it->kept))
        return false;
    for (size_t i = 0; i < of->count; i++) {
        uint32_t digits = it->kept[i] & it->all_digits;
        if (gm_is_single(digits) && !place(it, placed, of->cells[i], digits))
            return false;
    }
    return true;
}

bool gm_is_solved_at_sight(gm_deduction *it) {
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
                  : scan_restriction(it, placed, &it->restrictions->item[index - network->houses])))
            return false;
    for (unsigned cell = 0; cell < network->cells; cell++)
        if (!gm_is_single(placed[cell]))
            return false;
    return true;
}

/* Medium: singles, and each restriction on its own. */

static bool place_hidden_singles(gm_deduction *it, const gm_condition *house) {
    uint32_t lone;
    if (!find_lone_digits(it, house, &lone))
        return false;
    for (size_t i = 0; i < house->count; i++) {
        uint32_t digit = it->candidates[house->cells[i]] & lone;
        if (digit && !(gm_is_single(digit) && gm_keep_digits(it, house->cells[i], digit)))
            return false;
    }
    return true;
}

static bool apply_restriction(gm_deduction *it, const gm_restriction *restriction) {
    return gm_narrow_by_restriction(it->network, restriction, it->candidates, it->kept) &&
           gm_keep_in_cells(it, &restriction->condition, it->kept);
}

bool gm_deduce_singles(gm_deduction *it) {
    const gm_lab_network *network = it->network;
    for (uint32_t index;;) {
        while (it->single_count)
            if (!clear_peers(it, it->singles[--it->single_count]))
                return false;
        if (!take_changed(it, &index))
            return true;
        if (!(index < network->houses
                  ? place_hidden_singles(it, &network->condition[index])
                  : apply_restriction(it, &it->restrictions->item[index - network->houses])))
            return false;
    }
}
