#include "grid/validate.h"
#include "api/arguments.h"
#include "api/variants.h"
#include "solver/search.h"

gm_error gm_validate(const gm_options *options, const uint8_t *puzzle, gm_clash *clashes,
                     size_t capacity, size_t *count) {
    gm_options complete;
    if (!gm_adopt_options(options, &complete) || !count || (capacity && !clashes) ||
        !gm_grids_in_range(gm_shape_in(&complete), puzzle, 1))
        return GM_ERROR_ARGUMENT;
    *count = gm_find_clashes(gm_shape_in(&complete), puzzle, clashes, capacity);
    return GM_SUCCESS;
}

gm_error gm_validate_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                           int32_t *statuses) {
    gm_options complete;
    if (!gm_adopt_ruled_options(options, &complete) || (count && !statuses) ||
        !gm_grids_in_range(gm_shape_in(&complete), puzzles, count))
        return GM_ERROR_ARGUMENT;
    if (gm_has_rules(&complete))
        return gm_validate_variants(&(gm_batch){&complete, count, .puzzles = puzzles}, statuses);
    gm_shape shape = gm_shape_in(&complete);
    for (size_t i = 0; i < count; i++) {
        if (gm_is_cancelled(&complete))
            return GM_ERROR_CANCELLED;
        statuses[i] = gm_has_clash(shape, puzzles + i * gm_cells(shape)) ? GM_INVALID : GM_VALID;
    }
    return GM_SUCCESS;
}
