/* --report: one HTML page that needs nothing else. */
#include <inttypes.h>
#include <math.h>
#include <sys/utsname.h>

#include "base/escape.h"
#include "base/unicode.h"
#include "commands/bench/plot.h"
#include "commands/bench/study.h"
#include "solver/isa.h"

enum { CURVE_POINTS = 200, MOST_SCATTERS = 12 };

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>gridmill bench</title>\n<style>\n"
    "body{font:15px/1.4 sans-serif;color:#222;background:#fff;max-width:1380px;margin:1em "
    "auto;padding:0 1em}\n"
    "h2,code{overflow-wrap:anywhere} .scroll{overflow-x:auto} table{border-collapse:collapse}\n"
    "td,th{padding:.25em .6em;border-bottom:1px solid #ddd;text-align:right;white-space:nowrap}\n"
    "td:first-child,th:first-child,.left{text-align:left} .left{white-space:normal}\n"
    "figure{display:inline-block;margin:1em 1em 0 "
    "0;width:440px;max-width:100%;vertical-align:top}\n"
    "figcaption{font-weight:bold} svg text{font-size:11px;text-anchor:middle} svg "
    ".end{text-anchor:end}\n"
    ".grid{stroke:#e2e2e2} .line{fill:none;stroke-width:2} .note{color:#555}\n"
    ".dots{stroke-width:4;stroke-linecap:round;opacity:.55} dt{font-weight:bold}\n"
    "</style></head><body>\n<h1>gridmill bench</h1>\n";

static void put_count_tick(gm_buffer *to, double value) {
    gm_put_format(to, value >= 1e6 ? "%.0e" : "%.0f", value);
}

static void put_percent_tick(gm_buffer *to, double value) {
    gm_put_format(to, "%.0f%%", value);
}

/* A paragraph for each of the lines, which are freed. */
static void put_paragraphs(gm_buffer *to, const char *opening, gm_buffer *lines) {
    for (gm_span rest = gm_contents(lines); rest.at < rest.end;) {
        gm_put_string(to, opening);
        gm_put_html_text(to, gm_take_line(&rest));
        gm_put_string(to, ".</p>\n");
    }
    gm_buffer_free(lines);
}

static void put_table(gm_buffer *to, const gm_study *study, const gm_corpus_study *corpus) {
    gm_buffer cell = {0};
    gm_put_string(to, "<div class=\"scroll\"><table>\n");
    for (size_t row = 0; row <= study->strategy_count; row++) {
        gm_put_string(to, "<tr>");
        for (size_t column = 0; column < gm_readable_columns(study); column++) {
            gm_put_string(to, row ? "<td>" : "<th>");
            if (row && row <= study->own_count && !column)
                gm_put_format(to, "<span style=\"color:%s\">&#9632;</span> ",
                              gm_series_colour(row - 1));
            cell.length = 0;
            gm_put_readable_cell(&cell, corpus, row, column);
            gm_put_html_text(to, gm_contents(&cell));
            gm_put_string(to, row ? "</td>" : "</th>");
        }
        gm_put_string(to, "</tr>\n");
    }
    gm_buffer_free(&cell);
    gm_put_string(to,
                  "</table></div>\n<p class=\"note\">Guesses and time are means, then quantiles, "
                  "of all runs. One that gave up counts with what it had spent. Of another program "
                  "only the mean time is known, without its start-up.</p>\n");
    gm_buffer comparison = {0};
    gm_put_comparison(&comparison, study, corpus);
    put_paragraphs(to, "<p><b>Note:</b> ", &comparison);
}

