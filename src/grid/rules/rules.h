/* The rules of a variant, by the names of sigh's Interactive Sudoku Solver (ISS).
 *
 * A rule is what a setter writes, such as a thermometer. Each kind is a row in kinds.c, which
 * breaks it down into a few sorts of `condition`. Solvers and checks know only those. */
#pragma once

#include "base/arena.h"
#include "grid/shape.h"

/* The limits of one puzzle's rules: how many, and how many cells they name in all. */
enum { GM_MOST_OUTER_RULES = 256, GM_MOST_RULE_CELLS = 2048 };

/* With those within an Or, which take no room in a solver's tables of rules. */
enum { GM_MOST_RULES = 512 };

/* And the characters of their codes, the depth of Or and And, and the states of an automaton. */
enum { GM_MOST_CODE = 16384, GM_DEEPEST_CHOICE = 8, GM_MOST_STATES = 4096 };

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
    GM_PAIR,
    GM_PAIR_X,
    GM_NFA,
    GM_REGEX,
    GM_OR,
    GM_AND,
    GM_END,
    GM_REGION_SUM_LINE,
    GM_EQUAL_SUM,
    GM_DOUBLE_ARROW,
    GM_ZIPPER,
    GM_SAME_VALUES,
    GM_QUAD,
    GM_ENTROPIC,
    GM_MODULAR,
    GM_BETWEEN,
    GM_X_SUM,
    GM_SKYSCRAPER,
    GM_NUMBERED_ROOM,
    GM_INDEXING,
    GM_PILL_ARROW,
    GM_LOCKOUT,
    GM_SUM_LINE,
    GM_VALUE_INDEXING,
    GM_RELLIK_CAGE,
    GM_EQUALITY_CAGE,
    GM_HIDDEN_SKYSCRAPER,
    GM_GLOBAL_ENTROPY,
    GM_GLOBAL_MOD,
    GM_SUM_LOOP,
    GM_CONTAIN_AT_LEAST,
    GM_CONTAIN_EXACT,
    GM_RULE_KINDS
} gm_rule_kind;

typedef struct gm_rule {
    gm_rule_kind kind;
    int32_t number; /* a sum, a difference, a direction, or a mask of digits */
    size_t count;
    const uint16_t *cells; /* for a jigsaw, each cell's region instead */
    const int8_t *weights; /* for a sum that has them; 1 at the start of each segment; else NULL */
    const char *code;      /* of a relation or an automaton */
    size_t code_length;
} gm_rule;

/* An Or or an And is followed by its inner rules, and then an End. */
static inline int gm_change_of_depth(const gm_rule *rule) {
    return (rule->kind == GM_OR || rule->kind == GM_AND) - (rule->kind == GM_END);
}

/* Steps over any inner rules. */
static inline const gm_rule *gm_next_rule(const gm_rule *rule) {
    int depth = 0;
    do
        depth += gm_change_of_depth(rule++);
    while (depth > 0);
    return rule;
}

#define FOR_EACH_OUTER_RULE(one, rules)                                                            \
    for (const gm_rule *(one) = (rules)->rule; (one) < (rules)->rule + (rules)->count;             \
         (one) = gm_next_rule(one))

#define FOR_EACH_INNER_RULE(one, outer)                                                            \
    for (const gm_rule *(one) = (outer) + 1; (one)->kind != GM_END; (one) = gm_next_rule(one))

/* A puzzle's rules. They lie in a gm_rule_store while they are gathered, or else in an arena. */
typedef struct gm_rules {
    gm_shape shape;
    uint64_t kinds; /* a bit for each that occurs */
    size_t count, cell_count;
    gm_rule *rule;
    uint16_t *cells; /* those of all the rules */
    int8_t *weights; /* one for each of those cells */
    char *code;
    size_t code_length;
} gm_rules;

/* Room for any rules. */
typedef struct gm_rule_store {
    gm_rules rules;
    gm_rule rule[GM_MOST_RULES];
    uint16_t cells[GM_MOST_RULE_CELLS];
    int8_t weights[GM_MOST_RULE_CELLS];
    char code[GM_MOST_CODE];
} gm_rule_store;

/* Empties the store, and returns its rules. */
static inline gm_rules *gm_clear_rules(gm_rule_store *store, gm_shape shape) {
    store->rules =
        (gm_rules){shape, 0, 0, 0, store->rule, store->cells, store->weights, store->code, 0};
    return &store->rules;
}

static inline bool gm_has_rule(const gm_rules *rules, gm_rule_kind kind) {
    return rules->kinds >> kind & 1;
}

/* Whether some rule may be an automaton or a choice, or many sums. Those kinds come last. */
static inline bool gm_has_general_rules(const gm_rules *rules) {
    return rules->kinds >> GM_PAIR;
}

/* Whether they only take candidates from the cells of a 9x9. */
static inline bool gm_are_pencilmarks(const gm_rules *rules) {
    return gm_side(rules->shape) == 9 && !(rules->kinds & ~((uint64_t)1 << GM_GIVEN));
}

static inline void gm_reverse_cells(uint16_t *cells, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        uint16_t cell = cells[i];
        cells[i] = cells[count - 1 - i];
        cells[count - 1 - i] = cell;
    }
}

/* Copies a rule into a store, unless it is there already. Returns false past the limits. An outer
 * rule shares the code of the one before it, if their kinds and codes are the same. */
bool gm_add_rule(gm_rules *rules, gm_rule rule);

