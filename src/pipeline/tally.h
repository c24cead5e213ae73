/* What a run counts. Each chunk has a tally, which joins the run's when its rows are written. */
#pragma once

#include "lab/histogram.h"

enum { GM_COUNTERS = 32 };

typedef struct gm_tally {
    uint64_t records;              /* taken from the input, another shard's included */
    uint64_t input_hash;           /* a sum over them, so chunking does not show in it */
    uint64_t counter[GM_COUNTERS]; /* the command's own */
    uint64_t slowest_id;
    gm_histogram time_ns;
} gm_tally;

static inline void gm_tally_time(gm_tally *tally, uint64_t id, uint64_t time_ns) {
    if (time_ns > tally->time_ns.max || !tally->time_ns.count)
        tally->slowest_id = id;
    gm_histogram_add(&tally->time_ns, time_ns);
}

/* Adds all of `from` to `to`, and leaves `from` empty. */
static inline void gm_tally_move(gm_tally *to, gm_tally *from) {
    if (from->time_ns.max > to->time_ns.max || !to->time_ns.count)
        to->slowest_id = from->slowest_id;
    gm_histogram_move(&to->time_ns, &from->time_ns);
    to->records += from->records;
    to->input_hash += from->input_hash;
    from->records = from->input_hash = 0;
    for (size_t i = 0; i < GM_COUNTERS; i++) {
        to->counter[i] += from->counter[i];
        from->counter[i] = 0;
    }
}
