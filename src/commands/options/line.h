/* The line of options by which a state file knows its run: the command, and the options that shape
 * its rows. Stored runs hold such lines, so what one means must never change. Where a default has
 * changed, the line therefore spells out the new one. */
#pragma once

#include "commands/command.h"

/* Ends the conditions of a shard that lists its rows' ids in a file of its own. */
#define GM_WITH_IDS " --with-ids"

void gm_put_options_line(gm_buffer *to, const gm_run *run);

/* Whether two lines ask for the same rows. */
bool gm_are_same_options(const char *first, const char *second);

/* The sink that wrote one output of the run that had this line. */
const gm_sink *gm_stored_sink(const char *line, gm_channel channel);
