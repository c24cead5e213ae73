#include "table/sinks.h"

#include "base/escape.h"
#include "grid/rules/writing.h"
#include "grid/units.h"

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

/* `shape` is that of the parts between the lines. */
static void draw_rule(gm_buffer *to, unsigned side, gm_shape shape, unsigned cell_width,
                      const char *margin) {
    gm_put_string(to, margin);
    for (unsigned column = 0; column < side; column += shape.box_cols) {
        gm_put_char(to, '+');
        for (unsigned i = 0; i <= shape.box_cols * (cell_width + 1); i++)
            gm_put_char(to, '-');
    }
    gm_put_string(to, "+\n");
}

/* Writes a cell's digit, or its candidates if there are marks, and a null. */
static void spell_cell(const gm_puzzle *grid, size_t cell, char text[10]) {
    if (!grid->marks) {
        *gm_spell_digit(&grid->board->alphabet, grid->cells[cell], text) = '\0';
        return;
    }
    for (unsigned digit = 0; digit < 9; digit++)
        if (grid->marks[cell] >> digit & 1)
            *text++ = (char)('1' + digit);
    if (!grid->marks[cell])
        *text++ = '.';
    *text = '\0';
}

void gm_draw_grid(gm_buffer *to, gm_puzzle grid, const char *signs, const char *margin) {
    gm_shape shape = grid.board->shape;
    unsigned side = gm_side(shape), width = grid.board->alphabet.numbers ? 2 : 1;
    if (gm_lacks_boxes(shape) || (grid.rules && gm_has_rule(grid.rules, GM_NO_BOXES)))
        shape = (gm_shape){(uint8_t)side, (uint8_t)side};
    for (size_t cell = 0; grid.marks && cell < 81; cell++)
        if (gm_count_bits(grid.marks[cell]) > width)
            width = gm_count_bits(grid.marks[cell]);
    for (unsigned row = 0; row < side; row++) {
        if (row % shape.box_rows == 0)
            draw_rule(to, side, shape, width, margin);
        gm_put_string(to, margin);
        for (unsigned column = 0; column < side; column++) {
            char text[10];
            spell_cell(&grid, row * side + column, text);
            gm_put_format(to, "%s%*s%c", column % shape.box_cols ? "" : "| ", (int)width, text,
                          signs ? *signs++ : ' ');
        }
        gm_put_string(to, "|\n");
    }
    draw_rule(to, side, shape, width, margin);
}

void gm_draw_marked_row(gm_buffer *to, const gm_row *row) {
    gm_draw_title(to, row);
    gm_put_char(to, '\n');
    gm_draw_grid(to, row->puzzle, NULL, "");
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
        gm_draw_grid(to, gm_grid_in(row, cells), NULL, "");
    }
}
