/* Everything that the command line can set. src/cli/options.c gives the defaults and ranges. */
#ifndef GM_JOBS_SETTINGS_H
#define GM_JOBS_SETTINGS_H

#include "gridmill/gridmill.h"
#include "pipeline/pipeline.h"

typedef enum gm_format { GM_FORMAT_CSV, GM_FORMAT_LINE, GM_FORMAT_GRID } gm_format;

enum { GM_BY_CLASS, GM_BY_TEXT };
enum { GM_MAX_STRATEGIES = 128 };

/* The values of an option that may repeat. */
typedef struct gm_texts {
    size_t count;
    const char *text[GM_MAX_STRATEGIES];
} gm_texts;

typedef struct gm_settings {
    const char *output[GM_CHANNELS];
    const char *summary;
    const char *columns;
    uint64_t format; /* a gm_format */
    uint64_t threads;
    bool puzzle, strict, resume, quiet;
    gm_hints hints;
    const char *shard_text;
    gm_shard shard;
    const char *command_line;
    bool is_on_terminal; /* the results are */
    bool uses_chance;

    gm_options solver;
    bool all;
    uint64_t magic_order;
    const char *plugin;
    gm_texts strategies;
    uint64_t shuffles;

    gm_order order;
    uint64_t count, symmetry;
    bool distinct;
    gm_texts against;
    uint64_t by, layout, copies;
    double test;
    const char *predictions;
} gm_settings;

#endif
