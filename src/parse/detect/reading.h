/* A way to read a file, and the best of those that take a record from each line. */
#pragma once

#include "parse/detect/sample.h"

typedef struct gm_reading {
    gm_dialect dialect;
    gm_choice choice;
    size_t records; /* in the sample */
    bool is_table;  /* its rows have the fields of a header above them */
} gm_reading;

/* The share of the tried records that hold a grid, in percent. */
static inline unsigned gm_share_of_grids(const gm_reading *way) {
    return way->choice.tried ? 100 * way->choice.grids / way->choice.tried : 0;
}

/* Samples the file in one dialect, and finds its number of fields and the grid's place. */
gm_reading gm_try_dialect(gm_sample *sample, gm_dialect dialect);

/* Tries each way to cut records into fields: with separators in the syntax of `plain`, which also
 * gives the other details, and as members in the syntax `json`. Either syntax may be NULL. */
gm_reading gm_try_fields(gm_sample *sample, gm_dialect plain, const gm_syntax *json);
