/* The rules that stand beside a grid, in the other fields of its record.
 *
 * Each record is searched for itself. A field is read where its meaning is certain: a constraint
 * string, short names, a jigsaw's regions, a list of cages. Any other sign of a rule makes the
 * record malformed, so that no variant is solved as plain Sudoku. */
#pragma once

#include "grid/puzzle.h"
#include "grid/rules/reading.h"
#include "parse/layout.h"

/* A quick look, which clears most records whose plain grid has this many cells. */
bool gm_may_have_rules_beside(const gm_layout *layout, gm_span record, size_t cells);

/* Adds them to the reader's rules, which are the puzzle's. One of our own prompts must then agree
 * with the puzzle. Returns false, and names the field in the reader's fault, if it cannot read
 * them.
 */
bool gm_read_rules_beside(const gm_layout *layout, gm_span record, gm_puzzle_store *puzzle,
                          gm_rule_reader *reader);

/* Notes the fields of a record that turn out to state no rule, since their words are slow to weigh.
 */
void gm_learn_plain_values(gm_layout *layout, gm_span record);

/* Whether a value can be nothing but rules: a constraint string, a killer, or a jigsaw's regions.
 */
bool gm_has_form_of_rules(gm_span value);

/* For a member of a JSON document that stands outside its records, as a gm_framer's `states_rules`.
 * The context is a gm_layout. */
bool gm_states_rules_of_all(const void *context, gm_span name, gm_span value);
