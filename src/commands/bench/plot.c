#include "commands/bench/plot.h"

#include <math.h>

#include "base/escape.h"

enum {
    WIDTH = 440,
    HEIGHT = 300,
    LEFT = 70,
    RIGHT = 415,
    TOP = 12,
    BOTTOM = 255,
    LINEAR_TICKS = 4
};

const char *gm_series_colour(size_t series) {
    /* After Okabe and Ito's palette, which colour-blind readers can tell apart. */
    static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                          "#e69f00", "#56b4e9", "#333333"};
    return colours[series % GM_COUNT(colours)];
}

gm_axis gm_logarithmic_axis(const char *label, double low, double high,
                            void (*put_tick)(gm_buffer *, double)) {
    low = pow(10, floor(log10(fmax(low, 1))));
    return (gm_axis){label, low, pow(10, ceil(log10(fmax(high, 10 * low)))), true, put_tick};
}

static double along(const gm_axis *axis, double value, double from, double to) {
    value = fmin(fmax(value, axis->low), axis->high);
    double share = axis->is_logarithmic ? log(value / axis->low) / log(axis->high / axis->low)
                                        : (value - axis->low) / (axis->high - axis->low);
    return from + share * (to - from);
}

static void put_ticks(const gm_plot *plot, const gm_axis *axis) {
    int steps = axis->is_logarithmic ? (int)lround(log10(axis->high / axis->low)) : LINEAR_TICKS;
    for (int i = 0; i <= steps; i++) {
        double value = axis->is_logarithmic ? axis->low * pow(10, i)
                                            : axis->low + (axis->high - axis->low) * i / steps;
        if (axis == &plot->x) {
            double x = along(axis, value, LEFT, RIGHT);
            gm_put_format(plot->to,
                          "<path class=\"grid\" d=\"M%.1f %dV%d\"/><text x=\"%.1f\" y=\"%d\">", x,
                          TOP, BOTTOM, x, BOTTOM + 16);
        } else {
            double y = along(axis, value, BOTTOM, TOP);
            gm_put_format(
                plot->to,
                "<path class=\"grid\" d=\"M%d %.1fH%d\"/><text class=\"end\" x=\"%d\" y=\"%.1f\">",
                LEFT, y, RIGHT, LEFT - 5, y + 4);
        }
        axis->put_tick(plot->to, value);
        gm_put_string(plot->to, "</text>\n");
    }
}

void gm_plot_open(const gm_plot *plot, const char *title) {
    gm_put_format(plot->to,
                  "<figure><figcaption>%s</figcaption>\n<svg viewBox=\"0 0 %d %d\" role=\"img\" "
                  "aria-label=\"%s\">\n",
                  title, WIDTH, HEIGHT, title);
    put_ticks(plot, &plot->x);
    put_ticks(plot, &plot->y);
    gm_put_format(plot->to, "<text x=\"%d\" y=\"%d\">", (LEFT + RIGHT) / 2, HEIGHT - 8);
    gm_put_html_text(plot->to, gm_span_of(plot->x.label));
    gm_put_format(plot->to, "</text>\n<text transform=\"translate(11 %d) rotate(-90)\">",
                  (TOP + BOTTOM) / 2);
    gm_put_html_text(plot->to, gm_span_of(plot->y.label));
    gm_put_string(plot->to, "</text>\n");
}

void gm_plot_close(const gm_plot *plot) {
    gm_put_string(plot->to, "</svg></figure>\n");
}

void gm_path_open(const gm_plot *plot, size_t series, bool is_dots) {
    gm_put_format(plot->to, "<path class=\"%s\" stroke=\"%s\" d=\"", is_dots ? "dots" : "line",
                  gm_series_colour(series));
}

void gm_path_point(const gm_plot *plot, double x, double y, bool starts) {
    gm_put_format(plot->to, "%c%.1f %.1f", starts ? 'M' : 'L', along(&plot->x, x, LEFT, RIGHT),
                  along(&plot->y, y, BOTTOM, TOP));
}

void gm_path_close(const gm_plot *plot) {
    gm_put_string(plot->to, "\"/>\n");
}
