/* What an earlier run left under the name of an output, and whether a new run may replace it. */
#pragma once

#include "pipeline/state.h"

/* Appends the line of options in the state file beside the output of this name, if it has one. */
void gm_put_earlier_options(gm_buffer *to, const char *name);

/* Fails if a planned output is the finished one of any shard but `own`. */
GM_MUST_CHECK bool gm_check_no_other_shard(const gm_output *output, gm_shard own,
                                           gm_failure *failure);

/* Fails if an open output holds work that --resume would go on with. */
GM_MUST_CHECK bool gm_check_no_unfinished_run(const gm_output *output, gm_failure *failure);
