/* Which processors our threads may run on.
 *
 * Under OMP_PROC_BIND or OMP_PLACES, an OpenMP runtime pins the program's first thread to one of
 * its "places", and new threads inherit that. The process still has all the places. */
#pragma once

#include <sched.h>
#include <stdbool.h>

enum { GM_MAX_PROCESSORS = 8192 };

typedef struct gm_affinity {
    cpu_set_t set[GM_MAX_PROCESSORS / CPU_SETSIZE];
} gm_affinity;

/* Gets the processors of all the places. Returns false unless OpenMP pins threads here. */
bool gm_openmp_places(gm_affinity *all);

/* Lets the calling thread run on all the places, if OpenMP has pinned it or its parent. */
void gm_unpin_thread(void);
