/* Rows and columns that lie in C. Python holds a table in a capsule, and asks for a column only
 * when its user does. Nothing changes a table once its job has ended. */
#pragma once

#include "python/core/python.h"

#include "api/texts.h"

#define GM_NO_VALUE "no value"

/* The puzzles of one board and one kind, back to back. */
typedef struct puzzle_group {
    gm_board board;
    bool has_marks, has_rules, has_own_rules;
    size_t count;
    gm_buffer cells, marks, rules;
} puzzle_group;

/* Where a row's puzzle is; or, with NO_GROUP, which reason stands for it. */
typedef struct row_place {
    uint32_t group, index;
} row_place;

#define NO_GROUP UINT32_MAX

/* Each row is a puzzle, or the reason why it is none. All zeros is an empty list. */
typedef struct puzzle_list {
    size_t count, group_count;
    size_t expected; /* optional: how many rows there will be */
    puzzle_group *groups;
    gm_buffer places; /* empty while every row is in the first group */
    gm_buffer reasons;
    gm_arena arena;
    gm_failure failure;
} puzzle_list;

/* Copies a puzzle or a reason to the end of the context, a puzzle_list. It is a gm_puzzle_fn. */
void gm_add_row(void *context, size_t ignored, const gm_puzzle *puzzle, const char *reason);

/* Adds many plain puzzles without a copy: get room for their cells, or NULL; write them, on any
 * threads; and then add those that were written, which may be fewer or none. */
uint8_t *gm_room_for_rows(puzzle_list *list, const gm_board *board, size_t count);
void gm_add_written_rows(puzzle_list *list, const gm_board *board, size_t count);

static inline gm_puzzles gm_puzzles_of(const puzzle_group *group) {
    return (gm_puzzles){&group->board,
                        group->count,
                        (uint8_t *)group->cells.data,
                        (uint16_t *)group->marks.data,
                        (const gm_rules **)group->rules.data,
                        group->has_own_rules};
}

/* Each column's name and type. _result.py says what Python makes of the types. */
// clang-format off
#define COLUMNS(X)                                                                                 \
    X(puzzle, PUZZLE) X(minimal, PUZZLE) X(solution, GRID) X(prediction, GRID) X(canonical, GRID)  \
    X(status, WORD) X(bound, WORD) X(technique, WORD) X(grade, WORD) X(finding, WORD)              \
    X(file, WORD) X(split, WORD) X(detail, TEXT) X(positions, TEXT) X(redundant, NAMES)            \
    X(backdoor, NAMES) X(steps, JSON) X(complete, FLAG) X(correct, FLAG) X(rating, REAL)           \
    X(pearl, REAL) X(diamond, REAL) X(effort, REAL) X(id, COUNT) X(source, COUNT) X(line, COUNT)   \
    X(solutions, COUNT) X(guesses, COUNT) X(time_ns, COUNT) X(clues, COUNT) X(score, COUNT)        \
    X(automorphisms, COUNT) X(trial_depth, COUNT) X(backdoor_size, COUNT) X(backdoors, COUNT)      \
    X(cells_right, COUNT) X(blanks_right, COUNT) X(rows, COUNT) X(cols, COUNT) X(count, COUNT)    \
    X(techniques, NAMES)                                                                           \
    X(conflict, NAMES) X(suspects, NAMES) X(candidates, TEXT) X(expanded, GRID)                    \
    X(reward, REAL) X(move, TEXT) X(prompt, TEXT) X(rules, TEXT)                                   \
    X(is_minimal, FLAG)                                                                            \
    X(solutions_high, COUNT) /* for the few rows that have 2^63 or more: the bits from there up */
// clang-format on

#define COLUMN_INDEX(name, type) COLUMN_##name,
typedef enum column_index { COLUMNS(COLUMN_INDEX) COLUMN_COUNT } column_index;

/* Zeros are no value. */
typedef union column_value {
    uint64_t number;     /* a count, or the bits of a double; plus 1 */
    const void *pointer; /* a string, or cells on the row's board */
} column_value;

enum { TAKES_MARKS = 1, TAKES_RULES = 2 };

typedef struct table_row {
    size_t index;
    gm_puzzle puzzle;   /* without cells if there is none */
    const char *reason; /* for that */
    row_place place;
} table_row;

struct result_table;

/* Works out a value from the table's records, for a row that has a puzzle. Any thread may call it.
 */
typedef column_value derive_fn(const struct result_table *table, column_index column,
                               row_place place);

typedef struct result_table {
    const puzzle_list *rows; /* its own, or those of `source` */
    puzzle_list own;
    PyObject *source;
    unsigned takes; /* any other puzzle counts as malformed */
    struct {
        column_value *values;
        size_t room;
    } column[COLUMN_COUNT];
    gm_buffer fields[GM_MAX_CARRIED]; /* a file's, as the items of JSON arrays */
    gm_buffer blocks;                 /* memory that columns point into, as is the arena of `own` */
    uint8_t **grids;                  /* by group: room for a grid for each puzzle */
    derive_fn *derive;                /* optional: for the columns that were not set */
    char **records;                   /* by group, if it derives */
    uint32_t threads;                 /* the job's, which also make its columns */
} result_table;

result_table *gm_new_table(void);
void gm_free_table(result_table *table);

/* Asks for huge pages, as NumPy does: with small ones, touching a large array takes longer than
 * filling it. Returns the block. */
void *gm_with_huge_pages(void *block, size_t size);

/* An array of zeros that lasts until gm_free_blocks, or NULL. */
void *gm_add_block(gm_buffer *blocks, size_t count, size_t item_size);
void gm_free_blocks(gm_buffer *blocks);

/* Why a group's puzzles are malformed for a job that `takes` this, or NULL. */
static inline const char *gm_refusal_of(const puzzle_group *group, unsigned takes) {
    if (group->has_rules && !(takes & TAKES_RULES))
        return GM_RULES_REFUSED;
    return group->has_marks && !(takes & TAKES_MARKS)
               ? "only the functions that solve, check, rate or analyze take pencilmarks"
               : NULL;
}

static inline row_place gm_place_of(const puzzle_list *list, size_t index) {
    return list->places.length ? ((const row_place *)list->places.data)[index]
                               : (row_place){0, (uint32_t)index};
}

static inline table_row gm_row_at(const puzzle_list *list, unsigned takes, size_t index) {
    table_row row = {index, .place = gm_place_of(list, index)};
    if (row.place.group == NO_GROUP) {
        row.reason = ((const char **)list->reasons.data)[row.place.index];
    } else if (!(row.reason = gm_refusal_of(&list->groups[row.place.group], takes))) {
        gm_puzzles puzzles = gm_puzzles_of(&list->groups[row.place.group]);
        row.puzzle = gm_puzzle_at(&puzzles, row.place.index);
    }
    return row;
}

bool gm_grow_column(result_table *table, column_index column, size_t row);

/* If memory runs out, the failure of the table's own list is set. */
static inline void gm_set(result_table *table, column_index column, size_t row,
                          column_value value) {
    if (row < table->column[column].room || gm_grow_column(table, column, row))
        table->column[column].values[row] = value;
}

static inline column_value gm_get(const result_table *table, column_index column, size_t row) {
    if (row < table->column[column].room)
        return table->column[column].values[row];
    row_place place = table->derive ? gm_place_of(table->rows, row) : (row_place){NO_GROUP, 0};
    return place.group == NO_GROUP ? (column_value){0} : table->derive(table, column, place);
}

/* columns.c: column(table, name or number of a field, cells) -> (type, values, is_empty) */
PyObject *gm_python_column(PyObject *module, PyObject *arguments);
