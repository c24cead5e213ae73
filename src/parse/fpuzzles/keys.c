/* What each key of f-puzzles is in a constraint string. A new one is a row of the table. */
#include "parse/fpuzzles/translation.h"

#include <stdlib.h>

enum { LARGEST_CLUE = 9999, LONGEST_PILL = 3, RIGHT = 1, DOWN = GM_FP_PITCH };

typedef gm_translation translation;
typedef gm_fp_item item;

static bool put_cells(translation *it, const int *cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        gm_fp_put_cell(it, cells[i]);
    return true;
}

static bool with_cells(translation *it, const item *one) {
    gm_put_string(&it->rules, one->key->rule);
    return put_cells(it, one->cells.at, one->cells.count);
}

/* Leaves the number as it is if the item has no value. */
static bool read_optional(translation *it, const item *one, int *number) {
    return !gm_length(one->value) || gm_fp_read_number(it, one->value, 1, LARGEST_CLUE, number);
}

/* Relations between two digits. */

typedef bool relation(int first, int second, int number);

static bool differ_by(int first, int second, int number) {
    return abs(first - second) == number;
}

static bool differ_by_more(int first, int second, int number) {
    return abs(first - second) > number;
}

static bool have_ratio(int first, int second, int number) {
    return first == number * second || second == number * first;
}

static bool rise_by_at_least(int first, int second, int number) {
    return second - first >= number;
}

/* The relation is a bit for each two digits, six to a character of base64. */
static void put_relation(translation *it, const char *rule, relation *holds, int number,
                         bool wanted) {
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    gm_put_format(&it->rules, "%s~", rule);
    for (int start = 0, pairs = it->side * it->side; start < pairs; start += 6) {
        unsigned bits = 0;
        for (int i = start; i < start + 6 && i < pairs; i++)
            bits |= (unsigned)(holds(i / it->side + 1, i % it->side + 1, number) == wanted)
                    << (i - start);
        gm_put_char(&it->rules, base64[bits]);
    }
    gm_put_string(&it->rules, "~_");
}

/* Lines. */

/* Whether a cell counts twice, or a loop goes on past its end, is not agreed. */
static bool open_line(translation *it, const item *one) {
    bool is_named[GM_FP_PLACES] = {false};
    for (size_t i = 0; i < one->cells.count; i++) {
        if (is_named[one->cells.at[i]])
            return gm_fp_refuse(it, "a line that meets itself is not read");
        is_named[one->cells.at[i]] = true;
    }
    return with_cells(it, one);
}

static bool region_sum_line(translation *it, const item *one) {
    return it->has_cells_in_no_region ? gm_fp_refuse(it, "it needs every cell to be in a region")
                                      : open_line(it, one);
}

static bool whisper(translation *it, const item *one) {
    int difference = (it->side + 1) / 2;
    if (!read_optional(it, one, &difference))
        return false;
    gm_put_format(&it->rules, ".Whisper~%d", difference);
    return with_cells(it, one);
}

static bool slow_thermometer(translation *it, const item *one) {
    put_relation(it, ".Pair", rise_by_at_least, 0, true);
    return with_cells(it, one);
}

static bool nabner(translation *it, const item *one) {
    put_relation(it, ".PairX", differ_by_more, 1, true);
    return open_line(it, one);
}

