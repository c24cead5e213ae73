/* Techniques, and the steps that they find. A new one is a function and a row in techniques.c.
 * Values are tenths on the scale of Nicolas Juillerat's Sudoku Explainer 1.2.1. */
#pragma once

#include "rating/proof.h"

enum { GM_NO_CELL = 0xff, GM_KEPT_FINDS = 48 };

/* One step. It places a digit, or removes candidates, or both. */
typedef struct gm_find {
    gm_cell_set cells; /* of the pattern */
    gm_cell_set removed[9];
    gm_cell_set bare; /* a simple pattern needs these cells to be without `absent` */
    unsigned absent;
    unsigned digits, units; /* that its technique's reason names: a bit for each */
    gm_proof proof;
    const struct gm_technique *technique;
    const char *name; /* if it is not the technique's */
    unsigned value;
    uint8_t cell, digit;
} gm_find;

typedef struct gm_technique gm_technique;

/* A search with one technique, which keeps the cheapest finds. */
typedef struct gm_technique_search {
    const gm_options *options; /* for nested chains: the instruction set, progress and cancelling */
    const gm_candidate_grid *grid;
    const gm_technique *technique;
    gm_region region; /* that has changed since it last found nothing; a finder may skip the rest */
    unsigned free;    /* finds up to this value would not raise the rating, so all are kept */
    unsigned limit;   /* finds above this are of no use; it falls as cheaper ones turn up */
    size_t count;
    gm_find finds[GM_KEPT_FINDS];
    struct gm_implications *implications; /* made on first need, and freed by the owner */
    bool is_out_of_memory;
    gm_proofs *proofs; /* optional: gets the links of chains */
    /* Optional: gets every find, and the search then keeps none and never stops early. */
    void (*watch)(void *context, const gm_find *find);
    void *context;
} gm_technique_search;

/* Returns true if it stopped early, as gm_offer told it to. */
typedef bool gm_finder(gm_technique_search *search);

struct gm_technique {
    const char *name;
    unsigned value; /* of its cheapest form */
    unsigned form;  /* for the finder: a size, a kind of unit, a mode */
    gm_finder *find;
    const char *reason; /* %c, %d and %u are a find's cells, digits and units; NULL for chains */
    const char *const *names; /* if its finds have names of their own: all of them, and then NULL */
};

/* In the order in which they are tried. It ends with a NULL name. */
enum { GM_TECHNIQUES = 36 };
extern const gm_technique gm_techniques[GM_TECHNIQUES + 1];

/* From this value on, a search takes so long that all its finds are kept for later steps. */
enum { GM_CHAIN_VALUE = 65, GM_NESTED_VALUE = 95 };

/* A find of the technique's own value, with no effect yet. */
static inline gm_find gm_pattern(const gm_technique_search *search, gm_cell_set cells) {
    return (gm_find){.cells = cells,
                     .technique = search->technique,
                     .value = search->technique->value,
                     .cell = GM_NO_CELL};
}

/* The same for a pattern of some digits in one unit. */
static inline gm_find gm_pattern_in(const gm_technique_search *search, unsigned unit,
                                    gm_cell_set cells, unsigned digits) {
    gm_find find = gm_pattern(search, cells);
    find.units = 1U << unit;
    find.digits = digits;
    return find;
}

/* Adds to the removals whichever of these candidates there are. */
static inline void gm_removing(gm_find *find, gm_cell_set cells, unsigned digits) {
    FOR_EACH_BIT (digit, digits)
        find->removed[digit] |= cells;
}

static inline void gm_placing(gm_find *find, unsigned cell, unsigned digit) {
    find->cell = (uint8_t)cell;
    find->digit = (uint8_t)digit;
}

/* Drops the removals that are no candidates. Returns whether the find still has an effect. */
static inline bool gm_trim_find(gm_find *find, const gm_candidate_grid *grid) {
    gm_cell_set any = 0;
    for (size_t digit = 0; digit < 9; digit++)
        any |= find->removed[digit] &= grid->where[digit];
    return any || find->cell != GM_NO_CELL;
}

/* Trims a find, and ignores it if it has no effect. Returns whether the search can stop. */
bool gm_offer(gm_technique_search *search, gm_find *find);

/* What a chain of so many nodes adds: a tenth for each of 4, 6, 8, 12, 16, ... that it exceeds by
 * more than 2. */
unsigned gm_length_value(unsigned nodes);

/* The longest chain that adds no more than this. */
static inline unsigned gm_most_nodes(unsigned value) {
    return value > 40 ? UINT32_MAX / 2 : ((value % 2 ? 6U : 4U) << value / 2) + 2;
}

/* Calls `visit` for each set of `size` of the nine items, all non-empty, whose union has `size`
 * bits. Subsets and fish are all this. */
typedef bool gm_tuple_fn(void *context, unsigned chosen, unsigned together);
bool gm_each_tuple(const uint16_t items[9], unsigned size, gm_tuple_fn *visit, void *context);

gm_finder gm_find_last_cell, gm_find_hidden_single, gm_find_naked_single;
gm_finder gm_find_locked, gm_find_direct_locked;
gm_finder gm_find_naked_subset, gm_find_hidden_subset, gm_find_direct_subset, gm_find_fish;
gm_finder gm_find_wing, gm_find_exclusion, gm_find_unique_loop, gm_find_grave;
gm_finder gm_find_chain, gm_find_forcing;

extern const char *const gm_loop_names[], *const gm_chain_names[];

/* What may follow from a supposition. */
typedef enum gm_chain_mode {
    GM_NISHIO,          /* singles, of its own digit only */
    GM_MULTIPLE_CHAINS, /* each fact follows from one other */
    GM_DYNAMIC,         /* facts add up */
    GM_DYNAMIC_PLUS,    /* and so do simple patterns */
    GM_NESTED_CHAINS,   /* and what a forcing chain refutes */
    GM_NESTED_MULTIPLE, /* or multiple chains */
    GM_NESTED_DYNAMIC,  /* or dynamic chains */
    /* or, in the same order, the three nested modes */
    GM_TWICE_NESTED_CHAINS,
    GM_TWICE_NESTED_MULTIPLE,
    GM_TWICE_NESTED_DYNAMIC
} gm_chain_mode;
