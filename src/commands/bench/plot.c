#include "commands/bench/plot.h"

#include <math.h>

#include "base/escape.h"

/* In points. 240 is 85 mm. */
enum { WIDTH = 240, MARGIN = 4, LEFT = 40, RIGHT = 226, FRAME_HEIGHT = 150, LINE = 10, KEY = 34 };
enum { MOST_TICKS = 7, MARKERS_A_CURVE = 4 };

#define CIRCLE "m-2.2 0a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0-4.4 0z"
#define CROSS "m-2-2l4 4m-4 0l4-4"
#define ARROW "m-3-2.5l3 2.5l-3 2.5"
#define CAP "v-2.5v5v-2.5"
#define DOTTED "m0-4.25v1m0 1.5v1m0 1.5v1m0 1.5v1"
#define FAINT "stroke=\"#ddd\" stroke-width=\".4\""
#define DARK "stroke=\"#444\" stroke-width=\".6\" fill=\"none\""

const char *gm_series_colour(size_t series) {
    /* After Okabe and Ito's palette, which colour-blind readers can tell apart. Its light colours
     * are darkened, to show in grey. */
    static const char *const colours[] = {"#0072b2", "#d55e00", "#008561", "#b0578a",
                                          "#222222", "#a87400", "#3a8fc0"};
    return colours[series % GM_COUNT(colours)];
}

/* Six shapes, filled and then hollow, and five dashes: 60 series differ without their colours. */
static void put_marker(gm_plot *plot, size_t series, gm_point at) {
    static const char *const shapes[] = {
        CIRCLE,
        "m-2-2h4v4h-4z",
        "m0-2.8l2.6 4.6h-5.2z",
        "m0-3l2.4 3l-2.4 3l-2.4-3z",
        "m0 2.8l2.6-4.6h-5.2z",
        "m-.9-2.7h1.8v1.8h1.8v1.8h-1.8v1.8h-1.8v-1.8h-1.8v-1.8h1.8z"};
    const char *colour = gm_series_colour(series);
    gm_put_format(&plot->svg,
                  "<path d=\"M%.1f %.1f%s\" stroke=\"%s\" stroke-width=\".7\" fill=\"%s\"/>\n",
                  at.x, at.y, shapes[series % GM_COUNT(shapes)], colour,
                  series / GM_COUNT(shapes) % 2 ? "#fff" : colour);
}

/* The caller adds the path's data, and closes it. */
static void open_line(gm_plot *plot, size_t series) {
    static const char *const dashes[] = {"none", "4 2", "1 1.5", "6 1.5 1 1.5", "2.5 3"};
    gm_put_format(&plot->svg, "<path fill=\"none\" stroke=\"%s\" stroke-dasharray=\"%s\" d=\"",
                  gm_series_colour(series), dashes[series % GM_COUNT(dashes)]);
}

/* About the width in Helvetica. A character counts at its first byte. */
static double width_of(char byte) {
    if ((uint8_t)byte >= 0x80)
        return (uint8_t)byte >= 0xe0 ? 8 : (uint8_t)byte >= 0xc0 ? 6 : 0;
    return gm_is_one_of(byte, "mwMW@%") || byte < ' ' ? 7.6
           : gm_is_one_of(byte, "ijlrtf.,:;/()- ")    ? 2.8
           : byte >= 'A' && byte <= 'Z'               ? 6
                                                      : 4.5;
}

/* Takes what fits in `width`, and breaks after a space, a comma or a slash if it can. */
static gm_span take_fitting(gm_span *text, double width) {
    const char *at = text->at, *gap = NULL;
    for (; at < text->end && (width -= width_of(*at)) >= 0; at++)
        gap = gm_is_one_of(*at, " ,/") ? at + 1 : gap;
    gm_span line = {text->at, at < text->end && gap ? gap : at};
    text->at = line.end;
    return line;
}

static void put_text(gm_plot *plot, gm_point at, const char *attributes, gm_span text) {
    gm_put_format(&plot->svg, "<text x=\"%.1f\" y=\"%.1f\"%s>", at.x, at.y, attributes);
    gm_put_html_text(&plot->svg, text);
    gm_put_string(&plot->svg, "</text>\n");
}

/* Adds as many lines as it takes, at the end of the figure. */
static void put_lines(gm_plot *plot, double x, double width, const char *attributes,
                      const char *text) {
    for (gm_span rest = gm_span_of(text); rest.at < rest.end;) {
        plot->end += LINE;
        put_text(plot, (gm_point){x, plot->end}, attributes, take_fitting(&rest, width));
    }
}

