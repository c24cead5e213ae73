/* Weighs all the sums, cages, renbans and houses against each other, as a linear program does. */
#pragma once

#include "solver/variant/model.h"

/* A number for each digit, padded to whole vectors. */
typedef float gm_four_floats __attribute__((vector_size(16)));
typedef union gm_by_digit {
    gm_four_floats part[3];
    float of[12];
} gm_by_digit;

/* Each house and each stated constraint has a price for each digit, which its cells pay; in an
 * equation, the first is the price of one unit of the sum. A node starts from the last one's. */
typedef struct gm_multipliers {
    gm_by_digit price[GM_MOST_HOUSES + GM_MOST_CONSTRAINTS];
} gm_multipliers;

void gm_clear_multipliers(const gm_model *model, gm_multipliers *multipliers);

/* A check, as in checks.h. A round costs about as much as 20 dead ends. */
bool gm_relax(const gm_model *model, gm_multipliers *multipliers, uint16_t *candidates,
              uint64_t more_rounds);
