/* Solves puzzles with rules: on boards up to 9x9 with an engine of its own, and on larger ones,
 * which have only houses and moves, with the general engine. Like those, it allocates nothing. */
#pragma once

#include "solver/general/rivalry.h"
#include "solver/variant/model.h"

/* Rules, made ready for any number of searches. */
typedef struct gm_variant {
    gm_shape shape;
    union {
        gm_model model;
        struct {
            gm_units units;
            gm_rivalry rivalry;
            uint32_t allowed[GM_MAX_CELLS];
        } large;
    };
} gm_variant;

/* A large board uses only the start of a variant. */
static inline size_t gm_variant_bytes(gm_shape shape) {
    return gm_side(shape) > 9 ? offsetof(gm_variant, large) + sizeof(((gm_variant *)NULL)->large)
                              : sizeof(gm_variant);
}

/* Room for one, on the stack of the calling function. */
#define GM_ROOM_FOR_VARIANT(shape)                                                                 \
    ((gm_variant *)__builtin_alloca_with_align(gm_variant_bytes(shape), 8 * 64))

/* With the variant, its rules and their text. */
size_t gm_variant_stack_bytes(gm_shape shape);

void gm_make_variant(gm_variant *variant, const gm_rules *rules);

/* Solves one puzzle of a batch from these candidates, which it may change. Givens that break a rule
 * come back as unsolvable. */
gm_error gm_solve_variant(gm_variant *variant, const gm_batch *batch, size_t puzzle,
                          uint32_t *candidates);
