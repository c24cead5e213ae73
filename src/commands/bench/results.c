/* The table of results: in full for programs, and shorter for reading. */
#include <math.h>

#include "base/escape.h"
#include "commands/bench/study.h"

/* The report warns of noise if the time lost to the machine's other work exceeds both this share
 * and NOISY_NS. */
#define NOISY_SHARE 0.1
enum { NOISY_NS = 20 * 1000 * 1000 };

/* Other programs do not report such a figure, so theirs is NaN. */
static double if_ours(const gm_strategy_stats *own, double figure) {
    return own->strategy->command ? (double)NAN : figure;
}

static double quantile_of(const gm_strategy_stats *own, const gm_histogram *values, double share) {
    return if_ours(own, values->count ? (double)gm_quantile(values, share) : (double)NAN);
}

/* A time of 0 means that a program's solving could not be told from its start-up. */
static double mean_time(const gm_strategy_stats *own) {
    return own->time_ns.sum ? (double)own->time_ns.sum / (double)own->time_ns.count : (double)NAN;
}

/* PAR-2 counts a run that gave up as twice its budget. That is in guesses, and in time it is what
 * the run had taken. */
static double guesses_par2(const gm_strategy_stats *own) {
    double penalty = 2 * (double)own->gave_up * (double)own->corpus->study->max_guesses;
    return if_ours(own, ((double)own->finished_guesses.sum + penalty) / (double)own->corpus->runs);
}

static double time_par2(const gm_strategy_stats *own) {
    return mean_time(own) +
           (double)(own->time_ns.sum - own->finished_time_ns.sum) / (double)own->corpus->runs;
}

