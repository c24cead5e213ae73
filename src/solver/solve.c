#include "solver/solve.h"

#include "grid/validate.h"
#include "solver/general/general.h"
#include "solver/isa.h"

static bool suits_lanes(const gm_batch *batch) {
    unsigned side = gm_side(gm_shape_in(batch->options));
    return !batch->avoids_lanes && side <= GM_LARGEST_LANE_SIDE && (side == 9 || !batch->receive);
}

/* Wider vectors are never quicker for a step, so they are only for what would not fit in narrower
 * ones: many puzzles, or the many nodes of a long count. */
static const gm_isa_entry *kernel_for(const gm_batch *batch) {
    const gm_isa_entry *isa = gm_isa_find((gm_isa)batch->options->isa);
    bool is_small = batch->count <= 16 && batch->options->limit && batch->options->limit <= 2;
    return isa && isa->isa == GM_ISA_AVX512 && is_small ? gm_isa_find(GM_ISA_AVX2) : isa;
}

size_t gm_solving_stack_bytes(const gm_batch *batch) {
    const gm_isa_entry *isa = kernel_for(batch);
    gm_shape shape = gm_shape_in(batch->options);
    size_t lanes = isa && suits_lanes(batch) ? gm_stepping_stack_bytes(batch, isa->lanes) : 0;
    if (lanes && gm_side(shape) == 9)
        return lanes + (batch->lacks_stack ? 0 : gm_spreading_stack_bytes(batch));
    size_t general = gm_general_stack_bytes(shape);
    return lanes > general ? lanes : general;
}

static bool has_clash(const gm_batch *batch, size_t puzzle) {
    gm_shape shape = gm_shape_in(batch->options);
    uint8_t givens[81]; /* only 9x9 marks can have clashes */
    if (batch->marks)
        gm_givens_of_marks(batch->marks + puzzle * gm_cells(shape), givens);
    return gm_has_clash(shape, batch->marks ? givens : batch->puzzles + puzzle * gm_cells(shape));
}

gm_error gm_run_batch(const gm_batch *batch) {
    const gm_options *options = batch->options;
    const gm_isa_entry *isa = kernel_for(batch);
    bool on_lanes = suits_lanes(batch);
    if (!isa)
        return GM_ERROR_ISA;
    if (on_lanes && !isa->kernel(batch))
        return GM_ERROR_CANCELLED;
    if (batch->lacks_stack && *batch->lacks_stack)
        return GM_ERROR_STACK;
    gm_units units;
    units.side = 0;
    for (size_t i = 0; i < batch->count && !gm_is_cancelled(options); i++) {
        gm_result *result = &batch->results[i];
        if (!on_lanes)
            *result = (gm_result){0};
        /* What the lanes gave up on goes to the general engine: any fixed rule of branching is slow
         * on some grid, but learning is not. */
        if (!on_lanes || (result->status == GM_GAVE_UP && !result->solutions &&
                          result->guesses < options->max_guesses)) {
            if (!units.side)
                gm_make_units(&units, gm_shape_in(options));
            gm_general_solve(batch, i, &units);
        }
        /* The engines call clashing givens unsolvable, before any guess. Tell those apart as
         * invalid. */
        if (result->status == GM_UNSOLVABLE && result->guesses == 0 && !batch->has_no_clashes &&
            has_clash(batch, i))
            result->status = GM_INVALID;
    }
    return gm_is_cancelled(options) ? GM_ERROR_CANCELLED : GM_SUCCESS;
}
