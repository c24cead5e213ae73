/* The unit of work: consecutive records of one input, and the rows that they become. */
#pragma once

#include "base/arena.h"
#include "output/output.h"
#include "parse/layout.h"
#include "pipeline/tally.h"

/* The outputs of a run. */
typedef enum gm_channel { GM_RESULTS, GM_REPORT, GM_EXTRA, GM_PAGE, GM_CHANNELS } gm_channel;

/* How far a chunk has come. queue.c takes it from GM_WORKED on. */
typedef enum gm_stage { GM_UNWORKED, GM_WORKED, GM_PLACED, GM_STORING, GM_STORED } gm_stage;

typedef struct gm_chunk {
    /* From the reader. In a run without inputs the records have an id and no text. */
    const gm_input *input;
    const char *member; /* its path, if the input is an archive */
    gm_layout layout;
    gm_span header; /* the input's header line, if it has one */
    gm_record *records;
    size_t count;
    const char *refusal; /* if set, why the one line of an interactive run is malformed */

    /* From the command. */
    gm_buffer rows[GM_CHANNELS];
    /* What its parallel step keeps for its ordered step: an array of the command's own type, with
     * room for one item a record. What the items point to is in the arena. */
    void *kept;
    size_t kept_count;
    gm_arena arena;
    gm_tally tally;
    gm_failure failure; /* ends the run, once the rows so far are written */
    bool is_last;       /* the command has all it needs */

    /* The pipeline's own. */
    gm_buffer text;
    uint64_t first_id; /* 0 if its records are not numbered */
    uint32_t crc[GM_CHANNELS];
    gm_extent before[GM_CHANNELS], after[GM_CHANNELS]; /* the outputs, around its latest rows */
    gm_failure write_failure;
    gm_stage stage;
    size_t waiting_bytes; /* the memory that it holds in the queue */
    bool is_replayed;     /* an interrupted run has already written its rows */
    bool is_abandoned;    /* it is empty, or the run stopped before it, so it counts for nothing */
    double progress;      /* the share of the input up to its end; negative if unknown */
    struct gm_chunk *next;
} gm_chunk;

/* A copy that lasts as long as the chunk's records, or NULL after failing the chunk. */
static inline void *gm_keep(gm_chunk *chunk, const void *bytes, size_t length) {
    return gm_copy(&chunk->arena, bytes, length, &chunk->failure);
}

/* Empties a chunk for its next use. It keeps its memory, unless that has grown unusually large. */
void gm_chunk_clear(gm_chunk *chunk);
void gm_chunk_free(gm_chunk *chunk);

/* The memory that it has in use. */
size_t gm_chunk_bytes(const gm_chunk *chunk);
