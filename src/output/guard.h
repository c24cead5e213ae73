/* Knows every file that a run reads or writes, and refuses one that would overwrite another.
 *
 * Files are compared, and not their names, so links and detours like a/../b hide nothing. The order
 * in which they are added does not matter. Adding touches no file. */
#pragma once

#include "base/arena.h"
#include "output/output.h"

/* All zeros knows no file. */
typedef struct gm_guard {
    struct gm_claim *read, *written;
    gm_arena arena;
} gm_guard;

/* "-" is standard input. */
GM_MUST_CHECK bool gm_guard_input(gm_guard *guard, const char *name, gm_failure *failure);

/* Adds a planned output, with its partial file. */
GM_MUST_CHECK bool gm_guard_output(gm_guard *guard, const gm_output *output, gm_failure *failure);

/* Whether this file, which exists, is one of those that were added. */
bool gm_guard_knows(const gm_guard *guard, const char *path);

void gm_guard_free(gm_guard *guard);
