/* --shard: K/N, or what a scheduler says; and {shard} in the names of outputs. */
#ifndef GM_CLI_SHARD_H
#define GM_CLI_SHARD_H

#include "cli/options.h"

/* Does nothing without --shard. The expanded names go to `names`, which the caller frees. */
GM_MUST_CHECK bool gm_settle_shard(gm_request *request, gm_buffer *names, gm_failure *failure);

#endif
