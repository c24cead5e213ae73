#include "api/rewards.h"

#include <stdio.h>

#include "api/puzzles.h"
#include "dataset/credit.h"
#include "dataset/final_answer.h"
#include "grid/answer.h"
#include "grid/rules/breaches.h"

static gm_result solve(gm_call *call, const gm_options *options, gm_puzzle puzzle,
                       uint8_t *solution) {
    gm_puzzles one = gm_as_puzzles(&puzzle);
    gm_result result = {0};
    gm_end_call(call, gm_solve_puzzles(options, &one, solution, &result));
    return result;
}

bool gm_find_solution(gm_call *call, const char *name, const gm_puzzle *puzzle, uint64_t limit,
                      gm_solved_puzzle *found) {
    gm_options options = call->options;
    options.limit = limit;
    options.max_guesses = GM_UNLIMITED;
    gm_result result = solve(call, &options, *puzzle, found->solution);
    found->puzzle = *puzzle;
    found->is_unique = result.status == GM_UNIQUE;
    if (result.solutions || call->error)
        return !call->error;
    char breach[GM_REASON_SIZE];
    gm_describe_first_breach(puzzle, breach);
    return gm_reject(call, GM_ERROR_ARGUMENT, "%s: %s", name,
                     *breach ? breach : "it has no solution");
}

double gm_reward(gm_call *call, const gm_solved_puzzle *it, gm_span completion) {
    uint8_t answer[GM_MAX_CELLS];
    gm_end_call(call, gm_read_final_answer(&it->puzzle, completion, answer));
    return gm_solves(&it->puzzle, answer)
               ? 1
               : gm_partial_credit(it->puzzle.board->shape, it->puzzle.cells, it->solution, answer);
}

/* Moves. */

const char *const gm_verdict_names[GM_VERDICTS] = {
    "right", "wrong", "breaks_rule", "filled", "out_of_range", "unreadable", "gave_up"};

typedef struct game {
    gm_solved_puzzle now; /* its puzzle has these cells and marks */
    uint8_t cells[GM_MAX_CELLS];
    uint16_t marks[81];
    /* The verdicts of the searches so far. A wrong move stays wrong as the board fills. */
    uint8_t searched[GM_MAX_CELLS][GM_MAX_SIDE];
} game;

/* Whether a solution remains with the digit that has been put in this cell. */
static gm_verdict search(gm_call *call, game *it, unsigned cell) {
    uint8_t *known = &it->searched[cell][it->cells[cell] - 1], solution[GM_MAX_CELLS];
    if (it->now.solution[cell] == it->cells[cell])
        return GM_MOVE_RIGHT;
    if (it->now.is_unique || *known)
        return *known ? (gm_verdict)*known : GM_MOVE_WRONG;
    gm_options options = call->options;
    options.limit = 1;
    gm_result result = solve(call, &options, it->now.puzzle, solution);
    if (result.solutions)
        memcpy(it->now.solution, solution, gm_cells(it->now.puzzle.board->shape));
    else
        *known = result.status == GM_GAVE_UP ? GM_MOVE_GAVE_UP : GM_MOVE_WRONG;
    return (gm_verdict)*known;
}

/* Leaves the digit in the empty cell if it is right. */
static gm_verdict place(gm_call *call, game *it, unsigned cell, unsigned digit,
                        char detail[GM_REASON_SIZE]) {
    uint16_t unused = UINT16_MAX, *mark = it->now.puzzle.marks ? &it->marks[cell] : &unused;
    uint16_t before = *mark;
    it->cells[cell] = (uint8_t)digit;
    *mark &= (uint16_t)(1U << (digit - 1));
    gm_describe_first_breach(&it->now.puzzle, detail);
    if (!*detail && it->now.puzzle.marks && !*mark)
        snprintf(detail, GM_REASON_SIZE, "the digit is not among the cell's pencilmarks");
    gm_verdict verdict = *detail ? GM_MOVE_BREAKS_RULE : search(call, it, cell);
    if (verdict != GM_MOVE_RIGHT) {
        it->cells[cell] = 0;
        *mark = before;
    }
    return verdict;
}

static gm_verdict play(gm_call *call, game *it, const gm_move *move, char detail[GM_REASON_SIZE]) {
    const gm_board *board = it->now.puzzle.board;
    unsigned side = gm_side(board->shape);
    if (!move->is_readable) {
        snprintf(detail, GM_REASON_SIZE, "a move is written as r1c2=3");
        return GM_MOVE_UNREADABLE;
    }
    if (!move->row || !move->column || !move->digit) {
        char digits[GM_MAX_ALPHABET_NAME];
        gm_name_alphabet(board, digits);
        snprintf(detail, GM_REASON_SIZE, "rows and columns are 1 to %u, and digits are %s", side,
                 digits);
        return GM_MOVE_OUT_OF_RANGE;
    }
    unsigned cell = (move->row - 1) * side + move->column - 1;
    if (!it->cells[cell])
        return place(call, it, cell, move->digit, detail);
    char digit[3] = "";
    gm_spell_digit(&board->alphabet, it->cells[cell], digit);
    snprintf(detail, GM_REASON_SIZE, "r%uc%u already holds %s", move->row, move->column, digit);
    return GM_MOVE_FILLED;
}

void gm_check_moves(gm_call *call, const gm_solved_puzzle *start, gm_span text,
                    gm_verdict_fn *receive, void *context) {
    const gm_puzzle *puzzle = &start->puzzle;
    game it = {.now = *start};
    it.now.puzzle.cells = memcpy(it.cells, puzzle->cells, gm_cells(puzzle->board->shape));
    if (puzzle->marks)
        it.now.puzzle.marks = memcpy(it.marks, puzzle->marks, sizeof it.marks);
    gm_move move;
    if (!gm_next_move(puzzle->board, &text, &move))
        move = (gm_move){.text = gm_span_of("")};
    do {
        char detail[GM_REASON_SIZE];
        gm_verdict verdict = play(call, &it, &move, detail);
        receive(context, move.text, verdict, detail);
    } while (!call->error && !gm_is_cancelled(&call->options) &&
             gm_next_move(puzzle->board, &text, &move));
}
