#include "commands/dataset/answers.h"

#include "grid/rules/breaches.h"

bool gm_read_right_answer(const gm_layout *answers, const gm_row *row, gm_puzzle_store *answer,
                          char detail[GM_DETAIL_SIZE]) {
    gm_shape shape = row->puzzle.board->shape;
    unsigned side = gm_side(shape);
    const uint8_t *cells = answer->cells;
    if (!gm_read_grid_of_side(answers, row->record->text, side, answer, detail))
        return false;
    for (unsigned cell = 0; cell < side * side; cell++)
        if (!cells[cell] || (row->puzzle.cells[cell] && row->puzzle.cells[cell] != cells[cell]))
            return gm_refuse(detail, "r%uc%u %s", cell / side + 1, cell % side + 1,
                             cells[cell] ? "differs from the given" : "is blank");
    gm_puzzle filled = gm_with_cells(row->puzzle, cells);
    gm_describe_first_breach(&filled, detail);
    return !*detail;
}

/* Rearranging a variant's solution would break its rules, so only the same grid counts. */
static gm_key key_of(const gm_row *row, const uint8_t *solution) {
    return (row->puzzle.rules ? gm_text_key : gm_solution_key)(row->puzzle.board->shape, solution);
}

gm_key gm_key_of_solution(const gm_layout *answers, const gm_row *row) {
    gm_puzzle_store answer;
    char unused[GM_DETAIL_SIZE];
    if (row->status == GM_UNIQUE)
        return key_of(row, row->solution);
    if (row->solution && gm_has_answer(row->layout, row->record->text) &&
        gm_read_right_answer(answers, row, &answer, unused))
        return key_of(row, answer.cells);
    return (gm_key){0, 0};
}
