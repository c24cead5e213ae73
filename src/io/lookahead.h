/* The next pieces of an input. One reader adds them and takes them, in order; any thread loads them
 * in between. */
#pragma once

#include "io/piece.h"

typedef struct gm_lookahead gm_lookahead;

/* Holds up to `pieces`. Returns NULL when memory runs out; the destructor accepts that. */
gm_lookahead *gm_lookahead_new(size_t pieces);
void gm_lookahead_free(gm_lookahead *ahead);

/* Loads pieces until none is waiting. `*inflater` is the thread's own, made on first need. */
void gm_lookahead_help(gm_lookahead *ahead, gm_inflater **inflater);

/* The rest is for the reader. */

/* An empty piece to fill in and add, which `framer` will cut. NULL if there is no room. */
gm_piece *gm_lookahead_spare(gm_lookahead *ahead, const gm_framer *framer);
void gm_lookahead_add(gm_lookahead *ahead);

/* The oldest piece, which this loads if nobody has; or NULL. It stays until it is dropped. */
gm_piece *gm_lookahead_oldest(gm_lookahead *ahead, gm_inflater *inflater);
void gm_lookahead_drop(gm_lookahead *ahead);

/* Drops all pieces. After that no other thread uses their file or their framer. */
void gm_lookahead_clear(gm_lookahead *ahead);
