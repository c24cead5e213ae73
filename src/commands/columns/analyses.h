/* The columns of `analyze`. */
#pragma once

#include "commands/columns/findings.h"

extern const gm_column gm_trial_depth_column, *const gm_analysis_columns[];

/* For gm_find_out. */
GM_MUST_CHECK bool gm_find_analyses(gm_worker *worker, gm_row *row, uint32_t needs);
