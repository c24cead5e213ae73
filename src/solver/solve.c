#include "solver/solve.h"

#include "grid/validate.h"
#include "solver/isa.h"

gm_error gm_run_batch(const gm_batch *batch) {
    const gm_isa_entry *isa = gm_isa_find((gm_isa)batch->options->isa);
    if (!isa)
        return GM_ERROR_ISA;
    if (!isa->kernel(batch))
        return GM_ERROR_CANCELLED;
    /* The kernel's first step is the check of the givens. What it rejected needs a name. */
    const gm_shape shape = {3, 3};
    for (size_t i = 0; i < batch->count; i++) {
        gm_result *result = &batch->results[i];
        if (result->status == GM_UNSOLVABLE && result->guesses == 0 &&
            gm_has_clash(shape, batch->puzzles + i * gm_cells(shape)))
            result->status = GM_INVALID;
    }
    return GM_SUCCESS;
}
