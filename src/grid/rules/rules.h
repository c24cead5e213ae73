/* The rules of a variant, by the names of sigh's Interactive Sudoku Solver (ISS).
 *
 * A rule is what a setter writes, such as a thermometer. Each kind is a row in kinds.c, which
 * breaks it down into a few sorts of `condition`. Solvers and checks know only those. */
#pragma once

#include "base/arena.h"
#include "grid/shape.h"

/* The limits of one puzzle's rules: how many, and how many cells they name in all. */
enum { GM_MOST_RULES = 256, GM_MOST_RULE_CELLS = 2048 };

/* The difference of a Whisper that names none. */
enum { GM_USUAL_WHISPER = 5 };

/* In the order of the table. */
typedef enum gm_rule_kind {
    GM_DIAGONAL,
    GM_WINDOKU,
    GM_DISJOINT_SETS,
    GM_JIGSAW,
    GM_NO_BOXES,
    GM_ALL_DIFFERENT,
    GM_ANTI_KNIGHT,
    GM_ANTI_KING,
    GM_ANTI_CONSECUTIVE,
    GM_WHITE_DOT,
    GM_BLACK_DOT,
    GM_STRICT_KROPKI,
    GM_X,
    GM_V,
    GM_STRICT_XV,
    GM_GREATER_THAN,
    GM_THERMO,
    GM_WHISPER,
    GM_RENBAN,
    GM_PALINDROME,
    GM_CAGE,
    GM_SUM,
    GM_ARROW,
    GM_LITTLE_KILLER,
    GM_SANDWICH,
    GM_GIVEN,
    GM_RULE_KINDS
} gm_rule_kind;

typedef struct gm_rule {
    gm_rule_kind kind;
    int32_t number; /* a sum, a difference, a direction, or a mask of digits */
    size_t count;
    const uint16_t *cells; /* for a jigsaw, each cell's region instead */
    const int8_t *weights; /* for a sum that has them; else NULL */
} gm_rule;

/* A puzzle's rules. They lie in a gm_rule_store while they are gathered, or else in an arena. */
typedef struct gm_rules {
    gm_shape shape;
    uint32_t kinds; /* a bit for each that occurs */
    size_t count, cell_count;
    gm_rule *rule;
    uint16_t *cells; /* those of all the rules */
    int8_t *weights; /* one for each of those cells */
} gm_rules;

/* Room for any rules. */
typedef struct gm_rule_store {
    gm_rules rules;
    gm_rule rule[GM_MOST_RULES];
    uint16_t cells[GM_MOST_RULE_CELLS];
    int8_t weights[GM_MOST_RULE_CELLS];
} gm_rule_store;

/* Empties the store, and returns its rules. */
static inline gm_rules *gm_clear_rules(gm_rule_store *store, gm_shape shape) {
    store->rules = (gm_rules){shape, 0, 0, 0, store->rule, store->cells, store->weights};
    return &store->rules;
}

static inline bool gm_has_rule(const gm_rules *rules, gm_rule_kind kind) {
    return rules->kinds >> kind & 1;
}

/* Copies a rule into a store, unless it is there already. Returns false past the limits. */
bool gm_add_rule(gm_rules *rules, gm_rule rule);

/* A copy that takes only the room that it needs, or NULL after setting the failure. */
const gm_rules *gm_copy_rules(gm_arena *arena, const gm_rules *rules, gm_failure *failure);

/* Whether they have the same rules in the same order. */
bool gm_are_same_rules(const gm_rules *a, const gm_rules *b);

/* How two digits may stand to each other. GM_APART + n is by at least n, up to 9. */
typedef enum gm_relation {
    GM_EQUAL,
    GM_GREATER,
    GM_CONSECUTIVE,
    GM_DOUBLE,
    GM_TEN,
    GM_FIVE,
    GM_NOT_CONSECUTIVE,
    GM_NO_DOT,
    GM_NO_XV,
    GM_APART,
    GM_RELATIONS = GM_APART + 10
} gm_relation;

bool gm_relates(gm_relation relation, int first, int second);

typedef enum gm_demand {
    GM_DISTINCT,   /* no digit twice; with a cell for each digit, that is a `house` */
    GM_RELATED,    /* two cells, in the relation `number` */
    GM_TOTAL,      /* the digits, times any weights, add up to `number` */
    GM_RUN,        /* distinct digits with no gap between them */
    GM_SANDWICHED, /* in a house, those between the least and the greatest add up to `number` */
    GM_ALLOWED     /* one cell, with a digit of the mask `number` */
} gm_demand;

/* The part of a condition that follows from the others, and only helps a solver. */
#define GM_IMPLIED UINT32_MAX

typedef struct gm_condition {
    gm_demand demand;
    int32_t number;
    size_t count;
    const uint16_t *cells;
    const int8_t *weights;
    const gm_rule *rule; /* NULL for a row, a column or a box */
    unsigned part;       /* which unit that is; or which of a rule's houses */
} gm_condition;

/* The condition is valid during the call only. */
typedef void gm_condition_fn(void *context, const gm_condition *condition);

/* The units come first, and then each rule's conditions. */
void gm_each_condition(const gm_rules *rules, gm_condition_fn *visit, void *context);

/* What follows a rule's name in a constraint string. */
typedef enum gm_arguments {
    GM_NO_ARGUMENTS,
    GM_DIRECTION, /* 1 rises to the right, and -1 falls */
    GM_REGIONS,   /* a label for each cell */
    GM_ANY_CELLS,
    GM_DISTINCT_CELLS,
    GM_ADJACENT_CELLS,   /* a set, of which the pairs side by side count */
    GM_EDGE_CELL,        /* from which a diagonal runs inwards */
    GM_ROW_OR_COLUMN,    /* R3, C7 */
    GM_CELLS_WITH_DIGITS /* R1C1_2_4 */
} gm_arguments;

struct gm_expansion;

typedef struct gm_kind_of_rule {
    const char *name;
    const char *title; /* for people, where a drawing does not show it */
    gm_arguments arguments;
    bool has_number;     /* before the other arguments */
    bool suits_any_side; /* else it is for boards up to 9x9 */
    void (*expand)(const struct gm_expansion *it);
    int32_t detail; /* for `expand` */
} gm_kind_of_rule;

extern const gm_kind_of_rule gm_rule_kinds[GM_RULE_KINDS];

static inline bool gm_are_adjacent(unsigned side, unsigned a, unsigned b) {
    unsigned low = a < b ? a : b, gap = a + b - 2 * low;
    return gap == side || (gap == 1 && (low + 1) % side != 0);
}
