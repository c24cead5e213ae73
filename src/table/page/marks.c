#include "table/page/marks.h"

#include <math.h>
#include <stdlib.h>

#include "grid/units.h"

enum { HALF = GM_CELL / 2, INSET = 9, BULB = 36, DOT = 12, BARB = 18 };

typedef void drawer(const gm_canvas *on, const gm_rule *rule, const char *style);

static void put_number(const gm_canvas *on, const char *style, int x, int y, int number) {
    gm_put_format(on->to, "<text class=\"%s\" x=\"%d\" y=\"%d\">%d</text>", style, x, y, number);
}

static void put_circle(const gm_canvas *on, const char *style, gm_point at, int radius) {
    gm_put_format(on->to, "<circle class=\"%s\" cx=\"%d\" cy=\"%d\" r=\"%d\"/>", style, at.x, at.y,
                  radius);
}

/* Two barbs that meet at `tip`, as if from the other point. */
static void put_head(const gm_canvas *on, const char *style, gm_point from, gm_point tip) {
    double angle = atan2(from.y - tip.y, from.x - tip.x), spread = 0.7;
    gm_put_format(on->to, "<path class=\"%s\" d=\"M%ld %ldL%d %dL%ld %ld\"/>", style,
                  tip.x + lround(BARB * cos(angle - spread)),
                  tip.y + lround(BARB * sin(angle - spread)), tip.x, tip.y,
                  tip.x + lround(BARB * cos(angle + spread)),
                  tip.y + lround(BARB * sin(angle + spread)));
}

static void line(const gm_canvas *on, const gm_rule *rule, const char *style) {
    gm_put_format(on->to, "<polyline class=\"%s\" points=\"", style);
    for (size_t i = 0; i < rule->count; i++) {
        gm_point at = gm_centre_of(on, rule->cells[i]);
        gm_put_format(on->to, "%s%d,%d", i ? " " : "", at.x, at.y);
    }
    gm_put_string(on->to, "\"/>");
}

static void thermo(const gm_canvas *on, const gm_rule *rule, const char *style) {
    line(on, rule, style);
    put_circle(on, "bulb", gm_centre_of(on, rule->cells[0]), BULB);
}

static void arrow(const gm_canvas *on, const gm_rule *rule, const char *style) {
    line(on, rule, style);
    put_circle(on, style, gm_centre_of(on, rule->cells[0]), BULB + 2);
    put_head(on, style, gm_centre_of(on, rule->cells[rule->count - 2]),
             gm_centre_of(on, rule->cells[rule->count - 1]));
}