/* A line starts in the bulb. A bulb of several cells is a number. */
static bool arrow(translation *it, const item *one) {
    gm_fp_cells bulb;
    bool starts_in_bulb = false;
    if (!gm_fp_read_cells(it, gm_fp_member(one->json, "cells"), &bulb))
        return false;
    for (size_t i = 0; i < bulb.count; i++) {
        starts_in_bulb |= bulb.at[i] == one->cells.at[0];
        if (i == LONGEST_PILL || (i && bulb.at[i] <= bulb.at[i - 1]))
            return gm_fp_refuse(it, "a bulb must have up to three cells, in reading order");
    }
    if (!starts_in_bulb || one->cells.count < 2)
        return gm_fp_refuse(it, "a line must start in its bulb, and leave it");
    gm_put_string(&it->rules, bulb.count == 1   ? ".Arrow"
                              : bulb.count == 2 ? ".Sum~0_=_10_1"
                                                : ".Sum~0_=_100_10_1");
    for (size_t i = 1; bulb.count > 1 && i < one->cells.count; i++)
        gm_put_string(&it->rules, "_-1");
    put_cells(it, bulb.at, bulb.count);
    return put_cells(it, one->cells.at + 1, one->cells.count - 1);
}

/* Sets of cells. */

static bool cage(translation *it, const item *one) {
    int sum = 0;
    if (!read_optional(it, one, &sum))
        return false;
    gm_put_format(&it->rules, ".Cage~%d", sum);
    return with_cells(it, one);
}

static bool cloned(translation *it, const item *one) {
    gm_fp_cells copy;
    if (!gm_fp_read_cells(it, gm_fp_member(one->json, "cloneCells"), &copy))
        return false;
    if (copy.count != one->cells.count)
        return gm_fp_refuse(it, "%zu cells have a clone of %zu", one->cells.count, copy.count);
    for (size_t i = 0; i < copy.count; i++) {
        int pair[] = {one->cells.at[i], copy.at[i]};
        it->flags[pair[1]] |= GM_FP_MAY_BE_SHADED;
        if (pair[0] != pair[1]) {
            gm_put_string(&it->rules, one->key->rule);
            put_cells(it, (int[]){pair[pair[0] > pair[1]], pair[pair[0] < pair[1]]}, 2);
        }
    }
    return true;
}

static bool quadruple(translation *it, const item *one) {
    int corner = GM_FP_PLACES;
    unsigned seen = 0;
    for (size_t i = 0; i < one->cells.count; i++)
        corner = one->cells.at[i] < corner ? one->cells.at[i] : corner;
    for (size_t i = 0; i < one->cells.count; i++) {
        int step = one->cells.at[i] - corner;
        seen |= step / DOWN < 2 && step % DOWN < 2 ? 1U << (step / DOWN * 2 + step % DOWN) : 16;
    }
    gm_span values = gm_fp_member(one->json, "values"), inside = gm_json_inside(values);
    if (seen != 15 || !gm_starts_with(values, "[") || gm_fp_is_unset(values))
        return gm_fp_refuse(it, "it needs a square of four cells, and values");
    gm_put_string(&it->rules, ".Quad");
    gm_fp_put_cell(it, corner);
    return gm_fp_put_digits(it, inside, '~');
}

/* Single cells. `rule` is the least digit of the parity. */

static bool parity(translation *it, const item *one) {
    gm_put_char(&it->rules, '.');
    gm_fp_put_cell(it, one->cells.at[0]);
    for (int digit = *one->key->rule - '0'; digit <= it->side; digit += 2)
        gm_put_format(&it->rules, "_%d", digit);
    return true;
}

/* Neighbours that have the same mark are not compared. */
static bool extreme(translation *it, const item *one, unsigned mark) {
    static const int steps[] = {-DOWN, -RIGHT, RIGHT, DOWN};
    int cell = one->cells.at[0], others[GM_COUNT(steps)];
    size_t count = 0;
    for (size_t i = 0; i < GM_COUNT(steps); i++)
        if (gm_fp_is_inside(it, cell + steps[i]) && !(it->flags[cell + steps[i]] & mark))
            others[count++] = cell + steps[i];
    if (!count)
        return true;
    gm_put_string(&it->rules, ".GreaterThan");
    put_cells(it, &cell, mark == GM_FP_MAXIMUM);
    put_cells(it, others, count);
    return put_cells(it, &cell, mark == GM_FP_MINIMUM);
}

