/* The steps of detection, each under the name of its file. detect.c takes them in turn. */
#pragma once

#include "parse/detect/sample.h"

/* place.c: where in the records the grid is. */

/* `field` counts from 1, and 0 leaves it open. The dialect must have its number of fields. */
gm_choice gm_choose_place(const gm_sample *sample, unsigned field);

/* reading.c: the best way to cut records into fields. */

typedef struct gm_reading {
    gm_dialect dialect;
    gm_choice choice;
    size_t records; /* in the sample */
    bool is_table;  /* its rows have the fields of a header above them */
    gm_span header; /* if its names have settled the reading; else it starts at NULL */
} gm_reading;

/* The share of the tried records that hold a grid, in percent. */
static inline unsigned gm_share_of_grids(const gm_reading *way) {
    return way->choice.tried ? 100 * way->choice.grids / way->choice.tried : 0;
}

/* Tries each way to cut records into fields: with separators in the syntax of `plain`, which also
 * gives the other details, and as members in the syntax `json`. A `plain` without a syntax leaves
 * only the members. */
gm_reading gm_try_fields(gm_sample *sample, gm_dialect plain, const gm_syntax *json);

/* brackets.c: records whose brackets span lines, and JSON documents. */

/* Replaces the reading by lines if brackets give a better one. */
void gm_propose_brackets(gm_sample *sample, gm_reading *best);

/* What an item of a document holds. The context is a gm_layout. */
gm_item gm_look_at_item(const void *context, gm_span item);

/* blocks.c: grids over several lines. */

/* Returns the share of the lines that are rows of such grids, in percent; or 0 if they are neither
 * most of the lines nor make up one whole grid. */
unsigned gm_detect_blocks(const gm_prefix *prefix, gm_dialect *dialect);

/* frames.c: the bars that most of these lines have. It has no stacks if there are none. */
gm_frame gm_detect_frame(const gm_span *lines, size_t count);

/* notes.c: whether statistics or steps stand between grids that have a line each. */
bool gm_has_notes(const gm_sample *sample);

/* names.c: what headers and the names of JSON members say. */

/* The place of the field with this name, or with this number from 1, in a table with this header
 * or in JSON. Its width is 0 if there is none. */
gm_place gm_locate_field(const gm_sample *sample, gm_span header, const char *name);

/* Says that there is no such field, and lists those that there are. Returns false. */
bool gm_fail_to_find(const gm_sample *sample, gm_span header, const char *name);

/* For free text, which may hold no grid to show the separator: replaces the reading if a header
 * shows it. */
void gm_propose_header(gm_sample *sample, gm_reading *best);

/* Lets a name overrule the scores, and finds the header that has it; that may stay empty. Where no
 * grid has shown the separator, the header does, and the sample is taken again. */
GM_MUST_CHECK bool gm_apply_names(gm_sample *sample, gm_choice *choice, gm_span *header);

/* Finds the fields that the hints want carried to the output, and the key if there is one. */
GM_MUST_CHECK bool gm_find_carried(const gm_sample *sample, gm_span header, gm_layout *layout);

/* damage.c: rules alone are a puzzle too, and outscore a grid that cannot be read. */

/* If the choice is a field of rules with such a grid beside it, this chooses the grid and returns
 * true. Its records are then malformed, and no empty boards. `header` may be empty. */
bool gm_prefer_damaged_grid(const gm_sample *sample, gm_span header, gm_choice *choice);

/* preamble.c: titles, a count line and a header. */

/* `header` is the one that was found by its names, or empty. */
gm_preamble gm_find_preamble(const gm_sample *sample, const gm_place *place, gm_span header);

/* The names in a `#!sudoku` line above the first grid; empty if there is none. */
gm_span gm_find_forum_header(const gm_sample *sample, const gm_place *place);

/* answers.c: the stored solutions, or the grids beside the puzzles in a file of predictions. */

/* Sets the layout's answer, if the hints want one and the file has one. */
GM_MUST_CHECK bool gm_find_answers(const gm_sample *sample, gm_span header, gm_layout *layout);

/* rules.c: what the names of the fields say of rules. It follows gm_detect_boards. */

/* Fails if the file has rules that no record would show by itself. */
GM_MUST_CHECK bool gm_find_rules(const gm_sample *sample, gm_span header, gm_layout *layout);

/* boards.c: sizes, alphabets and box shapes, and whether zeros can be trusted. */

/* The layout must have its dialect and place. */
void gm_detect_boards(const gm_sample *sample, gm_layout *layout);
