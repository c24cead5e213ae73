/* Where in a record of JSON a model's predictions are. Names decide, never whether a grid is right;
 * docs/scoring.md has the rules.
 *
 * A field that stands beside a better one in any record is passed over in all of them, so that a
 * record without its response does not yield its reference. The file's first records, searched with
 * `learns`, propose those fields. A later record that passes over a field which has been taken is
 * in doubt. */
#pragma once

#include "parse/layout.h"

enum { GM_MAX_PATHS = 256 };

/* Hashes. A set that is full counts as having them all. */
typedef struct gm_path_set {
    size_t count;
    uint64_t path[GM_MAX_PATHS];
} gm_path_set;

/* One for each file. Start from zeros. */
typedef struct gm_prediction_search {
    const char *field;    /* the user's choice: a name, a path with dots, or a number from 1 */
    unsigned field_level; /* how many objects enclose that, once `chosen` is set */
    bool learns;
    gm_path_set passed_over, taken;
    char chosen[GM_MAX_NAME];    /* the name of the first field that held a prediction */
    char doubt[4 * GM_MAX_NAME]; /* the candidates, if names did not settle the latest record */
} gm_prediction_search;

/* Appends a gm_span to `samples` for each prediction, which may be none. `side` is the puzzle's,
 * and tells a list of rows from a list of grids. Returns false if there is a doubt. */
bool gm_find_predictions(gm_prediction_search *search, gm_span record, unsigned side,
                         gm_buffer *samples);

/* Appends the text of such a sample. */
void gm_put_prediction(gm_buffer *to, gm_span sample);

/* Whether the record has a puzzle of its own, as a bare grid that lacks a given of this one. */
bool gm_is_for_another_puzzle(gm_span record, const gm_board *board, const uint8_t *puzzle);

/* The value of the member that names the record: `field` if that is not NULL, and else its id.
 * `name` gets the member's name. */
bool gm_find_record_id(gm_span record, const char *field, gm_span *id, char name[GM_MAX_NAME]);

/* For detection (detect/content.h). */

typedef enum gm_likelihood { GM_NO_RECORD, GM_POSSIBLE_RECORD, GM_LIKELY_RECORD } gm_likelihood;

/* How much a value of JSON, with its key if it is in a map, looks like a record of predictions.
 * `list` is the name that it stands under in a document, or empty. */
gm_likelihood gm_judge_record(const char *field, const gm_dialect *dialect, gm_span list,
                              gm_json_member entry);

/* Whether the dialect's list is only a part of this one record, as a chat or a grid's rows are. */
bool gm_is_one_record(const gm_hints *hints, const gm_dialect *dialect, gm_span value);
