/* What a reading of rules fills in. */
#pragma once

#include "grid/rules/rules.h"
#include "gridmill/text.h"

/* The short names for which a generator makes up rules. */
enum {
    GM_RANDOM_REGIONS = 1,
    GM_RANDOM_CAGES = 2,
    GM_RANDOM_THERMOS = 4,
    GM_RANDOM_ARROWS = 8,
    GM_RANDOM_DOTS = 16,
    GM_RANDOM_MARKS = GM_RANDOM_THERMOS | GM_RANDOM_ARROWS | GM_RANDOM_DOTS
};

/* Where a reading goes, apart from the rules. */
typedef struct gm_rule_reader {
    gm_rules *rules; /* cleared for their board, or with earlier rules */
    uint8_t *givens; /* optional: gets the cells with one digit, which are otherwise rules too */
    bool takes_random_kinds; /* else those names are faults */
    unsigned random_kinds;

    char fault[GM_REASON_SIZE];
} gm_rule_reader;