static gm_point between(const gm_canvas *on, int first, int second) {
    gm_point a = gm_centre_of(on, first), b = gm_centre_of(on, second);
    return (gm_point){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

static void put_note(const gm_canvas *on, const gm_rule *rule) {
    gm_point at = gm_centre_of(on, rule->cells[0]);
    put_number(on, "note", at.x + HALF - 16, at.y - HALF + 30, rule->number);
}

static void whisper(const gm_canvas *on, const gm_rule *rule, const char *style) {
    line(on, rule, style);
    if (rule->number != GM_USUAL_WHISPER)
        put_note(on, rule);
}

static void modular(const gm_canvas *on, const gm_rule *rule, const char *style) {
    line(on, rule, style);
    put_note(on, rule);
}

static void circled_line(const gm_canvas *on, const gm_rule *rule, const char *style) {
    line(on, rule, style);
    put_circle(on, style, gm_centre_of(on, rule->cells[0]), BULB + 2);
    put_circle(on, style, gm_centre_of(on, rule->cells[rule->count - 1]), BULB + 2);
}

static void zipper(const gm_canvas *on, const gm_rule *rule, const char *style) {
    line(on, rule, style);
    put_circle(on, style,
               between(on, rule->cells[(rule->count - 1) / 2], rule->cells[rule->count / 2]), DOT);
}

static void quad(const gm_canvas *on, const gm_rule *rule, const char *style) {
    gm_point at = between(on, rule->cells[0], rule->cells[3]);
    int count = 0, place = 0;
    put_circle(on, style, at, BULB - 4);
    for (int32_t left = rule->number; left; left /= 10)
        count++;
    for (int32_t left = rule->number; left; left /= 10, place++)
        put_number(on, "small",
                   at.x + (place % 2           ? 9
                           : place + 1 < count ? -9
                                               : 0),
                   at.y + (count <= 2 ? 9 : 23 * (place / 2) - 3), left % 10);
}

static void diagonal(const gm_canvas *on, const gm_rule *rule, const char *style) {
    int size = GM_CELL * on->side, start = rule->number > 0 ? size : 0;
    gm_put_format(on->to, "<path class=\"%s\" d=\"M0 %dL%d %d\"/>", style, start, size,
                  size - start);
}

static void shade_window(void *context, const gm_condition *house) {
    const gm_canvas *on = context;
    if (!house->rule || house->rule->kind != GM_WINDOKU || house->part == GM_IMPLIED)
        return;
    gm_point at = gm_centre_of(on, house->cells[0]);
    gm_put_format(on->to, "<rect class=\"shade\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>",
                  at.x - HALF, at.y - HALF, GM_CELL * on->rules->shape.box_cols,
                  GM_CELL * on->rules->shape.box_rows);
}

/* On the edge between each two of its cells: a dot, a letter, or a sign that points at the less. */
static void edges(const gm_canvas *on, const gm_rule *rule, const char *style) {
    for (size_t i = 0; i < rule->count; i++) {
        for (size_t k = i + 1; k < rule->count; k++) {
            if (!gm_are_adjacent((unsigned)on->side, rule->cells[i], rule->cells[k]))
                continue;
            gm_point at = between(on, rule->cells[i], rule->cells[k]),
                     from = gm_centre_of(on, rule->cells[i]);
            if (rule->kind == GM_GREATER_THAN)
                put_head(on, style, from,
                         (gm_point){at.x + (at.x - from.x) / 7, at.y + (at.y - from.y) / 7});
            else if (rule->kind == GM_X || rule->kind == GM_V)
                gm_put_format(on->to, "<text class=\"%s\" x=\"%d\" y=\"%d\">%s</text>", style, at.x,
                              at.y + 13, gm_rule_kinds[rule->kind].name);
            else
                put_circle(on, style, at, DOT);
        }
    }
}

static bool has_cell(const gm_canvas *on, const gm_rule *rule, int row, int column) {
    for (size_t i = 0; i < rule->count && column >= 0 && column < on->side; i++)
        if (rule->cells[i] == row * on->side + column)
            return true;
    return false;
}

/* The outline's part along one side of a cell, which faces `down` and `across`. It stops short of a
 * corner that turns inwards, and runs on past one that turns outwards. */
static void put_side(const gm_canvas *on, const gm_rule *rule, int cell, int down, int across) {
    int row = cell / on->side, column = cell % on->side;
    gm_point at = gm_centre_of(on, cell);
    for (int end = -1; end <= 1 && !has_cell(on, rule, row + down, column + across); end += 2) {
        int rows = end * across, columns = end * down;
        int reach = !has_cell(on, rule, row + rows, column + columns) ? HALF - INSET
                    : has_cell(on, rule, row + rows + down, column + columns + across)
                        ? HALF + INSET
                        : HALF;
        gm_put_format(on->to, "%c%d %d", end < 0 ? 'M' : 'L',
                      at.x + across * (HALF - INSET) + columns * reach,
                      at.y + down * (HALF - INSET) + rows * reach);
    }
}

/* How often a sum counts each cell, where that is not once. */
static void put_weights(const gm_canvas *on, const gm_rule *rule) {
    int weight[81] = {0};
    for (size_t i = 0; i < rule->count; i++)
        weight[rule->cells[i]] += rule->weights ? rule->weights[i] : 1;
    for (size_t i = 0; i < rule->count; i++) {
        gm_point at = gm_centre_of(on, rule->cells[i]);
        if (weight[rule->cells[i]] != 1)
            gm_put_format(on->to, "<text class=\"note\" x=\"%d\" y=\"%d\">×%d</text>",
                          at.x + HALF - 24, at.y + HALF - 8, weight[rule->cells[i]]);
        weight[rule->cells[i]] = 1;
    }
}

static void cage(const gm_canvas *on, const gm_rule *rule, const char *style) {
    int first = rule->cells[0];
    gm_put_format(on->to, "<path class=\"%s\" d=\"", style);
    for (size_t i = 0; i < rule->count; i++) {
        first = rule->cells[i] < first ? rule->cells[i] : first;
        for (int sign = -1; sign <= 1; sign += 2) {
            put_side(on, rule, rule->cells[i], sign, 0);
            put_side(on, rule, rule->cells[i], 0, sign);
        }
    }
    gm_put_string(on->to, "\"/>");
    gm_point at = gm_centre_of(on, first);
    if (rule->number || rule->kind == GM_SUM)
        put_number(on, "note sum", at.x - HALF + INSET, at.y - HALF + 28, rule->number);
    if (rule->kind != GM_ALL_DIFFERENT)
        put_weights(on, rule);
}

/* The number stands where the cell before its first would be. */
static void outside(const gm_canvas *on, const gm_rule *rule, const char *style) {
    gm_point first = gm_centre_of(on, rule->cells[0]), second = gm_centre_of(on, rule->cells[1]);
    gm_point step = {(second.x - first.x) / GM_CELL, (second.y - first.y) / GM_CELL};
    int away = rule->kind == GM_LITTLE_KILLER ? 110 : 90;
    put_number(on, style, first.x - away * step.x, first.y - away * step.y + 15, rule->number);
    if (rule->kind != GM_LITTLE_KILLER)
        return;
    gm_point tail = {first.x - 85 * step.x, first.y - 85 * step.y},
             tip = {first.x - 58 * step.x, first.y - 58 * step.y};
    gm_put_format(on->to, "<path class=\"pen\" d=\"M%d %dL%d %d\"/>", tail.x, tail.y, tip.x, tip.y);
    put_head(on, "pen", tail, tip);
}

void gm_draw_candidates(const gm_canvas *on, int cell, uint32_t digits) {
    gm_point at = gm_centre_of(on, cell);
    int across = on->side <= 9 ? 3 : 5, pitch = 84 / across;
    FOR_EACH_BIT (digit, digits) {
        char text[3];
        *gm_spell_digit(on->alphabet, (uint8_t)(digit + 1), text) = '\0';
        gm_put_format(on->to, "<text class=\"note\" x=\"%d\" y=\"%d\">%s</text>",
                      at.x + ((int)digit % across - across / 2) * pitch,
                      at.y + ((int)digit / across - across / 2) * pitch + 9, text);
    }
}

static void candidates(const gm_canvas *on, const gm_rule *rule, const char *style) {
    (void)style;
    if (!on->is_solved)
        gm_draw_candidates(on, rule->cells[0], (uint32_t)rule->number);
}

/* Whether a drawing would show just this rule. */
typedef bool drawing_test(const gm_rules *rules, const gm_rule *rule);

static bool is_unbroken(const gm_rules *rules, const gm_rule *rule) {
    int side = (int)gm_side(rules->shape);
    for (const uint16_t *cell = rule->cells + 1; cell < rule->cells + rule->count; cell++)
        if (abs(cell[0] / side - cell[-1] / side) > 1 || abs(cell[0] % side - cell[-1] % side) > 1)
            return false;
    return rule->count > 1;
}

static bool is_connected(const gm_rules *rules, const gm_rule *rule) {
    uint16_t cells[GM_MOST_RULE_CELLS];
    size_t reached = 1;
    memcpy(cells, rule->cells, rule->count * sizeof *cells);
    for (size_t i = 0; i < reached; i++) {
        for (size_t k = reached; k < rule->count; k++) {
            uint16_t cell = cells[k];
            if (cell == cells[i] || gm_are_adjacent(gm_side(rules->shape), cells[i], cell)) {
                cells[k] = cells[reached];
                cells[reached++] = cell;
            }
        }
    }
    return reached == rule->count;
}

/* Bare numbers outside the grid all look alike. */
static bool is_only_kind_outside(const gm_rules *rules, const gm_rule *rule) {
    FOR_EACH_OUTER_RULE (other, rules)
        if (other->kind != rule->kind &&
            (other->kind == GM_SANDWICH || other->kind == GM_LITTLE_KILLER ||
             gm_rule_kinds[other->kind].arguments == GM_OUTSIDE_CLUES))
            return false;
    return true;
}

#define LINE(draw, style) draw, style, false, is_unbroken
#define OUTSIDE outside, "clue", true, is_only_kind_outside, "Numbers outside the grid"

static const struct {
    drawer *draw;
    const char *style;
    bool is_above;
    drawing_test *is_clear; /* NULL for always */
    const char *legend;
} drawings[GM_RULE_KINDS] = {
    [GM_DIAGONAL] = {diagonal, "diagonal"},
    [GM_THERMO] = {LINE(thermo, "thermo")},
    [GM_WHISPER] = {LINE(whisper, "whisper")},
    [GM_RENBAN] = {LINE(line, "renban")},
    [GM_PALINDROME] = {LINE(line, "palindrome")},
    [GM_ARROW] = {LINE(arrow, "arrow")},
    [GM_ALL_DIFFERENT] = {cage, "cage", true, is_connected},
    [GM_CAGE] = {cage, "cage", true, is_connected},
    [GM_SUM] = {cage, "cage loose", true, is_connected},
    [GM_WHITE_DOT] = {edges, "pen white", true},
    [GM_BLACK_DOT] = {edges, "pen black", true},
    [GM_X] = {edges, "note mark", true},
    [GM_V] = {edges, "note mark", true},
    [GM_GREATER_THAN] = {edges, "thick", true},
    [GM_LITTLE_KILLER] = {outside, "clue", true},
    [GM_SANDWICH] = {outside, "clue", true},
    [GM_GIVEN] = {candidates, "", true},
    [GM_REGION_SUM_LINE] = {LINE(line, "stretches"), "Blue lines"},
    [GM_DOUBLE_ARROW] = {LINE(circled_line, "arrow"), "Thin lines between circles"},
    [GM_ZIPPER] = {LINE(zipper, "zipper"), "Violet lines with a dot"},
    [GM_QUAD] = {quad, "pen white", true, NULL, "Circles on corners"},
    [GM_ENTROPIC] = {LINE(line, "entropic"), "Orange lines"},
    [GM_MODULAR] = {LINE(modular, "modular"), "Turquoise lines, with their modulus"},
    [GM_BETWEEN] = {LINE(circled_line, "between"), "Brown lines between circles"},
    [GM_X_SUM] = {OUTSIDE},
    [GM_SKYSCRAPER] = {OUTSIDE},
    [GM_NUMBERED_ROOM] = {OUTSIDE},
    [GM_HIDDEN_SKYSCRAPER] = {OUTSIDE},
};

bool gm_is_drawn(const gm_rules *rules, const gm_rule *rule) {
    drawing_test *is_clear = drawings[rule->kind].is_clear;
    return drawings[rule->kind].draw ? !is_clear || is_clear(rules, rule)
                                     : rule->kind == GM_JIGSAW || rule->kind == GM_WINDOKU;
}

const char *gm_legend_of(gm_rule_kind kind) {
    return drawings[kind].legend;
}

bool gm_has_marks_outside(const gm_rules *rules) {
    FOR_EACH_OUTER_RULE (rule, rules)
        if (drawings[rule->kind].draw == outside && gm_is_drawn(rules, rule))
            return true;
    return false;
}

void gm_draw_marks(const gm_canvas *on, bool are_above) {
    const gm_rules *rules = on->rules;
    if (!are_above && gm_has_rule(rules, GM_WINDOKU))
        gm_each_condition(rules, shade_window, (void *)on);
    /* Kind by kind, so that broad lines lie under thin ones. */
    FOR_EACH_BIT (kind, rules->kinds)
        FOR_EACH_OUTER_RULE (rule, rules)
            if (rule->kind == kind && drawings[kind].draw && drawings[kind].is_above == are_above &&
                gm_is_drawn(rules, rule))
                drawings[kind].draw(on, rule, drawings[kind].style);
}
