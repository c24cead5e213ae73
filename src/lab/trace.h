/* The course of a search, event by event, as someone with pencilmarks could follow it. */
#pragma once

#include <stdbool.h>

#include "lab/network.h"

typedef enum gm_event_kind {
    GM_PLACE,
    GM_ELIMINATE,
    GM_GUESS,
    GM_DEAD_END,
    GM_SOLUTION,
    GM_BACKTRACK /* takes back the latest standing guess, and all that followed it */
} gm_event_kind;

typedef struct gm_event {
    gm_event_kind kind;
    unsigned depth;   /* how many guesses stand after it */
    const char *rule; /* of a placement or an elimination */
    unsigned cell;
    uint32_t digits; /* a mask; 0 if the event is of no cell */
} gm_event;

/* Set the first two. */
typedef struct gm_tracer {
    void (*receive)(void *context, const gm_event *event);
    void *context;

    /* The search places a hidden single some time after finding it, and the trace at once. So the
     * trace has a grid of its own, and may meet a dead end first. It is then silent until the
     * search does too. */
    uint8_t digits[GM_MAX_CELLS];
    bool is_at_dead_end;
} gm_tracer;

/* Goes on from this grid: at the start, and after a backtrack. */
void gm_trace_from(gm_tracer *tracer, const gm_units *units, const uint8_t *digits);

/* The network is NULL for plain Sudoku. */
void gm_trace_event(gm_tracer *tracer, const gm_units *units, const gm_lab_network *network,
                    gm_event event);