/* A copy that takes only the room that it needs, or NULL after setting the failure. */
const gm_rules *gm_copy_rules(gm_arena *arena, const gm_rules *rules, gm_failure *failure);

/* Whether they have the same rules in the same order. */
bool gm_are_same_rules(const gm_rules *a, const gm_rules *b);

/* How two digits may stand to each other: for each first digit, the mask of the second. */
typedef struct gm_relation {
    uint16_t partners[9];
} gm_relation;

/* How many different ones a puzzle may have, and between how many pairs of cells. A named rule has
 * at most four pairs for each of its cells, or covers the board with them, as three kinds do. */
enum { GM_MOST_RELATIONS = 32, GM_MOST_PAIRS = 4 * GM_MOST_RULE_CELLS + 3 * 144 };

static inline bool gm_relates(const gm_relation *relation, int first, int second) {
    return relation->partners[first - 1] >> (second - 1) & 1;
}

/* Whether each two digits of a mask are in the relation, one way round or the other. */
bool gm_are_all_related(const gm_relation *relation, unsigned digits);

typedef struct gm_relation_list {
    size_t count;
    gm_relation item[GM_MOST_RELATIONS];
} gm_relation_list;

/* Returns its index, after adding it if it is new; GM_MOST_RELATIONS if it has no room. */
size_t gm_list_relation(gm_relation_list *list, const gm_relation *relation);

typedef enum gm_demand {
    GM_DISTINCT,   /* no digit twice; with a cell for each digit, that is a `house` */
    GM_RELATED,    /* two cells, in the `relation` */
    GM_TOTAL,      /* the digits, times any weights, add up to `number` */
    GM_SANDWICHED, /* in a house, those between the least and the greatest add up to `number` */
    GM_ALLOWED,    /* one cell, with a digit of the mask `number` */
    GM_ACCEPTED,   /* the automaton can read the digits to their end */
    GM_CHOSEN      /* one of the inner rules of `rule` holds; the cells are all of theirs */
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
    /* Distinct cells have one too if they are a `related group`, which is implied: each two of them
     * are a pair in it. */
    const gm_relation *relation;
    const struct gm_state_machine *automaton;
    const gm_rules *rules; /* of a choice */
} gm_condition;

/* The state after the cell at `index`, or a negative number if it cannot have this digit. The first
 * state is 0. Any state after the last cell accepts. */
typedef int gm_transition_fn(const gm_condition *of, size_t index, int state, int digit);

typedef struct gm_arrival {
    void (*reach)(void *context, int state);
    void *context;
} gm_arrival;

/* An automaton has `step`; or `branch`, if a digit may lead to several states. */
typedef struct gm_state_machine {
    int side;
    gm_transition_fn *step;
    void (*branch)(const gm_condition *of, size_t index, int state, int digit,
                   const gm_arrival *to);
    const void *table;
} gm_state_machine;

static inline void gm_follow(const gm_condition *of, size_t index, int state, int digit,
                             const gm_arrival *to) {
    if (!of->automaton->step) {
        of->automaton->branch(of, index, state, digit, to);
        return;
    }
    int next = of->automaton->step(of, index, state, digit);
    if (next >= 0)
        to->reach(to->context, next);
}

/* The condition is valid during the call only. */
typedef void gm_condition_fn(void *context, const gm_condition *condition);

/* The units come first, and then each rule's conditions. */
void gm_each_condition(const gm_rules *rules, gm_condition_fn *visit, void *context);

void gm_each_condition_of_rule(const gm_rules *rules, const gm_rule *rule, gm_condition_fn *visit,
                               void *context);

/* What follows a rule's name in a constraint string. */
typedef enum gm_arguments {
    GM_NO_ARGUMENTS,
    GM_DIRECTION, /* 1 rises to the right, and -1 falls */
    GM_REGIONS,   /* a label for each cell */
    GM_ANY_CELLS,
    GM_DISTINCT_CELLS,
    GM_ADJACENT_CELLS,    /* a set, of which the pairs side by side count */
    GM_EDGE_CELL,         /* from which a diagonal runs inwards */
    GM_ROW_OR_COLUMN,     /* R3, C7 */
    GM_CODE_AND_LINES,    /* each line is a rule */
    GM_SEGMENTS,          /* with - between them */
    GM_CORNER_AND_DIGITS, /* the digits are the decimal places of the number */
    GM_DIGITS_AND_CELLS,  /* 1_2_2, which are such places too */
    GM_OUTSIDE_CLUES,     /* R3~6~8: each is a rule, whose cells run from its end */
    GM_AXIS_AND_CELLS,    /* R or C, which is the number */
    GM_CELLS_WITH_DIGITS  /* R1C1_2_4 */
} gm_arguments;

struct gm_expansion;

typedef struct gm_kind_of_rule {
    const char *name;
    const char *title; /* for people, where a drawing does not show it */
    gm_arguments arguments;
    bool has_number;     /* before the other arguments */
    bool suits_any_side; /* else it is for boards up to 9x9 */
    void (*expand)(const struct gm_expansion *it);
    int32_t detail;       /* for `expand` */
    uint8_t fewest_cells; /* if more than one */
} gm_kind_of_rule;

extern const gm_kind_of_rule gm_rule_kinds[GM_RULE_KINDS];

static inline bool gm_are_adjacent(unsigned side, unsigned a, unsigned b) {
    unsigned low = a < b ? a : b, gap = a + b - 2 * low;
    return gap == side || (gap == 1 && (low + 1) % side != 0);
}
