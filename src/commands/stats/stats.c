/* The parallel step names each row's group, and the ordered step counts them, so that sums do not
 * depend on the chunks. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/unicode.h"
#include "commands/columns/question.h"
#include "commands/columns/ratings.h"
#include "commands/columns/registry.h"
#include "commands/rows/batch.h"
#include "commands/stats/charts.h"
#include "grid/rules/breaches.h"

#define OVERVIEW "status,side,clues"

enum { NO_NUMBERS = GM_OWN_COUNTERS };

typedef struct settings {
    const char *by, *of;
    gm_table labels; /* those of --by, and then that of --of */
    gm_grouped_rows grouped;
    bool is_overview, solves;
    const gm_chart_form *charts; /* NULL for a table */
} settings;

typedef struct counted_row {
    gm_span name;
    double number;
} counted_row;

static const gm_option options[] = {
    {"by", "A,B", "count by these columns of solve, rate or analyze, or by in.NAME", gm_parse_text,
     .offset = offsetof(settings, by)},
    {"of", "COLUMN", "add the mean and quantiles of this one", gm_parse_text,
     .offset = offsetof(settings, of)},
    {"limit", "N", "for `solutions`: stop at N; 0 counts them all (default 2)", gm_parse_count,
     offsetof(gm_run, solver.limit), .initial = 2, .most = UINT64_MAX, .in_run = true},
    {"no-nested", NULL,
     "give a puzzle that needs nested chains a lower bound, which is far quicker", gm_parse_switch,
     offsetof(gm_run, question.takes_bounds), .in_run = true},
    {"format", "csv|tsv|json|jsonl|grid|html",
     "a table (default: CSV), bars (the default on a terminal), or a page of charts",
     gm_parse_format, offsetof(gm_run, format), .in_run = true},
    {0},
};

static const gm_column *const record_columns[] = {GM_RECORD_COLUMNS, &gm_time_ns_column, NULL};

/* The own part of a row of the table. */
typedef struct line {
    const char *name; /* in an overview: of the column that its one value is from */
    gm_group_figures group;
} line;

#define VALUE_GETTER(index)                                                                        \
    static bool get_value_##index(const gm_row *row, gm_value *value) {                            \
        return *(value->as_WORD = ((const line *)row->own)->group.value[index]);                   \
    }                                                                                              \
    static bool get_text_##index(const gm_row *row, gm_value *value) {                             \
        value->as_TEXT = gm_span_of(((const line *)row->own)->group.value[index]);                 \
        return gm_length(value->as_TEXT);                                                          \
    }
#define EACH_INDEX(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7)
#define AS_GETTERS(index) {get_value_##index, get_text_##index},

EACH_INDEX(VALUE_GETTER)

static gm_column value_column(const gm_column *label, size_t index) {
    static bool (*const getters[GM_MOST_GROUPING][2])(const gm_row *,
                                                      gm_value *) = {EACH_INDEX(AS_GETTERS)};
    bool is_text = label->type == GM_TYPE_TEXT || label->type == GM_TYPE_CARRIED;
    gm_type type = gm_is_numeric(label->type)      ? GM_TYPE_NUMBER
                   : label->type == GM_TYPE_PHRASE ? GM_TYPE_PHRASE
                                                   : GM_TYPE_WORD;
    return (gm_column){label->name, is_text ? GM_TYPE_TEXT : type, .get = getters[index][is_text]};
}

GM_OWN_COLUMN(column, WORD, line, own->name);
GM_OWN_COLUMN(count, COUNT, line, own->group.count);
GM_OWN_COLUMN(share, REAL, line, own->group.share);
GM_OWN_COLUMN(mean, REAL, line, own->group.mean);
GM_OWN_COLUMN(min, REAL, line, own->group.least);
GM_OWN_COLUMN(p25, REAL, line, own->group.quantile[0]);
GM_OWN_COLUMN(median, REAL, line, own->group.quantile[1]);
GM_OWN_COLUMN(p75, REAL, line, own->group.quantile[2]);
GM_OWN_COLUMN(p99, REAL, line, own->group.quantile[3]);
GM_OWN_COLUMN(max, REAL, line, own->group.most);

