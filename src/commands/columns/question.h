/* What a run asks of its rows: which columns to work out, and which rows to keep. */
#pragma once

#include "commands/command.h"

/* Reads the conditions of --where. The results' columns must have been chosen. */
GM_MUST_CHECK bool gm_read_conditions(gm_run *run, gm_failure *failure);

/* Settles the needs and the order of the conditions, once a command has added its own needs to
 * `shown`. */
void gm_settle_question(gm_run *run);

/* Whether a row meets the conditions. This works out no more than it must, in `row->found`. It is
 * false too if the chunk has failed, or the run was cancelled. */
bool gm_is_wanted(gm_worker *worker, gm_row *row);

/* Whether it meets those that need no verdict. */
bool gm_may_be_wanted(gm_worker *worker, const gm_row *row);

void gm_tell_kept(gm_facts *facts, const gm_run *run);
