#include "encode/cnf.h"

#include <stdlib.h>

#include "encode/conditions.h"
#include "encode/gates.h"
#include "encode/sums.h"

typedef struct encoding {
    gm_formula formula;
    /* A bit for each two cells that the clauses so far keep from having the same digit. */
    uint8_t rivals[GM_MAX_CELLS][(GM_MAX_CELLS + 7) / 8];
} encoding;

static bool are_rivals(const encoding *it, int a, int b) {
    return it->rivals[a][b / 8] >> b % 8 & 1;
}

static bool are_all_rivals(const encoding *it, const gm_condition *of) {
    for (size_t i = 0; i < of->count; i++)
        for (size_t k = 0; k < i; k++)
            if (!are_rivals(it, of->cells[i], of->cells[k]))
                return false;
    return true;
}

static void add_rivals(encoding *it, int a, int b) {
    gm_formula *formula = &it->formula;
    for (int digit = 1; digit <= formula->side && !are_rivals(it, a, b); digit++)
        gm_add_clause(formula, -gm_has_digit(formula, a, digit), -gm_has_digit(formula, b, digit),
                      0);
    it->rivals[a][b / 8] |= (uint8_t)(1 << b % 8);
    it->rivals[b][a / 8] |= (uint8_t)(1 << a % 8);
}

static void add_one_digit(gm_formula *formula, int cell) {
    for (int digit = 1; digit <= formula->side; digit++)
        gm_add_literal(formula, gm_has_digit(formula, cell, digit));
    gm_end_clause(formula);
    for (int digit = 1; digit <= formula->side; digit++)
        for (int other = digit + 1; other <= formula->side; other++)
            gm_add_clause(formula, -gm_has_digit(formula, cell, digit),
                          -gm_has_digit(formula, cell, other), 0);
}

/* That each digit has a place follows, but a solver would be slow to find it out. With more cells
 * than digits there is no solution, which it would be slower still to prove. */
static void add_distinct(encoding *it, const gm_condition *group) {
    gm_formula *formula = &it->formula;
    if ((int)group->count > formula->side) {
        gm_add_contradiction(formula);
        return;
    }
    for (size_t i = 0; i < group->count; i++)
        for (size_t k = i + 1; k < group->count; k++)
            add_rivals(it, group->cells[i], group->cells[k]);
    for (int digit = 1; digit <= formula->side && (int)group->count == formula->side; digit++) {
        for (size_t i = 0; i < group->count; i++)
            gm_add_literal(formula, gm_has_digit(formula, group->cells[i], digit));
        gm_end_clause(formula);
    }
}

/* Each digit of one cell needs a digit of the other that goes with it. */
static void add_supports(gm_formula *formula, const gm_condition *in, size_t one, size_t other) {
    for (int digit = 1; digit <= formula->side; digit++) {
        gm_add_literal(formula, -gm_has_digit(formula, in->cells[one], digit));
        for (int match = 1; match <= formula->side; match++)
            if (one < other ? gm_relates(in->relation, digit, match)
                            : gm_relates(in->relation, match, digit))
                gm_add_literal(formula, gm_has_digit(formula, in->cells[other], match));
        gm_end_clause(formula);
    }
}

static void add_allowed(gm_formula *formula, int cell, uint32_t digits) {
    bool is_given = __builtin_popcount(digits) == 1;
    for (int digit = 1; digit <= formula->side; digit++)
        if ((digits >> (digit - 1) & 1) == is_given)
            gm_add_clause(formula, (is_given ? 1 : -1) * gm_has_digit(formula, cell, digit), 0, 0);
}

static void add_condition(void *context, const gm_condition *condition) {
    encoding *it = context;
    switch (condition->demand) {
    case GM_DISTINCT:
        add_distinct(it, condition);
        break;
    case GM_RELATED:
        add_supports(&it->formula, condition, 0, 1);
        add_supports(&it->formula, condition, 1, 0);
        break;
    case GM_TOTAL:
        gm_add_total(&it->formula, condition, are_all_rivals(it, condition));
        break;
    case GM_SANDWICHED:
        gm_add_sandwich(&it->formula, condition);
        break;
    case GM_ACCEPTED:
    case GM_CHOSEN:
        gm_add_gates(&it->formula, condition);
        break;
    case GM_ALLOWED:
        add_allowed(&it->formula, condition->cells[0], (uint32_t)condition->number);
        break;
    }
}

void gm_put_cnf(gm_buffer *to, const gm_puzzle *puzzle) {
    int side = (int)gm_side(puzzle->board->shape), cells = side * side;
    encoding it = {.formula = {.side = side, .variables = side * cells}};
    for (int cell = 0; cell < cells; cell++)
        add_one_digit(&it.formula, cell);
    gm_each_condition_of(puzzle, add_condition, &it);
    gm_put_format(to,
                  "c Variable %d * i + d is true if cell i has digit d. Cells count from 0, row by "
                  "row,\nc and digits from 1, in the order of the symbols. So a true v up to %d "
                  "puts digit\nc (v - 1) %% %d + 1 in cell (v - 1) / %d. Any later variables are "
                  "helpers, which those\nc determine: there is one model for each solution.\n"
                  "p cnf %d %zu\n",
                  side, side * cells, side, side, it.formula.variables, it.formula.clauses);
    gm_put_span(to, gm_contents(&it.formula.text));
    to->failed |= it.formula.text.failed;
    gm_buffer_free(&it.formula.text);
}
