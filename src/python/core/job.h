/* A job is one call of the library: Python's keywords go in, and a table comes out. It runs without
 * the GIL, on a thread with enough stack. */
#pragma once

#include "python/core/table.h"

#include "api/hints.h"
#include "api/reader.h"
#include "io/array.h"

/* What is None has a null pointer, and what is no text has gm_not_text. */
typedef struct text_list {
    size_t count;
    gm_string *items;
} text_list;

extern const char gm_not_text[];

typedef struct table_list {
    size_t count;
    const result_table **items;
} table_list;

typedef struct file_reader {
    gm_reader *reader; /* NULL until the first batch */
    int cancel;
    uint64_t rows; /* so far */
} file_reader;

#define NO_GRADE UINT64_MAX

typedef struct job {
    /* keywords.c sets these. */
    gm_options options;
    gm_hints hints;
    gm_order order;
    gm_mining mining;
    gm_pattern pattern;
    uint64_t count, first_id, copies, minus, plus, magic_order, batch_size, grade, until, by;
    double test, val;
    bool nested, steps, effort, techniques;
    bool uniform;
    bool extract, has_seed, as_arrays, is_one, has_tokens, is_big_endian;
    bool redundant, automorphisms, trial_depth, backdoors;
    bool conflict, suspects, candidates, expanded, minimal;
    const char *path, *kind;
    text_list texts, reasons, names;
    table_list tables; /* the first has the puzzles */
    Py_buffer array, mask, shapes;
    file_reader *file;

    gm_call call;
    char message[GM_MESSAGE_SIZE];
    bool is_type_error;
    int cancel;
    const puzzle_list *input;
    result_table *table;
    gm_array_grids found; /* in the array; of puzzles that were made, just the side */
    gm_buffer scratch;    /* blocks that are freed with the job */
    char **records;       /* by group: the library's struct for each puzzle */
    size_t record_size;
} job;

/* run.c: run(job, keywords) -> (table, ...). It raises what a signal handler raises, and
 * _core.Error for an error of the library. */
PyObject *gm_python_run(PyObject *module, PyObject *arguments);

/* keywords.c: None keeps the default. Release them whether or not this succeeds. */
bool gm_adopt_keywords(job *it, PyObject *keywords);
void gm_release_keywords(job *it);

/* Each job, and which puzzles it takes besides plain ones. */
// clang-format off
#define JOBS(X)                                                                                    \
    X(check, 0) X(parse, ANY) X(interpret, 0) X(convert, ANY) X(read, ANY) X(join, ANY)            \
    X(solve, ANY) X(validate, ANY) X(minimize, TAKES_RULES) X(canon, 0) X(augment, TAKES_RULES)    \
    X(prompt, ANY)                                                                                 \
    X(rate, ANY)                                                                                   \
    X(analyze, ANY) X(answers, TAKES_RULES) X(score, TAKES_RULES) X(magic, 0)                      \
    X(reward, ANY) X(moves, ANY)                                                                   \
    X(generate, TAKES_RULES) X(neighbours, 0) X(mine, 0)                                           \
    X(dedup, TAKES_RULES) X(audit, TAKES_RULES) X(split, TAKES_RULES)
// clang-format on

#define ANY (TAKES_MARKS | TAKES_RULES)
#define DECLARE_JOB(name, takes) void gm_##name##_job(job *it);
JOBS(DECLARE_JOB)

/* The rest is for jobs. Whatever fails keeps its error in the job's call. */

static inline bool gm_is_going(const job *it) {
    return !it->call.error && !gm_has_failed(&it->table->own.failure) &&
           !gm_is_cancelled(&it->options);
}

/* For a function that was given the job's options, and so has written its own sentence. */
static inline bool gm_ok(job *it, gm_error error) {
    it->call.error = it->call.error ? it->call.error : error;
    return gm_is_going(it);
}

/* An array of zeros in the job's scratch or in its table's blocks, or NULL. */
static inline void *gm_block(job *it, gm_buffer *blocks, size_t count, size_t item_size) {
    void *block = gm_add_block(blocks, count, item_size);
    gm_ok(it, block ? GM_SUCCESS : GM_ERROR_MEMORY);
    return block;
}

/* Moves to the input's next row that has a puzzle. Start from FIRST_ROW. */
#define FIRST_ROW ((table_row){.index = SIZE_MAX})
static inline bool gm_next_puzzle(const job *it, table_row *row) {
    while (row->index + 1 < it->input->count && gm_is_going(it)) {
        *row = gm_row_at(it->input, it->table->takes, row->index + 1);
        if (row->puzzle.cells)
            return true;
    }
    return false;
}

/* For a result whose rows are not those of the input. Returns the list to add them to. */
static inline puzzle_list *gm_own_rows(job *it, size_t expected) {
    it->table->rows = &it->table->own;
    it->table->own.expected = expected;
    return &it->table->own;
}

/* Adds another list's row to the table's own, and returns its index. */
static inline size_t gm_copy_row(job *it, const table_row *row) {
    size_t index = it->table->own.count;
    gm_add_row(&it->table->own, 0, row->puzzle.cells ? &row->puzzle : NULL, row->reason);
    return index;
}

#define SET(it, name, row, value)                                                                  \
    gm_set((it)->table, COLUMN_##name, row, (column_value){.pointer = (value)})
#define SET_COUNT(it, name, row, count)                                                            \
    gm_set((it)->table, COLUMN_##name, row, (column_value){(uint64_t)(count) + 1})

/* A copy that lasts as long as the table. */
static inline const char *gm_keep_text(job *it, const char *text) {
    return gm_copy(&it->table->own.arena, text, strlen(text), &it->table->own.failure);
}

/* input.c: why the item is no text, or NULL. */
const char *gm_lack_of_text(gm_string item);

/* input.c: sets `found` from the job's array. */
bool gm_interpret_job_array(job *it, gm_shape box);