/* Defines the four columns that describe a histogram. */
#define STATISTICS(of, mean)                                                                       \
    GM_OWN_COLUMN(of##_mean, REAL, gm_strategy_stats, mean);                                       \
    GM_OWN_COLUMN(of##_median, REAL, gm_strategy_stats, quantile_of(own, &own->of, 0.5));          \
    GM_OWN_COLUMN(of##_p99, REAL, gm_strategy_stats, quantile_of(own, &own->of, 0.99));            \
    GM_OWN_COLUMN(of##_max, REAL, gm_strategy_stats, quantile_of(own, &own->of, 1))
#define STATISTIC_COLUMNS(of)                                                                      \
    &of##_mean_column, &of##_median_column, &of##_p99_column, &of##_max_column

GM_OWN_COLUMN(corpus, TEXT, gm_strategy_stats, gm_span_of(own->corpus->name));
GM_OWN_COLUMN(strategy, PHRASE, gm_strategy_stats, own->strategy->name);
GM_OWN_COLUMN(puzzles, COUNT, gm_strategy_stats, own->corpus->puzzles);
GM_OWN_COLUMN(runs, COUNT, gm_strategy_stats, own->corpus->runs);
GM_OWN_COLUMN(gave_up, COUNT, gm_strategy_stats, own->gave_up);
GM_OWN_COLUMN(no_guess, REAL, gm_strategy_stats,
              if_ours(own, (double)own->no_guess / (double)own->corpus->runs));
GM_OWN_COLUMN(per_second, REAL, gm_strategy_stats,
              (double)own->finished_time_ns.count * 1e9 / (double)own->time_ns.sum);
STATISTICS(guesses, if_ours(own, (double)own->guesses.sum / (double)own->guesses.count));
STATISTICS(time_ns, mean_time(own));
GM_OWN_COLUMN(start_up_ns, REAL, gm_strategy_stats,
              own->strategy->command ? (double)own->start_up_ns / (double)own->turns : (double)NAN);
GM_OWN_COLUMN(ratio, REAL, gm_strategy_stats, own->ratio.value);
GM_OWN_COLUMN(ratio_low, REAL, gm_strategy_stats, own->ratio.low);
GM_OWN_COLUMN(ratio_high, REAL, gm_strategy_stats, own->ratio.high);
GM_DEFINE_COLUMN(static, ratio_bound_column, ratio_bound, WORD, gm_strategy_stats,
                 own->ratio_is_bound, "lower");
GM_OWN_COLUMN(baseline, PHRASE, gm_strategy_stats, own->corpus->baseline->strategy->name);
GM_OWN_COLUMN(ratio_runs, COUNT, gm_strategy_stats, gm_compared_runs(own->corpus));
GM_OWN_COLUMN(time_ns_par2, REAL, gm_strategy_stats, time_par2(own));
GM_OWN_COLUMN(guesses_par2, REAL, gm_strategy_stats, guesses_par2(own));

const gm_column *const gm_bench_columns[] = {
    &corpus_column,
    &strategy_column,
    &puzzles_column,
    &runs_column,
    &gave_up_column,
    &no_guess_column,
    &per_second_column,
    STATISTIC_COLUMNS(guesses),
    STATISTIC_COLUMNS(time_ns),
    &ratio_column,
    &ratio_low_column,
    &ratio_high_column,
    &start_up_ns_column,
    &ratio_bound_column,
    &baseline_column,
    &ratio_runs_column,
    &time_ns_par2_column,
    &guesses_par2_column,
    NULL,
};

static void put_rounded(gm_buffer *to, double value) {
    if (!isfinite(value))
        gm_put_char(to, '-');
    else if (value >= 100)
        gm_put_grouped(to, (uint64_t)(value + 0.5));
    else
        gm_put_format(to, "%.3g", value);
}

typedef enum style { NAME, NUMBER, PERCENT, DURATION, INTERVAL } style;

static bool has_given_up(const gm_strategy_stats *own) {
    return own->gave_up;
}

static bool has_bounded_ratio(const gm_strategy_stats *own) {
    return own->ratio_is_bound;
}

static const struct {
    const char *heading;
    const gm_column *column;
    style style;
    bool (*is_bound)(const gm_strategy_stats *own); /* NULL if it never is */
} readable[] = {
    {"strategy", &strategy_column, NAME, NULL},
    {"gave up", &gave_up_column, NUMBER, NULL},
    {"no guess", &no_guess_column, PERCENT, NULL},
    {"a second", &per_second_column, NUMBER, NULL},
    {"guesses", &guesses_mean_column, NUMBER, has_given_up},
    {"median", &guesses_median_column, NUMBER, has_given_up},
    {"p99", &guesses_p99_column, NUMBER, has_given_up},
    {"max", &guesses_max_column, NUMBER, has_given_up},
    {"time", &time_ns_mean_column, DURATION, has_given_up},
    {"median", &time_ns_median_column, DURATION, has_given_up},
    {"p99", &time_ns_p99_column, DURATION, has_given_up},
    {"max", &time_ns_max_column, DURATION, has_given_up},
    {"ratio", &ratio_column, NUMBER, has_bounded_ratio},
    {"95% interval", &ratio_low_column, INTERVAL, has_bounded_ratio},
    {"start-up", &start_up_ns_column, DURATION, NULL},
    /* Past GM_READABLE_COLUMNS: a terminal has no room for these. */
    {"guesses, PAR-2", &guesses_par2_column, NUMBER, NULL},
    {"time, PAR-2", &time_ns_par2_column, DURATION, NULL},
};

size_t gm_readable_column(const char *name) {
    for (size_t i = 0; i < GM_COUNT(readable); i++)
        if (strcmp(readable[i].column->name, name) == 0)
            return i;
    return SIZE_MAX;
}

bool gm_is_lower_bound(const gm_strategy_stats *own, size_t readable_column) {
    return readable_column < GM_COUNT(readable) && readable[readable_column].is_bound &&
           readable[readable_column].is_bound(own);
}

static double number_in(const gm_column *column, const gm_strategy_stats *own) {
    gm_value value;
    column->get(&(gm_row){.own = own}, &value);
    return column->type == GM_TYPE_COUNT ? (double)value.as_COUNT : value.as_REAL;
}

void gm_put_readable_cell(gm_buffer *to, const gm_corpus_study *corpus, size_t row, size_t column) {
    style shown_as = readable[column].style;
    if (!row || shown_as == NAME) {
        gm_put_printable(
            to, gm_span_of(row ? corpus->stats[row - 1].strategy->name : readable[column].heading));
        return;
    }
    const gm_strategy_stats *own = &corpus->stats[row - 1];
    double number = number_in(readable[column].column, own);
    bool is_bound = isfinite(number) && gm_is_lower_bound(own, column);
    gm_put_string(to, is_bound ? ">=" : "");
    if (!isfinite(number) || shown_as == NUMBER || (shown_as == INTERVAL && is_bound)) {
        put_rounded(to, number);
    } else if (shown_as == PERCENT) {
        gm_put_format(to, "%.1f%%", 100 * number);
    } else if (shown_as == DURATION) {
        gm_put_duration(to, number);
    } else {
        put_rounded(to, number);
        gm_put_string(to, " to ");
        put_rounded(to, own->ratio.high);
    }
}

/* The names stand on the left of their column, and the numbers on the right of theirs. */
static void put_aligned(gm_buffer *to, const gm_study *study, const gm_corpus_study *corpus) {
    gm_buffer cell = {0};
    int width[GM_READABLE_COLUMNS] = {0};
    for (size_t row = 0; row <= study->strategy_count; row++) {
        for (size_t column = 0; column < gm_readable_columns(study); column++, cell.length = 0) {
            gm_put_readable_cell(&cell, corpus, row, column);
            width[column] = (int)cell.length > width[column] ? (int)cell.length : width[column];
        }
    }
    for (size_t row = 0; row <= study->strategy_count; row++) {
        for (size_t column = 0; column < gm_readable_columns(study); column++, cell.length = 0) {
            gm_put_readable_cell(&cell, corpus, row, column);
            gm_put_format(to, column ? "  %*s" : "%-*s", width[column], gm_buffer_string(&cell));
        }
        gm_put_char(to, '\n');
    }
    gm_buffer_free(&cell);
}

void gm_put_corpus_size(gm_buffer *to, const gm_corpus_study *corpus) {
    gm_put_printable(to, gm_span_of(corpus->name));
    gm_put_string(to, ": ");
    gm_put_grouped(to, corpus->puzzles);
    gm_put_string(to, " puzzles, ");
    gm_put_grouped(to, corpus->runs);
    gm_put_string(to, " runs of each strategy");
}

void gm_put_bench_text(gm_buffer *to, const gm_study *study) {
    for (const gm_corpus_study *corpus = study->corpus;
         corpus < study->corpus + study->corpus_count; corpus++) {
        gm_put_corpus_size(to, corpus);
        gm_put_char(to, '\n');
        put_aligned(to, study, corpus);
        gm_put_char(to, '\n');
    }
}

void gm_put_comparison(gm_buffer *to, const gm_study *study, const gm_corpus_study *corpus) {
    bool has_all = !corpus->baseline->gave_up;
    if (gm_compared_runs(corpus)) {
        gm_put_string(to, "ratios are of time, to ");
        gm_put_printable(to, gm_span_of(corpus->baseline->strategy->name));
        gm_put_string(to, has_all ? ", on all " : ", on the ");
        gm_put_grouped(to, gm_compared_runs(corpus));
        gm_put_string(to, has_all ? " runs\n" : " runs that it finished\n");
    } else {
        gm_put_format(to, "there are no ratios, since %s run\n",
                      study->baseline_name ? "the baseline finished no" : "no strategy finished a");
    }
    for (const gm_strategy_stats *own = corpus->stats; own < corpus->stats + study->strategy_count;
         own++) {
        if (!own->gave_up)
            continue;
        gm_put_printable(to, gm_span_of(own->strategy->name));
        gm_put_string(to, " gave up on ");
        gm_put_grouped(to, own->gave_up);
        gm_put_string(to, " of ");
        gm_put_grouped(to, corpus->runs);
        gm_put_format(to, " runs, so its %s are lower bounds\n",
                      own->ratio_is_bound ? "guesses, times and ratio" : "guesses and times");
    }
}

void gm_put_doubts(gm_buffer *to, const gm_study *study) {
    double lost = (double)study->lost_ns / (double)(study->lost_ns + study->worked_ns + 1);
    if (lost > NOISY_SHARE && study->lost_ns > NOISY_NS)
        gm_put_format(
            to,
            "the machine was noisy: it was busy with other work for %.0f%% of the time, so trust "
            "the guesses more than the times; fewer threads (-j) may help\n",
            100 * lost);
    for (size_t i = study->own_count; i < study->strategy_count; i++) {
        bool is_mostly_start_up = false;
        for (const gm_corpus_study *corpus = study->corpus;
             corpus < study->corpus + study->corpus_count; corpus++)
            is_mostly_start_up |= corpus->stats[i].start_up_ns > corpus->stats[i].time_ns.sum;
        if (is_mostly_start_up)
            gm_put_format(
                to,
                "%s spent longer starting than solving, so its time is rough; give it more "
                "puzzles, or more --shuffles\n",
                study->strategy[i].name);
    }
}