static void put_cactus(gm_buffer *to, const gm_study *study, const gm_corpus_study *corpus) {
    const gm_strategy_stats *all = corpus->stats;
    double low = INFINITY, high = 1;
    for (size_t i = 0; i < study->own_count; i++) {
        low = all[i].finished_time_ns.count
                  ? fmin(low, (double)gm_quantile(&all[i].finished_time_ns, 0))
                  : low;
        high = fmax(high, (double)all[i].finished_time_ns.max);
    }
    gm_plot plot = {
        to,
        {"runs finished", 0, 100, false, put_percent_tick},
        gm_logarithmic_axis("time allowed for each", fmin(low, high), high, gm_put_duration)};
    gm_plot_open(&plot, "Cactus plot");
    for (size_t i = 0; i < study->own_count; i++) {
        double finished = 100 * (double)all[i].finished_time_ns.count / (double)corpus->runs;
        gm_path_open(&plot, i, false);
        for (int k = 0; k <= CURVE_POINTS && all[i].finished_time_ns.count; k++) {
            double share = k / (double)CURVE_POINTS;
            gm_path_point(&plot, finished * share,
                          (double)gm_quantile(&all[i].finished_time_ns, share), k == 0);
        }
        gm_path_close(&plot);
    }
    gm_plot_close(&plot);
}

static gm_axis guess_axis(const gm_study *study, const gm_corpus_study *corpus, const char *label) {
    double most = 0;
    for (size_t i = 0; i < study->own_count; i++)
        most = fmax(most, (double)corpus->stats[i].finished_guesses.max);
    return gm_logarithmic_axis(label, 1, most + 1, put_count_tick);
}

static void put_distribution(gm_buffer *to, const gm_study *study, const gm_corpus_study *corpus) {
    gm_plot plot = {to,
                    guess_axis(study, corpus, "guesses + 1, in doubling bins"),
                    {"runs", 0, 100, false, put_percent_tick}};
    gm_plot_open(&plot, "Distribution of guesses");
    for (size_t i = 0; i < study->own_count; i++) {
        const gm_histogram *guesses = &corpus->stats[i].finished_guesses;
        double percent[64] = {0};
        for (size_t k = 0; k <= gm_bucket_of(guesses->max); k++)
            percent[ilogb((double)gm_bucket_value(k) + 1) % 64] +=
                100 * (double)guesses->bucket[k] / (double)corpus->runs;
        gm_path_open(&plot, i, false);
        for (int bin = 0; bin < 64 && ldexp(1, bin) <= (double)guesses->max + 1; bin++) {
            gm_path_point(&plot, ldexp(1, bin), percent[bin], bin == 0);
            gm_path_point(&plot, ldexp(2, bin), percent[bin], false);
        }
        gm_path_close(&plot);
    }
    gm_plot_close(&plot);
}

/* A program's guesses are unknown, so the first strategy stands in for one. */
static size_t scatter_baseline(const gm_study *study, const gm_corpus_study *corpus) {
    size_t baseline = (size_t)(corpus->baseline - corpus->stats);
    return baseline < study->own_count ? baseline : 0;
}

static void put_scatter(gm_buffer *to, const gm_study *study, const gm_corpus_study *corpus,
                        size_t strategy) {
    const gm_strategy_stats *across = &corpus->stats[scatter_baseline(study, corpus)];
    gm_plot plot = {to, guess_axis(study, corpus, across->strategy->name),
                    guess_axis(study, corpus, study->strategy[strategy].name)};
    gm_plot_open(&plot, "Guesses + 1, run by run");
    gm_path_open(&plot, 0, false);
    gm_path_point(&plot, 1, 1, true);
    gm_path_point(&plot, plot.x.high, plot.y.high, false);
    gm_path_close(&plot);
    gm_path_open(&plot, strategy, true);
    for (size_t i = 0; i < GM_SAMPLED_RUNS && i < corpus->runs; i++) {
        gm_path_point(&plot, (double)across->sampled_guesses[i] + 1,
                      (double)corpus->stats[strategy].sampled_guesses[i] + 1, true);
        gm_put_string(to, "h.1"); /* a stroke so short that its round ends make a dot */
    }
    gm_path_close(&plot);
    gm_plot_close(&plot);
}

