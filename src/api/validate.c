#include "grid/validate.h"
#include "api/puzzles.h"
#include "api/variants.h"

gm_error gm_validate(const gm_options *options, const uint8_t *puzzle, gm_clash *clashes,
                     size_t capacity, size_t *count) {
    gm_call call;
    if (gm_begin_plain_call(&call, options) && gm_check_pointer(&call, count, 1, "count") &&
        gm_check_pointer(&call, clashes, capacity, "clashes") &&
        gm_check_grids(&call, puzzle, 1, "puzzle"))
        *count = gm_find_clashes(gm_shape_of_call(&call), puzzle, clashes, capacity);
    return call.error;
}

static gm_error validate(const gm_options *options, gm_batch batch, int32_t *statuses) {
    gm_call call;
    if (!gm_begin_call(&call, options) ||
        !gm_check_pointer(&call, statuses, batch.count, "statuses") ||
        !gm_check_grids(&call, batch.puzzles, batch.count, "puzzles"))
        return call.error;
    if (batch.rules || gm_has_rules(&call.options))
        return gm_validate_variants(&call, &batch, statuses);
    gm_shape shape = gm_shape_of_call(&call);
    for (size_t i = 0; i < batch.count; i++) {
        if (gm_is_cancelled(&call.options))
            return gm_end_call(&call, GM_ERROR_CANCELLED);
        statuses[i] =
            gm_has_clash(shape, batch.puzzles + i * gm_cells(shape)) ? GM_INVALID : GM_VALID;
    }
    return GM_SUCCESS;
}

gm_error gm_validate_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                           int32_t *statuses) {
    return validate(options, (gm_batch){.count = count, .puzzles = puzzles}, statuses);
}

gm_error gm_validate_puzzles(const gm_options *options, const gm_puzzles *puzzles,
                             int32_t *statuses) {
    gm_options own = gm_options_on(options, puzzles->board);
    return validate(&own, (gm_batch){NULL, puzzles->count, puzzles->cells, .rules = puzzles->rules},
                    statuses);
}
