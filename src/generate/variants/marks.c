/* Lines and dots are paths whose digits suit a rule. Each is the first that a random search finds
 * of a length drawn for it. No two share a step, and lines neither share a cell nor cross. */
#include <stdlib.h>

#include "generate/variants/draft.h"

/* What the digits of a path are, if they are no rule. */
#define NOT_YET GM_RULE_KINDS
#define NEVER ((gm_rule_kind)(GM_RULE_KINDS + 1))

/* It gets at least two digits, and all but the last have passed. */
typedef gm_rule_kind judge_fn(const int *digits, unsigned count);

static gm_rule_kind as_thermo(const int *digits, unsigned count) {
    return digits[count - 1] > digits[count - 2] ? GM_THERMO : NEVER;
}

static gm_rule_kind as_arrow(const int *digits, unsigned count) {
    int left = digits[0];
    for (unsigned i = 1; i < count; i++)
        left -= digits[i];
    return left > 0 ? NOT_YET : left == 0 ? GM_ARROW : NEVER;
}

/* Between 1 and 2 either dot is right, and the direction of the search chooses. */
static gm_rule_kind as_dot(const int *digits, unsigned count) {
    (void)count;
    if (digits[0] == 2 * digits[1])
        return GM_BLACK_DOT;
    if (abs(digits[0] - digits[1]) == 1)
        return GM_WHITE_DOT;
    return digits[1] == 2 * digits[0] ? GM_BLACK_DOT : NEVER;
}

typedef struct drawn_kind {
    unsigned random_kind;
    judge_fn *judge;
    unsigned shortest, longest; /* in cells */
    unsigned percent; /* cells in all its marks, for a hundred of the board's, when it is alone */
    bool is_line;     /* it may run diagonally, and has its cells to itself */
} drawn_kind;

/* The kinds that are hardest to place come first. */
static const drawn_kind drawn_kinds[] = {
    {GM_RANDOM_ARROWS, as_arrow, 3, 5, 45, true},
    {GM_RANDOM_THERMOS, as_thermo, 3, GM_LONGEST_MARK, 50, true},
    {GM_RANDOM_DOTS, as_dot, 2, 2, 70, false},
};

/* More would make a line hard to follow. */
enum { MOST_BENDS = 2 };

/* The first four are straight. */
static const struct way {
    int down, across;
} ways[8] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};

typedef struct drawing {
    gm_draft *draft;
    gm_cell_set on_lines;
    gm_cell_set linked[81]; /* for each cell, those that a mark steps to or from */

    /* The search. */
    const drawn_kind *kind;
    gm_mark path;
    int digits[GM_LONGEST_MARK];
} drawing;

static bool is_free(const drawing *it, unsigned cell) {
    for (unsigned i = 0; i < it->path.count; i++)
        if (it->path.cells[i] == cell)
            return false;
    return !it->kind->is_line || !(it->on_lines & gm_only(cell));
}

/* Where a step leads, or -1 if it cannot be taken. */
static int step_from(const drawing *it, int cell, struct way way) {
    int side = (int)it->draft->side, row = cell / side + way.down,
        column = cell % side + way.across;
    if (row < 0 || row >= side || column < 0 || column >= side)
        return -1;
    unsigned next = (unsigned)(row * side + column);
    /* For a straight step these are its own two cells, and for a diagonal one the two between which
     * it passes. */
    gm_cell_set in_the_way =
        it->linked[cell + way.across] & gm_only((unsigned)(cell + way.down * side));
    return is_free(it, next) && !in_the_way ? (int)next : -1;
}

/* Adds a cell, which was reached by the way `last` unless it is the first, and tries to go on until
 * the path is a mark of this length. No bend is sharper than a right angle, so within MOST_BENDS a
 * path cannot cross itself. */