static void put_hardest(gm_buffer *to, const gm_corpus_study *corpus) {
    gm_put_string(to, "<h3>The hardest puzzles</h3>\n<table>\n<tr><th>id</th><th>fewest guesses of "
                      "any strategy</th>"
                      "<th>forms that all gave up</th><th class=\"left\">puzzle</th></tr>\n");
    for (const gm_hard_puzzle *one = corpus->hardest; one < corpus->hardest + GM_HARDEST && one->id;
         one++)
        gm_put_format(to,
                      "<tr><td>%" PRIu64 "</td><td>%s%.1f</td><td>%" PRIu64
                      "</td><td class=\"left\"><code>%s</code></td></tr>\n",
                      one->id, one->gave_up ? "over " : "", one->guesses, one->gave_up, one->text);
    gm_put_string(to, "</table>\n");
}

static void put_hardware(gm_buffer *to) {
    gm_buffer file = {0};
    gm_failure ignored = {0};
    struct utsname system;
    gm_span rest =
        gm_read_file("/proc/cpuinfo", 4096, &file, &ignored) ? gm_contents(&file) : gm_span_of("");
    while (rest.at < rest.end && !gm_starts_with(rest, "model name"))
        gm_take_line(&rest);
    gm_span line = gm_take_line(&rest);
    if (gm_find_char(line, ':'))
        gm_put_html_text(to, gm_trim((gm_span){gm_find_char(line, ':') + 1, line.end}));
    if (uname(&system) == 0)
        gm_put_format(to, " (%s)", system.machine);
    gm_put_format(to, ", %u processors", gm_processors());
    gm_buffer_free(&file);
}

static void put_method(gm_buffer *to, const gm_run *run) {
    gm_put_string(to, "<h2>How this was run</h2>\n<dl><dt>Command</dt><dd><code>");
    gm_put_html_text(to, gm_span_of(run->command_line));
    gm_put_format(to,
                  "</code></dd>\n<dt>Seed</dt><dd>%" PRIu64 "</dd>\n<dt>Budget</dt><dd>%" PRIu64
                  " guesses a run</dd>\n"
                  "<dt>Version</dt><dd>gridmill %s (%s)</dd>\n<dt>Hardware</dt><dd>",
                  run->solver.seed, run->solver.max_guesses, gm_version(),
                  gm_isa_find((gm_isa)run->solver.isa)->name);
    put_hardware(to);
    gm_put_string(to, "</dd></dl>\n");
}

static void put_doubts(gm_buffer *to, const gm_study *study) {
    gm_buffer doubts = {0};
    gm_put_doubts(&doubts, study);
    put_paragraphs(to, "<p><b>Warning:</b> ", &doubts);
}

void gm_put_bench_page(gm_buffer *to, const gm_run *run) {
    const gm_study *study = run->own;
    gm_put_string(to, head);
    put_doubts(to, study);
    for (const gm_corpus_study *corpus = study->corpus;
         corpus < study->corpus + study->corpus_count; corpus++) {
        gm_put_string(to, "<h2>");
        gm_put_html_text(to, gm_span_of(corpus->name));
        gm_put_format(to, "</h2>\n<p>%" PRIu64 " puzzles; %" PRIu64 " runs of each strategy.</p>\n",
                      corpus->puzzles, corpus->runs);
        if (!corpus->runs)
            continue;
        put_table(to, study, corpus);
        put_cactus(to, study, corpus);
        put_distribution(to, study, corpus);
        for (size_t i = 0; i < study->own_count && i <= MOST_SCATTERS; i++)
            if (i != scatter_baseline(study, corpus))
                put_scatter(to, study, corpus, i);
        if (study->own_count > 1)
            gm_put_string(to, "<p class=\"note\">The scatters show a sample of the runs. Those "
                              "that gave up lie on the far edges.</p>\n");
        put_hardest(to, corpus);
    }
    put_method(to, run);
    gm_put_string(to, "</body></html>\n");
}