static bool choose_results(gm_run *run, gm_failure *failure) {
    static const gm_column *const counts[] = {&count_column, &share_column, NULL};
    static const gm_column *const figures[] = {&mean_column,   &min_column, &p25_column,
                                               &median_column, &p75_column, &p99_column,
                                               &max_column};
    const settings *own = run->own;
    gm_table *results = &run->table[GM_RESULTS];
    if (own->is_overview) {
        results->column[results->count++] = column_column;
        results->column[results->count++] = (gm_column){"value", GM_TYPE_WORD, .get = get_value_0};
    }
    for (size_t i = 0; i < own->grouped.column_count && !own->is_overview; i++)
        results->column[results->count++] = value_column(&own->labels.column[i], i);
    gm_choose_all_columns(results, counts);
    for (size_t i = 0; i < GM_COUNT(figures) && own->of; i++) {
        gm_buffer name = {0};
        gm_put_format(&name, "%s_%s", own->of, figures[i]->name);
        results->column[results->count] = *figures[i];
        results->column[results->count++].name = gm_move_text(&run->arena, &name, failure);
    }
    return !gm_has_failed(failure);
}

static bool choose_labels(gm_run *run, gm_failure *failure) {
    settings *own = run->own;
    gm_table *labels = &own->labels;
    gm_column_list known = gm_with_registry(record_columns);
    const char *by = own->is_overview ? OVERVIEW : own->by;
    labels->hints = &run->hints;
    if (by && !gm_choose_columns(labels, known.item, "--by", by, &run->arena, failure))
        return false;
    if (labels->count > GM_MOST_GROUPING)
        return gm_fail(failure, "--by takes at most %d columns", GM_MOST_GROUPING);
    own->grouped = (gm_grouped_rows){labels->column, .column_count = labels->count};
    if (!own->of)
        return true;
    if (!gm_add_column(labels, known.item, "--of", own->of, failure))
        return false;
    gm_type type = labels->column[labels->count - 1].type;
    return gm_is_numeric(type) || type == GM_TYPE_CARRIED ||
           gm_fail(failure, "--of needs numbers, but %s has none; count it with --by", own->of);
}

static bool needs_verdict(const gm_table *table) {
    return gm_needs_of(table) || gm_table_has(table, &gm_status_column) ||
           gm_table_has(table, &gm_time_ns_column);
}

static bool prepare(gm_run *run, gm_failure *failure) {
    settings *own = run->own;
    own->is_overview = !own->by && !own->of;
    if (run->format == &gm_sinks[GM_HTML])
        own->charts = &gm_page_charts;
    else if (run->format == &gm_sinks[GM_GRID] || (!run->format && run->is_on_terminal))
        own->charts = &gm_text_charts;
    if (!choose_labels(run, failure))
        return false;
    run->question.shown = gm_needs_of(&own->labels);
    own->solves = needs_verdict(&own->labels) || needs_verdict(&run->question.tested);

    return choose_results(run, failure);
}

static double number_of(gm_worker *worker, const gm_row *row) {
    const settings *own = worker->run->own;
    if (!own->of)
        return NAN;
    gm_span text =
        gm_trim(gm_text_of_value(&own->labels, own->grouped.column_count, row, &worker->field));
    double number = gm_read_numeral(text, &(gm_numeral){0})
                        ? strtod(gm_buffer_string(&worker->field), NULL)
                        : NAN;
    worker->chunk->tally.counter[NO_NUMBERS] += gm_length(text) && !isfinite(number);
    return isfinite(number) ? number : NAN;
}

/* `name` is room for the row's. */
static bool name_group(gm_worker *worker, gm_row *row, gm_buffer *name) {
    const settings *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    if (!gm_admit_row(worker, row))
        return !gm_has_failed(&chunk->failure);
    double number = number_of(worker, row);
    name->length = 0;
    gm_put_bin_name(name, &own->labels, own->grouped.column_count, row, number, &worker->field);
    const char *kept = name->failed ? NULL : gm_keep(chunk, name->data, name->length);
    if (kept)
        ((counted_row *)chunk->kept)[chunk->kept_count++] =
            (counted_row){{kept, kept + name->length}, number};
    return kept || gm_fail_memory(&chunk->failure);
}

static bool name_groups(gm_row_batch *batch, gm_buffer *name) {
    gm_worker *worker = batch->worker;
    bool solves = ((const settings *)worker->run->own)->solves;
    int32_t *statuses = solves ? NULL : gm_scratch(worker, batch->puzzles.count, sizeof *statuses);
    if (solves ? !gm_solve_rows(batch)
               : !statuses || !gm_succeeded(worker, gm_validate_puzzles(&batch->options,
                                                                        &batch->puzzles, statuses)))
        return false;
    for (gm_row row; gm_next_record_row(batch, &row);) {
        char detail[GM_DETAIL_SIZE];
        gm_findings found;
        if (row.puzzle.cells && !solves)
            row.status = (gm_status)statuses[batch->index];
        if (row.status == GM_INVALID) {
            gm_describe_first_breach(&row.puzzle, detail);
            row.detail = detail;
        } else {
            row.result = row.search;
        }
        if (worker->run->question.needs) {
            found = gm_fresh_findings(worker, &row);
            row.found = &found;
        }
        if (!name_group(worker, &row, name))
            return false;
        gm_count_row(worker, &row);
    }
    return true;
}

