/* Works out a file's layout from its beginning. Every way of cutting the text into records, and
 * records into fields, is tried on a sample; the one that yields the most grids wins. */
#ifndef GM_PARSE_DETECT_DETECT_H
#define GM_PARSE_DETECT_DETECT_H

#include "parse/layout.h"

/* The sample is the first GM_SAMPLE_RECORDS records in the first GM_PREFIX bytes, or in the first
 * GM_LONG_PREFIX if those hold too few grids. */
enum { GM_SAMPLE_RECORDS = 512, GM_PREFIX = 1 << 16, GM_LONG_PREFIX = 1 << 20 };

typedef struct gm_prefix {
    gm_span text;
    bool is_whole; /* the file ends here */
    const char *name;
    const gm_hints *hints;
    gm_failure *failure;
} gm_prefix;

/* What stands before the first record. The spans point into the prefix. */
typedef struct gm_preamble {
    const char *end; /* where framing starts */
    uint64_t lines;
    gm_skipped skipped;
    gm_span header; /* empty if there is none */
    bool has_count;
    uint64_t count; /* how many records a count line announces */
} gm_preamble;

typedef struct gm_detection {
    gm_layout layout;
    gm_preamble preamble;
    size_t grids; /* how many of the sampled records looked like one */
} gm_detection;

/* Fails if the file is ambiguous, or lacks a field that the hints name. */
GM_MUST_CHECK bool gm_detect(const gm_prefix *prefix, gm_detection *found);

#endif
