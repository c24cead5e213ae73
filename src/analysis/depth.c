/* Depth 1 is a closure, and a deeper level starts each of its candidates from a copy of that. */
#include "analysis/depth.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/closure.h"
#include "solver/search.h"

typedef struct search {
    const gm_options *options;
    gm_prober prober;
    bool is_out_of_memory;
} search;

/* If a supposition stalls without a contradiction, nothing that it has placed can lead to one
 * either. It is a `witness` for those placements, which need no trial for as long as none of the
 * candidates that it left is eliminated. */
typedef struct level {
    gm_closure trial;
    gm_node_set witness[GM_CANDIDATES];
    bool has_witness[GM_CANDIDATES];
} level;

/* Takes a settled closure as far as this depth goes. */
static void deepen(search *in, gm_closure *at, unsigned depth) {
    if (depth < 2 || gm_is_dead(at))
        return;
    level *own = aligned_alloc(_Alignof(level), sizeof *own);
    in->is_out_of_memory |= !own;
    if (!own)
        return;
    memset(own->has_witness, 0, sizeof own->has_witness);
    unsigned count = in->prober.network.count;
    for (unsigned node = 0, quiet = 0; quiet++ < count && !gm_is_cancelled(in->options);
         node = (node + 1) % count) {
        if (!gm_is_alive(at, node) || gm_is_placed(&in->prober, at, node) ||
            (own->has_witness[node] && gm_is_within(&own->witness[node], &at->alive)))
            continue;
        gm_suppose_node(&in->prober, at, node, &own->trial);
        gm_settle(&in->prober, &own->trial, GM_UNTIL_STALLED);
        deepen(in, &own->trial, depth - 1);
        if (gm_is_dead(&own->trial)) {
            gm_eliminate(&in->prober, at, node);
            gm_settle(&in->prober, at, GM_UNTIL_STALLED);
            quiet = 0;
            continue;
        }
        for (unsigned other = 0; other < count; other++) {
            if (gm_is_placed(&in->prober, &own->trial, other)) {
                own->witness[other] = own->trial.alive;
                own->has_witness[other] = true;
            }
        }
    }
    free(own);
}

gm_error gm_trial_depth(const gm_options *options, const gm_candidate_grid *grid, uint32_t *depth) {
    *depth = 0;
    if (!grid->open)
        return GM_SUCCESS;
    search in;
    in.options = options;
    in.is_out_of_memory = false;
    gm_closure at;
    gm_start_closure(&in.prober, (gm_isa)options->isa, grid, &at);
    gm_settle(&in.prober, &at, GM_UNTIL_STALLED);
    for (*depth = 1; gm_count_alive(&at) > gm_count_cells(grid->open);) {
        deepen(&in, &at, ++*depth);
        if (in.is_out_of_memory || gm_is_cancelled(options))
            return in.is_out_of_memory ? GM_ERROR_MEMORY : GM_ERROR_CANCELLED;
    }
    return GM_SUCCESS;
}
