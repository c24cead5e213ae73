/* --shard: K/N, or what a scheduler says; and {shard} in the names of outputs. */
#ifndef GM_CLI_SHARD_H
#define GM_CLI_SHARD_H

#include "commands/command.h"

GM_MUST_CHECK bool gm_settle_shard(gm_run *run, gm_failure *failure);

#endif
