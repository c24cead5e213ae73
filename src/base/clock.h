/* Elapsed time. */
#pragma once

#include <stdint.h>
#include <time.h>

static inline uint64_t gm_clock_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static inline uint64_t gm_now_ns(void) {
    return gm_clock_ns(CLOCK_MONOTONIC);
}

/* The time for which this thread has had a processor. */
static inline uint64_t gm_thread_ns(void) {
    return gm_clock_ns(CLOCK_THREAD_CPUTIME_ID);
}
