#include "output/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "output/supervisor.h"

enum { OUTPUT, ERRORS, PIPES };
enum { READ_BYTES = 1 << 16, CITED_BYTES = 200 };

/* How often the child is polled: while a pipe is open; and after that, when it is about to exit. */
enum { TICK_NS = 50 * 1000 * 1000, LAST_TICK_NS = 20 * 1000 };

typedef struct child {
    gm_child_job *job;
    pid_t id; /* of its supervisor */
    gm_program_end *end;
    int input, ours[PIPES], theirs[PIPES];
    gm_buffer errors;
    uint64_t last_output_ns;
} child;

static void close_descriptor(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

/* The input is a file in memory, so nothing waits for us to write it. */
static bool open_channels(child *it) {
    gm_span input = it->job->input;
    it->input = memfd_create("input", MFD_CLOEXEC);
    if (it->input < 0 ||
        pwrite(it->input, input.at, gm_length(input), 0) != (ssize_t)gm_length(input))
        return false;
    for (size_t i = 0; i < PIPES; i++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        it->ours[i] = ends[0];
        it->theirs[i] = ends[1];
    }
    return true;
}

static bool start(child *it) {
    it->end =
        mmap(NULL, sizeof *it->end, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (it->end == MAP_FAILED)
        return false;
    it->id = gm_supervise(it->job->command,
                          (int[]){it->input, it->theirs[OUTPUT], it->theirs[ERRORS]}, it->end);
    for (size_t i = 0; i < PIPES; i++)
        close_descriptor(&it->theirs[i]);
    return it->id > 0;
}

static void take_from(child *it, size_t pipe) {
    gm_buffer *to = pipe == OUTPUT ? &it->job->output : &it->errors;
    if (pipe == ERRORS && to->length > CITED_BYTES) {
        memmove(to->data, to->data + to->length - CITED_BYTES, CITED_BYTES);
        to->length = CITED_BYTES;
    }
    char *room = gm_room(to, READ_BYTES);
    ssize_t length = room ? read(it->ours[pipe], room, READ_BYTES) : 0;
    if (length <= 0)
        close_descriptor(&it->ours[pipe]);
    else
        to->length += (size_t)length;
    it->last_output_ns = pipe == OUTPUT && length > 0 ? gm_now_ns() : it->last_output_ns;
}

/* Returns whether its output had anything. */
static bool read_pipes(child *it, long wait_ns) {
    struct pollfd pipes[PIPES] = {{it->ours[OUTPUT], POLLIN, 0}, {it->ours[ERRORS], POLLIN, 0}};
    ppoll(pipes, PIPES, &(struct timespec){.tv_nsec = wait_ns}, NULL);
    for (size_t i = 0; i < PIPES; i++)
        if (pipes[i].revents)
            take_from(it, i);
    return pipes[OUTPUT].revents;
}

/* It is not reaped, so its id stays its own for as long as we may signal it. */
static bool has_ended(const child *it) {
    siginfo_t end = {.si_pid = 0};
    return waitid(P_PID, (id_t)it->id, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid;
}

/* Returns whether it ended by itself. */
static bool wait_for_end(child *it, gm_failure *failure) {
    gm_child_job *job = it->job;
    for (bool is_over = false; job->output.length <= job->most_output;) {
        bool is_open = it->ours[OUTPUT] >= 0 || it->ours[ERRORS] >= 0;
        if (!read_pipes(it, is_over ? 0 : is_open ? TICK_NS : LAST_TICK_NS) && is_over)
            return true;
        is_over = has_ended(it);
        if (__atomic_load_n(job->cancel, __ATOMIC_RELAXED))
            return false;
        if (!is_over && gm_now_ns() - it->last_output_ns > job->timeout_ns)
            return gm_fail(failure, "timed out: it was silent for %g s, and was killed",
                           (double)job->timeout_ns / 1e9);
    }
    return gm_fail(failure, "wrote far too much, and was killed");
}

static bool judge_end(const child *it, gm_failure *failure) {
    enum { SHELLS_SIGNAL = 128 };
    if (it->end->start_error)
        return gm_fail(failure, "could not be started: %s", strerror(it->end->start_error));
    int status = it->end->status;
    gm_span said = gm_contents(&it->errors);
    while (said.at < said.end && gm_is_one_of(said.end[-1], " \r\n"))
        said.end--;
    said.at = gm_length(said) > CITED_BYTES ? said.end - CITED_BYTES : said.at;
    const char *colon = gm_length(said) ? ": " : "";
    int code = WIFSIGNALED(status) ? SHELLS_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
    if (code > SHELLS_SIGNAL && code - SHELLS_SIGNAL < SIGRTMIN)
        return gm_fail(failure, "crashed, by signal %d%s%.*s", code - SHELLS_SIGNAL, colon,
                       (int)gm_length(said), said.at);
    return !code || gm_fail(failure, "exited with status %d%s%.*s", code, colon,
                            (int)gm_length(said), said.at);
}

bool gm_run_child(gm_child_job *job, gm_failure *failure) {
    child it = {job, 0, MAP_FAILED, -1, {-1, -1}, {-1, -1}, {0}, gm_now_ns()};
    bool is_sound = false;
    job->output.length = 0;
    if (open_channels(&it) && start(&it)) {
        bool has_finished = wait_for_end(&it, failure);
        if (!has_finished)
            kill(it.id, SIGTERM);
        while (waitpid(it.id, NULL, 0) < 0 && errno == EINTR) {
        }
        job->elapsed_ns = it.end->elapsed_ns;
        is_sound = has_finished && judge_end(&it, failure) &&
                   (!job->output.failed || gm_fail(failure, "wrote more than fits in memory"));
    } else {
        gm_fail(failure, "could not be started: %s", strerror(errno));
    }
    if (it.end != MAP_FAILED)
        munmap(it.end, sizeof *it.end);
    close_descriptor(&it.input);
    for (size_t i = 0; i < PIPES; i++) {
        close_descriptor(&it.ours[i]);
        close_descriptor(&it.theirs[i]);
    }
    gm_buffer_free(&it.errors);
    return is_sound;
}
