/* The first records of a file under one dialect, and how well a place in them holds grids. */
#pragma once

#include "parse/detect/content.h"
#include "parse/roles.h"

/* A sample is the first GM_SAMPLE_RECORDS records in the first GM_PREFIX bytes, or in the first
 * GM_LONG_PREFIX if those hold too few grids. */
enum { GM_SAMPLE_RECORDS = 512, GM_PREFIX = 1 << 16, GM_LONG_PREFIX = 1 << 20 };

/* A place is scored on this many of them. */
enum { GM_TRIED_RECORDS = 24 };

/* The beginning of a file. */
typedef struct gm_prefix {
    gm_span text;
    bool is_whole; /* the file ends here */
    const char *name;
    const gm_hints *hints;
    gm_failure *failure;
    gm_notation notation; /* the one being tried; gm_detect starts from GM_CELLS */
} gm_prefix;

/* What stands before the first record. The spans point into the prefix. */
typedef struct gm_preamble {
    const char *end; /* where framing starts */
    uint64_t lines;
    gm_skipped skipped;
    gm_span header;       /* empty if there is none */
    bool is_forum_header; /* it looks like a comment, so lines that do are not the table's rows */
    bool has_count;
    uint64_t count; /* how many records a count line announces */
} gm_preamble;

typedef struct gm_sample {
    const gm_prefix *prefix;
    gm_dialect dialect;
    size_t count;
    gm_record record[GM_SAMPLE_RECORDS];
    const char *error; /* why framing stopped, if it failed */
} gm_sample;

/* Frames the prefix from `from`, in the framer's dialect. */
void gm_take_sample_with(gm_sample *sample, gm_framer framer, const char *from);
void gm_take_sample(gm_sample *sample, gm_dialect dialect);

size_t gm_tried_count(const gm_sample *sample);
gm_span gm_tried_record(const gm_sample *sample, size_t index);

/* The tried record with the commonest number of fields, the latest of those; and that number. */
gm_span gm_typical_record(const gm_sample *sample);
unsigned gm_typical_fields(const gm_sample *sample);

/* What --field says of a record's fields: a name, or else NULL and a number from 1 or 0. */
const char *gm_wanted_field(const gm_sample *sample, unsigned *number);

static inline const gm_content_kind *gm_kind_sampled(const gm_sample *sample) {
    return gm_kind_of(sample->prefix->hints);
}

gm_weight gm_weight_of(const gm_sample *sample, gm_span text);
gm_weight gm_weight_at(const gm_sample *sample, const gm_place *place, gm_span record);

/* The index of the first record with a grid in this place, or the number of records. */
size_t gm_first_grid(const gm_sample *sample, const gm_place *place);

typedef struct gm_choice {
    gm_place place;
    unsigned score;        /* the sum of the weights */
    unsigned grids, tried; /* of the records tried, how many had a grid there */
    unsigned rival;        /* another field, from 1, that does as well; or 0 */
} gm_choice;

typedef struct gm_detection {
    gm_layout layout;
    gm_preamble preamble;
    gm_choice choice; /* how well the grid's field did, in a syntax that has fields */
    size_t grids;     /* how many of the sampled records looked like one */
} gm_detection;

gm_choice gm_try_place(const gm_sample *sample, const gm_place *place);

/* Keeps the better of two choices in `best`, and notes if the other is its rival. */
void gm_keep_better(gm_choice *best, const gm_choice *other);

static inline bool gm_is_mostly_grids(const gm_choice *choice) {
    return gm_is_most(choice->grids, choice->tried);
}

/* The same, but half will do, since one of two records may be a header. */
static inline bool gm_has_enough_grids(const gm_choice *choice) {
    return choice->grids && !gm_is_most(choice->tried - choice->grids, choice->tried);
}

/* Whether its grids are, on the whole, more than solutions. */
static inline bool gm_holds_puzzles(const gm_choice *choice) {
    return choice->score > GM_FULL_GRID * choice->grids;
}

/* A member's own name, without those of the objects around it. */
static inline const char *gm_last_name(const gm_place *place) {
    const char *dot = strrchr(place->path, '.');
    return dot ? dot + 1 : place->path;
}
