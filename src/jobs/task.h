/* What every command is made of: a recipe, which is constant, and a task, which is one run of it.
 */
#ifndef GM_JOBS_TASK_H
#define GM_JOBS_TASK_H

#include "jobs/facts.h"
#include "jobs/table.h"

typedef struct gm_task {
    const struct gm_recipe *recipe;
    const gm_settings *settings;
    gm_table table;
    void *own; /* the recipe's `own_size` bytes, zeros at first */
} gm_task;

/* A worker at a task. */
typedef struct gm_desk {
    const gm_task *task;
    const gm_settings *settings;
    gm_chunk *chunk;
    gm_worker *worker;
} gm_desk;

/* Any may be left out. The three steps are those of a gm_job. */
typedef struct gm_recipe {
    const gm_column *columns;
    const char *default_columns;
    gm_column_fn *main_column;                      /* for --format line */
    void (*draw)(gm_buffer *to, const gm_row *row); /* for --format grid, in place of the usual */
    size_t own_size;
    bool has_no_record_rows; /* so the columns of the input cannot be carried */
    bool takes_marks;        /* else pencilmarks are malformed */

    bool (*prepare)(gm_task *task, gm_plan *plan, gm_job *job, gm_failure *failure);
    void (*work)(const gm_desk *desk);
    void (*in_order)(const gm_desk *desk);
    void (*conclude)(const gm_desk *desk);
    /* Adds to the summary. Returns false if a check that the command makes did not hold. */
    bool (*summarise)(const gm_task *task, const gm_outcome *outcome, gm_facts *facts);
    void (*release)(gm_task *task);
} gm_recipe;

/* The tally's first counters are the statuses; a job's own start here. */
enum { GM_STATUSES = GM_OK + 1, GM_OWN_COUNTERS = 16 };

/* Makes the job and completes the plan. Close the task whether or not this succeeds. */
GM_MUST_CHECK bool gm_task_open(gm_task *task, const gm_recipe *recipe, gm_settings *settings,
                                gm_plan *plan, gm_job *job, gm_failure *failure);
void gm_task_close(gm_task *task);

/* Writes a row in the chosen format. */
void gm_write_row(const gm_desk *desk, const gm_row *row);

/* Counts a record's status and time, and gives it its rows in the invalid-grid report. */
void gm_count_row(const gm_desk *desk, const gm_row *row);

/* Both, for the usual case of one row a record. It words the detail of an invalid grid. */
void gm_emit(const gm_desk *desk, gm_row *row);

/* One of the worker's scratch arrays, or NULL after failing the chunk. */
void *gm_scratch(const gm_desk *desk, size_t index, size_t count, size_t item_size);

/* Whether a library call succeeded. If not, and it was not cancelled, this fails the chunk. */
bool gm_succeeded(const gm_desk *desk, gm_error error);

#endif
