/* The progress bar, for a terminal. */
#ifndef GM_CLI_PROGRESS_H
#define GM_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

/* Start from all zeros. */
typedef struct gm_progress {
    uint64_t first_ns, first_records, drawn_ns;
    double first_share;
    bool is_drawn;
} gm_progress;

/* A gm_plan's progress callback; the context is a gm_progress. */
void gm_draw_progress(void *context, uint64_t records, double share);
void gm_erase_progress(gm_progress *progress);

#endif
