/* The serial stage: from the pipeline's inputs, one after another, to chunks of numbered records.
 */
#pragma once

#include "io/corpus.h"
#include "pipeline/line_reader.h"
#include "pipeline/pipeline.h"

typedef struct gm_reader {
    const gm_pipeline *pipeline;
    gm_outcome *outcome; /* gets a report on each input */
    gm_corpus corpus;
    gm_line_reader line_reader; /* in place of the corpus, in an interactive run */
    gm_lookahead *ahead;        /* may be NULL; workers help with it, outside the serial stage */
    bool is_open, has_ended;
    uint64_t records, last_id;
    uint64_t total_bytes, closed_bytes; /* 0 and meaningless if any input's size is unknown */
    gm_failure failure;
} gm_reader;

/* Checks that every input is there, so that a mistyped name does not surface hours later. Close
 * the reader whether or not this succeeds. */
GM_MUST_CHECK bool gm_reader_open(gm_reader *reader, const gm_pipeline *pipeline,
                                  gm_outcome *outcome);
void gm_reader_close(gm_reader *reader);

/* Fills a chunk with up to `wanted` records; with none at the end, which may be a failure. */
void gm_reader_fill(gm_reader *reader, gm_chunk *chunk, size_t wanted);

/* Whether it is known that no record is left. */
bool gm_reader_is_drained(const gm_reader *reader);

/* Whether the next chunk will come without waiting for anyone. */
bool gm_reader_is_ready(const gm_reader *reader);
