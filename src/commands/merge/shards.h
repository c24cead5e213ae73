/* Telling, by their manifests, that some files are all the shards of one output of one run. */
#pragma once

#include "output/guard.h"
#include "pipeline/state.h"

typedef struct gm_shards {
    gm_state first; /* its tally has the counts of all */
    gm_channel channel;
    const gm_input **by_index;
} gm_shards;

/* `shards` must be all zeros. Free it whether or not this succeeds. The guard is told of the
 * manifests. */
GM_MUST_CHECK bool gm_gather_shards(gm_shards *shards, const gm_input *files, size_t count,
                                    gm_guard *guard, gm_failure *failure);
void gm_shards_free(gm_shards *shards);

/* The name of the file with the ids of a shard's rows, to be freed; or NULL. */
char *gm_ids_path(const char *name);
