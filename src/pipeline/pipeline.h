/* The one pipeline: reader, workers, reducer. It knows chunks and rows; a job gives them meaning.
 *
 * Workers have no fixed roles. Each takes the next chunk, works on it and leaves it in a bounded
 * queue; whoever completes the oldest chunk writes. */
#ifndef GM_PIPELINE_PIPELINE_H
#define GM_PIPELINE_PIPELINE_H

#include "pipeline/chunk.h"

enum { GM_SCRATCH_BUFFERS = 8 };

/* One thread, and the chunk that it has in hand. */
typedef struct gm_worker {
    gm_chunk *chunk;
    gm_buffer scratch[GM_SCRATCH_BUFFERS]; /* the job's to use; they last from chunk to chunk */
    struct gm_pipeline *pipeline;
    struct gm_inflater *inflater;
    struct gm_deflater *deflater;
    gm_buffer packed;
} gm_worker;

/* A step that cannot go on sets the chunk's failure. One that is cancelled just returns. */
typedef struct gm_job {
    void *context;
    /* From a chunk's records to its rows. Many run at once. */
    void (*work)(void *context, gm_worker *worker);
    /* Optional: sees each chunk after `work`, one at a time and in order, and may write rows too.
     * A resumed run repeats both steps on the consumed input, to rebuild this one's state. */
    void (*in_order)(void *context, gm_worker *worker);
    /* Optional: the rows that follow the last chunk's. */
    void (*conclude)(void *context, gm_worker *worker);
    gm_span header[GM_CHANNELS];
} gm_job;

/* Writes the rows so far if they have grown large, which waits for the earlier chunks. For a job
 * that can make any number of rows of one record. Returns false if the run is stopping. */
GM_MUST_CHECK bool gm_flush_if_large(gm_worker *worker);

/* Part `index`, from 0, of `count`. All zeros is the whole. */
typedef struct gm_shard {
    uint32_t index, count;
} gm_shard;

/* In place of the records: what follows may be written to the same terminal. */
#define GM_NO_MORE_PROGRESS UINT64_MAX

typedef struct gm_plan {
    const gm_input *inputs;
    size_t input_count;
    size_t unnumbered_inputs;     /* the records of so many first ones get the id 0 */
    const gm_input *other_inputs; /* that the job reads; only kept from being overwritten */
    size_t other_input_count;
    uint64_t range; /* with no inputs: the ids from 1 to this */
    const gm_hints *hints;
    const char *output[GM_CHANNELS]; /* NULL where there is none */
    const char *summary;             /* written by the caller; only kept from overwriting others */
    unsigned threads;
    size_t chunk_records; /* 0 adapts to the time that records take */
    gm_shard shard;

    /* One line with every option that shapes the rows. NULL if the run cannot be resumed. */
    const char *options;
    bool resume;
    uint64_t *seed;     /* optional; a resumed run sets it to the first run's, */
    bool seed_is_given; /* unless the user named one */

    /* Stops the run soon after it turns non-zero. The pipeline sets it to -1 when it fails. */
    volatile int *cancel;
    /* Optional. It is called by one thread at a time; `share` is negative if unknown. */
    void (*progress)(void *context, uint64_t records, double share);
    void *progress_context;
} gm_plan;

typedef struct gm_input_report {
    gm_buffer layout; /* in words */
    uint64_t records;
    gm_skipped skipped;
} gm_input_report;

typedef struct gm_outcome {
    gm_tally tally;
    uint64_t resumed_records; /* how many of the tally's an earlier run did */
    uint64_t elapsed_ns;
    uint64_t reading_ns, writing_ns; /* the two stages that take one thread at a time */
    unsigned threads;                /* how many were granted */
    gm_input_report *inputs;
    size_t input_count;    /* how many were opened */
    bool replaced_partial; /* an unfinished run was there, and was not resumed */
    bool is_resumable;     /* the run stopped, and has kept rows */
    gm_failure failure;
} gm_outcome;

/* Returns whether the job finished. Free the outcome in either case. */
GM_MUST_CHECK bool gm_run(const gm_plan *plan, const gm_job *job, gm_outcome *outcome);
void gm_outcome_free(gm_outcome *outcome);

#endif
