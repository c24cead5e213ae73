/* Canonical forms, and random equivalent ones. */
#include <string.h>

#include "api/arguments.h"
#include "canon/minlex.h"
#include "canon/transform.h"
#include "grid/validate.h"
#include "solver/search.h"
#include "threads/parallel.h"

/* Some milliseconds of work. */
enum { GRAIN = 512 };

typedef struct whole {
    gm_options options;
    const uint8_t *grids;
    uint8_t *forms;
    int32_t *statuses;
    const uint64_t *ids;
    size_t copies;
} whole;

static gm_error canonical_slice(void *context, size_t first, size_t count) {
    const whole *all = context;
    gm_shape shape = gm_shape_in(&all->options);
    size_t cells = gm_cells(shape);
    for (size_t i = first; i < first + count; i++) {
        if (gm_is_cancelled(&all->options))
            return GM_ERROR_CANCELLED;
        all->statuses[i] = gm_has_clash(shape, all->grids + i * cells) ? GM_INVALID : GM_VALID;
        if (all->statuses[i] == GM_VALID)
            gm_minlex(shape, all->grids + i * cells, all->forms + i * cells);
        else
            memset(all->forms + i * cells, 0, cells);
    }
    return GM_SUCCESS;
}

gm_error gm_canonical_batch(const gm_options *options, size_t count, const uint8_t *puzzles,
                            uint8_t *canonical, int32_t *statuses) {
    whole all = {.grids = puzzles, .forms = canonical, .statuses = statuses};
    if (!gm_adopt_options(options, &all.options) || (count && (!canonical || !statuses)) ||
        !gm_grids_in_range(gm_shape_in(&all.options), puzzles, count))
        return GM_ERROR_ARGUMENT;
    if (!gm_has_minlex(gm_shape_in(&all.options)))
        return GM_ERROR_SIZE;
    return gm_in_parallel(&all.options, count, GRAIN, canonical_slice, &all);
}

gm_error gm_canonical(const gm_options *options, const uint8_t *puzzle, uint8_t *canonical) {
    gm_options complete;
    if (!gm_adopt_options(options, &complete) || !canonical ||
        !gm_grids_in_range(gm_shape_in(&complete), puzzle, 1))
        return GM_ERROR_ARGUMENT;
    if (!gm_has_minlex(gm_shape_in(&complete)))
        return GM_ERROR_SIZE;
    if (gm_has_clash(gm_shape_in(&complete), puzzle))
        return GM_ERROR_CLASH;
    gm_minlex(gm_shape_in(&complete), puzzle, canonical);
    return GM_SUCCESS;
}

static gm_error augment_slice(void *context, size_t first, size_t count) {
    const whole *all = context;
    gm_shape shape = gm_shape_in(&all->options);
    size_t cells = gm_cells(shape);
    for (size_t form = first; form < first + count; form++) {
        size_t source = form / all->copies;
        if (gm_is_cancelled(&all->options))
            return GM_ERROR_CANCELLED;
        gm_transform transform =
            gm_seeded_transform(shape, all->options.seed, all->ids[source], form % all->copies);
        gm_apply_transform(&transform, all->grids + source * cells, all->forms + form * cells);
    }
    return GM_SUCCESS;
}

gm_error gm_augment(const gm_options *options, const uint64_t *ids, size_t count,
                    const uint8_t *grids, size_t copies, uint8_t *forms) {
    whole all = {.grids = grids, .forms = forms, .ids = ids, .copies = copies};
    size_t total;
    if (!gm_adopt_options(options, &all.options) || __builtin_mul_overflow(count, copies, &total) ||
        (total && (!ids || !forms)) || !gm_grids_in_range(gm_shape_in(&all.options), grids, count))
        return GM_ERROR_ARGUMENT;
    return gm_in_parallel(&all.options, total, (size_t)8 * GRAIN, augment_slice, &all);
}