static void work(gm_worker *worker) {
    gm_buffer name = {0};
    for (gm_row_batch batch = {.worker = worker};
         gm_next_puzzles(&batch) && name_groups(&batch, &name);)
        continue;
    gm_buffer_free(&name);
}

static void count_rows(gm_worker *worker) {
    settings *own = worker->run->own;
    gm_chunk *chunk = worker->chunk;
    const counted_row *it = chunk->kept, *end = it + chunk->kept_count;
    while (it < end && gm_add_grouped_row(&own->grouped, it->name, it->number, &chunk->failure))
        it++;
}

/* An overview calls a side of 9 the size 9x9. */
static void name_sizes(gm_worker *worker, gm_group_figures *groups, size_t count) {
    for (gm_group_figures *it = groups; it < groups + count && **it->value; it++) {
        gm_buffer size = {0};
        gm_put_format(&size, "%sx%s", *it->value, *it->value);
        const char *kept = gm_move_text(&worker->scratch, &size, &worker->chunk->failure);
        *it->value = kept ? kept : "";
    }
}

/* Writes the groups of `count` columns from `first` on. */
static void put_groups(gm_worker *worker, const char *title, size_t first, size_t count) {
    settings *own = worker->run->own;
    gm_buffer *to = &worker->chunk->rows[GM_RESULTS], list = {0};
    size_t length = gm_list_groups(&own->grouped, first, count, &list);
    gm_group_figures *groups = (gm_group_figures *)list.data;
    if (own->is_overview && length && own->labels.column[first].get == gm_side_column.get)
        name_sizes(worker, groups, length);
    if (own->charts)
        own->charts->put(to, &(gm_chart){title, own->of, count, length, groups});
    for (size_t i = 0; i < length && !own->charts; i++)
        gm_write_row(worker, GM_RESULTS, &(gm_row){.own = &(line){title, groups[i]}});
    to->failed |= list.failed;
    gm_buffer_free(&list);
}

static void conclude(gm_worker *worker) {
    static const char *const overview[] = {"status", "size", "clues"};
    const settings *own = worker->run->own;
    gm_buffer *to = &worker->chunk->rows[GM_RESULTS], title = {0};
    if (own->charts)
        own->charts->begin(to, own->grouped.total);
    else
        gm_put_header(to, &worker->run->table[GM_RESULTS]);
    gm_put_format(&title, "%s%s%s", own->of ? own->of : "", own->of && own->by ? " by " : "",
                  own->by ? own->by : "");
    if (!own->is_overview)
        put_groups(worker, gm_buffer_string(&title), 0, own->grouped.column_count);
    for (size_t i = 0; i < GM_COUNT(overview) && own->is_overview; i++)
        put_groups(worker, overview[i], i, 1);
    gm_put_string(to, own->charts ? own->charts->end : "");
    gm_buffer_free(&title);
}

static void summarise(const gm_run *run, gm_facts *facts) {
    uint64_t others = run->outcome.tally.counter[NO_NUMBERS];
    if (run->question.needs & GM_NEEDS_RATING)
        gm_tell_rater(facts);
    if (others)
        gm_warn(facts, "%s is no number in %" PRIu64 " row%s, which its figures leave out",
                ((const settings *)run->own)->of, others, others == 1 ? "" : "s");
}

static void release(gm_run *run) {
    gm_grouped_rows_free(&((settings *)run->own)->grouped);
}

const gm_command gm_stats_command = {
    .name = "stats",
    .purpose = "describe a corpus, or count it by any columns",
    .about =
        "Without --by or --of it counts the statuses, the sizes and the clues. Only the columns\n"
        "that are named are worked out.\n",
    .examples =
        "gridmill stats corpus.txt.gz\n"
        "gridmill stats corpus.txt.gz --by clues --of rating\n"
        "gridmill stats corpus.txt.gz --by grade,trial_depth --where 'clues < 24' -o corpus.html\n",
    .options = options,
    .shared_options = GM_CHECKS_GRIDS | GM_TAKES_OUTPUT | GM_TAKES_PUZZLE | GM_TAKES_RULES |
                      GM_TAKES_BUDGET | GM_TAKES_WHERE,
    .own_size = sizeof(settings),
    .may_skip_records = true,
    .tested_columns = record_columns,
    .concludes_with_table = true,
    .takes_marks = true,
    .takes_full_grids = true,
    .prepare = prepare,
    .steps = {.parallel = work,
              .ordered = count_rows,
              .conclude = conclude,
              .kept_size = sizeof(counted_row)},
    .summarise = summarise,
    .release = release,
};
