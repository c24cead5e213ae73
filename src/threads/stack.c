#include "threads/stack.h"

#include <pthread.h>
#include <stdint.h>
#include <sys/auxv.h>
#include <sys/resource.h>

enum { PAGE = 4096, DEEPEST_MAIN_STACK = 64 << 20, FIRST_MAIN_STACK = 128 << 10 };

/* The main thread's stack starts just above the program's name. Other threads' are far from it. */
static uintptr_t used_of_main_stack(uintptr_t here) {
    return getauxval(AT_EXECFN) + PAGE - here;
}

bool gm_is_stack_mapped(size_t bytes) {
    uintptr_t used = used_of_main_stack((uintptr_t)__builtin_frame_address(0));
    return used < FIRST_MAIN_STACK && bytes <= FIRST_MAIN_STACK - used;
}

size_t gm_stack_left(void) {
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    /* For the main thread, pthread_getattr_np would read /proc at every call.  */
    uintptr_t used = used_of_main_stack(here);
    struct rlimit limit;
    if (used < DEEPEST_MAIN_STACK && getrlimit(RLIMIT_STACK, &limit) == 0 && used < limit.rlim_cur)
        return limit.rlim_cur < SIZE_MAX ? (size_t)(limit.rlim_cur - used) : SIZE_MAX;
    pthread_attr_t attributes;
    void *lowest = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &lowest, &size);
        pthread_attr_destroy(&attributes);
    }
    return here - (uintptr_t)lowest < size ? here - (uintptr_t)lowest : SIZE_MAX;
}
