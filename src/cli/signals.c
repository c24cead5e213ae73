#include "cli/cli.h"

#include <signal.h>
#include <stddef.h>
#include <time.h>
#include <unistd.h>

enum { GRACE_NS = 700 * 1000 * 1000, SIGNAL_EXIT = 128 };

static const int caught[] = {SIGINT, SIGTERM, SIGHUP};
static volatile int cancel;
static timer_t deadline;
static int has_deadline;

void gm_die_by(int signal_number) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal_number);
    signal(signal_number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(signal_number);
    _exit(SIGNAL_EXIT + signal_number); /* a container's first process ignores its own signals */
}

static void on_deadline(int unused) {
    (void)unused;
    gm_die_by(cancel > 0 ? cancel : SIGALRM);
}

static void on_signal(int signal_number) {
    if (__atomic_exchange_n(&cancel, signal_number, __ATOMIC_RELAXED) <= 0 && has_deadline)
        timer_settime(deadline, 0, &(struct itimerspec){.it_value.tv_nsec = GRACE_NS}, NULL);
}

volatile int *gm_catch_signals(void) {
    has_deadline = timer_create(CLOCK_MONOTONIC, NULL, &deadline) == 0;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_deadline}, NULL);
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++) {
        struct sigaction inherited;
        /* What nohup ignores stays ignored. */
        if (sigaction(caught[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(caught[i],
                      &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
    }
    /* These two become errors of the write that caused them. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return &cancel;
}
