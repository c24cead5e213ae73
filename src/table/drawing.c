#include "table/sinks.h"

#include "base/escape.h"
#include "grid/rules/writing.h"

void gm_draw_title(gm_buffer *to, const gm_row *row) {
    gm_put_string(to, "# ");
    gm_put_count(to, row->record->id);
    gm_put_string(to, ": ");
    gm_put_string(to, gm_status_name(row->status));
    if (row->detail) {
        gm_put_string(to, ": ");
        gm_put_printable(to, gm_span_of(row->detail));
    }
}

static void draw_rule(gm_buffer *to, gm_shape shape, unsigned cell_width) {
    for (unsigned box = 0; box < shape.box_rows; box++) {
        gm_put_char(to, '+');
        for (unsigned i = 0; i <= shape.box_cols * (cell_width + 1); i++)
            gm_put_char(to, '-');
    }
    gm_put_string(to, "+\n");
}

static void draw_grid(gm_buffer *to, const gm_board *board, const uint8_t *cells) {
    unsigned side = gm_side(board->shape), width = board->alphabet.numbers ? 2 : 1;
    for (unsigned row = 0; row < side; row++) {
        if (row % board->shape.box_rows == 0)
            draw_rule(to, board->shape, width);
        for (unsigned column = 0; column < side; column++) {
            char digit[3];
            *gm_spell_digit(&board->alphabet, *cells++, digit) = '\0';
            gm_put_format(to, "%s%*s ", column % board->shape.box_cols ? "" : "| ", (int)width,
                          digit);
        }
        gm_put_string(to, "|\n");
    }
    draw_rule(to, board->shape, width);
}

void gm_draw_row(gm_buffer *to, const gm_row *row) {
    gm_draw_title(to, row);
    gm_put_char(to, '\n');
    const uint8_t *cells = row->answer ? row->answer : row->puzzle.cells;
    if (cells && row->puzzle.has_own_rules && cells != row->solution) {
        /* Text cannot draw its rules, and without them it would be another puzzle. */
        gm_put_variant(to, row->puzzle.rules, cells);
        gm_put_char(to, '\n');
    } else if (cells) {
        draw_grid(to, row->puzzle.board, cells);
    }
}
