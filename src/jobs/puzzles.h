/* A chunk's records as batches of Sudoku grids: what every job on puzzles starts from. */
#ifndef GM_JOBS_PUZZLES_H
#define GM_JOBS_PUZZLES_H

#include "jobs/task.h"

/* Consecutive puzzles of one board, with any malformed records among them. */
typedef struct gm_puzzles {
    const gm_desk *desk;
    const gm_board *board;
    gm_options options;  /* the user's, with this board's boxes */
    size_t count, cells; /* how many puzzles, and the size of each */
    uint8_t *grids;
    uint16_t *marks; /* NULL unless they are pencilmarks */
    /* The first solutions and the verdicts; NULL until gm_solve_puzzles. */
    uint8_t *solutions;
    gm_result *results;

    const gm_record *next, *end; /* the records not yet visited */
    const bool *is_puzzle;       /* for each of those */
    size_t index;                /* of the puzzle last visited */
    char detail[GM_DETAIL_SIZE];
} gm_puzzles;

/* The first scratch array that is free for the job, and the first after gm_solve_puzzles. */
enum { GM_JOB_SCRATCH = 3, GM_AFTER_SOLVING = GM_JOB_SCRATCH + 2 };

/* Reads the next batch; `batch` starts as {desk}. Returns false at the chunk's end, and after a
 * failure. A batch may hold no puzzle. */
bool gm_next_puzzles(gm_puzzles *batch);

/* Visits the batch's next record. The row is malformed, with its detail; or has its puzzle, which
 * is number `batch->index`. That row is valid; or, once the batch is solved, has its verdict and
 * any solution. */
bool gm_next_record_row(gm_puzzles *batch, gm_row *row);

/* Like gm_next_record_row, but emits the malformed rows itself. */
bool gm_next_puzzle_row(gm_puzzles *batch, gm_row *row);

/* Takes two scratch arrays, from GM_JOB_SCRATCH. */
GM_MUST_CHECK bool gm_solve_puzzles(gm_puzzles *batch);

/* Fails the chunk for a board that the job does not take. */
void gm_refuse_size(const gm_desk *desk, const gm_row *row, const char *advice);

#endif
