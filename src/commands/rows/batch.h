/* A chunk's records as batches of Sudoku grids: what every command on puzzles starts from. */
#pragma once

#include "api/puzzles.h"
#include "commands/rows/rows.h"

/* Consecutive puzzles of one board, with any malformed records among them. */
typedef struct gm_row_batch {
    gm_worker *worker;
    gm_puzzles puzzles; /* their board and rules last as long as the chunk */
    size_t cells;       /* of each */
    gm_options options; /* the user's, with this board's boxes */
    /* The first solutions and the verdicts; NULL until gm_solve_rows. */
    uint8_t *solutions;
    gm_result *results;

    const gm_record *next, *end; /* the records not yet visited */
    const char **reasons;        /* for each of those, as in gm_parsed_batch */
    size_t index;                /* of the puzzle last visited */

} gm_row_batch;

/* Reads the next batch; `batch` starts as {worker}. Returns false at the chunk's end, and after a
 * failure. A batch may hold no puzzle. Scratch arrays last only until the next batch. */
bool gm_next_puzzles(gm_row_batch *batch);

/* Visits the batch's next record. The row is malformed, with its detail; or has its puzzle, which
 * is number `batch->index`. That row is valid; or, once the batch is solved, has its verdict and
 * any solution. */
bool gm_next_record_row(gm_row_batch *batch, gm_row *row);

/* Like gm_next_record_row, but emits the malformed rows itself. */
bool gm_next_puzzle_row(gm_row_batch *batch, gm_row *row);

GM_MUST_CHECK bool gm_solve_rows(gm_row_batch *batch);

static inline bool gm_next_solved_puzzles(gm_row_batch *batch) {
    return gm_next_puzzles(batch) && gm_solve_rows(batch);
}

/* Fails the chunk for a board that the command does not take, and returns false. */
bool gm_refuse_size(gm_worker *worker, const gm_row *row, const char *advice);
