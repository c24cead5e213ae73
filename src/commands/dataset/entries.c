#include "commands/dataset/entries.h"

gm_dataset_entry gm_entry_with_answer(const gm_row *row, gm_answer_reader *reader) {
    gm_dataset_entry entry = gm_entry_of(row);
    if ((!row->solution && row->status != GM_GAVE_UP) ||
        !gm_has_answer(row->layout, row->record->text))
        return entry;
    if (gm_read_grid_of_side(&reader->layout, row->record->text, gm_side(row->puzzle.board->shape),
                             &reader->grid, reader->fault))
        entry.answer = reader->grid.cells;
    else
        entry.unreadable = reader->fault;
    return entry;
}
