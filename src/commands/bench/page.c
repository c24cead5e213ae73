/* --report: one HTML page that needs nothing else. */
#include <inttypes.h>

#include "base/escape.h"
#include "commands/bench/figures.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>gridmill bench</title>\n<style>\n"
    "body{font:15px/1.4 sans-serif;color:#222;background:#fff;max-width:1380px;margin:1em "
    "auto;padding:0 1em}\n"
    "h2,code{overflow-wrap:anywhere} .scroll{overflow-x:auto} table{border-collapse:collapse}\n"
    "td,th{padding:.25em .6em;border-bottom:1px solid #ddd;text-align:right;white-space:nowrap}\n"
    "td:first-child,th:first-child,.left{text-align:left} .left{white-space:normal}\n"
    "svg{margin:1em 1em 0 0;width:420px;max-width:100%;height:auto;vertical-align:top}\n"
    ".note{color:#555} dt{font-weight:bold}\n"
    "</style></head><body>\n<h1>gridmill bench</h1>\n";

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

static void put_figures(gm_buffer *to, const gm_study *study, const gm_corpus_study *corpus) {
    for (size_t figure = 0; figure < GM_FIGURES; figure++) {
        gm_plot plot;
        if (!gm_draw_figure(&plot, study, corpus, figure))
            continue;
        gm_put_span(to, gm_contents(&plot.svg));
        to->failed |= plot.svg.failed;
        gm_plot_free(&plot);
    }
    if (study->own_count > 1 && corpus->runs > GM_SAMPLED_RUNS)
        gm_put_string(to, "<p class=\"note\">The scatters show a sample of the runs.</p>\n");
}

static void put_hardest(gm_buffer *to, const gm_corpus_study *corpus) {
    gm_put_string(to, "<h3>The hardest puzzles</h3>\n<table>\n<tr><th>id</th><th>fewest guesses of "
                      "any strategy</th>"
                      "<th>forms that all gave up</th><th class=\"left\">givens</th></tr>\n");
    for (const gm_hard_puzzle *one = corpus->hardest; one < corpus->hardest + GM_HARDEST && one->id;
         one++)
        gm_put_format(to,
                      "<tr><td>%" PRIu64 "</td><td>%s%.1f</td><td>%" PRIu64
                      "</td><td class=\"left\"><code>%s</code></td></tr>\n",
                      one->id, one->gave_up ? "over " : "", one->guesses, one->gave_up, one->text);
    gm_put_string(to, "</table>\n");
}

static void put_method(gm_buffer *to, const gm_run *run) {
    gm_buffer lines = {0};
    gm_put_provenance(&lines, run);
    gm_put_string(to, "<h2>How this was run</h2>\n<dl>\n");
    for (gm_span rest = gm_contents(&lines); rest.at < rest.end && !lines.failed;) {
        gm_span line = gm_take_line(&rest);
        const char *colon = gm_find_char(line, ':');
        gm_put_format(to, "<dt>%.*s</dt><dd><code>", (int)(colon - line.at), line.at);
        gm_put_html_text(to, (gm_span){colon + strlen(": "), line.end});
        gm_put_string(to, "</code></dd>\n");
    }
    gm_put_string(to, "</dl>\n");
    to->failed |= lines.failed;
    gm_buffer_free(&lines);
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
        put_figures(to, study, corpus);
        put_hardest(to, corpus);
    }
    put_method(to, run);
    gm_put_string(to, "</body></html>\n");
}
