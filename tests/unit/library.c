/* The library as a guest in someone else's process. */
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gridmill/gridmill.h"
#include "support/unit.h"
#include "threads/processors.h"

enum { COUNT = 2500, RATED = 100 };

typedef struct work {
    uint32_t threads;
    gm_error error;
    uint8_t puzzles[COUNT][81], solutions[COUNT][81], found[COUNT][81];
    uint32_t tenths[RATED];
} work;

static void *do_work(void *argument) {
    work *it = argument;
    gm_options options = GM_OPTIONS_INIT;
    uint64_t ids[COUNT];
    gm_result results[COUNT];
    gm_rating ratings[RATED];
    options.threads = it->threads;
    for (size_t i = 0; i < COUNT; i++)
        ids[i] = i + 1;
    if (!(it->error =
              gm_generate(&options, NULL, ids, COUNT, it->puzzles[0], it->solutions[0], NULL)) &&
        !(it->error = gm_solve_batch(&options, COUNT, it->puzzles[0], it->found[0], results)) &&
        !(it->error = gm_rate(&options, RATED, it->puzzles[0], NULL, NULL, ratings)))
        for (size_t i = 0; i < RATED; i++)
            it->tenths[i] = ratings[i].tenths;
    it->threads = 0;
    return NULL;
}

TEST(threads_and_forks_change_nothing) {
    static work alone = {.threads = 1}, first = {.threads = 3}, second, child = {.threads = 3};
    pthread_t thread;
    do_work(&alone);
    assert_int_equal(alone.error, GM_SUCCESS);
    assert_memory_equal(alone.found, alone.solutions, sizeof alone.found);
    assert_int_equal(pthread_create(&thread, NULL, do_work, &first), 0);
    do_work(&second);
    pthread_join(thread, NULL);
    assert_memory_equal(&first, &alone, sizeof alone);
    assert_memory_equal(&second, &alone, sizeof alone);

    int status = -1;
    pid_t process = fork();
    if (process == 0) {
        do_work(&child);
        _exit(memcmp(child.found, alone.found, sizeof alone.found) != 0);
    }
    waitpid(process, &status, 0);
    assert_int_equal(status, 0);
}

/* Programs built against a release depend on these. */
TEST(the_structs_keep_their_layout) {
    gm_options options, expected = GM_OPTIONS_INIT;
    assert_int_equal(sizeof(gm_result), 64);
    assert_int_equal(sizeof(gm_rating), 32);
    assert_int_equal(sizeof(gm_link), 24);
    assert_int_equal(sizeof(gm_analysis), 64);
    assert_int_equal(sizeof(gm_clash), 54);
    assert_int_equal(sizeof(gm_mined), 168);
    assert_int_equal(offsetof(gm_options, seed), 64);
    assert_int_equal(offsetof(gm_order, max_rating), 24);
    assert_int_equal(gm_default_options(&options, sizeof options), GM_SUCCESS);
    assert_memory_equal(&options, &expected, sizeof options);
    options.size += 8; /* from a later header */
    assert_int_equal(gm_solve_batch(&options, 0, NULL, NULL, NULL), GM_ERROR_ARGUMENT);
}

static void put_file(const char *root, const char *name, const char *text) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

TEST(a_cpu_quota_is_found_in_either_version_of_cgroups) {
    char root[PATH_MAX / 2];
    snprintf(root, sizeof root, "%s/quota-XXXXXX",
             getenv("GRIDMILL_BUILD") ? getenv("GRIDMILL_BUILD") : "/tmp");
    assert_non_null(mkdtemp(root));
    assert_int_equal(gm_cpu_quota(root), UINT_MAX);
    put_file(root, "proc/self/cgroup", "0::/jobs/one\n");
    put_file(root, "sys/fs/cgroup/jobs/one/cpu.max", "max 100000\n");
    assert_int_equal(gm_cpu_quota(root), UINT_MAX);
    put_file(root, "sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
    assert_int_equal(gm_cpu_quota(root), 3);
    put_file(root, "proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/unseen\n");
    put_file(root, "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
    put_file(root, "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    assert_int_equal(gm_cpu_quota(root), 1);
}

RUN_TESTS(cmocka_unit_test(threads_and_forks_change_nothing),
          cmocka_unit_test(the_structs_keep_their_layout),
          cmocka_unit_test(a_cpu_quota_is_found_in_either_version_of_cgroups))
