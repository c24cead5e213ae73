/* How much room the lane engine takes on the stack. */
#pragma once

#include "solver/general/general.h"

enum {
    GM_LARGEST_LANE_SIDE = 16,
    GM_SPREAD_BYTES = 240 << 10,
    GM_MEMO_BYTES = 292 << 10,
    GM_STEP_BYTES_A_LANE = 2 << 10
};

/* Whether a 9x9 search may go on for long enough to gain from remembering its counts. */
static inline bool gm_counts_many(const gm_batch *batch) {
    return !batch->receive && (!batch->options->limit || batch->options->limit > 200);
}

/* How many searches are in hand at once. */
static inline size_t gm_lane_stacks(const gm_batch *batch, unsigned lanes) {
    return batch->count < (size_t)2 * lanes ? batch->count : (size_t)2 * lanes;
}

/* How many nodes a search may stack. An empty 9x9 takes about 50. */
static inline size_t gm_lane_depth(size_t cells) {
    return cells == 81 ? 54 : 16;
}

/* The searches' stacks, and the boards that a step works on. */
static inline size_t gm_stepping_stack_bytes(const gm_batch *batch, unsigned lanes) {
    size_t cells = gm_cells(gm_shape_in(batch->options)), node = (cells + 31) / 32 * 64;
    return gm_lane_stacks(batch, lanes) * gm_lane_depth(cells) * node +
           (size_t)(lanes + 8) * GM_STEP_BYTES_A_LANE;
}

/* What a 9x9 takes besides, once it has all the lanes: with a memo, or turns of the general engine.
 */
static inline size_t gm_spreading_stack_bytes(const gm_batch *batch) {
    return GM_SPREAD_BYTES +
           (gm_counts_many(batch) ? GM_MEMO_BYTES : gm_general_stack_bytes((gm_shape){3, 3}));
}
