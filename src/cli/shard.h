/* --shard: K/N, or what a scheduler says; and {shard} in the names of outputs. */
#pragma once

#include "commands/command.h"

GM_MUST_CHECK bool gm_settle_shard(gm_run *run, gm_failure *failure);
