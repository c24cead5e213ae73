/* The two shares by which evidence is judged. Files have titles and damaged records, so no test may
 * ask for all of a sample. Any finer line would be tuned to particular files. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* More than half, so that of two exclusive readings only one can have it. It is enough to choose.
 */
static inline bool gm_is_most(size_t part, size_t whole) {
    return 2 * part > whole;
}

/* Nine in ten, which leaves room for a header and a bad record among the two dozen that are tried.
 * It is enough to look no further, and two scores so near each other are a tie. */
static inline bool gm_is_nearly_all(size_t part, size_t whole) {
    return part && 10 * part >= 9 * whole;
}
