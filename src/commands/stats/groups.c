#include "commands/stats/groups.h"

#include <math.h>
#include <stdlib.h>

#include "table/sinks.h"
#include "table/test.h"

typedef struct bin {
    const char *name;
    uint64_t count;
    double sum, least, most; /* NAN for the rows without a number */
} bin;

static double to_four_digits(double number) {
    if (number == 0 || isnan(number))
        return isnan(number) ? INFINITY : 0;
    double unit = pow(10, floor(log10(fabs(number))) - 3);
    return round(number / unit) * unit;
}

void gm_put_bin_name(gm_buffer *to, const gm_table *table, size_t columns, const gm_row *row,
                     double number, gm_buffer *store) {
    for (size_t i = 0; i < columns; i++) {
        gm_span value = gm_text_of_value(table, i, row, store);
        /* A NUL in the input's text is shown by its picture in any case. */
        for (const char *zero; (zero = gm_find_char(value, '\0')) != NULL; value.at = zero + 1) {
            gm_put_span(to, (gm_span){value.at, zero});
            gm_put_string(to, "\u2400");
        }
        gm_put_span(to, value);
        gm_put_char(to, '\0');
    }
    double rounded = to_four_digits(number);
    gm_put(to, &rounded, sizeof rounded);
    to->failed |= store->failed;
}

bool gm_add_grouped_row(gm_grouped_rows *grouped, gm_span name, double number,
                        gm_failure *failure) {
    bin *it = gm_text_map_add(&grouped->bins, name, sizeof *it, failure);
    if (it && !it->count)
        *it = (bin){gm_copy(&grouped->names, name.at, gm_length(name), failure), 0, 0, number,
                    number};
    if (!it || !it->name)
        return false;
    it->count++;
    it->sum += number;
    it->least = number < it->least ? number : it->least;
    it->most = number > it->most ? number : it->most;
    grouped->total++;
    return true;
}

typedef struct grouping {
    const gm_column *columns;
    size_t first, count;
} grouping;

static const char *value_in(const bin *it, size_t column) {
    const char *value = it->name;
    while (column--)
        value += strlen(value) + 1;
    return value;
}

static int compare_groups(const bin *a, const bin *b, const grouping *by) {
    for (size_t i = by->first; i < by->first + by->count; i++) {
        const char *first = value_in(a, i), *second = value_in(b, i);
        if (strcmp(first, second) != 0)
            return gm_compare_values(&by->columns[i], gm_span_of(first), gm_span_of(second));
    }
    return 0;
}

/* Within a group they go by their numbers, and those without come last. */
static int compare_bins(const void *a, const void *b, void *by) {
    double first = ((const bin *)a)->least, second = ((const bin *)b)->least;
    int order = compare_groups(a, b, by);
    if (order || isnan(first) || isnan(second))
        return order ? order : !!isnan(first) - !!isnan(second);
    return (first > second) - (first < second);
}

/* A quantile is the least number with at least its share of all at or below it. */
static void describe(gm_group_figures *group, const bin *first, const bin *end) {
    uint64_t numbers = 0, seen = 0;
    double sum = 0;
    group->least = group->most = NAN;
    for (const bin *it = first; it < end; it++) {
        group->count += it->count;
        numbers += isnan(it->least) ? 0 : it->count;
        sum += isnan(it->least) ? 0 : it->sum;
        group->least = fmin(group->least, it->least);
        group->most = fmax(group->most, it->most);
    }
    group->mean = numbers ? sum / (double)numbers : NAN;
    for (size_t i = 0; i < GM_QUANTILES; i++) {
        while (numbers && (double)(seen + first->count) < gm_quantile_shares[i] * (double)numbers)
            seen += first++->count;
        group->quantile[i] = first->least;
    }
}

size_t gm_list_groups(gm_grouped_rows *grouped, size_t first, size_t count, gm_buffer *groups) {
    bin *bins = (bin *)grouped->bins.items.data;
    size_t bin_count = grouped->bins.items.length / sizeof *bins;
    grouping by = {grouped->columns, first, count};
    groups->length = 0;
    if (bin_count)
        qsort_r(bins, bin_count, sizeof *bins, compare_bins, &by);
    for (size_t start = 0, end = 0; start < bin_count; start = end) {
        gm_group_figures group = {.count = 0};
        while (end < bin_count && !compare_groups(&bins[start], &bins[end], &by))
            end++;
        for (size_t i = 0; i < count; i++)
            group.value[i] = value_in(&bins[start], first + i);
        describe(&group, &bins[start], &bins[end]);
        group.share = (double)group.count / (double)grouped->total;
        gm_put(groups, &group, sizeof group);
    }
    return groups->length / sizeof(gm_group_figures);
}

void gm_grouped_rows_free(gm_grouped_rows *grouped) {
    gm_text_map_free(&grouped->bins);
    gm_arena_free(&grouped->names);
}
