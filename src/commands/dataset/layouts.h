/* The files of each layout of `dataset export`. A new layout is a list of files, and a row in the
 * table. docs/datasets.md describes them. */
#pragma once

#include "table/sinks.h"

enum { GM_TRAIN, GM_TEST, GM_SPLITS, GM_MAX_EXPORT_FILES = 7 };

/* What a split holds so far. */
typedef struct gm_split {
    uint64_t examples, groups;
    unsigned side;
} gm_split;

typedef struct gm_example {
    const gm_board *board;
    const uint8_t *puzzle, *solution;
    const char *source;
    uint64_t guesses;
    bool starts_group; /* it is an original, and no copy */
} gm_example;

/* The name has a %s for the split, unless the file is of the whole set. */
typedef struct gm_export_file {
    const char *name;
    /* Optional: the start of the file. It is written again at the end, and must keep its length. */
    void (*put_head)(gm_buffer *to, const gm_split *split);
    void (*put_example)(gm_buffer *to, const gm_split *before, const gm_example *example);
    void (*put_tail)(gm_buffer *to, const gm_split *split);
    /* In place of those, for a table. The own part of its rows is a gm_example. */
    const gm_column *const *columns;
} gm_export_file;

/* In the order of --layout's choices. Each list ends with a NULL name. */
extern const gm_export_file *const gm_export_layouts[];
