#include "commands/dataset/answers.h"

#include "grid/clash_words.h"
#include "grid/validate.h"

bool gm_read_right_answer(const gm_layout *answers, const gm_row *row, gm_puzzle *answer,
                          char detail[GM_DETAIL_SIZE]) {
    gm_shape shape = row->board->shape;
    unsigned side = gm_side(shape);
    const uint8_t *cells = answer->cells;
    if (!gm_read_grid_of_side(answers, row->record->text, side, answer, detail))
        return false;
    for (unsigned cell = 0; cell < side * side; cell++)
        if (!cells[cell] || (row->puzzle[cell] && row->puzzle[cell] != cells[cell]))
            return gm_refuse(detail, "r%uc%u %s", cell / side + 1, cell % side + 1,
                             cells[cell] ? "differs from the given" : "is blank");
    if (!gm_has_clash(shape, cells))
        return true;
    gm_describe_first_clash(row->board, cells, detail);
    return false;
}

gm_key gm_key_of_solution(const gm_layout *answers, const gm_row *row) {
    gm_puzzle answer;
    char unused[GM_DETAIL_SIZE];
    if (row->status == GM_UNIQUE)
        return gm_solution_key(row->board->shape, row->solution);
    if (row->solution && gm_has_answer(row->layout, row->record->text) &&
        gm_read_right_answer(answers, row, &answer, unused))
        return gm_solution_key(row->board->shape, answer.cells);
    return (gm_key){0, 0};
}
