/* --against for a command that has no input of its own: the files are read before the run. */
#pragma once

#include "api/plan.h"
#include "commands/command.h"

/* For `prepare`: leaves the classes of these files' solutions out of the plan. In the line of
 * options a digest of them then stands for the files, so shards and a resumed run must agree on the
 * classes, whatever the files are called. */
GM_MUST_CHECK bool gm_exclude_files(gm_run *run, const gm_texts *files, gm_plan *plan,
                                    gm_failure *failure);
