/* Automata and choices, for both encoders. Each node of a diagram gets a variable that is true just
 * if the cells' digits lead to it, so those determine all the helpers. */
#pragma once

#include "encode/formula.h"
#include "grid/rules/rules.h"

void gm_add_gates(gm_formula *formula, const gm_condition *condition);

/* As a constraint of MiniZinc. */
void gm_put_gates(gm_buffer *to, const gm_condition *condition);
