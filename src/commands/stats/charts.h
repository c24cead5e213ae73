/* Groups as bars, for a terminal or on a page. */
#pragma once

#include "commands/stats/groups.h"

typedef struct gm_chart {
    const char *title;
    const char *of; /* the column whose numbers are described; optional */
    size_t column_count, count;
    const gm_group_figures *groups;
} gm_chart;

/* One form of drawing. A chart with very many groups shows the first, and says how many it leaves
 * out. */
typedef struct gm_chart_form {
    void (*begin)(gm_buffer *to, uint64_t total);
    void (*put)(gm_buffer *to, const gm_chart *chart);
    const char *end;
} gm_chart_form;

extern const gm_chart_form gm_text_charts, gm_page_charts;
