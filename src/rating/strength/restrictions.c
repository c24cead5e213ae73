#include "rating/strength/restrictions.h"

#include "grid/cell_set.h"

/* The most cells of a sum that follows from others. People seldom look for longer ones. */
enum { LONGEST_REMAINDER = 4 };

typedef struct cage {
    gm_cell_set cells;
    int32_t total;
} cage;

typedef struct listing {
    gm_lab_network *network;
    gm_buffer cages, remainders; /* arrays of `cage` */
    size_t of_one_house;         /* how many of the remainders; they come first */
} listing;

static gm_cell_set cells_of(const gm_condition *condition) {
    gm_cell_set cells = 0;
    for (size_t i = 0; i < condition->count; i++)
        cells |= gm_only(condition->cells[i]);
    return cells;
}

static bool is_plain_sum(const gm_condition *condition) {
    bool is_plain = condition->demand == GM_TOTAL;
    for (size_t i = 0; is_plain && condition->weights && i < condition->count; i++)
        is_plain = condition->weights[i] == 1;
    return is_plain;
}

#define FOR_EACH_CAGE(one, list)                                                                   \
    for (const cage *(one) = (const cage *)(list).data,                                            \
                    *one##_end = (one) ? (one) + (list).length / sizeof(cage) : NULL;              \
         (one) != one##_end; (one)++)

static cage joined(cage a, cage b) {
    return (cage){a.cells | b.cells, a.total + b.total};
}

static void add_remainder(listing *it, cage remainder) {
    if (!remainder.cells || gm_count_cells(remainder.cells) > LONGEST_REMAINDER)
        return;
    FOR_EACH_CAGE(known, it->remainders)
    if (known->cells == remainder.cells && known->total == remainder.total)
        return;
    gm_put(&it->remainders, &remainder, sizeof remainder);
}

/* The rule of 45. Some houses have a known total. So have their cells outside the cages that lie
 * within them; and, if cages cover them, the cells by which those stick out. */
static void add_remainders(listing *it, cage houses) {
    cage within = {0}, meeting = {0};
    bool within_overlap = false, meeting_overlap = false;
    FOR_EACH_CAGE(one, it->cages) {
        if (!(one->cells & houses.cells))
            continue;
        meeting_overlap |= (meeting.cells & one->cells) != 0;
        meeting = joined(meeting, *one);
        if (one->cells & ~houses.cells)
            continue;
        within_overlap |= (within.cells & one->cells) != 0;
        within = joined(within, *one);
    }
    if (within.cells && !within_overlap)
        add_remainder(it, (cage){houses.cells & ~within.cells, houses.total - within.total});
    if (!(houses.cells & ~meeting.cells) && !meeting_overlap)
        add_remainder(it, (cage){meeting.cells & ~houses.cells, meeting.total - houses.total});
}

/* The rows are of one sort, and so are the columns, the boxes, and the houses of each rule. */
static bool are_of_one_sort(unsigned side, const gm_condition *a, const gm_condition *b) {
    return a->rule == b->rule && (a->rule || a->part / side == b->part / side);
}

static cage house_at(const gm_lab_network *network, uint32_t index) {
    return (cage){cells_of(&network->condition[index]),
                  (int32_t)(network->side * (network->side + 1) / 2)};
}

/* Tries the house at `index` together with `so_far`, and then with each choice of the later houses
 * of its sort. */
static void join_houses(listing *it, cage so_far, uint32_t index) {
    const gm_lab_network *network = it->network;
    const gm_condition *house = &network->condition[index];
    cage added = house_at(network, index);
    if (added.cells & so_far.cells)
        return;
    so_far = joined(so_far, added);
    add_remainders(it, so_far);
    while (++index < network->houses &&
           are_of_one_sort(network->side, house, &network->condition[index]))
        join_houses(it, so_far, index);
}

static void find_remainders(listing *it) {
    const gm_lab_network *network = it->network;
    for (uint32_t i = network->groups; i < network->count; i++) {
        const gm_condition *sum = &network->condition[i];
        cage one = {cells_of(sum), sum->number};
        if (is_plain_sum(sum) && gm_count_cells(one.cells) == sum->count)
            gm_put(&it->cages, &one, sizeof one);
    }
    if (!it->cages.length)
        return;
    for (uint32_t i = 0; i < network->houses; i++)
        add_remainders(it, house_at(network, i));
    it->of_one_house = it->remainders.length / sizeof(cage);
    for (uint32_t i = 0; i < network->houses; i++)
        join_houses(it, (cage){0}, i);
}

static bool has_distinct_cells(const gm_lab_network *network, const gm_condition *condition) {
    for (size_t i = 0; i < condition->count; i++)
        for (size_t k = 0; k < i; k++)
            if (!gm_are_peers(network, condition->cells[i], condition->cells[k]))
                return false;
    return true;
}

static int32_t total_of(uint32_t digits) {
    int32_t total = 0;
    FOR_EACH_BIT (bit, digits)
        total += (int32_t)bit + 1;
    return total;
}

static bool is_combination(const gm_condition *of, uint32_t digits) {
    if (of->demand == GM_SANDWICHED)
        return total_of(digits) == of->number && !(digits & (1 | 1U << (of->count - 1)));
    return gm_count_bits(digits) == of->count &&
           (of->relation ? gm_are_all_related(of->relation, digits)
                         : total_of(digits) == of->number);
}

static void add_restriction(gm_restrictions *restrictions, const gm_lab_network *network,
                            const gm_condition *of) {
    gm_restriction *restriction = &restrictions->item[restrictions->count++];
    *restriction = (gm_restriction){.condition = *of};
    if (!of->count || (of->demand != GM_DISTINCT && !has_distinct_cells(network, of)))
        return;
    if (of->demand == GM_RELATED) {
        for (unsigned bit = 0; bit < GM_RESTRICTED_DIGITS; bit++)
            restriction->relation.partners[bit] =
                (uint16_t)(of->relation->partners[bit] & ~(1U << bit));
        restriction->condition.relation = &restriction->relation;
    }
    restriction->has_combinations =
        of->demand == GM_DISTINCT || of->demand == GM_SANDWICHED || is_plain_sum(of);
    for (uint32_t digits = 0; restriction->has_combinations && !(digits >> network->side); digits++)
        if (is_combination(of, digits))
            restriction->combinations[restriction->combination_count++] = (uint16_t)digits;
}

typedef struct group_listing {
    gm_restrictions *restrictions;
    gm_lab_network *network;
    gm_failure *failure;
} group_listing;

/* A related group, such as a renban, is seen as a whole, and not only pair by pair. */
static void add_if_group(void *context, const gm_condition *condition) {
    const group_listing *it = context;
    gm_condition group = *condition;
    if (group.demand != GM_DISTINCT || !group.relation)
        return;
    gm_arena *arena = &it->network->arena;
    group.cells = gm_copy(arena, group.cells, group.count * sizeof *group.cells, it->failure);
    group.relation = gm_copy(arena, group.relation, sizeof *group.relation, it->failure);
    if (group.cells && group.relation)
        add_restriction(it->restrictions, it->network, &group);
}

static bool keep_restrictions(gm_restrictions *restrictions, const listing *it) {
    gm_lab_network *network = it->network;
    gm_failure failure = {0};
    size_t remainders = it->remainders.length / sizeof(cage);
    restrictions->item =
        gm_allocate(&network->arena,
                    network->count - network->groups +
                        (network->rules ? network->rules->count : 0) + remainders + 1,
                    sizeof *restrictions->item, &failure);
    uint16_t *cells =
        gm_allocate(&network->arena, remainders * LONGEST_REMAINDER + 1, sizeof *cells, &failure);
    if (!restrictions->item || !cells)
        return false;
    for (uint32_t i = network->groups; i < network->count; i++)
        add_restriction(restrictions, network, &network->condition[i]);
    if (network->rules)
        gm_each_condition(network->rules, add_if_group,
                          &(group_listing){restrictions, network, &failure});
    restrictions->simple = restrictions->count + (uint32_t)it->of_one_house;
    FOR_EACH_CAGE(one, it->remainders) {
        gm_condition sum = {GM_TOTAL, one->total, .cells = cells};
        FOR_EACH_CELL (cell, one->cells)
            cells[sum.count++] = (uint16_t)cell;
        cells += sum.count;
        add_restriction(restrictions, network, &sum);
    }
    return !gm_has_failed(&failure);
}

static bool list_watchers(gm_restrictions *restrictions, gm_lab_network *network) {
    gm_failure failure = {0};
    uint32_t count = network->houses + restrictions->count;
    restrictions->words = (count + 63) / 64;
    size_t size = (size_t)network->cells * restrictions->words * sizeof *restrictions->watchers;
    if (restrictions->words > GM_MOST_WATCH_WORDS ||
        !(restrictions->watchers = gm_allocate(&network->arena, 1, size, &failure)))
        return false;
    memset(restrictions->watchers, 0, size);
    for (uint32_t index = 0; index < count; index++) {
        const gm_condition *watcher = index < network->houses
                                          ? &network->condition[index]
                                          : &restrictions->item[index - network->houses].condition;
        for (size_t i = 0; i < watcher->count; i++)
            restrictions->watchers[watcher->cells[i] * restrictions->words + index / 64] |=
                1ULL << index % 64;
    }
    return true;
}

bool gm_list_restrictions(gm_restrictions *restrictions, gm_lab_network *network) {
    listing it = {.network = network};
    *restrictions = (gm_restrictions){0};
    find_remainders(&it);
    bool has_memory = !it.cages.failed && !it.remainders.failed &&
                      keep_restrictions(restrictions, &it) && list_watchers(restrictions, network);
    gm_buffer_free(&it.cages);
    gm_buffer_free(&it.remainders);
    return has_memory;
}