/* The legend's text for the next entry. Returns where the middle of its sample belongs. */
static gm_point put_entry(gm_plot *plot, const char *text) {
    gm_point sample = {KEY / 2.0, plot->end + LINE - 2.7};
    put_lines(plot, KEY, WIDTH - MARGIN - KEY, "", text);
    return sample;
}

static bool is_narrow(const gm_axis *axis) {
    return axis->scale == GM_LOG_SCALE && axis->high <= 101 * axis->low;
}

/* The round values in order: 1, 10, 100 from step 0; or, if they are fine, 1, 2, 5, 10. */
static double round_value(int step, bool is_fine) {
    static const double leading[] = {1, 2, 5};
    int power = is_fine ? (int)floor(step / 3.0) : step;
    return pow(10, power) * (is_fine ? leading[step - 3 * power] : 1);
}

static int step_below(double value, bool is_fine) {
    int step = (int)floor(log10(value)) * (is_fine ? 3 : 1);
    while (round_value(step + 1, is_fine) <= value * (1 + 1e-9))
        step++;
    return step;
}

gm_axis gm_axis_for(const char *label, const char *column, gm_scale scale, double low,
                    double high) {
    if (scale == GM_PERCENT_SCALE)
        return (gm_axis){label, column, scale, 0, 100};
    bool is_fine = scale == GM_LOG_SCALE && high <= 20 * low;
    return (gm_axis){
        label, column, scale,
        scale == GM_LOG_SCALE ? round_value(step_below(low, is_fine), is_fine) : 0,
        round_value(step_below(fmax(high, scale == GM_LOG_SCALE ? low : 1), is_fine) + 1, is_fine)};
}

static double share_of(const gm_axis *axis, double value) {
    value = fmin(fmax(value, axis->low), axis->high);
    return axis->scale == GM_LOG_SCALE     ? log(value / axis->low) / log(axis->high / axis->low)
           : axis->scale == GM_COUNT_SCALE ? log1p(value) / log1p(axis->high)
                                           : value / axis->high;
}

static double across(const gm_plot *plot, double x) {
    return LEFT + share_of(&plot->x, x) * (RIGHT - LEFT);
}

static gm_point place(const gm_plot *plot, gm_point point) {
    return (gm_point){across(plot, point.x),
                      plot->bottom - share_of(&plot->y, point.y) * FRAME_HEIGHT};
}

static void put_tick(gm_plot *plot, const gm_axis *axis, double value) {
    gm_buffer *to = &plot->svg;
    if (axis == &plot->x) {
        double x = across(plot, value);
        gm_put_format(to, "<path d=\"M%.1f %.1fV%.1f\" " FAINT "/>", x, plot->top, plot->bottom);
        gm_put_format(to, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"middle\">", x,
                      plot->bottom + LINE + 1);
    } else {
        double y = place(plot, (gm_point){0, value}).y;
        gm_put_format(to, "<path d=\"M%d %.1fH%d\" " FAINT "/>", LEFT, y, RIGHT);
        gm_put_format(to, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">", LEFT - 4, y + 2.8);
    }
    if (value >= 1e4 || (value > 0 && value < 1e-3)) {
        int power = step_below(value, false);
        if (value > 1.5 * pow(10, power))
            gm_put_format(to, "%.0f&#183;", value / pow(10, power));
        gm_put_format(to, "10<tspan dy=\"-3\" font-size=\"6\">%d</tspan></text>\n", power);
    } else {
        gm_put_format(to, "%g</text>\n", value);
    }
}

static void put_ticks(gm_plot *plot, const gm_axis *axis) {
    if (axis->scale == GM_PERCENT_SCALE) {
        for (int percent = 0; percent <= 100; percent += 25)
            put_tick(plot, axis, percent);
        return;
    }
    bool is_fine = is_narrow(axis);
    int first = step_below(axis->scale == GM_LOG_SCALE ? axis->low : 1, is_fine);
    int last = step_below(axis->high, is_fine);
    if (axis->scale == GM_COUNT_SCALE)
        put_tick(plot, axis, 0);
    for (int step = first; step <= last; step += 1 + (last - first) / MOST_TICKS)
        put_tick(plot, axis, round_value(step, is_fine));
}

static void put_title(gm_plot *plot, const char *title) {
    put_lines(plot, MARGIN, (WIDTH - 2 * MARGIN) * 0.9, " font-weight=\"bold\"", title);
}

/* The frame's top and bottom are known. */
static void put_x_axis(gm_plot *plot) {
    put_ticks(plot, &plot->x);
    gm_put_format(&plot->svg, "<path d=\"M%d %.1fH%d\" " DARK "/>\n", LEFT, plot->bottom, RIGHT);
    plot->end = plot->bottom + LINE + 2;
    put_lines(plot, (LEFT + RIGHT) / 2.0, RIGHT - LEFT, " text-anchor=\"middle\"", plot->x.label);
    plot->end += MARGIN;
}

