/* How many processors this process may really use. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gridmill/gridmill.h"
#include "threads/affinity.h"
#include "threads/processors.h"

/* Reads up to two numbers from FOLDER/NAME. Those that are missing, or say "max", become 0. */
static void read_numbers(const char *folder, const char *name, long numbers[2]) {
    char path[PATH_MAX], text[64] = "", *rest;
    FILE *file =
        snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : NULL;
    if (file) {
        if (!fgets(text, sizeof text, file))
            text[0] = '\0';
        fclose(file);
    }
    numbers[0] = strtol(text, &rest, 10);
    numbers[1] = strtol(rest, NULL, 10);
}

static unsigned quota_in(const char *folder, bool is_unified) {
    long quota[2], period[2];
    read_numbers(folder, is_unified ? "cpu.max" : "cpu.cfs_quota_us", quota);
    if (!is_unified) {
        read_numbers(folder, "cpu.cfs_period_us", period);
        quota[1] = period[0];
    }
    return quota[0] > 0 && quota[1] > 0 && quota[0] / quota[1] < GM_MAX_PROCESSORS
               ? (unsigned)((quota[0] - 1) / quota[1] + 1)
               : UINT_MAX;
}

/* A group is held to its parents' quotas too. In a container, only the root may be visible. */
static unsigned tightest_quota(const char *root, const char *group, bool is_unified) {
    char folder[PATH_MAX];
    size_t mount = (size_t)snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s", root,
                                    is_unified ? "" : "/cpu");
    if (mount >= sizeof folder)
        return UINT_MAX;
    snprintf(folder + mount, sizeof folder - mount, "%s", group);
    for (unsigned least = UINT_MAX;; *strrchr(folder, '/') = '\0') {
        unsigned quota = quota_in(folder, is_unified);
        least = quota < least ? quota : least;
        if (!strchr(folder + mount, '/'))
            return least;
    }
}

static bool lists_cpu(char *controllers) {
    for (char *name; (name = strsep(&controllers, ",")) != NULL;)
        if (strcmp(name, "cpu") == 0)
            return true;
    return false;
}

unsigned gm_cpu_quota(const char *root) {
    char line[PATH_MAX];
    unsigned least = UINT_MAX;
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    if (!groups)
        return least;
    while (fgets(line, sizeof line, groups)) { /* NUMBER:CONTROLLERS:PATH */
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        bool is_unified = group && !*controllers;
        if (group && (is_unified || lists_cpu(controllers))) {
            unsigned quota = tightest_quota(root, group, is_unified);
            least = quota < least ? quota : least;
        }
    }
    fclose(groups);
    return least;
}

unsigned gm_processors(void) {
    gm_affinity allowed;
    bool is_known =
        gm_openmp_places(&allowed) || sched_getaffinity(0, sizeof allowed.set, allowed.set) == 0;
    unsigned count = is_known ? (unsigned)CPU_COUNT_S(sizeof allowed.set, allowed.set) : 1;
    unsigned quota = gm_cpu_quota("");
    return quota < count ? quota : count;
}
