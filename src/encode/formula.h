/* Clauses, as DIMACS spells them. A literal is a variable's number, or minus that. */
#pragma once

#include "base/buffer.h"

typedef struct gm_formula {
    int side;
    int variables; /* so far; those of the cells come first */
    size_t clauses;
    gm_buffer text;
} gm_formula;

/* The variable that says that a cell has a digit. Users depend on it, so it must never change. */
static inline int gm_has_digit(const gm_formula *formula, int cell, int digit) {
    return formula->side * cell + digit;
}

static inline int gm_new_variable(gm_formula *formula) {
    return ++formula->variables;
}

/* Adds to the open clause. 0 stands for false, and adds nothing. */
static inline void gm_add_literal(gm_formula *formula, int literal) {
    if (!literal)
        return;
    if (literal < 0)
        gm_put_char(&formula->text, '-');
    gm_put_count(&formula->text, (uint64_t)(literal < 0 ? -literal : literal));
    gm_put_char(&formula->text, ' ');
}

static inline void gm_end_clause(gm_formula *formula) {
    gm_put_string(&formula->text, "0\n");
    formula->clauses++;
}

static inline void gm_add_clause(gm_formula *formula, int first, int second, int third) {
    gm_add_literal(formula, first);
    gm_add_literal(formula, second);
    gm_add_literal(formula, third);
    gm_end_clause(formula);
}

/* Not every solver reads an empty clause. */
static inline void gm_add_contradiction(gm_formula *formula) {
    gm_add_clause(formula, 1, 0, 0);
    gm_add_clause(formula, -1, 0, 0);
}
