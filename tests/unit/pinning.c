/* The library's threads in a program whose OpenMP runtime has pinned the first one. */
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include "support/unit.h"
#include "threads/parallel.h"
#include "threads/processors.h"
#include "threads/stack.h"

int omp_get_num_places(void); /* clang-tidy has no omp.h of its own, and cannot read GCC's */

static int own_processors(void) {
    cpu_set_t set;
    return sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 0;
}

typedef struct meeting {
    pthread_barrier_t both; /* so that each thread takes one slice */
    pthread_t caller;
    int helper_processors;
    size_t helper_stack;
} meeting;

static gm_error meet(void *context, __attribute__((unused)) size_t first,
                     __attribute__((unused)) size_t count) {
    meeting *it = context;
    pthread_barrier_wait(&it->both);
    if (!pthread_equal(pthread_self(), it->caller)) {
        it->helper_processors = own_processors();
        it->helper_stack = gm_stack_left();
    }
    return GM_SUCCESS;
}

TEST(a_helper_has_all_the_places_and_its_own_stack) {
    int places = omp_get_num_places();
    if (places < 2 || gm_cpu_quota("") < (unsigned)places)
        skip();
    assert_int_equal(own_processors(), 1);
    assert_int_equal(gm_processors(), places);

    meeting it = {.caller = pthread_self()};
    pthread_barrier_init(&it.both, NULL, 2);
    assert_int_equal(gm_in_parallel(&(gm_options){.threads = 2}, 2, 1, meet, &it), GM_SUCCESS);
    pthread_barrier_destroy(&it.both);
    assert_int_equal(it.helper_processors, places);
    assert_in_range(it.helper_stack, 2 << 20, GM_THREAD_STACK_BYTES);
    assert_int_equal(own_processors(), 1);
}

int main(int argc, char **argv) {
    /* The runtime reads this as the program is loaded. */
    if (argc == 1 && setenv("OMP_PLACES", "threads", 1) == 0 && unsetenv("OMP_PROC_BIND") == 0)
        return execl(argv[0], argv[0], "again", NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_helper_has_all_the_places_and_its_own_stack)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
