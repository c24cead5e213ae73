/* BGZF members that have been read ahead, so that any thread can inflate them. One reader adds
 * members and takes their text, in order; helpers do the inflating in between. */
#pragma once

#include "io/codec.h"

typedef struct gm_lookahead gm_lookahead;

/* Holds up to `members`. Returns NULL when memory runs out; the destructor accepts that. */
gm_lookahead *gm_lookahead_new(size_t members);
void gm_lookahead_free(gm_lookahead *ahead);

/* Inflates members until none is waiting. `*inflater` is the thread's own, made on first need. */
void gm_lookahead_help(gm_lookahead *ahead, gm_inflater **inflater);

/* The rest is for the reader. */
bool gm_lookahead_is_empty(const gm_lookahead *ahead);
bool gm_lookahead_is_full(const gm_lookahead *ahead);

/* Copies a whole member, which has the plain BGZF header. */
void gm_lookahead_add(gm_lookahead *ahead, gm_span member);

/* Like gm_inflate, for the oldest member. It inflates that itself if nobody has. */
gm_inflated gm_lookahead_take(gm_lookahead *ahead, gm_inflater *inflater, char **output,
                              const char *limit);
