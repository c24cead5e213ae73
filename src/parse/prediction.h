/* Where in a record of JSON a model's predictions are. Names decide, never whether a grid is right;
 * docs/scoring.md has the rules.
 *
 * A field that stands beside a better one in any record is passed over in all of them, so that a
 * record without its response does not yield its reference. So a file is searched twice: first with
 * `learns`, and then for the predictions. */
#pragma once

#include "parse/layout.h"

enum { GM_MAX_PASSED_OVER = 256 };

/* One for each file. Start from zeros. */
typedef struct gm_prediction_search {
    const char *field;    /* the user's choice: a name, a path with dots, or a number from 1 */
    unsigned field_level; /* how many objects enclose that, once `chosen` is set */
    bool learns;
    size_t passed_count;
    uint64_t passed_over[GM_MAX_PASSED_OVER]; /* hashes of paths */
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

/* Whether a value is a list of a chat's turns, and not of the model's replies alone. */
bool gm_is_chat(gm_span value);

/* Whether a value is a list of one grid's rows or cells. */
bool gm_is_list_of_rows(gm_span value, unsigned side);
