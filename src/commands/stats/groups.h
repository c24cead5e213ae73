/* Rows counted by their values in some columns, with the distribution of a number in each group. */
#pragma once

#include "canon/text_map.h"
#include "table/table.h"

enum { GM_MOST_GROUPING = 8 };

/* Start from zeros, but for the columns. */
typedef struct gm_grouped_rows {
    const gm_column *columns;
    size_t column_count;
    gm_text_map bins; /* one for each group and each number in it, to four digits */
    gm_arena names;
    uint64_t total;
} gm_grouped_rows;

/* The shares of a group's numbers that lie at or below its quantiles. */
enum { GM_QUANTILES = 4 };
static const double gm_quantile_shares[GM_QUANTILES] = {0.25, 0.5, 0.75, 0.99};

typedef struct gm_group_figures {
    const char *value[GM_MOST_GROUPING];
    uint64_t count;
    double share;
    double mean, least, quantile[GM_QUANTILES], most; /* NAN if it has no numbers */
} gm_group_figures;

/* Adds a row's *name* to a buffer: its values, each with a NUL after it, and then a place for its
 * number. */
void gm_put_bin_name(gm_buffer *to, const gm_table *table, size_t columns, const gm_row *row,
                     double number, gm_buffer *store);

/* `number` is NAN if the row has none. */
GM_MUST_CHECK bool gm_add_grouped_row(gm_grouped_rows *grouped, gm_span name, double number,
                                      gm_failure *failure);

/* Replaces the contents of `groups` with an array of gm_group_figures, in the order of their
 * values. It groups by `count` columns from `first` on, and returns how many groups there are. */
size_t gm_list_groups(gm_grouped_rows *grouped, size_t first, size_t count, gm_buffer *groups);

void gm_grouped_rows_free(gm_grouped_rows *grouped);
