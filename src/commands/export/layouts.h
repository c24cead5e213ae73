/* The files of each layout of `dataset export`. A new layout is a list of files, and a row in the
 * table. docs/datasets.md describes them. */
#pragma once

#include "commands/common/labels.h"

enum { GM_MAX_EXPORT_FILES = 9 };

/* What a split holds so far. */
typedef struct gm_split {
    uint64_t examples, groups;
    unsigned side;
} gm_split;

/* The own part of an example's row. */
typedef struct gm_example {
    gm_assessment assessment; /* of the original */
    bool starts_group;        /* it is an original, and no copy */
} gm_example;

/* The name has a %s for the split, unless the file is of the whole set. */
typedef struct gm_export_file {
    const char *name;
    enum {
        GM_PUZZLE_CELLS,
        GM_SOLUTION_CELLS,
        GM_RECORD_IDS,
        GM_IDENTIFIERS,
        GM_EXAMPLE_STARTS,
        GM_GROUP_STARTS,
        GM_METADATA,
        GM_IDENTIFIER_NAMES,
        GM_TABLE_ROWS,
        GM_KEPT_ROWS, /* a table that is written only if columns are kept */
        GM_MANIFEST
    } holds;
    uint8_t blank;                   /* of cells: what a blank becomes; the digits follow it */
    const gm_column *const *columns; /* of a table; the kept ones follow */
} gm_export_file;

/* In the order of --layout's choices. Each list ends with a NULL name. */
extern const gm_export_file *const gm_export_layouts[];

/* The parts of a file that is no table. The head is written again at the end, with the same length.
 */
void gm_put_export_head(gm_buffer *to, const gm_export_file *file, const gm_split *split);
void gm_put_export_example(gm_buffer *to, const gm_export_file *file, const gm_split *before,
                           const gm_row *row);
void gm_put_export_tail(gm_buffer *to, const gm_export_file *file, const gm_split *split);
