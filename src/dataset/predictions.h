/* The predictions of one or more files, paired with the puzzles by id or by position, and scored.
 * docs/scoring.md has the rules. */
#pragma once

#include "canon/text_map.h"
#include "dataset/accuracy.h"
#include "dataset/prediction_file.h"
#include "grid/answer.h"
#include "grid/puzzle.h"

typedef struct gm_pairing {
    const char *const *paths;
    size_t path_count;
    const char *join[2]; /* the puzzles' field and the predictions'; NULL for the ids */
    bool is_by_position, extracts;
} gm_pairing;

/* The puzzle whose turn it is. */
typedef struct gm_asked {
    const gm_input *input;
    const gm_layout *layout;
    const gm_record *record; /* its id counts the puzzles from 1 */
    gm_puzzle puzzle;        /* its cells are NULL if it is malformed */
    const uint8_t *solution; /* all blanks if there is none */
    bool gave_up; /* the solver did. Whether an answer is correct needs no solution, but its cells
                     do. */
} gm_asked;

/* Start from zeros. */
typedef struct gm_predictions {
    gm_pairing pairing;
    gm_prediction_file *files;
    const char *puzzles_key; /* the field of `join` that is theirs */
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
    gm_attempts attempts; /* so far */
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

typedef struct gm_scored_answer {
    bool is_read;
    char detail[GM_DETAIL_SIZE]; /* why not */
    uint8_t cells[GM_MAX_CELLS];
    gm_score score;
} gm_scored_answer;

/* Scores the next of those, and adds it to `attempts`. A puzzle that has none gets one that says
 * so. Returns false after the last, and on failure. */
bool gm_score_next_prediction(gm_predictions *all, gm_scored_answer *answer, gm_failure *failure);

/* After the last puzzle: fails unless the files were sound, and the pairing is beyond doubt. */
void gm_predictions_finish(gm_predictions *all, gm_failure *failure);

/* Appends where in the files they were found, and how they were paired. */
void gm_describe_predictions(const gm_predictions *all, gm_buffer *to);
