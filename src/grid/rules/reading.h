/* Rules from text: a constraint string, such as .Cage~3~R1C1~R1C2.AntiKing.~R5C5_7; a short name,
 * such as diagonal; or several of those, with commas between. */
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

/* Returns false, and names the rule in the fault, if one is unknown or ill-formed. */
bool gm_read_rules(gm_rule_reader *reader, gm_span text);

/* Adds a rule that was read in another notation, if it suits the board and the limits. */
bool gm_adopt_rule(gm_rule_reader *reader, gm_rule rule);

/* Adds a jigsaw with a label for each cell. */
bool gm_read_regions(gm_rule_reader *reader, const uint8_t *labels, size_t count);

/* The side that a constraint string's Shape names; 0 if that is no number up to 25. */
unsigned gm_side_of_rules(gm_span text, unsigned otherwise);

/* Reads one text afresh, in which a given is a rule. NULL is no rules. Returns NULL if they are
 * ill-formed, and says why in the fault, which is optional. */
const gm_rules *gm_parse_rules(gm_rule_store *store, gm_shape shape, const char *text, char *fault);
