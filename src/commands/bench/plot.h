/* Charts as inline SVG. */
#pragma once

#include "base/buffer.h"

typedef struct gm_axis {
    const char *label;
    double low, high; /* powers of ten if it is logarithmic */
    bool is_logarithmic;
    void (*put_tick)(gm_buffer *to, double value);
} gm_axis;

typedef struct gm_plot {
    gm_buffer *to;
    gm_axis x, y;
} gm_plot;

/* An axis of whole powers of ten that holds both values. */
gm_axis gm_logarithmic_axis(const char *label, double low, double high,
                            void (*put_tick)(gm_buffer *, double));

/* The title and labels are our own words, and are not escaped. */
void gm_plot_open(const gm_plot *plot, const char *title);
void gm_plot_close(const gm_plot *plot);

/* A path of one series: open it, add points, and close it. */
void gm_path_open(const gm_plot *plot, size_t series, bool is_dots);
void gm_path_point(const gm_plot *plot, double x, double y, bool starts);
void gm_path_close(const gm_plot *plot);

const char *gm_series_colour(size_t series);
