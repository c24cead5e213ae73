/* A launcher's variables do not prove that it started this process: sbatch passes on all those of
 * the shell that submits, and a batch script then looks like one of several tasks though it runs
 * once. So they are checked against each other, and against the process that Slurm did start. */
#include "cli/scheduler.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/source.h"

enum { LONGEST_PROCESS_FILE = 1 << 21 }; /* the usual limit on an environment */

static const struct launcher {
    const char *rank, *size;
} mpi_launchers[] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"}, {"PMI_RANK", "PMI_SIZE"}};

static bool read_variable(const char *name, uint64_t *value) {
    const char *text = getenv(name);
    return text && gm_read_count(gm_span_of(text), value) && *value <= INT32_MAX;
}

static bool read_share(const char *index_name, const char *count_name, gm_share *found) {
    gm_share it;
    if (!read_variable(index_name, &it.index) || !read_variable(count_name, &it.count))
        return false;
    *found = it;
    return true;
}

/* Appends nothing if there is no such process, or it is hidden from us. */
static void read_process_file(uint64_t process, const char *name, gm_buffer *to) {
    char path[64];
    gm_failure ignored = {0};
    size_t before = to->length;
    snprintf(path, sizeof path, "/proc/%" PRIu64 "/%s", process, name);
    if (!gm_read_file(path, LONGEST_PROCESS_FILE, to, &ignored))
        to->length = before;
}

/* The process that Slurm started, which is this one or an ancestor; 0 outside a job. */
static uint64_t slurm_task(void) {
    uint64_t process;
    return read_variable("SLURM_TASK_PID", &process) ? process : 0;
}

/* Whether Slurm's task had this variable, with the value that it has here, from its start. */
static bool task_started_with(const char *name) {
    gm_buffer entries = {0}, entry = {0};
    gm_put_char(&entries, '\0');
    read_process_file(slurm_task(), "environ", &entries);
    gm_put_format(&entry, "%c%s=%s%c", 0, name, getenv(name), 0);
    gm_span all = gm_contents(&entries), one = gm_contents(&entry);
    bool is_there = memmem(all.at, gm_length(all), one.at, gm_length(one));
    gm_buffer_free(&entries);
    gm_buffer_free(&entry);
    return is_there;
}

/* The daemon that starts a task calls itself "slurmstepd: [JOB.STEP]". */
static bool task_is_batch_script(void) {
    gm_buffer status = {0}, title = {0};
    read_process_file(slurm_task(), "status", &status);
    const char *parent = strstr(gm_buffer_string(&status), "\nPPid:");
    if (parent)
        read_process_file(strtoull(parent + strlen("\nPPid:"), NULL, 10), "cmdline", &title);
    gm_span name = gm_span_of(gm_buffer_string(&title));
    bool is_batch = gm_starts_with(name, "slurmstepd") && gm_contains(name, ".batch]");
    gm_buffer_free(&status);
    gm_buffer_free(&title);
    return is_batch;
}

static bool exceeds(const char *name, const char *limit_name) {
    uint64_t value, limit;
    return read_variable(name, &value) && read_variable(limit_name, &limit) && value > limit;
}

/* Whether the step's variables contradict those that Slurm sets afresh for a batch script. Unlike
 * the daemon's name, they can be seen in a container too. */
static bool step_is_of_another_job(void) {
    const char *tasks_here = getenv("SLURM_GTIDS"), *by_node = getenv("SLURM_STEP_TASKS_PER_NODE");
    bool lacks_neighbours =
        tasks_here && by_node && !strchr(tasks_here, ',') && strtoull(by_node, NULL, 10) > 1;
    return lacks_neighbours || exceeds("SLURM_STEP_NUM_TASKS", "SLURM_NTASKS") ||
           exceeds("SLURM_STEP_NUM_NODES", "SLURM_JOB_NUM_NODES");
}

/* Under srun --pty only task 0 has a terminal, so only it runs what is typed at a shell there. */
static bool is_typed_at_first_task(void) {
    return getenv("SLURM_PTY_PORT") && slurm_task() != (uint64_t)getpid() &&
           (isatty(STDIN_FILENO) || isatty(STDERR_FILENO));
}

