/* A chunk's records as batches of Sudoku grids: what every command on puzzles starts from. */
#pragma once

#include "commands/common/rows.h"

/* Consecutive puzzles of one board, with any malformed records among them. */
typedef struct gm_puzzles {
    gm_worker *worker;
    const gm_board *board;
    gm_options options;  /* the user's, with this board's boxes */
    size_t count, cells; /* how many puzzles, and the size of each */
    uint8_t *grids;
    uint16_t *marks;    /* NULL unless they are pencilmarks */
    const char **rules; /* NULL unless each has its own; those last as long as the chunk */
    /* The first solutions and the verdicts; NULL until gm_solve_puzzles. */
    uint8_t *solutions;
    gm_result *results;

    const gm_record *next, *end; /* the records not yet visited */
    const bool *is_puzzle;       /* for each of those */
    size_t index;                /* of the puzzle last visited */
    char detail[GM_DETAIL_SIZE];
} gm_puzzles;

/* Reads the next batch; `batch` starts as {worker}. Returns false at the chunk's end, and after a
 * failure. A batch may hold no puzzle. Scratch arrays last only until the next batch. */
bool gm_next_puzzles(gm_puzzles *batch);

/* Visits the batch's next record. The row is malformed, with its detail; or has its puzzle, which
 * is number `batch->index`. That row is valid; or, once the batch is solved, has its verdict and
 * any solution. */
bool gm_next_record_row(gm_puzzles *batch, gm_row *row);

/* Like gm_next_record_row, but emits the malformed rows itself. */
bool gm_next_puzzle_row(gm_puzzles *batch, gm_row *row);

GM_MUST_CHECK bool gm_solve_puzzles(gm_puzzles *batch);

static inline bool gm_next_solved_puzzles(gm_puzzles *batch) {
    return gm_next_puzzles(batch) && gm_solve_puzzles(batch);
}

/* Fails the chunk for a board that the command does not take, and returns false. */
bool gm_refuse_size(gm_worker *worker, const gm_row *row, const char *advice);
