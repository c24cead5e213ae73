/* One figure: an SVG as wide as a column of a paper, and its points as CSV. Series differ in dashes
 * and markers as well as in colour. Titles, labels and names may be anyone's text. */
#pragma once

#include "base/buffer.h"
#include "lab/pairing.h"

/* How each SVG begins. */
#define GM_SVG_START "<svg class=\"gridmill\" xmlns=\"http://www.w3.org/2000/svg\""

typedef enum gm_scale {
    GM_PERCENT_SCALE,
    GM_LOG_SCALE,
    GM_COUNT_SCALE /* the logarithm of one more, so that 0 has a place */
} gm_scale;

typedef struct gm_axis {
    const char *label;  /* with its unit */
    const char *column; /* of the CSV */
    gm_scale scale;
    double low, high;
} gm_axis;

/* An axis with round ends that holds both values. */
gm_axis gm_axis_for(const char *label, const char *column, gm_scale scale, double low, double high);

/* An infinite coordinate is drawn on the far edge, and is empty in the CSV. */
typedef struct gm_point {
    double x, y;
} gm_point;

/* Set the axes, open it, add to it, and close it; `svg` and `csv` then hold the figure. */
typedef struct gm_plot {
    gm_axis x, y;
    gm_buffer svg, csv;
    double top, bottom; /* of the frame */
    bool has_bound;     /* one of the ratios is */
    double end;         /* of what has been drawn, where the legend goes on */
} gm_plot;

void gm_plot_open(gm_plot *plot, const char *title);
void gm_plot_close(gm_plot *plot, const char *title);
void gm_plot_free(gm_plot *plot);

/* A curve with its entry in the legend. It keeps its height between points if it `has_steps`. */
void gm_plot_curve(gm_plot *plot, size_t series, const char *name, const gm_point *points,
                   size_t count, bool has_steps);

/* The pairs of a scatter, with the diagonal and the legend. */
void gm_plot_pairs(gm_plot *plot, size_t series, const char *name, const gm_point *points,
                   size_t count);

/* A plot of ratios has a row for each, and no y axis. */
void gm_ratios_open(gm_plot *plot, const char *title);
void gm_plot_ratio(gm_plot *plot, const char *name, gm_ratio ratio, bool is_bound);
void gm_ratios_close(gm_plot *plot, const char *title);

const char *gm_series_colour(size_t series);