static bool refuse_lone_task(uint64_t count, const char *reason, gm_failure *failure) {
    return gm_fail(failure,
                   "--shard auto would do one of %" PRIu64 " shards, since %s; put srun before "
                   "gridmill, or give --shard K/N",
                   count, reason);
}

static bool is_in_step(void) {
    return getenv("SLURM_STEP_NUM_TASKS") || getenv("SLURM_STEP_ID");
}

/* This process among the tasks of Slurm. What runs only once is always called task 0. */
static bool read_slurm_rank(bool is_in_array, gm_share *rank, gm_failure *failure) {
    if (!read_share("SLURM_PROCID", "SLURM_STEP_NUM_TASKS", rank)) {
        if (is_in_array)
            return true;
        if (!read_share("SLURM_PROCID", "SLURM_NTASKS", rank))
            return gm_fail(failure,
                           "--shard auto finds no Slurm array, srun or mpirun here; give K/N");
    }
    if (rank->index || rank->count == 1)
        return true;
    if (!is_in_step())
        return refuse_lone_task(rank->count, "a batch script runs only once", failure);
    if (step_is_of_another_job() || task_is_batch_script())
        return refuse_lone_task(rank->count,
                                "this batch script runs only once, and inherited SLURM_STEP_* "
                                "from the shell that submitted it",
                                failure);
    return !is_typed_at_first_task() ||
           refuse_lone_task(rank->count, "only one task of srun --pty has this shell", failure);
}

/* This process among those that one launcher started. */
static bool read_rank(bool is_in_array, gm_share *rank, gm_failure *failure) {
    for (const struct launcher *mpi = mpi_launchers; mpi < mpi_launchers + GM_COUNT(mpi_launchers);
         mpi++) {
        if (!read_share(mpi->rank, mpi->size, rank))
            continue;
        if (!task_started_with(mpi->rank) || !task_started_with(mpi->size))
            return true;
        /* No mpirun within the job set them. Either srun did, to match its own, or they are old. */
        gm_share step;
        if (read_share("SLURM_PROCID", "SLURM_STEP_NUM_TASKS", &step) &&
            step.index == rank->index && step.count == rank->count)
            break;
        return gm_fail(failure,
                       "--shard auto cannot trust %s and %s, which this job inherited; unset them "
                       "before submitting it, or give --shard K/N",
                       mpi->rank, mpi->size);
    }
    return read_slurm_rank(is_in_array, rank, failure);
}

/* The task with this id among those of its Slurm array. The variables describe one submission, so
 * one that looks like a part of an array, submitted again, says nothing of the whole. */
static bool read_task(uint64_t id, gm_share *task, gm_failure *failure) {
    uint64_t first, last, count, step = 1;
    bool is_even =
        read_variable("SLURM_ARRAY_TASK_MIN", &first) &&
        read_variable("SLURM_ARRAY_TASK_COUNT", &count) &&
        (!getenv("SLURM_ARRAY_TASK_STEP") || read_variable("SLURM_ARRAY_TASK_STEP", &step)) &&
        (!read_variable("SLURM_ARRAY_TASK_MAX", &last) || last == first + (count - 1) * step);
    if (!is_even || !step || id < first || first > 1 || count < 2)
        return gm_fail(failure,
                       "--shard auto needs a whole array: several tasks, from 0 or 1 and without "
                       "gaps, such as 1-16; for a part of one, give --shard K/N");
    *task = (gm_share){(id - first) / step, count};
    return true;
}

bool gm_ask_scheduler(gm_share *shard, gm_failure *failure) {
    gm_share task = {0, 1}, rank = {0, 1};
    uint64_t id = 0;
    bool is_in_array = read_variable("SLURM_ARRAY_TASK_ID", &id);
    if (!read_rank(is_in_array, &rank, failure) || (is_in_array && !read_task(id, &task, failure)))
        return false;
    *shard = (gm_share){task.index * rank.count + rank.index, task.count * rank.count};
    return true;
}
