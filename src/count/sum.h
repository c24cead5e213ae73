/* Carries out a plan of counting by bands. */
#pragma once

#include "base/wide.h"
#include "count/plan.h"

/* The plan must be complete. This uses the options' threads, and each allocates its tables. It
 * tells of the solutions beyond the `told` that a search has found already. */
gm_error gm_sum_bands(const gm_options *options, const gm_band_plan *plan, uint64_t told,
                      gm_wide *count);
