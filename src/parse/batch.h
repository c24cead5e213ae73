/* From records to batches of puzzles. The command, Python and C programs all read through this. */
#pragma once

#include "grid/puzzle.h"
#include "parse/layout.h"

/* Consecutive records: puzzles of one board and one kind, and any malformed ones among them. */
typedef struct gm_parsed_batch {
    gm_puzzles puzzles;
    size_t records;
    const char **reasons; /* by record: why it is malformed, or NULL where it is the next puzzle */
} gm_parsed_batch;

/* Where a batch lies. The two may be the same. */
typedef struct gm_batch_memory {
    gm_arena *arrays;  /* cells, marks, and the lists of rules and reasons */
    gm_arena *details; /* the board, the rules and the reasons themselves */
    gm_failure *failure;
} gm_batch_memory;

/* Reads at least one of `count` records, unless memory runs out. The batch may hold no puzzle. */
GM_MUST_CHECK bool gm_parse_records(const gm_layout *layout, const gm_record *records, size_t count,
                                    gm_batch_memory memory, gm_parsed_batch *batch);
