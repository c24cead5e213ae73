/* Clauses for the conditions that add digits up. The cells determine every helper variable. */
#pragma once

#include "encode/formula.h"
#include "grid/rules/rules.h"

/* `are_distinct` says that other clauses keep all its cells from having the same digit. */
void gm_add_total(gm_formula *formula, const gm_condition *total, bool are_distinct);
void gm_add_sandwich(gm_formula *formula, const gm_condition *sandwich);
