/* What stands before the first record: titles, a count line and a header. */
#pragma once

#include "parse/detect/sample.h"

/* The spans point into the prefix. */
typedef struct gm_preamble {
    const char *end; /* where framing starts */
    uint64_t lines;
    gm_skipped skipped;
    gm_span header; /* empty if there is none */
    bool has_count;
    uint64_t count; /* how many records a count line announces */
} gm_preamble;

/* `header` is the one that was found by its names, or empty. */
gm_preamble gm_find_preamble(const gm_sample *sample, const gm_place *place, gm_span header);
