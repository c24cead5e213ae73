/* What OpenMP has no calls for: the size of its threads' stacks, and failing to start them. */
#include "cli/cli.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "threads/stack.h"

static const gm_run *watched;

/* Stacks would follow `ulimit -s`, which may be too little, or too much to have for each thread. */
static void ask_for_stacks(void) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, GM_THREAD_STACK_BYTES);
        pthread_setattr_default_np(&attributes);
        pthread_attr_destroy(&attributes);
    }
    struct rlimit own; /* the first thread's stack grows up to this */
    if (getrlimit(RLIMIT_STACK, &own) == 0 && own.rlim_cur < GM_THREAD_STACK_BYTES) {
        own.rlim_cur = own.rlim_max < GM_THREAD_STACK_BYTES ? own.rlim_max : GM_THREAD_STACK_BYTES;
        setrlimit(RLIMIT_STACK, &own);
    }
}

/* When a thread will not start, GCC's runtime exits with 1, which to us means a failed check, and
 * LLVM's aborts. */
static void on_ending(void) {
    if (!watched || !watched->outcome.is_starting_threads)
        return;
    gm_say("cannot start %u threads; ask for fewer with -j, or raise the limit on processes or "
           "memory (ulimit -u, ulimit -v)",
           watched->pipeline.threads);
    _exit(GM_EXIT_FAILED);
}

static void on_abort(int unused) {
    (void)unused;
    on_ending();
}

void gm_provide_for_threads(const gm_run *run) {
    watched = run;
    ask_for_stacks();
    atexit(on_ending);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort}, NULL);
}

void gm_forget_threads(void) {
    watched = NULL;
}
