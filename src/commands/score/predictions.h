/* A file of predictions, which are taken in order or by their keys. */
#pragma once

#include "base/arena.h"
#include "commands/common/catalogue.h"
#include "io/corpus.h"
#include "table/columns.h"

/* Start from zeros, and set the first three. */
typedef struct gm_predictions {
    gm_input input;
    const char *join; /* the field that they share with their puzzles, or NULL */
    bool extracts;

    gm_hints hints;
    gm_corpus corpus;
    const gm_layout *layout; /* of the latest record */
    gm_buffer store, text, room;
    gm_arena arena;
    gm_failure failure;
    bool is_open;
    uint64_t extractable; /* how many malformed ones --extract would have read */

    /* In order. */
    gm_span record;     /* the current puzzle's, until it is taken */
    uint64_t strangers; /* how many have an id unlike their puzzle's */
    uint64_t first_stranger, last_id;

    /* Joined. */
    gm_catalogue keys;
    uint64_t unclaimed;
    const struct gm_stored_prediction *next;
} gm_predictions;

/* `puzzles` are the hints for the puzzles' files, which gain the field that holds the key. */
GM_MUST_CHECK bool gm_predictions_open(gm_predictions *all, gm_hints *puzzles,
                                       const volatile int *cancel, gm_failure *failure);
void gm_predictions_close(gm_predictions *all);

/* Turns to the predictions for a row. */
GM_MUST_CHECK bool gm_predictions_seek(gm_predictions *all, const gm_row *row, gm_failure *failure);

typedef enum gm_taking { GM_NONE_LEFT, GM_UNREADABLE, GM_READ } gm_taking;

/* Takes the next of those. `detail` says why it is unreadable. */
gm_taking gm_predictions_take(gm_predictions *all, const gm_row *row, uint8_t *cells,
                              char detail[GM_DETAIL_SIZE]);

/* Checks that the file was sound, and held no more than its puzzles. */
void gm_predictions_finish(gm_predictions *all, gm_failure *failure);

/* Appends where in the file they were found. */
void gm_describe_predictions(const gm_predictions *all, gm_buffer *to);
