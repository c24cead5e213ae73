#include "commands/dataset/entries.h"

gm_dataset_entry gm_entry_with_answer(const gm_row *row, gm_answer_reader *reader) {
    gm_dataset_entry entry = gm_entry_of(row);
    if ((!row->solution && row->status != GM_GAVE_UP) ||
        !gm_has_answer(row->layout, row->record->text))
        return entry;
    /* Bare cells are a grid without boxes only where something says so, as the puzzle does. */
    gm_shape shape = row->puzzle.board->shape;
    reader->layout.boxless_sides = (uint32_t)gm_lacks_boxes(shape) << gm_side(shape);
    if (gm_lacks_boxes(shape))
        reader->layout.board[gm_side(shape)] = *row->puzzle.board;
    if (gm_read_grid_of_side(&reader->layout, row->record->text, gm_side(shape), &reader->grid,
                             reader->fault))
        entry.answer = reader->grid.cells;
    else
        entry.unreadable = reader->fault;
    return entry;
}
