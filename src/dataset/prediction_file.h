/* The records of one file of predictions, and the grids that they hold. */
#pragma once

#include "base/arena.h"
#include "dataset/columns.h"
#include "io/corpus.h"
#include "parse/prediction.h"

/* A record waits as text, since its puzzle's board is not known before. */
typedef struct gm_prediction {
    struct gm_prediction *next; /* with the same id */
    struct gm_prediction_file *file;
    const gm_layout *layout;
    uint64_t line;
    const char *id; /* empty if it has none */
    gm_span text;   /* a value of JSON, if the layout's place is searched */
} gm_prediction;

/* Start from zeros, and set the first four. */
typedef struct gm_prediction_file {
    gm_input input;
    gm_hints hints;
    const char *other_id; /* the field to join by if the first record lacks `hints.key` */
    bool extracts;        /* grids from free text */

    gm_corpus corpus;
    bool is_open;
    gm_failure failure;
    const gm_layout *layout; /* of the latest record */
    gm_prediction_search search;
    bool has_prediction;
    char id_name[GM_MAX_NAME]; /* empty if no record has had an id */
    gm_buffer records;         /* of gm_prediction: those that are in memory */
    size_t given;              /* by gm_next_prediction */
    gm_columns columns;
    gm_buffer store, object, value, text;
    gm_arena arena;
} gm_prediction_file;

/* The functions that return false set the file's failure, but for the file's end. */

/* Reads the file's start into memory, or all of it if it may have ids. It must not move once
 * open. Free it in any case. */
GM_MUST_CHECK bool gm_prediction_file_open(gm_prediction_file *file, const volatile int *cancel);
void gm_prediction_file_free(gm_prediction_file *file);

/* Reads the rest into memory too. */
GM_MUST_CHECK bool gm_load_predictions(gm_prediction_file *file);

/* Or else gives the records in turn. Each lasts until the next call. */
bool gm_next_prediction(gm_prediction_file *file, gm_prediction *record);

/* Once they have all been searched: fails if none had a field for a prediction. */
GM_MUST_CHECK bool gm_check_prediction_file(gm_prediction_file *file);

static inline size_t gm_count_loaded(const gm_prediction_file *file) {
    return file->records.length / sizeof(gm_prediction);
}

static inline gm_prediction *gm_loaded(const gm_prediction_file *file, size_t index) {
    return (gm_prediction *)file->records.data + index;
}

/* Appends a gm_span for each of a record's samples, and at least one. Fails if names do not
 * settle which field has them. */
GM_MUST_CHECK bool gm_list_samples(const gm_prediction *record, unsigned side, gm_buffer *samples);

/* Reads such a sample as an answer to the puzzle. Returns false, and says why, if it is none. */
bool gm_read_sample(const gm_prediction *record, gm_span sample, const gm_board *board,
                    const uint8_t *puzzle, uint8_t *cells, char detail[GM_DETAIL_SIZE]);

/* An id as it is compared: a table with gaps in a column of whole numbers has 7.0 for 7. */
gm_span gm_plain_id(gm_span id);

/* Appends where in the file the predictions were found. */
void gm_describe_prediction_file(const gm_prediction_file *file, gm_buffer *to);
