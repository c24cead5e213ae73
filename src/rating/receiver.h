/* The callback that gets the steps of a rating. */
#pragma once

#include "grid/alphabet.h"
#include "gridmill/gridmill.h"

typedef struct gm_step_receiver {
    gm_step_fn *receive;
    void *context;
    const gm_alphabet *alphabet; /* for the sentences; NULL for 1 to 9 */
} gm_step_receiver;
