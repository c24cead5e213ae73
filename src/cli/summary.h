/* The part of the closing summary that every command has. */
#pragma once

#include "commands/command.h"

/* Opens the JSON object, and leaves it open for the command's own facts. */
void gm_summarise(gm_facts *facts, const gm_run *run);
