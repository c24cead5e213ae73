/* From the words of a command line to the settings of a run. */
#pragma once

#include "commands/command.h"

/* `words` follow the command's name and end with NULL. The operands are gathered at its start. */
GM_MUST_CHECK bool gm_parse_arguments(gm_run *run, char **words, gm_failure *failure);

/* Whether one of the words, before any `--`, is this option. */
bool gm_has_word(char **words, const char *letter, const char *name);

/* Keeps the best correction of a mistyped word. Start from {word}. */
typedef struct gm_guess {
    gm_span typed;
    const char *best;
    size_t distance;
} gm_guess;

void gm_consider(gm_guess *guess, const char *known);
