/* Rows as the entries of dataset/entry.h. */
#pragma once

#include "dataset/entry.h"
#include "parse/puzzle.h"
#include "table/columns.h"

/* Without its stored answer. */
static inline gm_dataset_entry gm_entry_of(const gm_row *row) {
    return (gm_dataset_entry){row->puzzle, row->status, row->solution, NULL, row->detail};
}

/* Reads the answers that a file stores beside its puzzles. */
typedef struct gm_answer_reader {
    gm_layout layout; /* from gm_layout_of_answers */
    gm_puzzle_store grid;
    char fault[GM_DETAIL_SIZE];
} gm_answer_reader;

/* With its stored answer, if the puzzle has a solution. That lasts until the reader's next use. */
gm_dataset_entry gm_entry_with_answer(const gm_row *row, gm_answer_reader *reader);
