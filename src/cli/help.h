/* --help and --version, made from the tables of commands and options. */
#pragma once

#include "commands/command.h"

/* The commands whose names start with `prefix`. */
void gm_put_overview(gm_buffer *to, const char *prefix);
void gm_put_help(gm_buffer *to, const gm_command *command);

/* The manual page, in roff. */
void gm_put_manual(gm_buffer *to);
