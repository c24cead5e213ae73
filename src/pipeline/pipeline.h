/* The one pipeline: reader, workers, reducer. It knows chunks and rows; a command's steps give them
 * meaning.
 *
 * Workers have no fixed roles. Each takes the next chunk, works on it and leaves it in a bounded
 * queue, where the rows get their places in order and are then written by any worker. */
#pragma once

#include "base/random.h"
#include "pipeline/chunk.h"

enum { GM_MAX_THREADS = 4096 };

/* One thread, and the chunk that it has in hand. */
typedef struct gm_worker {
    struct gm_run *run; /* for the steps; the pipeline never looks into it */
    gm_chunk *chunk;
    gm_arena scratch;
    gm_arena row_memory; /* for what is worked out about one row */
    gm_buffer field;     /* holds one field of a record while its row is written */

    /* The pipeline's own. */
    struct gm_team *team;
    struct gm_inflater *inflater;
    struct gm_deflater *deflater;
    gm_buffer packed;
} gm_worker;

/* An array that lasts until the parallel step ends, or NULL after failing the chunk. */
static inline void *gm_scratch(gm_worker *worker, size_t count, size_t item_size) {
    return gm_allocate(&worker->scratch, count, item_size, &worker->chunk->failure);
}

/* All optional. One that cannot go on sets the chunk's failure; a cancelled one just returns. */
typedef struct gm_steps {
    void (*parallel)(gm_worker *worker); /* from a chunk's records to its rows, many at once */
    void (*ordered)(gm_worker *worker);  /* then sees each chunk in turn, and may write rows too */
    void (*after_input)(
        gm_worker *worker);              /* long work after the last chunk, with progress shown */
    void (*conclude)(gm_worker *worker); /* the rows that follow the last chunk's */
    size_t kept_size; /* of the struct in which the first keeps a record for the second */
} gm_steps;

/* Writes the rows so far if they have grown large, which waits for the earlier chunks. For a step
 * that can make any number of rows of one record. Returns false if the run is stopping. */
GM_MUST_CHECK bool gm_flush_if_large(gm_worker *worker);

/* Part `index`, from 0, of `count`. All zeros is the whole. */
typedef struct gm_shard {
    uint32_t index, count;
} gm_shard;

/* Each shard gets one of every `count` records, from a turn that varies from round to round, so
 * that neither a drift nor a period in the corpus can favour one. Stored shards depend on this, so
 * it must never change. */
static inline uint32_t gm_shard_of(uint64_t id, uint32_t count) {
    uint64_t round = (id - 1) / count;
    return (uint32_t)(((id - 1) % count + gm_mix(round) % count) % count);
}

/* In place of the records: what follows may be written to the same terminal. */
#define GM_NO_MORE_PROGRESS UINT64_MAX

typedef struct gm_pipeline {
    struct gm_run *run;
    gm_steps steps;

    const gm_input *inputs;
    size_t input_count;
    size_t unnumbered_inputs; /* the records of so many first ones get the id 0 */
    uint64_t range;           /* with no inputs: the ids from 1 to this */
    const gm_hints *hints;
    const char *output[GM_CHANNELS]; /* NULL where there is none */
    gm_buffer header[GM_CHANNELS];
    /* A JSON array. Each row starts with a comma; the reducer adds the brackets. */
    bool is_array[GM_CHANNELS];
    const char *summary; /* written by the caller */
    unsigned threads;
    size_t chunk_records; /* 0 adapts to the time that records take, */
    size_t largest_chunk; /* up to this many, if it is not 0 */
    gm_shard shard;
    bool shares_records; /* every shard gets them all, as it does those without an id */
    bool is_interactive; /* each line of the one input is a record, and is answered at once */

    /* One line with every option that shapes the rows. Empty if the run cannot be resumed. */
    gm_buffer options;
    bool replays; /* a resumed run takes the consumed records through the steps again */
    bool resume;
    bool overwrite;     /* an unfinished run, or another shard's output, may be replaced */
    uint64_t *seed;     /* optional; a resumed run sets it to the first run's, */
    bool seed_is_given; /* unless the user named one */

    /* Stops the run soon after it turns non-zero. A run that ends early sets it to -1. */
    volatile int *cancel;
    /* Optional. It is called by one thread at a time; `share` is negative if unknown. */
    void (*progress)(uint64_t records, double share);
    /* Comes with it: true before rows go to a pipe or a terminal, and false afterwards. */
    void (*hold_progress)(bool is_held);
} gm_pipeline;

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
    uint64_t storing_ns;      /* in writes to files, which any number of threads make at once */
    unsigned threads;         /* how many were granted */
    bool is_starting_threads; /* if the process ends now, OpenMP could not start them */
    gm_input_report *inputs;
    size_t input_count; /* how many were opened */

    bool is_resumable;      /* the run stopped, and has kept rows */
    bool went_back;         /* it resumed from an earlier point, as the latest was not whole */
    bool must_start_afresh; /* the run stopped, and the rows that it kept may be wrong */
    gm_failure failure;
} gm_outcome;

/* Returns whether the run finished. Free the outcome in either case. */
GM_MUST_CHECK bool gm_run_pipeline(const gm_pipeline *pipeline, gm_outcome *outcome);
void gm_outcome_free(gm_outcome *outcome);
