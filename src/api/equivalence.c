/* Canonical forms, and random equivalent ones. */
#include <string.h>

#include "api/call.h"
#include "canon/minlex.h"
#include "canon/transform.h"
#include "grid/validate.h"
#include "solver/search.h"
#include "threads/parallel.h"

/* Some milliseconds of work. */
enum { GRAIN = 512 };

typedef struct whole {
    const gm_options *options;
    const uint8_t *grids;
    uint8_t *forms;
    int32_t *statuses;
    const uint64_t *ids;
    size_t copies;
} whole;

static gm_error canonical_slice(void *context, size_t first, size_t count) {
    const whole *all = context;
    gm_shape shape = gm_shape_in(all->options);
    size_t cells = gm_cells(shape);
    for (size_t i = first; i < first + count; i++) {
        if (gm_is_cancelled(all->options))
            return GM_ERROR_CANCELLED;
        all->statuses[i] = gm_has_clash(shape, all->grids + i * cells) ? GM_INVALID : GM_VALID;
        if (all->statuses[i] == GM_VALID)
            gm_minlex(shape, all->grids + i * cells, all->forms + i * cells);
        else
            memset(all->forms + i * cells, 0, cells);
    }
    return GM_SUCCESS;
}

static bool begin_canonical(gm_call *call, const gm_options *options, size_t count,
                            const uint8_t *puzzles, const uint8_t *canonical) {
    return gm_begin_plain_call(call, options) &&
           gm_check_pointer(call, canonical, count, "canonical") &&
           gm_check_grids(call, puzzles, count, "puzzles") &&
           gm_check_size(call, gm_has_minlex(gm_shape_of_call(call)),
                         "only 4x4, 6x6 and 9x9 have a canonical form");
}

gm_error gm_canonical_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                            uint8_t *canonical, int32_t *statuses) {
    gm_call call;
    whole all = {&call.options, puzzles, canonical, .statuses = statuses};
    if (!begin_canonical(&call, options, count, puzzles, canonical) ||
        !gm_check_pointer(&call, statuses, count, "statuses"))
        return call.error;
    return gm_end_call(&call, gm_in_parallel(all.options, count, GRAIN, canonical_slice, &all));
}

gm_error gm_canonical(const gm_options *options, const uint8_t *puzzle, uint8_t *canonical) {
    gm_call call;
    if (begin_canonical(&call, options, 1, puzzle, canonical) && gm_check_no_clash(&call, puzzle))
        gm_minlex(gm_shape_of_call(&call), puzzle, canonical);
    return call.error;
}

static gm_error augment_slice(void *context, size_t first, size_t count) {
    const whole *all = context;
    gm_shape shape = gm_shape_in(all->options);
    size_t cells = gm_cells(shape);
    for (size_t form = first; form < first + count; form++) {
        size_t source = form / all->copies;
        if (gm_is_cancelled(all->options))
            return GM_ERROR_CANCELLED;
        gm_transform transform =
            gm_seeded_transform(shape, all->options->seed, all->ids[source], form % all->copies);
        gm_apply_transform(&transform, all->grids + source * cells, all->forms + form * cells);
    }
    return GM_SUCCESS;
}

gm_error gm_augment(const gm_options *options, const uint64_t *ids, size_t count,
                    const uint8_t *grids, size_t copies, uint8_t *forms) {
    gm_call call;
    whole all = {&call.options, grids, forms, .ids = ids, .copies = copies};
    size_t total;
    if (!gm_begin_plain_call(&call, options) ||
        !gm_require(&call, !__builtin_mul_overflow(count, copies, &total), "too many copies") ||
        !gm_check_pointer(&call, ids, total, "ids") ||
        !gm_check_pointer(&call, forms, total, "forms") ||
        !gm_check_grids(&call, grids, count, "grids"))
        return call.error;
    return gm_end_call(&call,
                       gm_in_parallel(all.options, total, (size_t)8 * GRAIN, augment_slice, &all));
}