void gm_plot_open(gm_plot *plot, const char *title) {
    put_title(plot, title);
    gm_span rest = gm_span_of(plot->y.label), label = take_fitting(&rest, FRAME_HEIGHT);
    bool fits_beside = rest.at == rest.end;
    if (!fits_beside)
        put_lines(plot, MARGIN, WIDTH - 2 * MARGIN, "", plot->y.label);
    plot->top = plot->end + LINE;
    plot->bottom = plot->top + FRAME_HEIGHT;
    if (fits_beside)
        put_text(plot, (gm_point){-(plot->top + plot->bottom) / 2, LINE},
                 " transform=\"rotate(-90)\" text-anchor=\"middle\"", label);
    put_ticks(plot, &plot->y);
    put_x_axis(plot);
    gm_put_format(&plot->svg, "<path d=\"M%d %.1fV%.1f\" " DARK "/>\n", LEFT, plot->top,
                  plot->bottom);
    gm_put_format(&plot->csv, "strategy,%s,%s\n", plot->x.column, plot->y.column);
}

/* The height is known only now, so what has been drawn is wrapped. */
void gm_plot_close(gm_plot *plot, const char *title) {
    gm_buffer whole = {.failed = plot->svg.failed};
    double height = ceil(plot->end) + MARGIN + 2;
    gm_put_format(&whole,
                  GM_SVG_START " width=\"%dpt\" height=\"%.0fpt\" viewBox=\"0 0 %d %.0f\" "
                               "font-family=\"Helvetica, Arial, sans-serif\" font-size=\"8\" "
                               "role=\"img\">\n<title>",
                  WIDTH, height, WIDTH, height);
    gm_put_html_text(&whole, gm_span_of(title));
    gm_put_format(&whole, "</title>\n<rect width=\"%d\" height=\"%.0f\" fill=\"#fff\"/>\n", WIDTH,
                  height);
    gm_put_span(&whole, gm_contents(&plot->svg));
    gm_put_string(&whole, "</svg>\n");
    gm_buffer_free(&plot->svg);
    plot->svg = whole;
}

void gm_plot_free(gm_plot *plot) {
    gm_buffer_free(&plot->svg);
    gm_buffer_free(&plot->csv);
}

/* The caller ends the row. */
static void put_row(gm_plot *plot, const char *name, const double *values, size_t count) {
    gm_put_csv_text(&plot->csv, gm_span_of(name));
    for (size_t i = 0; i < count; i++) {
        gm_put_char(&plot->csv, ',');
        if (isfinite(values[i]))
            gm_put_format(&plot->csv, values[i] >= 1e5 ? "%.0f" : "%.6g", values[i]);
    }
}

static void put_points(gm_plot *plot, const char *name, const gm_point *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put_row(plot, name, (double[]){points[i].x, points[i].y}, 2);
        gm_put_char(&plot->csv, '\n');
    }
}

/* Markers stand at even distances along the curve. Each series starts at another share of that
 * distance, by the golden ratio, so that curves which coincide do not hide each other's. */
static void put_markers(gm_plot *plot, size_t series, const gm_point *points, size_t count) {
    double spacing = (double)(RIGHT - LEFT + FRAME_HEIGHT) / (MARKERS_A_CURVE + 1);
    double due = spacing * fmod(0.2 + 0.618 * (double)series, 1);
    gm_point last = place(plot, points[0]);
    for (size_t i = 1; i < count; i++) {
        gm_point at = place(plot, points[i]);
        due -= fabs(at.x - last.x) + fabs(at.y - last.y);
        last = at;
        if (due <= 0 && i + 1 < count) {
            put_marker(plot, series, at);
            due = spacing + fmod(due, spacing);
        }
    }
    put_marker(plot, series, last);
}

void gm_plot_curve(gm_plot *plot, size_t series, const char *name, const gm_point *points,
                   size_t count, bool has_steps) {
    gm_point sample = put_entry(plot, name);
    if (!count)
        put_entry(plot, "(finished no run)");
    open_line(plot, series);
    gm_put_format(&plot->svg, "M%d %.1fH%d", MARGIN, sample.y, KEY - MARGIN);
    for (size_t i = 0; i < count; i++) {
        gm_point at = place(plot, points[i]);
        gm_put_format(&plot->svg,
                      !i          ? "M%.1f %.1f"
                      : has_steps ? "H%.1fV%.1f"
                                  : "L%.1f %.1f",
                      at.x, at.y);
    }
    gm_put_string(&plot->svg, "\"/>\n");
    put_marker(plot, series, sample);
    if (count)
        put_markers(plot, series, points, count);
    put_points(plot, name, points, count);
}

