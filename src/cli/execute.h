/* From a run that has its arguments to messages, a summary and an exit status. */
#ifndef GM_CLI_EXECUTE_H
#define GM_CLI_EXECUTE_H

#include "commands/command.h"

int gm_execute(gm_run *run);

#endif
