/* Which shard a record belongs to. Stored shards depend on this, so it must never change. */
#pragma once

#include "base/random.h"

/* Each shard gets one of every `count` records, from a turn that varies from round to round, so
 * that neither a drift nor a period in the corpus can favour one. */
static inline uint32_t gm_shard_of(uint64_t id, uint32_t count) {
    uint64_t round = (id - 1) / count;
    return (uint32_t)(((id - 1) % count + gm_mix(round) % count) % count);
}
