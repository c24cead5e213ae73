/* The predictions of one or more files, paired with the puzzles by id or by position.
 * docs/scoring.md has the rules. */
#pragma once

#include "canon/text_map.h"
#include "commands/score/prediction_file.h"

typedef struct gm_pairing {
    const char *const *paths;
    size_t path_count;
    const char *join; /* FIELD, or the puzzles' and the predictions' as A=B; NULL for the ids */
    bool is_by_position, extracts;
} gm_pairing;

/* The puzzle whose turn it is. */
typedef struct gm_asked {
    const gm_input *input;
    const gm_layout *layout;
    const gm_record *record; /* its id counts the puzzles from 1 */
    const gm_board *board;
    const uint8_t *puzzle; /* NULL if it is malformed */
} gm_asked;

/* Start from zeros. */
typedef struct gm_predictions {
    gm_pairing pairing;
    gm_prediction_file *files;
    const char *puzzles_key; /* the field that `join` names on their side */
    bool is_streamed;
    uint64_t puzzles; /* so far */
    uint64_t total;   /* of the puzzles, if gm_needs_total; the caller sets it before any seek */

    /* By position. */
    gm_buffer in_order; /* of pointers to gm_prediction */
    bool has_order;     /* some file goes by position */
    gm_prediction streamed;

    /* By id. */
    gm_text_map ids;
    const char *id_name; /* NULL if nothing is joined */
    bool puzzles_have_ids, counts_from_zero;
    uint64_t joined, unmatched, unanswered; /* records, records and puzzles */
    bool last_is_answered, zero_is_unanswered;

    /* The current puzzle's. */
    gm_asked asked;
    const gm_prediction *record, *next_joined;
    size_t next_in_order, next_sample;
    gm_buffer samples, key;
    gm_arena arena;
} gm_predictions;

/* `puzzles` are the hints for the puzzles' files, which gain the field that holds the id. */
GM_MUST_CHECK bool gm_predictions_open(gm_predictions *all, gm_pairing pairing, gm_hints *puzzles,
                                       const volatile int *cancel, gm_failure *failure);
void gm_predictions_close(gm_predictions *all);

/* Whether several files go by position, so that only the number of puzzles tells samples from
 * shards. */
bool gm_needs_total(const gm_predictions *all);

/* Turns to the predictions for the next puzzle. */
GM_MUST_CHECK bool gm_predictions_seek(gm_predictions *all, gm_asked asked, gm_failure *failure);

typedef enum gm_taking { GM_NONE_LEFT, GM_UNREADABLE, GM_READ } gm_taking;

/* Takes the next of those. `detail` says why it is unreadable. */
gm_taking gm_predictions_take(gm_predictions *all, uint8_t *cells, char detail[GM_DETAIL_SIZE]);

/* After the last puzzle: fails unless the files were sound, and the pairing is beyond doubt. */
void gm_predictions_finish(gm_predictions *all, gm_failure *failure);

/* Appends where in the files they were found, and how they were paired. */
void gm_describe_predictions(const gm_predictions *all, gm_buffer *to);
