/* From a run that has its arguments to messages, a summary and an exit status. */
#pragma once

#include "commands/command.h"

int gm_execute(gm_run *run);
