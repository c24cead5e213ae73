/* Hashes of a normal form. Seeded splits depend on them, so they must never change. */
#include "base/random.h"
#include "base/wide.h"
#include "canon/normal.h"
#include "grid/units.h"

#define PRIME ((UINT64_C(1) << 61) - 1)

static uint64_t own_colour(unsigned cell) {
    return gm_mix(cell + 1U);
}

static uint64_t colour_of(const uint64_t *colour, unsigned cell) {
    return colour ? colour[cell] : own_colour(cell);
}

/* Leaves at most 62 bits of 125. */
static uint64_t reduce(gm_wide number) {
    number = (number & PRIME) + (number >> 61);
    return (uint64_t)((number & PRIME) + (number >> 61));
}

/* Room for the words of two layers, which are numbered in a row. */
enum { LIVE_WORDS = 2 * GM_MOST_STATES / GM_WORD_NODES };

typedef struct path_sums {
    uint16_t word_after[LIVE_WORDS]; /* one past the word that each place holds, or 0 */
    uint64_t to_node[LIVE_WORDS][GM_WORD_NODES];
} path_sums;

static uint64_t *sums_of(path_sums *all, unsigned word) {
    uint64_t *sums = all->to_node[word % LIVE_WORDS];
    if (all->word_after[word % LIVE_WORDS] != word + 1)
        memset(sums, 0, sizeof *all->to_node);
    all->word_after[word % LIVE_WORDS] = (uint16_t)(word + 1);
    return sums;
}

/* Each path is the product of a number for each of its cells with its digit, and the hash is the
 * sum of all paths. So neither the order of the cells shows, nor the states. Not inlined, lest its
 * sums lie in the frame of each gate. */
static __attribute__((noinline)) uint64_t hash_diagram(const gm_diagrams *all, const gm_gate *gate,
                                                       const uint64_t *colour) {
    path_sums paths;
    memset(paths.word_after, 0, sizeof paths.word_after);
    *sums_of(&paths, 0) = 1;
    for (size_t i = 0; i < gate->block_count; i++) {
        const gm_edge_block *block = &all->blocks[gate->first_block + i];
        uint64_t *from = sums_of(&paths, block->from), *to = sums_of(&paths, block->to);
        for (size_t lane = 0; lane < GM_BLOCK_LANES && block->target[lane]; lane++) {
            uint64_t factor = 0, *sum = &to[__builtin_ctz(block->target[lane])];
            FOR_EACH_BIT (digit, block->digits[lane])
                factor += gm_mix(colour_of(colour, block->cell) + digit) >> 7;
            FOR_EACH_BIT (source, block->sources[lane])
                *sum = reduce((gm_wide)from[source] * factor + *sum);
        }
    }
    return gm_mix(*sums_of(&paths, gate->goal_word) % PRIME + 1);
}

static uint64_t hash_gate(const gm_diagrams *all, unsigned gate, const uint64_t *colour) {
    if (all->gates[gate].sort == GM_DIAGRAM)
        return hash_diagram(all, &all->gates[gate], colour);
    uint64_t sum = all->gates[gate].sort;
    FOR_EACH_INPUT (input, all, gate)
        sum += hash_gate(all, input, colour);
    return gm_mix(sum);
}

/* Each sort of term can be written in two ways: a sum with its signs changed, and a sandwich from
 * its other end. The hash adds both. */
uint64_t gm_hash_term(const gm_normal_form *form, const gm_term *term, const uint64_t *colour) {
    if (term->demand == GM_ACCEPTED)
        return hash_gate(&form->diagrams, (unsigned)term->number, colour);
    const struct gm_term_cell *cells = form->term_cells + term->first;
    bool is_sum = term->demand == GM_TOTAL, is_line = term->demand == GM_SANDWICHED;
    uint64_t number = (uint64_t)term->number;
    uint64_t one = gm_mix(number), other = gm_mix(is_sum ? -number : number);
    for (size_t i = 0; i < term->count; i++) {
        uint64_t own = colour_of(colour, cells[i].cell), weight = (uint64_t)cells[i].weight;
        one += gm_mix(own + (is_sum ? weight : is_line ? i : 0));
        other += gm_mix(own + (is_sum ? -weight : is_line ? term->count - 1 - i : 0));
    }
    return gm_mix(gm_mix(one) + gm_mix(other) + term->demand);
}

void gm_hash_conditions(const gm_normal_form *form, const uint64_t *colour, uint64_t *hash) {
    for (size_t cell = 0; cell < form->cells; cell++) {
        hash[cell] = 0;
        for (size_t word = 0; word < form->words && form->has_rivals; word++)
            FOR_EACH_BIT (bit, form->rivals[cell * form->words + word])
                hash[cell] += colour[64 * word + bit];
    }
    for (const gm_related_pair *it = form->pairs; it < form->pairs + form->pair_count; it++)
        for (size_t end = 0; end < 2; end++)
            hash[it->cell[end]] += gm_mix(colour[it->cell[!end]] + it->hash[end]);
    for (const gm_term *it = form->terms; it < form->terms + form->term_count; it++) {
        uint64_t own = gm_hash_term(form, it, colour);
        for (size_t i = 0; i < it->count; i++)
            hash[form->term_cells[it->first + i].cell] += own;
    }
}

uint64_t gm_digest_conditions(const gm_normal_form *form, const uint16_t *place) {
    uint64_t colour[GM_MAX_CELLS] = {0}, hash[GM_MAX_CELLS], digest = 0;
    for (unsigned cell = 0; cell < form->cells; cell++)
        colour[cell] = own_colour(place ? place[cell] : cell);
    gm_hash_conditions(form, colour, hash);
    for (unsigned cell = 0; cell < form->cells; cell++)
        digest += gm_mix(colour[cell] + gm_mix(hash[cell]));
    return digest;
}
