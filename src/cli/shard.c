#include "cli/cli.h"

#include <inttypes.h>
#include <stdlib.h>

#define PLACEHOLDER "{shard}"

enum { MOST_SHARDS = 1000000 };

/* One of several, from 0. */
typedef struct place {
    uint64_t index, count;
} place;

static bool read_variable(const char *name, uint64_t *value) {
    const char *text = getenv(name);
    return text && gm_read_count(gm_span_of(text), value) && *value <= INT32_MAX;
}

static bool read_place(const char *index_name, const char *count_name, place *found) {
    place it;
    if (!read_variable(index_name, &it.index) || !read_variable(count_name, &it.count))
        return false;
    *found = it;
    return true;
}

/* This process among those that one launcher started. */
static bool read_rank(place *rank) {
    return read_place("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", rank) ||
           read_place("PMI_RANK", "PMI_SIZE", rank) ||
           read_place("SLURM_PROCID", "SLURM_STEP_NUM_TASKS", rank);
}

/* This process among the tasks of a Slurm job. A batch script is called task 0 of them all, though
 * it runs just once and starts no other; unlike a task of srun, it is in no step. */
static bool read_rank_in_job(place *rank, gm_failure *failure) {
    if (!read_place("SLURM_PROCID", "SLURM_NTASKS", rank))
        return gm_fail(failure, "--shard auto finds no Slurm array, srun or mpirun here; give K/N");
    return rank->index || rank->count == 1 || getenv("SLURM_STEP_ID") ||
           gm_fail(failure,
                   "--shard auto would do one of %" PRIu64 " shards, since a batch script runs "
                   "only once; put srun before gridmill, or leave out --shard",
                   rank->count);
}

/* The task with this id among those of its Slurm array, whose ids must be evenly spaced. */
static bool read_task(uint64_t id, place *task) {
    uint64_t first, last, count, step = 1;
    if (!read_variable("SLURM_ARRAY_TASK_MIN", &first) ||
        !read_variable("SLURM_ARRAY_TASK_COUNT", &count))
        return false;
    if (getenv("SLURM_ARRAY_TASK_STEP") && !read_variable("SLURM_ARRAY_TASK_STEP", &step))
        return false;
    bool has_gaps =
        read_variable("SLURM_ARRAY_TASK_MAX", &last) && last != first + (count - 1) * step;
    if (has_gaps || !step || id < first)
        return false;
    *task = (place){(id - first) / step, count};
    return true;
}

/* Where an array's tasks each launch several processes, every process gets a shard. */
static bool ask_scheduler(place *shard, gm_failure *failure) {
    place task = {0, 1}, rank = {0, 1};
    uint64_t id = 0;
    bool is_in_array = read_variable("SLURM_ARRAY_TASK_ID", &id);
    if (!read_rank(&rank) && !is_in_array && !read_rank_in_job(&rank, failure))
        return false;
    if (is_in_array && !read_task(id, &task))
        return gm_fail(failure, "--shard auto needs an array without gaps, such as 1-16; give K/N");
    *shard = (place){task.index * rank.count + rank.index, task.count * rank.count};
    return true;
}

static bool read_shard(const char *text, gm_shard *shard, gm_failure *failure) {
    const char *slash = strchr(text, '/');
    place it = {0, 0};
    uint64_t k, n;
    if (strcmp(text, "auto") == 0 && !ask_scheduler(&it, failure))
        return false;
    if (slash && gm_read_count((gm_span){text, slash}, &k) && k &&
        gm_read_count(gm_span_of(slash + 1), &n))
        it = (place){k - 1, n};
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

bool gm_settle_shard(gm_run *run, gm_failure *failure) {
    gm_pipeline *pipeline = &run->pipeline;
    if (!read_shard(run->shard, &pipeline->shard, failure))
        return false;
    for (size_t i = 0; i < GM_CHANNELS; i++)
        pipeline->output[i] = expanded(run, pipeline->output[i], failure);
    pipeline->summary = expanded(run, pipeline->summary, failure);
    return !gm_has_failed(failure);
}