static bool maximum(translation *it, const item *one) {
    return extreme(it, one, GM_FP_MAXIMUM);
}

static bool minimum(translation *it, const item *one) {
    return extreme(it, one, GM_FP_MINIMUM);
}

/* Marks between two cells. */

static bool check_neighbours(translation *it, const item *one) {
    int step = one->cells.count == 2 ? abs(one->cells.at[0] - one->cells.at[1]) : 0;
    return step == RIGHT || step == DOWN || gm_fp_refuse(it, "it needs two cells side by side");
}

static bool dot(translation *it, const item *one, relation *holds, int usual, bool *is_unusual) {
    int number = usual;
    if (!check_neighbours(it, one) || !read_optional(it, one, &number))
        return false;
    int a = one->cells.at[0], b = one->cells.at[1];
    it->flags[a < b ? a : b] |= abs(a - b) == RIGHT ? GM_FP_DOT_RIGHT : GM_FP_DOT_BELOW;
    it->has_dots = true;
    if (number == usual)
        return with_cells(it, one);
    *is_unusual = true;
    put_relation(it, ".Pair", holds, number, true);
    return put_cells(it, one->cells.at, 2);
}

static bool difference(translation *it, const item *one) {
    return dot(it, one, differ_by, 1, &it->has_other_differences);
}

static bool ratio(translation *it, const item *one) {
    return dot(it, one, have_ratio, 2, &it->has_other_ratios);
}

static bool x_or_v(translation *it, const item *one) {
    if (!gm_is_word(one->value, "x") && !gm_is_word(one->value, "v"))
        return gm_fp_refuse(it, "'%.*s' is neither X nor V", GM_FP_CITED(one->value));
    gm_put_string(&it->rules, gm_is_word(one->value, "x") ? ".X" : ".V");
    return check_neighbours(it, one) && with_cells(it, one);
}

/* Forbids a relation along each stretch of a row or a column that has no dot. */
static void forbid_without_dots(translation *it, relation *holds, int number) {
    for (int line = 0; line < 2 * it->side; line++) {
        bool is_row = line < it->side;
        int step = is_row ? RIGHT : DOWN, stretch[GM_MAX_SIDE];
        int cell = is_row ? gm_fp_cell(line + 1, 1) : gm_fp_cell(1, line + 1 - it->side);
        for (size_t count = 0; gm_fp_is_inside(it, cell); cell += step) {
            stretch[count++] = cell;
            if (gm_fp_is_inside(it, cell + step) &&
                !(it->flags[cell] & (is_row ? GM_FP_DOT_RIGHT : GM_FP_DOT_BELOW)))
                continue;
            if (count > 1) {
                put_relation(it, ".Pair", holds, number, false);
                put_cells(it, stretch, count);
            }
            count = 0;
        }
    }
}

/* A dot of either colour frees its two cells from both `nonconsecutive` and a negative `ratio`. */
bool gm_fp_write_negatives(translation *it) {
    bool all_ratios = false, all_differences = it->is_nonconsecutive;
    gm_span list = gm_fp_member(it->json, "negative"), inside = gm_json_inside(list);
    if (!gm_fp_is_unset(list) && *list.at != '[')
        return gm_fp_refuse(it, "it must be a list");
    for (gm_json_member one; gm_json_next_member(&inside, &one);) {
        gm_span name = gm_unquoted(one.value);
        if (gm_is_word(name, "ratio"))
            all_ratios = true;
        else if (gm_is_word(name, "xv"))
            gm_put_string(&it->rules, ".StrictXV");
        else
            return gm_fp_refuse(it, "unknown rule '%.*s'", GM_FP_CITED(name));
    }
    if (all_ratios && it->has_other_ratios)
        return gm_fp_refuse(it, "with ratios other than 2, it is unclear which are all given");
    if (all_ratios && all_differences && !it->has_other_differences) {
        gm_put_string(&it->rules, ".StrictKropki");
        return true;
    }
    if (all_ratios)
        forbid_without_dots(it, have_ratio, 2);
    if (all_differences && it->has_dots)
        forbid_without_dots(it, differ_by, 1);
    else if (all_differences)
        gm_put_string(&it->rules, ".AntiConsecutive");
    return true;
}

