/* Narrowing candidates by diagrams, and by the gates over them. */
#include "grid/rules/diagrams.h"

#include "base/octet.h"

static inline octet lanes_of(const uint16_t *items) {
    return *(const octet *)items;
}

/* All ones in the lanes in which either is 0. */
static inline octet lacks_either(octet a, octet b) {
    return (a == 0) | (b == 0);
}

/* Marks the nodes that the start leads to, and then keeps the digits on the ways back from the
 * goal. Not inlined, lest its arrays lie in the frame of each gate. */
static __attribute__((noinline)) bool narrow_by_diagram(const gm_diagrams *all, const gm_gate *gate,
                                                        uint16_t *candidates) {
    struct {
        uint16_t reached, on_a_path;
    } words[GM_MOST_BLOCKS + 2];
    const gm_edge_block *first = all->blocks + gate->first_block, *block = first;
    memset(words, 0, (gate->goal_word + 1U) * sizeof *words);
    words[0].reached = 1;
    for (; block < first + gate->block_count; block++)
        words[block->to].reached |= (uint16_t)union_of(
            lanes_of(block->target) &
            ~lacks_either(lanes_of(block->sources) & (int16_t)words[block->from].reached,
                          lanes_of(block->digits) & (int16_t)candidates[block->cell]));
    if (!(words[gate->goal_word].on_a_path = words[gate->goal_word].reached))
        return false;
    for (octet kept = {0}; block > first;) {
        block--;
        octet digits = lanes_of(block->digits) & (int16_t)candidates[block->cell];
        octet sources =
            lanes_of(block->sources) & (int16_t)words[block->from].reached &
            ~lacks_either(lanes_of(block->target) & (int16_t)words[block->to].on_a_path, digits);
        words[block->from].on_a_path |= (uint16_t)union_of(sources);
        kept |= digits & (sources != 0);
        if (!block->starts_layer)
            continue;
        if (!union_of(kept))
            return false;
        candidates[block->cell] = (uint16_t)union_of(kept);
        kept = (octet){0};
    }
    return true;
}

/* A candidate stays if some alternative keeps it. */
static bool narrow_by_choice(const gm_diagrams *all, unsigned gate, uint16_t *candidates) {
    uint16_t kept[81] = {0}, own[81];
    bool may_hold = false;
    FOR_EACH_INPUT (input, all, gate) {
        if (!gm_narrow_by_gate(all, input, memcpy(own, candidates, sizeof own)))
            continue;
        may_hold = true;
        for (size_t cell = 0; cell < 81; cell++)
            kept[cell] |= own[cell];
    }
    if (may_hold)
        memcpy(candidates, kept, sizeof kept);
    return may_hold;
}

bool gm_narrow_by_gate(const gm_diagrams *all, unsigned gate, uint16_t candidates[81]) {
    if (all->gates[gate].sort == GM_DIAGRAM)
        return narrow_by_diagram(all, &all->gates[gate], candidates);
    if (all->gates[gate].sort == GM_ANY_OF)
        return narrow_by_choice(all, gate, candidates);
    FOR_EACH_INPUT (input, all, gate)
        if (!gm_narrow_by_gate(all, input, candidates))
            return false;
    return true;
}
