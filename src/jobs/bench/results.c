#include <math.h>

#include "base/escape.h"
#include "jobs/bench/study.h"

typedef struct line {
    const gm_study *study;
    const gm_corpus_study *corpus;
    const gm_standing *own;
} line;

static double mean_of(const gm_histogram *values) {
    return (double)values->sum / (double)values->count;
}

static double quantile_of(const gm_histogram *values, double share) {
    return values->count ? (double)gm_quantile(values, share) : (double)NAN;
}

static double per_second(const gm_standing *own) {
    return (double)own->time_ns.count * 1e9 / (double)own->all_time_ns;
}

static void put_number(gm_buffer *to, double value) {
    if (isfinite(value))
        gm_put_format(to, value >= 1e5 ? "%.0f" : "%.6g", value);
}

#define NUMBER_COLUMN(name, value)                                                                 \
    static void put_##name(gm_buffer *to, const gm_row *row) {                                     \
        const line *at = row->own;                                                                 \
        put_number(to, (double)(value));                                                           \
    }
#define DISTRIBUTION_COLUMNS(of)                                                                   \
    NUMBER_COLUMN(of##_mean, mean_of(&at->own->of))                                                \
    NUMBER_COLUMN(of##_median, quantile_of(&at->own->of, 0.5))                                     \
    NUMBER_COLUMN(of##_p99, quantile_of(&at->own->of, 0.99))                                       \
    NUMBER_COLUMN(of##_max, quantile_of(&at->own->of, 1))

NUMBER_COLUMN(puzzles, at->corpus->puzzles)
NUMBER_COLUMN(runs, at->corpus->runs)
NUMBER_COLUMN(gave_up, at->own->gave_up)
NUMBER_COLUMN(no_guess, (double)at->own->no_guess / (double)at->corpus->runs)
NUMBER_COLUMN(per_second, per_second(at->own))
DISTRIBUTION_COLUMNS(guesses)
DISTRIBUTION_COLUMNS(time_ns)
NUMBER_COLUMN(ratio, at->own->ratio.value)
NUMBER_COLUMN(ratio_low, at->own->ratio.low)
NUMBER_COLUMN(ratio_high, at->own->ratio.high)

static void put_corpus(gm_buffer *to, const gm_row *row) {
    gm_put_csv_text(to, gm_span_of(((const line *)row->own)->corpus->name));
}

static void put_strategy(gm_buffer *to, const gm_row *row) {
    const line *at = row->own;
    const char *name = at->study->strategy[at->own - at->corpus->standing];
    gm_put_format(to, strchr(name, ',') ? "\"%s\"" : "%s", name);
}

#define COLUMN(name)                                                                               \
    { #name, put_##name }

const gm_column gm_bench_columns[] = {
    COLUMN(corpus),         COLUMN(strategy),    COLUMN(puzzles),     COLUMN(runs),
    COLUMN(gave_up),        COLUMN(no_guess),    COLUMN(per_second),  COLUMN(guesses_mean),
    COLUMN(guesses_median), COLUMN(guesses_p99), COLUMN(guesses_max), COLUMN(time_ns_mean),
    COLUMN(time_ns_median), COLUMN(time_ns_p99), COLUMN(time_ns_max), COLUMN(ratio),
    COLUMN(ratio_low),      COLUMN(ratio_high),  {NULL, NULL},
};

void gm_put_bench_csv(gm_buffer *to, const gm_study *study, const gm_table *table) {
    gm_put_span(to, gm_contents(&table->header));
    for (const gm_corpus_study *corpus = study->corpus;
         corpus < study->corpus + study->corpus_count; corpus++)
        for (size_t i = 0; i < study->strategy_count; i++)
            gm_put_csv_row(to, table,
                           &(gm_row){.own = &(line){study, corpus, &corpus->standing[i]}});
}

static void put_rounded(gm_buffer *to, double value) {
    if (!isfinite(value))
        gm_put_char(to, '-');
    else if (value >= 100)
        gm_put_grouped(to, (uint64_t)(value + 0.5));
    else
        gm_put_format(to, "%.3g", value);
}

void gm_put_readable_cell(gm_buffer *to, const gm_study *study, const gm_corpus_study *corpus,
                          size_t strategy, size_t column) {
    enum { NAME, GAVE_UP, NO_GUESS, RATE, GUESSES, TIME = GUESSES + 4, RATIO = TIME + 4, INTERVAL };
    static const char *const headings[GM_READABLE_COLUMNS] = {
        "strategy", "gave up", "no guess", "a second", "guesses", "median", "p99",
        "max",      "time",    "median",   "p99",      "max",     "ratio",  "95% interval"};
    static const double shares[] = {0, 0.5, 0.99, 1};
    if (strategy == SIZE_MAX) {
        gm_put_string(to, headings[column]);
        return;
    }
    const gm_standing *own = &corpus->standing[strategy];
    if (column == NAME) {
        gm_put_string(to, study->strategy[strategy]);
    } else if (column == NO_GUESS && corpus->runs) {
        gm_put_format(to, "%.1f%%", 100 * (double)own->no_guess / (double)corpus->runs);
    } else if (column >= GUESSES && column < RATIO) {
        const gm_histogram *values = column < TIME ? &own->guesses : &own->time_ns;
        double share = shares[(column - GUESSES) % 4];
        double value = share > 0 ? quantile_of(values, share) : mean_of(values);
        (column < TIME || !values->count ? put_rounded : gm_put_duration)(to, value);
    } else if (column == INTERVAL && isfinite(own->ratio.low)) {
        put_rounded(to, own->ratio.low);
        gm_put_string(to, " to ");
        put_rounded(to, own->ratio.high);
    } else {
        put_rounded(to, column == GAVE_UP ? (double)own->gave_up
                        : column == RATE  ? per_second(own)
                        : column == RATIO ? own->ratio.value
                                          : (double)NAN);
    }
}

static void put_aligned(gm_buffer *to, const gm_study *study, const gm_corpus_study *corpus) {
    gm_buffer cell = {0};
    int width[GM_READABLE_COLUMNS] = {0};
    for (int is_writing = 0; is_writing < 2; is_writing++) {
        for (size_t i = 0; i < (study->strategy_count + 1) * GM_READABLE_COLUMNS; i++) {
            size_t column = i % GM_READABLE_COLUMNS;
            cell.length = 0;
            gm_put_readable_cell(&cell, study, corpus, i / GM_READABLE_COLUMNS - 1, column);
            width[column] = (int)cell.length > width[column] ? (int)cell.length : width[column];
            if (is_writing)
                gm_put_format(to, "%*s%s", column ? width[column] : -width[column],
                              gm_buffer_string(&cell),
                              column + 1 < GM_READABLE_COLUMNS ? "  " : "\n");
        }
    }
    gm_buffer_free(&cell);
}

void gm_put_bench_text(gm_buffer *to, const gm_study *study) {
    for (const gm_corpus_study *corpus = study->corpus;
         corpus < study->corpus + study->corpus_count; corpus++) {
        gm_put_printable(to, gm_span_of(corpus->name));
        gm_put_string(to, ": ");
        gm_put_grouped(to, corpus->puzzles);
        gm_put_string(to, " puzzles, ");
        gm_put_grouped(to, corpus->runs);
        gm_put_string(to, " runs of each strategy\n");
        put_aligned(to, study, corpus);
        gm_put_char(to, '\n');
    }
}
