/* Reads the JSON of f-puzzles. docs/f-puzzles.md says what each key means. */
#pragma once

#include "grid/rules/reading.h"

/* The side that a document names; 0 if that is no number up to 25. */
unsigned gm_side_of_fpuzzles(gm_span json);

/* Adds its givens and rules. Returns false, and names the key in the reader's fault, if anything is
 * unknown or ill-formed, or if a drawing or the prose may state a rule that no key does, or if its
 * solution breaks the rules. */
bool gm_read_fpuzzles(gm_rule_reader *reader, gm_span json);
