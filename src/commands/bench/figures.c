#include "commands/bench/figures.h"

#include <math.h>

enum { CURVE_POINTS = 200, FIRST_SCATTER = GM_FIGURES - GM_SCATTERS };

static void draw_ratios(gm_plot *plot, const gm_study *study, const gm_corpus_study *corpus) {
    const gm_strategy_stats *all = corpus->stats;
    double low = 1, high = 1;
    for (size_t i = 0; i < study->strategy_count; i++) {
        low = fmin(low, fmin(all[i].ratio.value, all[i].ratio.low));
        high = fmax(high, fmax(all[i].ratio.value, all[i].ratio.high));
    }
    gm_buffer label = {0};
    gm_put_format(&label, "time, as a multiple of that of %s", corpus->baseline->strategy->name);
    plot->x = gm_axis_for(gm_buffer_string(&label), "ratio", GM_LOG_SCALE, 0.99 * low, high);
    gm_ratios_open(plot, corpus->name);
    for (size_t i = 0; i < study->strategy_count; i++)
        gm_plot_ratio(plot, study->strategy[i].name, all[i].ratio, all[i].ratio_is_bound);
    gm_ratios_close(plot, corpus->name);
    plot->svg.failed |= label.failed;
    gm_buffer_free(&label);
}

static gm_axis finished_axis(void) {
    return gm_axis_for("runs finished (%)", "percent_finished", GM_PERCENT_SCALE, 0, 100);
}

static double microseconds(const gm_histogram *time_ns, double share) {
    return fmax((double)gm_quantile(time_ns, share), 1) / 1000;
}

static void draw_cactus(gm_plot *plot, const gm_study *study, const gm_corpus_study *corpus) {
    double low = NAN, high = NAN;
    for (size_t i = 0; i < study->own_count; i++) {
        const gm_histogram *times = &corpus->stats[i].finished_time_ns;
        low = times->count ? fmin(low, microseconds(times, 0)) : low;
        high = times->count ? fmax(high, microseconds(times, 1)) : high;
    }
    plot->x = finished_axis();
    plot->y = gm_axis_for("time allowed for a run (µs)", "time_us", GM_LOG_SCALE,
                          isnan(low) ? 1 : low, isnan(high) ? 1 : high);
    gm_plot_open(plot, corpus->name);
    for (size_t i = 0; i < study->own_count; i++) {
        const gm_histogram *times = &corpus->stats[i].finished_time_ns;
        size_t count = times->count < CURVE_POINTS ? (size_t)times->count : CURVE_POINTS;
        gm_point points[CURVE_POINTS];
        for (size_t k = 0; k < count; k++) {
            /* The ranks run from the fastest to the slowest. */
            uint64_t rank = count > 1 ? 1 + (times->count - 1) * k / (count - 1) : 1;
            points[k] =
                (gm_point){100 * (double)rank / (double)corpus->runs,
                           microseconds(times, ((double)rank - 0.5) / (double)times->count)};
        }
        gm_plot_curve(plot, i, study->strategy[i].name, points, count, false);
    }
    gm_plot_close(plot, corpus->name);
}

static void draw_guesses(gm_plot *plot, const gm_study *study, const gm_corpus_study *corpus) {
    double most = 0;
    for (size_t i = 0; i < study->own_count; i++)
        most = fmax(most, (double)corpus->stats[i].finished_guesses.max);
    plot->x = gm_axis_for("guesses allowed for a run", "guesses", GM_COUNT_SCALE, 0, most - 1);
    plot->y = finished_axis();
    gm_plot_open(plot, corpus->name);
    for (size_t i = 0; i < study->own_count; i++) {
        const gm_histogram *guesses = &corpus->stats[i].finished_guesses;
        gm_point points[GM_BUCKETS];
        size_t count = 0;
        uint64_t seen = 0;
        for (size_t k = 0, last = gm_bucket_of(guesses->max); k <= last; k++) {
            seen += guesses->bucket[k];
            if (guesses->bucket[k] || (!k && guesses->count))
                points[count++] = (gm_point){(double)(k < last ? gm_bucket_value(k) : guesses->max),
                                             100 * (double)seen / (double)corpus->runs};
        }
        gm_plot_curve(plot, i, study->strategy[i].name, points, count, true);
    }
    gm_plot_close(plot, corpus->name);
}

/* A program's guesses are unknown, so the first strategy stands in for one. */
static const gm_strategy_stats *scatter_baseline(const gm_corpus_study *corpus) {
    return corpus->baseline->strategy->command ? corpus->stats : corpus->baseline;
}

static double sampled(const gm_strategy_stats *own, size_t run) {
    uint64_t guesses = own->sampled_guesses[run];
    return guesses == GM_UNLIMITED ? (double)INFINITY : (double)guesses;
}

static void draw_scatter(gm_plot *plot, const gm_corpus_study *corpus, size_t strategy) {
    const gm_strategy_stats *across = scatter_baseline(corpus), *own = &corpus->stats[strategy];
    double most = fmax((double)across->guesses.max, (double)own->guesses.max);
    gm_buffer x = {0}, y = {0};
    gm_put_format(&x, "guesses of %s", across->strategy->name);
    gm_put_format(&y, "guesses of %s", own->strategy->name);
    plot->x = gm_axis_for(gm_buffer_string(&x), "baseline_guesses", GM_COUNT_SCALE, 0, most);
    plot->y = gm_axis_for(gm_buffer_string(&y), "guesses", GM_COUNT_SCALE, 0, most);
    gm_point points[GM_SAMPLED_RUNS];
    size_t count = corpus->runs < GM_SAMPLED_RUNS ? (size_t)corpus->runs : GM_SAMPLED_RUNS;
    for (size_t i = 0; i < count; i++)
        points[i] = (gm_point){sampled(across, i), sampled(own, i)};
    gm_plot_open(plot, corpus->name);
    gm_plot_pairs(plot, strategy, own->strategy->name, points, count);
    gm_plot_close(plot, corpus->name);
    plot->svg.failed |= x.failed || y.failed;
    gm_buffer_free(&x);
    gm_buffer_free(&y);
}

static const struct {
    const char *name;
    void (*draw)(gm_plot *plot, const gm_study *study, const gm_corpus_study *corpus);
} overviews[FIRST_SCATTER] = {
    {"ratios", draw_ratios}, {"cactus", draw_cactus}, {"guesses", draw_guesses}};

void gm_put_figure_name(gm_buffer *to, size_t figure) {
    if (figure < FIRST_SCATTER)
        gm_put_string(to, overviews[figure].name);
    else
        gm_put_format(to, "scatter-%zu", figure - FIRST_SCATTER + 1);
}

bool gm_draw_figure(gm_plot *plot, const gm_study *study, const gm_corpus_study *corpus,
                    size_t figure) {
    *plot = (gm_plot){0};
    if (!corpus->runs)
        return false;
    if (figure < FIRST_SCATTER) {
        overviews[figure].draw(plot, study, corpus);
        return true;
    }
    size_t strategy = figure - FIRST_SCATTER;
    if (strategy >= study->own_count || &corpus->stats[strategy] == scatter_baseline(corpus))
        return false;
    draw_scatter(plot, corpus, strategy);
    return true;
}
