/* Splits a batch among threads that live for the call only. Unlike an OpenMP team, they leave
 * nothing behind that a forked child could wait for. */
#pragma once

#include "gridmill/gridmill.h"

typedef gm_error gm_slice_fn(void *context, size_t first, size_t count);

/* Calls `work` on slices of `grain` items, or on all at once if there is one thread, and never on
 * none. Returns the error of the earliest slice that had one; all slices before that one are done.
 */
gm_error gm_in_parallel(const gm_options *options, size_t count, size_t grain, gm_slice_fn *work,
                        void *context);

/* For slices that must say how far they came: lowers a figure that they share. */
static inline void gm_lower_to(size_t *shared, size_t value) {
    for (size_t least = __atomic_load_n(shared, __ATOMIC_RELAXED); value < least;)
        __atomic_compare_exchange_n(shared, &least, value, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}
