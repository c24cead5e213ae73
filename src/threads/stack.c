#include "threads/stack.h"

#include <pthread.h>
#include <stdint.h>
#include <sys/auxv.h>
#include <sys/resource.h>

enum { PAGE = 4096, DEEPEST_MAIN_STACK = 64 << 20 };

size_t gm_stack_left(void) {
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    /* For the main thread, pthread_getattr_np would read /proc at every call. Its stack starts just
     * above the program's name. */
    uintptr_t used = getauxval(AT_EXECFN) + PAGE - here;
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && used < limit.rlim_cur && used < DEEPEST_MAIN_STACK)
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
