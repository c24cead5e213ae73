#include "commands/stats/charts.h"

#include <math.h>

#include "base/escape.h"
#include "commands/run/facts.h"

enum { MOST_BARS = 1000, BAR_COLUMNS = 40, WIDEST_LABEL = 40 };

static size_t bars_in(const gm_chart *chart) {
    return chart->count < MOST_BARS ? chart->count : MOST_BARS;
}

static void put_label(gm_buffer *to, const gm_chart *chart, size_t index,
                      void (*put_text)(gm_buffer *, gm_span)) {
    for (size_t i = 0; i < chart->column_count; i++) {
        const char *value = chart->groups[index].value[i];
        gm_put_string(to, i ? ", " : "");
        put_text(to, gm_span_of(*value ? value : "(empty)"));
    }
    gm_put_string(to, chart->column_count ? "" : "all");
}

/* The largest share and the largest mean, which get whole bars. */
static gm_group_figures largest_of(const gm_chart *chart) {
    gm_group_figures largest = {.count = 0};
    for (const gm_group_figures *it = chart->groups; it < chart->groups + bars_in(chart); it++) {
        largest.count = it->count > largest.count ? it->count : largest.count;
        largest.mean = fmax(largest.mean, it->mean);
    }
    return largest;
}

static void put_total(gm_buffer *to, uint64_t total) {
    gm_put_grouped(to, total);
    gm_put_string(to, total == 1 ? " record" : " records");
}

static void put_rest(gm_buffer *to, const gm_chart *chart, const char *before, const char *after) {
    if (chart->count > MOST_BARS)
        gm_put_format(to, "%sand %zu more groups, which --format csv lists%s", before,
                      chart->count - MOST_BARS, after);
}

static void begin_text(gm_buffer *to, uint64_t total) {
    put_total(to, total);
    gm_put_char(to, '\n');
}

static size_t characters_in(gm_span text) {
    size_t count = 0;
    for (; text.at < text.end; text.at++)
        count += ((uint8_t)*text.at & 0xc0) != 0x80;
    return count;
}

static void put_text_chart(gm_buffer *to, const gm_chart *chart) {
    gm_buffer cell = {0};
    gm_group_figures largest = largest_of(chart);
    size_t width = 0;
    for (size_t i = 0; i < bars_in(chart); i++, cell.length = 0) {
        put_label(&cell, chart, i, gm_put_printable);
        size_t own = characters_in(gm_contents(&cell));
        width = own > width && own <= WIDEST_LABEL ? own : width;
    }
    gm_put_grouped(&cell, largest.count);
    int count_width = (int)cell.length;
    gm_put_char(to, '\n');
    gm_put_printable(to, gm_span_of(chart->title));
    gm_put_char(to, '\n');
    for (size_t i = 0; i < bars_in(chart); i++) {
        const gm_group_figures *it = &chart->groups[i];
        cell.length = 0;
        put_label(&cell, chart, i, gm_put_printable);
        size_t own = characters_in(gm_contents(&cell));
        gm_put_format(to, "  %s%*s", gm_buffer_string(&cell), (int)(own < width ? width - own : 0),
                      "");
        cell.length = 0;
        gm_put_grouped(&cell, it->count);
        gm_put_format(to, "  %*s %5.1f%%", count_width, gm_buffer_string(&cell), 100 * it->share);
        if (chart->of && !isnan(it->mean))
            gm_put_format(to, "  mean %-8.4g median %-8.4g max %-8.4g", it->mean, it->quantile[1],
                          it->most);
        else if (chart->of)
            gm_put_format(to, "%44s", "");
        gm_put_char(to, ' ');
        double columns = (chart->of ? BAR_COLUMNS / 4. : BAR_COLUMNS) * (double)it->count /
                         (double)largest.count;
        for (int k = 0; k < (int)ceil(columns); k++)
            gm_put_char(to, '#');
        gm_put_char(to, '\n');
    }
    put_rest(to, chart, "  ", "\n");
    to->failed |= cell.failed;
    gm_buffer_free(&cell);
}

static void begin_page(gm_buffer *to, uint64_t total) {
    gm_put_string(
        to, "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>gridmill stats</title>\n<style>\n"
            "body{font:15px/1.4 sans-serif;color:#222;background:#fff;max-width:1000px;margin:1em "
            "auto;padding:0 1em}\n"
            "table{border-collapse:collapse} td,th{padding:.1em .6em;text-align:right}\n"
            "td:first-child,th:first-child{text-align:left;overflow-wrap:anywhere} "
            "th{border-bottom:1px solid #ccc}\n"
            "svg{display:block}\n</style></head><body>\n<h1>");
    put_total(to, total);
    gm_put_string(to, "</h1>\n");
}

static void put_page_bar(gm_buffer *to, const gm_chart *chart, double share, const char *colour) {
    int width = chart->of ? 160 : 420;
    gm_put_format(to,
                  "<td><svg width=\"%d\" height=\"14\" aria-hidden=\"true\"><rect width=\"%.1f\" "
                  "height=\"14\" fill=\"%s\"/></svg></td>",
                  width, share > 0 ? fmax(1, width * share) : 0, colour);
}

static void put_page_chart(gm_buffer *to, const gm_chart *chart) {
    gm_group_figures largest = largest_of(chart);
    gm_put_string(to, "<h2>");
    gm_put_html_text(to, gm_span_of(chart->title));
    gm_put_string(to, "</h2>\n<table>\n<tr><th></th><th>count</th><th>share</th><th></th>");
    gm_put_string(
        to, chart->of ? "<th>least</th><th>median</th><th>most</th><th>mean</th><th></th></tr>\n"
                      : "</tr>\n");
    for (size_t i = 0; i < bars_in(chart); i++) {
        const gm_group_figures *it = &chart->groups[i];
        gm_put_string(to, "<tr><td>");
        put_label(to, chart, i, gm_put_html_text);
        gm_put_string(to, "</td><td>");
        gm_put_grouped(to, it->count);
        gm_put_format(to, "</td><td>%.1f%%</td>", 100 * it->share);
        put_page_bar(to, chart, (double)it->count / (double)largest.count, "#0072b2");
        if (chart->of && !isnan(it->mean)) {
            gm_put_format(to, "<td>%.4g</td><td>%.4g</td><td>%.4g</td><td>%.4g</td>", it->least,
                          it->quantile[1], it->most, it->mean);
            put_page_bar(to, chart, largest.mean > 0 ? it->mean / largest.mean : 0, "#d55e00");
        }
        gm_put_string(to, "</tr>\n");
    }
    gm_put_string(to, "</table>\n");
    put_rest(to, chart, "<p>", "</p>\n");
}

const gm_chart_form gm_text_charts = {begin_text, put_text_chart, ""};
const gm_chart_form gm_page_charts = {begin_page, put_page_chart, "</body></html>\n"};