/* Clues outside the board. */

/* Writes the row or column that a clue faces, and says whether the clue is at its far end. */
static bool put_faced_line(translation *it, const item *one, bool *is_far) {
    int row = one->cells.at[0] / DOWN, column = one->cells.at[0] % DOWN;
    bool faces_row = row >= 1 && row <= it->side;
    *is_far = row > it->side || column > it->side;
    gm_put_format(&it->rules, "~%c%c", faces_row ? 'R' : 'C',
                  gm_fp_spell_line(faces_row ? row : column));
    return faces_row != (column >= 1 && column <= it->side) ||
           gm_fp_refuse(it, "R%dC%d faces no row or column", row, column);
}

static bool sandwich(translation *it, const item *one) {
    int sum;
    if (!gm_fp_read_number(it, one->value, 0, LARGEST_CLUE, &sum))
        return false;
    gm_put_format(&it->rules, ".Sandwich~%d", sum);
    return put_faced_line(it, one, &(bool){false});
}

static bool seen_from_outside(translation *it, const item *one) {
    int clue;
    bool is_far;
    gm_put_string(&it->rules, one->key->rule);
    if (!gm_fp_read_number(it, one->value, 1, LARGEST_CLUE, &clue) ||
        !put_faced_line(it, one, &is_far))
        return false;
    gm_put_format(&it->rules, is_far ? "~~%d" : "~%d~", clue);
    return true;
}

static bool little_killer(translation *it, const item *one) {
    gm_span direction = gm_unquoted(gm_fp_member(one->json, "direction"));
    gm_span listed = gm_fp_member(one->json, "cells");
    gm_fp_cells cells = {0};
    int sum, count = 0;
    if (!gm_fp_is_among(direction, "UL UR DL DR"))
        return gm_fp_refuse(it, "'%.*s' is no direction", GM_FP_CITED(direction));
    if (!gm_fp_read_number(it, one->value, 1, LARGEST_CLUE, &sum) ||
        (gm_length(listed) && !gm_fp_read_cells(it, listed, &cells)))
        return false;
    int step = (direction.at[0] == 'D' ? DOWN : -DOWN) + (direction.at[1] == 'R' ? RIGHT : -RIGHT);
    int first = one->cells.at[0] + step;
    bool agrees = !gm_fp_is_inside(it, one->cells.at[0]);
    for (; gm_fp_is_inside(it, first + count * step); count++)
        agrees &= !cells.count || cells.at[count] == first + count * step;
    if (!count || !agrees || (cells.count && cells.count != (size_t)count))
        return gm_fp_refuse(it, "its cells must be the diagonal that the clue points along");

    /* LittleKiller names a falling diagonal at the left edge, and a rising one at the top, if it
     * reaches that; else at its lower end. */
    int last = first + (count - 1) * step;
    int upper = step > 0 ? first : last, lower = first + last - upper;
    bool is_named_above = (abs(step) > DOWN ? upper % DOWN : upper / DOWN) == 1;
    gm_put_format(&it->rules, "%s~%d", count > 1 ? ".LittleKiller" : ".Sum", sum);
    return put_cells(it, is_named_above ? &upper : &lower, 1);
}

/* Switches. */

static bool as_it_is(translation *it, const item *one) {
    gm_put_string(&it->rules, one->key->rule);
    return true;
}

static bool disjoint_groups(translation *it, const item *one) {
    return gm_has_rule(it->reader->rules, GM_NO_BOXES) ? gm_fp_refuse(it, "it needs regular boxes")
                                                       : as_it_is(it, one);
}

static bool nonconsecutive(translation *it, const item *one) {
    (void)one;
    return it->is_nonconsecutive = true;
}