static bool extend(drawing *it, unsigned cell, const struct way *last, unsigned bends,
                   unsigned length) {
    gm_mark *path = &it->path;
    it->digits[path->count] = it->draft->solution[cell];
    path->cells[path->count++] = (uint16_t)cell;
    path->rule = last ? it->kind->judge(it->digits, path->count) : NOT_YET;
    if (path->count == length && path->rule < NOT_YET)
        return true;
    if (path->count < length && path->rule != NEVER) {
        uint16_t order[4];
        gm_shuffle(&it->draft->random, order, 4);
        for (unsigned i = 0; i < (it->kind->is_line ? 8 : 4); i++) {
            const struct way *way = &ways[i / 4 * 4 + order[i % 4]];
            bool is_bend = last && way != last;
            if (is_bend &&
                (bends == MOST_BENDS || way->down * last->down + way->across * last->across < 0))
                continue;
            int next = step_from(it, (int)cell, *way);
            if (next >= 0 && extend(it, (unsigned)next, way, bends + is_bend, length))
                return true;
        }
    }
    path->count--;
    return false;
}

static bool find_path(drawing *it, unsigned length) {
    uint16_t starts[81];
    unsigned cells = it->draft->side * it->draft->side;
    gm_shuffle(&it->draft->random, starts, cells);
    it->path = (gm_mark){.random_kind = it->kind->random_kind};
    for (unsigned i = 0; i < cells; i++)
        if (is_free(it, starts[i]) && extend(it, starts[i], NULL, 0, length))
            return true;
    return false;
}

static void occupy(drawing *it, const uint16_t *cells, size_t count, bool is_line) {
    for (size_t i = 0; i < count; i++) {
        it->on_lines |= is_line ? gm_only(cells[i]) : 0;
        if (i) {
            it->linked[cells[i]] |= gm_only(cells[i - 1]);
            it->linked[cells[i - 1]] |= gm_only(cells[i]);
        }
    }
}

/* The user's own lines and dots keep their room. */
static void avoid_given_marks(drawing *it) {
    const gm_rules *given = it->draft->recipe->rules;
    for (const gm_rule *rule = given->rule; rule < given->rule + given->count; rule++) {
        gm_arguments arguments = gm_rule_kinds[rule->kind].arguments;
        bool is_line = arguments == GM_DISTINCT_CELLS ||
                       (arguments == GM_ANY_CELLS && rule->kind != GM_CAGE &&
                        rule->kind != GM_SUM && rule->kind != GM_ALL_DIFFERENT);
        if (is_line || arguments == GM_ADJACENT_CELLS)
            occupy(it, rule->cells, rule->count, is_line);
    }
}

/* Draws marks until they have so many cells, or no more fit. Returns whether there is any. */
static bool draw_kind(drawing *it, unsigned wanted) {
    gm_draft *draft = it->draft;
    const drawn_kind *kind = it->kind;
    unsigned covered = 0;
    for (unsigned longest = kind->longest; covered < wanted && longest >= kind->shortest;) {
        unsigned length =
            kind->shortest + gm_random_below(&draft->random, longest - kind->shortest + 1);
        if (!find_path(it, length)) {
            longest = length - 1;
            continue;
        }
        occupy(it, it->path.cells, length, kind->is_line);
        draft->marks[draft->mark_count++] = it->path;
        covered += length;
    }
    return covered;
}

bool gm_place_marks(gm_draft *draft) {
    drawing it = {.draft = draft};
    unsigned kinds = draft->recipe->random_kinds;
    unsigned sharers = gm_count_bits(kinds & (GM_RANDOM_MARKS | GM_RANDOM_CAGES));
    draft->solver.work += 100 * draft->side * draft->side;
    avoid_given_marks(&it);
    for (it.kind = drawn_kinds; it.kind < drawn_kinds + GM_COUNT(drawn_kinds); it.kind++)
        if (kinds & it.kind->random_kind &&
            !draw_kind(&it, 1 + draft->side * draft->side * it.kind->percent / 100 / sharers))
            return false;
    draft->drawn |= kinds & GM_RANDOM_MARKS;
    return true;
}
