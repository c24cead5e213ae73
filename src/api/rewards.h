/* What a model in training is told of its answers and its moves. No text is an error, but a puzzle
 * without a solution is. docs/training.md has the rules. */
#pragma once

#include "api/call.h"
#include "dataset/moves.h"
#include "grid/puzzle.h"
#include "gridmill/text.h"

typedef struct gm_solved_puzzle {
    gm_puzzle puzzle;
    uint8_t solution[GM_MAX_CELLS];
    bool is_unique; /* and known to be */
} gm_solved_puzzle;

/* Looks for up to `limit` solutions, with no budget of guesses. If there is none, the call fails
 * with a sentence that starts with `name`. */
bool gm_find_solution(gm_call *call, const char *name, const gm_puzzle *puzzle, uint64_t limit,
                      gm_solved_puzzle *found);

/* From -1 to 1, which only a right answer gets. */
double gm_reward(gm_call *call, const gm_solved_puzzle *it, gm_span completion);

typedef enum gm_verdict {
    GM_MOVE_RIGHT,
    GM_MOVE_WRONG,
    GM_MOVE_BREAKS_RULE,
    GM_MOVE_FILLED,
    GM_MOVE_OUT_OF_RANGE,
    GM_MOVE_UNREADABLE,
    GM_MOVE_GAVE_UP,
    GM_VERDICTS
} gm_verdict;

extern const char *const gm_verdict_names[GM_VERDICTS];

/* The detail may be empty. Both texts are valid during the call only. */
typedef void gm_verdict_fn(void *context, gm_span move, gm_verdict verdict, const char *detail);

/* Judges each move on the board that the right ones before it have left. A text without any is one
 * unreadable move. The call's budget of guesses is for each search, and no move is searched twice.
 */
void gm_check_moves(gm_call *call, const gm_solved_puzzle *start, gm_span text,
                    gm_verdict_fn *receive, void *context);