#define ADD_ON .is_add_on = true
#define SHADED .marks = GM_FP_MAY_BE_SHADED
#define OUTSIDE .is_outside = true
#define CONSECUTIVE "non consecutive, be consecutive, not consecutive, contain consecutive"

static const gm_fp_key keys[] = {
    {"diagonal+", NULL, as_it_is, .rule = ".Diagonal~1"},
    {"diagonal-", NULL, as_it_is, .rule = ".Diagonal~-1"},
    {"antiknight", NULL, as_it_is, .rule = ".AntiKnight"},
    {"antiking", NULL, as_it_is, .rule = ".AntiKing"},
    {"disjointgroups", NULL, disjoint_groups, .rule = ".DisjointSets"},
    {"nonconsecutive", NULL, nonconsecutive,
     .words = CONSECUTIVE ", consecutive sudoku, kropki, white dot"},
    {"killercage", "cells value", cage, .rule = ""},
    {"extraregion", "cells", with_cells, ".AllDifferent", "windoku, hyper., hyper sudoku", SHADED},
    {"clone", "cells cloneCells", cloned, ".Sum~0_=_1_-1", SHADED},
    {"quadruple", "cells values", quadruple, .rule = ""},
    {"odd", "cell", parity, "1", SHADED},
    {"even", "cell", parity, "2", SHADED},
    {"maximum", "cell", maximum, .words = "arrow", .marks = GM_FP_MAXIMUM | GM_FP_MAY_BE_SHADED},
    {"minimum", "cell", minimum, .words = "arrow", .marks = GM_FP_MINIMUM | GM_FP_MAY_BE_SHADED},
    {"difference", "cells value", difference, ".WhiteDot", .words = "kropki, white dot"},
    {"ratio", "cells value", ratio, ".BlackDot", .words = "kropki, black dot"},
    {"xv", "cells value", x_or_v, .rule = ""},
    {"thermometer", "lines", with_cells, ".Thermo", .words = "inequalit"},
    {"palindrome", "lines", with_cells, .rule = ".Palindrome"},
    {"arrow", "lines cells", arrow, .words = "arrow"},
    {"betweenline", "lines", with_cells, .rule = ".Between"},
    {"littlekillersum", "cell cells direction value", little_killer, .words = "arrow, diagonal",
     OUTSIDE},
    {"sandwichsum", "cell value", sandwich, OUTSIDE},
    {"renban", "lines", with_cells, ".Renban", ADD_ON},
    {"whispers", "lines value", whisper, "", ADD_ON},
    {"regionsumline", "lines", region_sum_line, ".RegionSumLine", ADD_ON},
    {"entropicline", "lines", open_line, ".Entropic", ADD_ON},
    {"modularline", "lines", open_line, ".Modular~3", ADD_ON},
    {"zipperline", "lines", open_line, ".Zipper", ADD_ON},
    {"doublearrow", "lines", open_line, ".DoubleArrow", "arrow", ADD_ON},
    {"slowthermometer", "lines", slow_thermometer, "", "thermo", ADD_ON},
    {"nabner", "lines", nabner, "", CONSECUTIVE ", renban", ADD_ON},
    {"rowindexer", "cells", with_cells, ".Indexing~R", ADD_ON, SHADED},
    {"columnindexer", "cells", with_cells, ".Indexing~C", ADD_ON, SHADED},
    {"xsum", "cell value", seen_from_outside, ".XSum", ADD_ON, OUTSIDE},
    {"skyscraper", "cell value", seen_from_outside, ".Skyscraper", "skyscraper", ADD_ON, OUTSIDE},
};

const gm_fp_key *gm_fp_key_named(gm_span name) {
    for (size_t i = 0; i < GM_COUNT(keys); i++)
        if (gm_is_same(name, gm_span_of(keys[i].name)))
            return &keys[i];
    return NULL;
}
