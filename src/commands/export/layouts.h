/* The files of each layout of `dataset export`. A new layout is a list of files, and a row in the
 * table. docs/datasets.md describes them. */
#pragma once

#include "commands/columns/findings.h"

enum { GM_EXPORT_LAYOUTS = 5, GM_MAX_EXPORT_FILES = 9 };

/* What a split holds so far. */
typedef struct gm_split {
    uint64_t examples, groups;
    unsigned side;
} gm_split;

/* The own part of an example's row. */
typedef struct gm_example {
    gm_puzzle puzzle;
    const uint8_t *solution;
    const char *prompt; /* its messages as JSON, if the layout has them */
    bool starts_group;  /* it is an original, and no copy */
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
        GM_CARD,
        GM_KEPT_ROWS, /* a table that is written only if columns are kept */
        GM_MANIFEST
    } holds;
    uint8_t blank;                   /* of cells: what a blank becomes; the digits follow it */
    bool takes_kept;                 /* of a table: the kept columns follow its own */
    const gm_column *const *columns; /* of a table */
} gm_export_file;

typedef struct gm_export_layout {
    const char *name;
    const gm_export_file *files; /* those of the whole set come last, and then a NULL name */
    bool holds_any_puzzle;       /* else only plain ones, of one board */
    bool has_prompts;
    bool has_groups; /* a puzzle and its copies must stay together */
} gm_export_layout;

#define GM_EXPORT_LAYOUT_NAMES "npy|hrm|extreme|jsonl|chat"

/* In that order. */
extern const gm_export_layout gm_export_layouts[GM_EXPORT_LAYOUTS];

/* A list of messages, each with `role` and `content`. */
extern const gm_column gm_prompt_column;

/* Whether it only counts off the examples, and so is the same in whatever order the groups come. */
static inline bool gm_is_index(const gm_export_file *file) {
    return file->holds == GM_EXAMPLE_STARTS || file->holds == GM_GROUP_STARTS;
}

bool gm_is_of_split(const gm_export_file *file);
void gm_put_export_name(gm_buffer *to, const gm_export_file *file, const char *split);

/* Whether a split without puzzles has files. HRM opens the arrays of `test` in any case, but
 * Hugging Face `datasets` fails on a table without rows. */
bool gm_has_empty_splits(const gm_export_layout *layout);

/* The parts of a file that is no table. The head is written again at the end, with the same length.
 */
void gm_put_export_head(gm_buffer *to, const gm_export_file *file, const gm_split *split);
void gm_put_export_example(gm_buffer *to, const gm_export_file *file, const gm_split *before,
                           const gm_row *row);
void gm_put_export_tail(gm_buffer *to, const gm_export_file *file, const gm_split *split);
