/* Solves a batch of 9x9s, and counts each puzzle's solutions by search or by bands, whichever is
 * less work. */
#pragma once

#include <pthread.h>

#include "solver/search.h"

/* For threads that solve batches side by side. A large count waits for its turn, and then starts so
 * many threads of its own; 0 is all that the process may use. */
typedef struct gm_count_team {
    pthread_mutex_t turn;
    uint32_t threads;
} gm_count_team;

/* Whether the batch may need more than a search. */
bool gm_may_count_bands(const gm_batch *batch);

/* The batch must have a team. */
gm_error gm_count_batch(const gm_batch *batch);
