/* The progress bar, for a terminal. */
#pragma once

#include <stdint.h>

/* A pipeline's progress callback. */
void gm_draw_progress(uint64_t records, double share);
void gm_erase_progress(void);
