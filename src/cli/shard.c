#include "cli/shard.h"

#include <stdlib.h>

#define PLACEHOLDER "{shard}"

enum { MOST_SHARDS = 1000000 };

static bool read_variable(const char *name, uint64_t *value) {
    const char *text = getenv(name);
    return text && gm_read_count(gm_span_of(text), value) && *value <= INT32_MAX;
}

/* This process among those that one launcher started. */
static bool read_rank(bool is_in_array, uint64_t *rank, uint64_t *ranks) {
    static const char *const names[][2] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                           {"PMI_RANK", "PMI_SIZE"},
                                           {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
                                           {"SLURM_PROCID", "SLURM_NTASKS"}};
    /* An array's own script has the last pair too, though it runs just once. */
    for (size_t i = 0; i < GM_COUNT(names) - is_in_array; i++)
        if (read_variable(names[i][0], rank) && read_variable(names[i][1], ranks))
            return true;
    *rank = 0;
    *ranks = 1;
    return false;
}

/* Where an array's tasks each launch several processes, every process gets a shard. */
static bool ask_scheduler(uint64_t *index, uint64_t *count, gm_failure *failure) {
    uint64_t id = 0, first = 0, last, step = 1, tasks = 1, rank, ranks;
    bool is_in_array = read_variable("SLURM_ARRAY_TASK_ID", &id);
    if (!read_rank(is_in_array, &rank, &ranks) && !is_in_array)
        return gm_fail(failure, "--shard auto finds no Slurm array, srun or mpirun here; give K/N");
    if (is_in_array &&
        (!read_variable("SLURM_ARRAY_TASK_MIN", &first) ||
         !read_variable("SLURM_ARRAY_TASK_COUNT", &tasks) ||
         (getenv("SLURM_ARRAY_TASK_STEP") &&
          (!read_variable("SLURM_ARRAY_TASK_STEP", &step) || !step)) ||
         (read_variable("SLURM_ARRAY_TASK_MAX", &last) && last != first + (tasks - 1) * step) ||
         id < first))
        return gm_fail(failure, "--shard auto needs an array without gaps, such as 1-16; give K/N");
    *index = (id - first) / step * ranks + rank + 1;
    *count = tasks * ranks;
    return true;
}

static bool read_shard(const char *text, gm_shard *shard, gm_failure *failure) {
    const char *slash = strchrnul(text, '/');
    uint64_t index = 0, count = 0;
    if (strcmp(text, "auto") == 0 && !ask_scheduler(&index, &count, failure))
        return false;
    if (*slash && !(gm_read_count((gm_span){text, slash}, &index) &&
                    gm_read_count(gm_span_of(slash + 1), &count)))
        index = 0;
    if (!index || index > count || count > MOST_SHARDS)
        return gm_fail(failure, "--shard takes K/N with K from 1 to N, or auto, not '%s'", text);
    *shard = (gm_shard){(uint32_t)index - 1, (uint32_t)count};
    return true;
}

static void put_expanded(gm_buffer *to, const char *name, gm_shard shard) {
    for (const char *at; name && (at = strstr(name, PLACEHOLDER)) != NULL;
         name = at + strlen(PLACEHOLDER)) {
        gm_put_span(to, (gm_span){name, at});
        gm_put_count(to, shard.index + 1);
    }
    gm_put_string(to, name ? name : "");
    gm_put_char(to, '\0');
}

/* merge tells the rows of one record from the next's by their number, or by the id they start with.
 */
static bool can_be_merged(const gm_settings *settings) {
    return !settings->all || settings->format == GM_FORMAT_GRID ||
           (settings->format == GM_FORMAT_CSV &&
            (!settings->columns || gm_starts_with(gm_span_of(settings->columns), "id,")));
}

bool gm_settle_shard(gm_request *request, gm_buffer *names, gm_failure *failure) {
    gm_settings *settings = &request->settings;
    if (!settings->shard_text)
        return true;
    if (!read_shard(settings->shard_text, &settings->shard, failure))
        return false;
    if (settings->uses_chance && !gm_given(request, "seed"))
        return gm_fail(failure, "--shard needs --seed, so that all shards share one");
    if (settings->distinct)
        return gm_fail(failure,
                       "--distinct cannot be sharded; merge first, then use `dataset dedup`");
    if (!can_be_merged(settings))
        return gm_fail(failure, "with --shard, --all needs CSV whose first column is id");
    for (size_t i = 0; i <= GM_CHANNELS; i++)
        put_expanded(names, i < GM_CHANNELS ? settings->output[i] : settings->summary,
                     settings->shard);
    const char *name = names->data;
    for (size_t i = 0; i <= GM_CHANNELS && !names->failed; i++, name += strlen(name) + 1)
        *(i < GM_CHANNELS ? &settings->output[i] : &settings->summary) = *name ? name : NULL;
    return !names->failed || gm_fail_memory(failure);
}
