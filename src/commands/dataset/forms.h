/* The seeded equivalent forms of a puzzle, each with its solution. */
#pragma once

#include "canon/transform.h"
#include "table/columns.h"

enum { GM_MAX_COPIES = 100000 };

typedef struct gm_form {
    uint8_t puzzle[GM_MAX_CELLS], solution[GM_MAX_CELLS];
} gm_form;

/* Form `copy`, from 0, depends on the seed and the record's id alone. */
static inline void gm_make_form(gm_form *form, const gm_row *row, uint64_t seed, uint64_t copy) {
    gm_transform transform =
        gm_seeded_transform(row->puzzle.board->shape, seed, row->record->id, copy);
    gm_apply_transform(&transform, row->puzzle.cells, form->puzzle);
    gm_apply_transform(&transform, row->solution, form->solution);
}
