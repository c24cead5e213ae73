/* Rules from text: a constraint string, such as .Cage~3~R1C1~R1C2.AntiKing.~R5C5_7; a short name,
 * such as diagonal; or several of those, with commas between. */
#pragma once

#include "grid/rules/reader.h"

/* Returns false, and names the rule in the fault, if one is unknown or ill-formed. */
bool gm_read_rules(gm_rule_reader *reader, gm_span text);

/* Adds a rule that was read in another notation, if it suits the board and the limits. */
bool gm_adopt_rule(gm_rule_reader *reader, gm_rule rule);

/* Adds a jigsaw with a label for each cell. */
bool gm_read_regions(gm_rule_reader *reader, const uint8_t *labels, size_t count);

/* The side that a constraint string's Shape names; 0 if that is no number up to 25. */
unsigned gm_side_of_rules(gm_span text, unsigned otherwise);

/* Reads one text afresh, in which a given is a rule. NULL is no rules. Returns NULL if they are
 * ill-formed, and says why in the fault, which is optional. */
const gm_rules *gm_parse_rules(gm_rule_store *store, gm_shape shape, const char *text, char *fault);
