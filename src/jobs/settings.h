/* Everything that the command line can set. src/cli/options.c gives the defaults and ranges. */
#ifndef GM_JOBS_SETTINGS_H
#define GM_JOBS_SETTINGS_H

#include "gridmill/gridmill.h"
#include "pipeline/pipeline.h"

typedef enum gm_format { GM_FORMAT_CSV, GM_FORMAT_LINE, GM_FORMAT_GRID } gm_format;

typedef struct gm_settings {
    const char *output[GM_CHANNELS];
    const char *summary;
    const char *columns;
    uint64_t format; /* a gm_format */
    uint64_t threads;
    bool puzzle, strict, resume, quiet;
    gm_hints hints;

    gm_options solver;
    bool all;
    uint64_t order;
} gm_settings;

#endif
