#include "output/supervisor.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/span.h"

typedef struct program {
    const char *command;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
} program;

/* The program is not reaped, so its id stays its own until its group has been killed. */
static void wait_for_end_or_signal(pid_t id) {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    for (;;) {
        siginfo_t ended = {.si_pid = 0};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == id)
            return;
        if (ended.si_pid)
            waitpid(ended.si_pid, NULL, 0);
        else if (sigwaitinfo(&awaited, NULL) == SIGTERM)
            return;
    }
}

/* Returns whether there were any. Their children are then ours. */
static bool kill_children(void) {
    char list[4096] = "";
    int fd = open("/proc/thread-self/children", O_RDONLY);
    if (fd < 0)
        return false;
    (void)!read(fd, list, sizeof list - 1);
    close(fd);
    bool has_killed = false;
    for (char *at = list, *end;; at = end) {
        pid_t id = (pid_t)strtol(at, &end, 10);
        if (id <= 0 || *end != ' ') /* an id without its space may have been cut short */
            return has_killed;
        has_killed |= kill(id, SIGKILL) == 0 && waitpid(id, NULL, 0) == id;
    }
}

/* Its group and its name are its own, so that a signal meant for us does not take it too. */
static void supervise(const program *it, pid_t parent, gm_program_end *end) {
    setpgid(0, 0);
    prctl(PR_SET_NAME, "supervisor");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    signal(SIGCHLD, SIG_DFL);
    if (getppid() != parent)
        return;
    char *arguments[] = {"sh", "-c", (char *)it->command, NULL};
    pid_t id;
    uint64_t started = gm_now_ns();
    end->start_error =
        posix_spawn(&id, "/bin/sh", &it->actions, &it->attributes, arguments, environ);
    if (end->start_error)
        return;
    wait_for_end_or_signal(id);
    end->elapsed_ns = gm_now_ns() - started;
    kill(-id, SIGKILL);
    kill(id, SIGKILL);
    waitpid(id, &end->status, 0);
    while (kill_children()) {
    }
}

/* Whatever allocates comes before the fork, since other threads may be running. */
pid_t gm_supervise(const char *command, const int streams[3], gm_program_end *end) {
    program it = {.command = command};
    sigset_t all, usual, ignored_by_us;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    sigemptyset(&ignored_by_us);
    sigaddset(&ignored_by_us, SIGPIPE);
    sigaddset(&ignored_by_us, SIGXFSZ);
    posix_spawnattr_init(&it.attributes);
    posix_spawnattr_setsigdefault(&it.attributes, &ignored_by_us);
    posix_spawnattr_setsigmask(&it.attributes, &usual);
    posix_spawnattr_setflags(&it.attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                                 POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_init(&it.actions);
    for (int i = 0; i < 3; i++)
        posix_spawn_file_actions_adddup2(&it.actions, streams[i], i);
    *end = (gm_program_end){.status = SIGKILL}; /* should the supervisor itself be killed */
    pid_t parent = getpid(), id = fork();
    if (id == 0) {
        supervise(&it, parent, end);
        _exit(0);
    }
    posix_spawn_file_actions_destroy(&it.actions);
    posix_spawnattr_destroy(&it.attributes);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return id;
}
