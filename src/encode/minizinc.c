#include "encode/minizinc.h"

#include "encode/conditions.h"
#include "encode/gates.h"

typedef struct model {
    gm_buffer *to;
    int side;
    gm_relation_list tables;
} model;

static const char opening[] =
    "% cell[i] is the digit of cell i. Cells count from 0, row by row, and digits from 1, in\n"
    "% the order of the symbols. Each solution is printed as one line of those symbols.\n"
    "include \"alldifferent.mzn\";\n"
    "include \"table.mzn\";\n\n"
    "array[0..side * side - 1] of var 1..side: cell;\n\n"
    "function array[int] of var int: at(array[int] of int: cells) = [cell[i] | i in cells];\n"
    "predicate has_end(array[int] of var int: x, set of int: part) =\n"
    "    exists(i in part)(x[i] in {1, side});\n"
    "predicate sandwich(array[int] of var int: x, int: total) = total =\n"
    "    sum(i in 2..side - 1)(x[i] * (has_end(x, 1..i - 1) /\\ has_end(x, i + 1..side)));\n\n";

/* A constraint on the cells, all but the closing bracket. */
static void open_call(gm_buffer *to, const char *name, const gm_condition *on) {
    gm_put_format(to, "constraint %s(at([", name);
    for (size_t i = 0; i < on->count; i++)
        gm_put_format(to, "%s%d", i ? ", " : "", on->cells[i]);
    gm_put_string(to, "])");
}

/* Returns how many pairs of digits there are. `to` is optional. */
static int list_pairs(gm_buffer *to, int side, const gm_relation *relation) {
    int count = 0;
    for (int first = 1; first <= side; first++) {
        for (int second = 1; second <= side; second++) {
            bool holds = gm_relates(relation, first, second);
            count += holds;
            if (to && holds)
                gm_put_format(to, " %d, %d |", first, second);
        }
    }
    return count;
}

static void put_related(model *it, const gm_condition *pair) {
    const gm_relation *relation = pair->relation;
    if (!list_pairs(NULL, it->side, relation)) {
        gm_put_string(it->to, "constraint false;\n");
        return;
    }
    size_t known = it->tables.count, table = gm_list_relation(&it->tables, relation);
    if (table == known) {
        gm_put_format(it->to, "array[int, 1..2] of int: pairs_%zu = [|", table);
        list_pairs(it->to, it->side, relation);
        gm_put_string(it->to, "];\n");
    }
    open_call(it->to, "table", pair);
    gm_put_format(it->to, ", pairs_%zu);\n", table);
}

static void put_total(gm_buffer *to, const gm_condition *total) {
    gm_put_string(to, "constraint sum([");
    for (size_t i = 0; i < total->count; i++) {
        gm_put_string(to, i ? ", " : "");
        if (total->weights && total->weights[i] != 1)
            gm_put_format(to, "%d * ", total->weights[i]);
        gm_put_format(to, "cell[%d]", total->cells[i]);
    }
    gm_put_format(to, "]) = %d;\n", total->number);
}

static void put_allowed(const model *it, int cell, int32_t digits) {
    gm_put_format(it->to, "constraint cell[%d] in {", cell);
    for (int digit = 1, count = 0; digit <= it->side; digit++)
        if (digits >> (digit - 1) & 1)
            gm_put_format(it->to, "%s%d", count++ ? ", " : "", digit);
    gm_put_string(it->to, "};\n");
}

static void put_condition(void *context, const gm_condition *condition) {
    model *it = context;
    switch (condition->demand) {
    case GM_DISTINCT:
        open_call(it->to, "alldifferent", condition);
        gm_put_string(it->to, ") :: domain;\n");
        break;
    case GM_RELATED:
        put_related(it, condition);
        break;
    case GM_TOTAL:
        put_total(it->to, condition);
        break;
    case GM_SANDWICHED:
        open_call(it->to, "sandwich", condition);
        gm_put_format(it->to, ", %d);\n", condition->number);
        break;
    case GM_ACCEPTED:
    case GM_CHOSEN:
        gm_put_gates(it->to, condition);
        break;
    case GM_ALLOWED:
        put_allowed(it, condition->cells[0], condition->number);
        break;
    }
}

static void put_output(const model *it, const gm_alphabet *alphabet) {
    gm_put_string(it->to, "array[1..side] of string: symbol = [");
    for (int digit = 1; digit <= it->side; digit++) {
        char symbol[3];
        *gm_spell_digit(alphabet, (uint8_t)digit, symbol) = '\0';
        gm_put_format(it->to, "%s\"%s\"", digit > 1 ? ", " : "", symbol);
    }
    gm_put_format(it->to, "];\noutput [join(\"%s\", [symbol[fix(x)] | x in cell]), \"\\n\"];\n",
                  alphabet->numbers ? " " : "");
}

void gm_put_minizinc(gm_buffer *to, const gm_puzzle *puzzle) {
    model it = {.to = to, .side = (int)gm_side(puzzle->board->shape)};
    gm_put_format(to, "%sint: side = %d;\n", opening, it.side);
    gm_each_condition_of(puzzle, put_condition, &it);
    gm_put_string(to, "\nsolve :: int_search(cell, dom_w_deg, indomain_min) satisfy;\n\n");
    put_output(&it, &puzzle->board->alphabet);
}
