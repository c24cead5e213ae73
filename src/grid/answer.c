#include "grid/answer.h"

#include "grid/rules/breaches.h"
#include "grid/validate.h"

static bool completes(gm_shape shape, const uint8_t *puzzle, const uint8_t *grid) {
    bool is_wrong = false;
    for (unsigned i = 0, cells = gm_cells(shape); i < cells; i++)
        is_wrong |= !grid[i] | (grid[i] > gm_side(shape)) | (puzzle[i] && puzzle[i] != grid[i]);
    return !is_wrong;
}

bool gm_is_solution(gm_shape shape, const uint8_t *puzzle, const uint8_t *grid) {
    return completes(shape, puzzle, grid) && !gm_has_clash(shape, grid);
}

bool gm_solves(const gm_puzzle *puzzle, const uint8_t *grid) {
    gm_shape shape = puzzle->board->shape;
    if (!completes(shape, puzzle->cells, grid))
        return false;
    for (unsigned cell = 0; puzzle->marks && cell < gm_cells(shape); cell++)
        if (!(puzzle->marks[cell] >> (grid[cell] - 1) & 1))
            return false;
    gm_puzzle filled = gm_with_cells(*puzzle, grid);
    return !gm_is_invalid(&filled);
}

gm_score gm_score_answer(gm_shape shape, const gm_rules *rules, const uint8_t *puzzle,
                         const uint8_t *solution, const uint8_t *answer) {
    gm_score score = {.is_correct =
                          rules ? completes(shape, puzzle, answer) && !gm_breaks(rules, answer)
                                : gm_is_solution(shape, puzzle, answer)};
    for (unsigned cell = 0; cell < gm_cells(shape); cell++) {
        uint8_t expected = puzzle[cell] ? puzzle[cell] : solution[cell];
        bool is_right = score.is_correct || (expected && answer[cell] == expected);
        score.cells_right += is_right;
        score.blanks_right += is_right && !puzzle[cell];
    }
    return score;
}
