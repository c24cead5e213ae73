/* The steps of detection, a file each. */
#ifndef GM_PARSE_DETECT_STEPS_H
#define GM_PARSE_DETECT_STEPS_H

#include "parse/detect/detect.h"
#include "parse/symbols.h"

typedef struct gm_sample {
    const gm_prefix *prefix;
    size_t count;
    gm_record record[GM_SAMPLE_RECORDS];
} gm_sample;

/* merit.c: how much a text looks like the puzzle of a record. The values are weights. */
typedef enum gm_merit {
    GM_NO_GRID = 0,
    GM_FULL_GRID = 2, /* more likely the solution than the puzzle */
    GM_DAMAGED_GRID =
        3, /* so that a damaged puzzle is reported, not passed over for its solution */
    GM_CLASHING_GRID = 4,
    GM_OPEN_GRID = 6
} gm_merit;

gm_merit gm_merit_of(const gm_hints *hints, gm_span text);
gm_merit gm_merit_at(const gm_hints *hints, const gm_place *place, gm_span record);

/* Gives the symbols digits in the order of their coming, whatever they stand for. Returns false if
 * there are too many kinds. */
bool gm_number_symbols(const gm_symbols *symbols, gm_shape shape, uint8_t *cells);

/* place.c: where in a record the grid is. */
typedef struct gm_choice {
    gm_place place;
    unsigned score;        /* the sum of the merits */
    unsigned grids, tried; /* of the records tried, how many had a grid there */
    unsigned rival;        /* another field, from 1, that does as well; or 0 */
} gm_choice;

/* `field` counts from 1, and 0 leaves it open; so does `separator`. */
gm_choice gm_choose_place(const gm_sample *sample, char separator, unsigned field);

/* Scores one place. */
gm_choice gm_try_place(const gm_sample *sample, const gm_place *place);

/* names.c: what headers and JSON keys say. */

/* The first field after `after` with this name, or with any name for a puzzle if that is NULL.
 * Fields count from 1 here, and 0 is none. */
unsigned gm_find_name(gm_span line, char separator, const char *wanted, unsigned after);

/* Says that there is no such field, and lists those that `names` has. */
bool gm_fail_to_find(const gm_prefix *prefix, const char *wanted, gm_span names, char separator);

/* Lets a header or a key overrule the scores, and finds that header. It may stay empty. */
GM_MUST_CHECK bool gm_apply_names(const gm_sample *sample, gm_choice *choice, gm_span *header);

/* Finds the fields that the hints want carried to the output. */
GM_MUST_CHECK bool gm_find_carried(const gm_sample *sample, gm_span header, gm_layout *layout);

/* answers.c: finds where the stored answers are, if the hints want them. */
GM_MUST_CHECK bool gm_find_answers(const gm_sample *sample, gm_span header, gm_layout *layout);

/* preamble.c: titles, count line and header. `header` is the one found by name, if any. */
gm_preamble gm_find_preamble(const gm_sample *sample, const gm_layout *layout, gm_span header);

/* blocks.c: grids over several lines. Returns the share of the lines that are rows, in percent. */
unsigned gm_detect_blocks(const gm_prefix *prefix, gm_framing *framing);

/* boards.c: sizes, alphabets, box shapes, and whether zeros can be trusted. */
void gm_detect_boards(const gm_sample *sample, gm_layout *layout);

#endif
