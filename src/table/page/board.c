#include "table/page/board.h"

#include "table/page/marks.h"

enum { BORDER = 6, ROOM_FOR_CLUES = 95, BASELINE = 22 };

/* The edges between cells of different regions, and the frame. */
static void draw_regions(const gm_canvas *on, const uint16_t *regions, const char *style) {
    int side = on->side;
    gm_put_format(on->to, "<path class=\"%s\" d=\"M0 0H%dV%dH0Z", style, GM_CELL * side,
                  GM_CELL * side);
    for (int is_across = 0; is_across < 2; is_across++) {
        for (int line = 1; line < side; line++) {
            for (int i = 0, run = 0; i <= side; i++) {
                int cell = is_across ? line * side + i : i * side + line;
                if (i < side && regions[cell] != regions[cell - (is_across ? side : 1)]) {
                    run++;
                    continue;
                }
                if (run)
                    gm_put_format(on->to, "M%d %d%c%d", GM_CELL * (is_across ? i : line),
                                  GM_CELL * (is_across ? line : i), is_across ? 'h' : 'v',
                                  -GM_CELL * run);
                run = 0;
            }
        }
    }
    gm_put_string(on->to, "\"/>");
}

static void draw_lines(const gm_canvas *on) {
    const gm_rules *rules = on->rules;
    bool has_boxes = !gm_has_rule(rules, GM_NO_BOXES);
    unsigned side = (unsigned)on->side;
    uint16_t regions[GM_MAX_CELLS] = {0};
    for (unsigned cell = 0; cell < side * side; cell++)
        regions[cell] = (uint16_t)cell;
    draw_regions(on, regions, "thin");
    for (unsigned cell = 0; cell < side * side; cell++)
        regions[cell] =
            (uint16_t)(has_boxes ? gm_box_of(rules->shape, cell / side, cell % side) : 0);
    draw_regions(on, regions, has_boxes && gm_has_rule(rules, GM_JIGSAW) ? "pen" : "thick");
    for (const gm_rule *rule = rules->rule; rule < rules->rule + rules->count; rule++)
        if (rule->kind == GM_JIGSAW)
            draw_regions(on, rule->cells, has_boxes ? "thick region" : "thick");
}

/* Those of `digits` where `unless` has none. */
static void draw_digits(const gm_canvas *on, const uint8_t *digits, const uint8_t *unless) {
    for (int cell = 0; cell < on->side * on->side; cell++) {
        char digit[3];
        if (!digits[cell] || (unless && unless[cell]))
            continue;
        *gm_spell_digit(on->alphabet, digits[cell], digit) = '\0';
        gm_point at = gm_centre_of(on, cell);
        gm_put_format(on->to, "<text x=\"%d\" y=\"%d\">%s</text>", at.x, at.y + BASELINE, digit);
    }
}

void gm_draw_board(gm_buffer *to, const gm_row *row, const gm_rules *rules,
                   const uint8_t *solution) {
    gm_canvas on = {to, rules, &row->puzzle.board->alphabet, (int)gm_side(rules->shape), solution};
    int before = gm_has_marks_outside(rules) ? ROOM_FOR_CLUES : BORDER;
    int size = GM_CELL * on.side + 2 * before;
    gm_put_format(to, "<svg viewBox=\"%d %d %d %d\" role=\"img\">", -before, -before, size, size);
    gm_draw_marks(&on, false);
    draw_lines(&on);
    gm_draw_marks(&on, true);
    for (int cell = 0; cell < 81 && row->puzzle.marks && !solution; cell++)
        if (!row->puzzle.cells[cell])
            gm_draw_candidates(&on, cell, row->puzzle.marks[cell]);
    draw_digits(&on, row->puzzle.cells, NULL);
    if (solution) {
        gm_put_string(to, "<g class=\"solved\">");
        draw_digits(&on, solution, row->puzzle.cells);
        gm_put_string(to, "</g>");
    }
    gm_put_string(to, "</svg>");
}