static void put_shape(gm_plot *plot, gm_point at, const char *shape) {
    gm_put_format(&plot->svg, "<path d=\"M%.1f %.1f%s\" " DARK "/>\n", at.x, at.y, shape);
}

/* Translucent, so that runs with the same counts make a darker dot. */
static void put_dot(gm_plot *plot, size_t series, gm_point at) {
    gm_put_format(&plot->svg,
                  "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"1.6\" fill=\"%s\" opacity=\".45\"/>\n", at.x,
                  at.y, gm_series_colour(series));
}

void gm_plot_pairs(gm_plot *plot, size_t series, const char *name, const gm_point *points,
                   size_t count) {
    bool has_given_up = false;
    for (size_t i = 0; i < count; i++) {
        bool is_finished = isfinite(points[i].x + points[i].y);
        if (is_finished)
            put_dot(plot, series, place(plot, points[i]));
        else
            put_shape(plot, place(plot, points[i]), CROSS);
        has_given_up |= !is_finished;
    }
    put_dot(plot, series, put_entry(plot, "a run that both finished"));
    if (has_given_up)
        put_shape(plot, put_entry(plot, "gave up: on the far edge of that strategy's axis"), CROSS);
    double sample = put_entry(plot, "equal guesses").y;
    gm_put_format(&plot->svg, "<path d=\"M%d %.1fH%dM%d %.1fL%d %.1f\" " DARK "/>\n", MARGIN,
                  sample, KEY - MARGIN, LEFT, plot->bottom, RIGHT, plot->top);
    put_points(plot, name, points, count);
}

void gm_ratios_open(gm_plot *plot, const char *title) {
    put_title(plot, title);
    plot->end += MARGIN;
    gm_put_string(&plot->csv, "strategy,ratio,ratio_low,ratio_high,ratio_bound\n");
}

/* Its mark is small, since an interval may be narrower than a marker. */
static void put_interval(gm_plot *plot, double y, gm_ratio ratio, bool is_bound) {
    double x = across(plot, ratio.value), low = isnan(ratio.low) ? x : across(plot, ratio.low);
    double high = is_bound ? x + LINE : isnan(ratio.high) ? x : across(plot, ratio.high);
    gm_put_format(&plot->svg, "<path d=\"M%.1f %.1f%sH%.1f%s\" " DARK "/>\n", low, y,
                  isnan(ratio.low) ? "" : CAP, high,
                  is_bound            ? ARROW
                  : isnan(ratio.high) ? ""
                                      : CAP);
    gm_put_format(&plot->svg, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"1.3\"/>\n", x, y);
    gm_put_format(&plot->svg, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\" font-size=\"7\">%s",
                  LEFT - 4, y + 2.5, is_bound ? "≥" : "");
    gm_put_format(&plot->svg, ratio.value >= 100 ? "%.0f</text>\n" : "%.3g</text>\n", ratio.value);
}

void gm_plot_ratio(gm_plot *plot, const char *name, gm_ratio ratio, bool is_bound) {
    put_lines(plot, MARGIN, WIDTH - 2 * MARGIN, "", name);
    double y = plot->end + 7;
    plot->end += LINE + MARGIN;
    plot->has_bound |= is_bound;
    gm_put_format(&plot->svg, "<path d=\"M%d %.1fH%d\" " FAINT "/>\n", MARGIN, plot->end,
                  WIDTH - MARGIN);
    put_shape(plot, (gm_point){across(plot, 1), y}, DOTTED);
    if (isfinite(ratio.value))
        put_interval(plot, y, ratio, is_bound);
    put_row(plot, name, (double[]){ratio.value, ratio.low, ratio.high}, 3);
    gm_put_string(&plot->csv, is_bound ? ",lower\n" : ",\n");
}

void gm_ratios_close(gm_plot *plot, const char *title) {
    plot->top = plot->end; /* lines from the ticks would cross the names */
    plot->bottom = plot->top + 3;
    put_x_axis(plot);
    put_shape(plot, put_entry(plot, "95% interval"), "m-8 0" CAP "h16" CAP);
    if (plot->has_bound)
        put_shape(plot, put_entry(plot, "a lower bound, where a strategy gave up"),
                  "m-8 0h16" ARROW);
    put_shape(plot, put_entry(plot, "as fast as the baseline; left of it is faster"), DOTTED);
    gm_plot_close(plot, title);
}
