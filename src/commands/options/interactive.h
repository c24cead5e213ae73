/* --interactive: one answer on standard output for each line of standard input. */
#pragma once

#include "commands/command.h"

/* Refuses the settings that would break that promise. Does nothing for any other run. */
GM_MUST_CHECK bool gm_prepare_interactive(gm_run *run, gm_failure *failure);
