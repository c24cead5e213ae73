#include "cli/cli.h"

#include "cli/scheduler.h"

#define PLACEHOLDER "{shard}"

enum { MOST_SHARDS = 1000000 };

static bool read_shard(const char *text, gm_shard *shard, gm_failure *failure) {
    const char *slash = strchr(text, '/');
    gm_share it = {0, 0};
    uint64_t k, n;
    if (strcmp(text, "auto") == 0 && !gm_ask_scheduler(&it, failure))
        return false;
    if (slash && gm_read_count((gm_span){text, slash}, &k) && k &&
        gm_read_count(gm_span_of(slash + 1), &n))
        it = (gm_share){k - 1, n};
    if (it.index >= it.count || it.count > MOST_SHARDS)
        return gm_fail(failure, "--shard takes K/N with K from 1 to N, or auto, not '%s'", text);
    *shard = (gm_shard){(uint32_t)it.index, (uint32_t)it.count};
    return true;
}

/* The name with K in place of each {shard}; NULL if there is no name, or on failure. */
static const char *expanded(gm_run *run, const char *name, gm_failure *failure) {
    if (!name)
        return NULL;
    gm_buffer text = {0};
    for (const char *at; (at = strstr(name, PLACEHOLDER)) != NULL; name = at + strlen(PLACEHOLDER))
        gm_put_format(&text, "%.*s%u", (int)(at - name), name, run->pipeline.shard.index + 1);
    gm_put_string(&text, name);
    return gm_move_text(&run->arena, &text, failure);
}

bool gm_choose_shard(gm_run *run, gm_failure *failure) {
    gm_pipeline *pipeline = &run->pipeline;
    if (!read_shard(run->shard, &pipeline->shard, failure))
        return false;
    for (size_t i = 0; i < GM_CHANNELS; i++)
        pipeline->output[i] = expanded(run, pipeline->output[i], failure);
    pipeline->summary = expanded(run, pipeline->summary, failure);
    return !gm_has_failed(failure);
}
