/* Runs someone else's program to its end, and leaves nothing of it running. */
#pragma once

#include "base/buffer.h"

typedef struct gm_child_job {
    const char *command; /* for the shell */
    gm_span input;
    size_t most_output;  /* in bytes */
    uint64_t timeout_ns; /* for its next output, and for its end */
    const volatile int *cancel;

    /* What came of it. The caller frees the output. */
    gm_buffer output;
    uint64_t elapsed_ns;
} gm_child_job;

/* Returns whether it exited with 0. If not, and it was not cancelled, the failure completes the
 * sentence "The program ...", and cites the last of what it wrote to standard error. */
GM_MUST_CHECK bool gm_run_child(gm_child_job *job, gm_failure *failure);
