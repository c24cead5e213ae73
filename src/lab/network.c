#include "lab/network.h"

typedef enum section { HOUSES, GROUPS, OTHERS, SECTIONS } section;

typedef struct builder {
    gm_lab_network *network;
    uint32_t next[SECTIONS];
    gm_failure failure;
} builder;

static void *zeros(builder *it, size_t count, size_t size) {
    void *array = gm_allocate(&it->network->arena, count, size, &it->failure);
    return array ? memset(array, 0, count * size) : NULL;
}

/* SECTIONS for one that is not kept as a condition. */
static section section_of(const gm_lab_network *network, const gm_condition *condition) {
    if (condition->part == GM_IMPLIED || condition->demand == GM_ALLOWED)
        return SECTIONS;
    if (condition->demand != GM_DISTINCT)
        return OTHERS;
    return condition->count == network->side ? HOUSES : GROUPS;
}

static void count_condition(void *context, const gm_condition *condition) {
    builder *it = context;
    section where = section_of(it->network, condition);
    if (where == SECTIONS)
        return;
    it->next[where]++;
    for (size_t i = 0; i < condition->count; i++)
        it->network->conditions_of.first[condition->cells[i]]++;
}

static void note_peers(gm_lab_network *network, const gm_condition *group) {
    const uint16_t *cells = group->cells;
    network->is_overfull |= group->count > network->side;
    for (size_t i = 0; i < group->count; i++)
        for (size_t k = 0; k < group->count; k++)
            network->peer_bits[cells[i]][cells[k] / 64] |= (uint64_t)(i != k) << cells[k] % 64;
}

static void keep_condition(void *context, const gm_condition *condition) {
    builder *it = context;
    gm_lab_network *network = it->network;
    section where = section_of(network, condition);
    if (condition->demand == GM_ALLOWED)
        network->allowed[*condition->cells] &= (uint32_t)condition->number;
    if (where == SECTIONS)
        return;
    uint32_t index = it->next[where]++;
    gm_condition *kept = &network->condition[index];
    *kept = *condition;
    kept->cells =
        gm_copy(&network->arena, kept->cells, kept->count * sizeof *kept->cells, &it->failure);
    if (kept->demand == GM_ACCEPTED || kept->demand == GM_CHOSEN)
        kept->number = (int32_t)gm_add_diagrams(network->diagrams, condition);
    kept->automaton = NULL;
    if (kept->weights)
        kept->weights = gm_copy(&network->arena, kept->weights, kept->count, &it->failure);
    for (size_t i = 0; i < condition->count; i++) {
        network->conditions_of.items[--network->conditions_of.first[condition->cells[i]]] = index;
        if (where == HOUSES)
            network->house_cells[(size_t)index * network->side + i] = condition->cells[i];
    }
    if (condition->demand == GM_DISTINCT)
        note_peers(network, condition);
    if (condition->demand == GM_RELATED)
        kept->relation =
            gm_copy(&network->arena, kept->relation, sizeof *kept->relation, &it->failure);
}

static bool list_peers(builder *it) {
    gm_lab_network *network = it->network;
    size_t total = 0;
    for (unsigned cell = 0; cell < network->cells; cell++)
        for (unsigned word = 0; word * 64 < network->cells; word++)
            total += (size_t)__builtin_popcountll(network->peer_bits[cell][word]);
    gm_cell_lists lists = {zeros(it, network->cells + 1, sizeof(uint32_t)),
                           zeros(it, total, sizeof(uint32_t))};
    if (!lists.first || !lists.items)
        return false;
    for (uint32_t cell = 0, next = 0; cell < network->cells; lists.first[++cell] = next)
        for (uint32_t word = 0; word * 64 < network->cells; word++)
            FOR_EACH_BIT (bit, network->peer_bits[cell][word])
                lists.items[next++] = word * 64 + (uint32_t)bit;
    network->peers_of = lists;
    return true;
}

bool gm_make_lab_network(gm_lab_network *network, gm_shape shape, const gm_rules *rules) {
    if (network->peers_of.first && network->rules == rules)
        return true;
    gm_rules none = {.shape = shape};
    unsigned side = gm_side(shape), cells = gm_cells(shape);
    gm_arena_clear(&network->arena);
    *network = (gm_lab_network){rules, side, cells, .arena = network->arena};
    builder it = {.network = network};
    uint32_t *first = network->conditions_of.first = zeros(&it, cells + 1, sizeof *first);
    if (!first)
        return false;
    gm_each_condition(rules ? rules : &none, count_condition, &it);
    network->houses = it.next[HOUSES];
    network->groups = network->houses + it.next[GROUPS];
    network->count = network->groups + it.next[OTHERS];
    /* Each list is filled from its end, which leaves `first` at its start. */
    for (unsigned cell = 0; cell < cells; cell++)
        first[cell + 1] += first[cell];
    network->conditions_of.items = zeros(&it, first[cells], sizeof(uint32_t));
    network->condition = zeros(&it, network->count, sizeof *network->condition);
    network->weight = zeros(&it, network->count, sizeof *network->weight);
    network->house_cells = zeros(&it, (size_t)network->houses * side, sizeof(uint32_t));
    network->peer_bits = zeros(&it, cells, sizeof *network->peer_bits);
    network->allowed = zeros(&it, cells, sizeof *network->allowed);
    if (rules && gm_has_general_rules(rules))
        network->diagrams = zeros(&it, 1, sizeof *network->diagrams);
    if (gm_has_failed(&it.failure))
        return false;
    for (unsigned cell = 0; cell < cells; cell++)
        network->allowed[cell] = (1U << side) - 1;
    it.next[HOUSES] = 0;
    it.next[GROUPS] = network->houses;
    it.next[OTHERS] = network->groups;
    gm_each_condition(rules ? rules : &none, keep_condition, &it);
    return !gm_has_failed(&it.failure) && list_peers(&it);
}
