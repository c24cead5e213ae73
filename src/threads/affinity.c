#include "threads/affinity.h"

/* The library does not need OpenMP. These are null unless the program has it. */
__attribute__((weak)) int omp_get_proc_bind(void), omp_get_num_places(void),
    omp_get_place_num_procs(int place);
__attribute__((weak)) void omp_get_place_proc_ids(int place, int *ids);

bool gm_openmp_places(gm_affinity *all) {
    if (!omp_get_place_proc_ids || !omp_get_proc_bind())
        return false;
    CPU_ZERO_S(sizeof all->set, all->set);
    for (int place = 0; place < omp_get_num_places(); place++) {
        int count = omp_get_place_num_procs(place), ids[count + 1];
        omp_get_place_proc_ids(place, ids);
        for (int i = 0; i < count; i++)
            CPU_SET_S((size_t)ids[i], sizeof all->set, all->set);
    }
    return CPU_COUNT_S(sizeof all->set, all->set) > 0;
}

void gm_unpin_thread(void) {
    gm_affinity all;
    if (gm_openmp_places(&all))
        sched_setaffinity(0, sizeof all.set, all.set);
}
