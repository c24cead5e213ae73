#include "solver/isa.h"

#include <string.h>

/* In order of preference. */
static const gm_isa_entry entries[] = {
#ifdef __x86_64__
    {GM_ISA_AVX512, "avx512", gm_kernel_avx512, 32},
    {GM_ISA_AVX2, "avx2", gm_kernel_avx2, 16},
#endif
    {GM_ISA_BASELINE, "baseline", gm_kernel_baseline, 8},
};

enum { ENTRIES = sizeof entries / sizeof *entries };

static bool runs_here(gm_isa isa) {
#ifdef __x86_64__
    if (isa == GM_ISA_AVX512)
        return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
               runs_here(GM_ISA_AVX2);
    if (isa == GM_ISA_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2");
#endif
    return isa == GM_ISA_BASELINE;
}

/* The first processors with AVX-512, which lack VBMI2, slow their clocks for wide vectors. They get
 * that kernel only by asking for it. */
static bool is_a_default(gm_isa isa) {
#ifdef __x86_64__
    return isa != GM_ISA_AVX512 || __builtin_cpu_supports("avx512vbmi2");
#else
    return isa == GM_ISA_BASELINE;
#endif
}

const gm_isa_entry *gm_isa_find(gm_isa isa) {
    for (size_t i = 0; i < ENTRIES; i++)
        if ((isa == GM_ISA_AUTO ? is_a_default(entries[i].isa) : isa == entries[i].isa) &&
            runs_here(entries[i].isa))
            return &entries[i];
    return NULL;
}

const gm_isa_entry *gm_isa_named(const char *name) {
    for (size_t i = 0; i < ENTRIES; i++)
        if (strcmp(name, entries[i].name) == 0)
            return gm_isa_find(entries[i].isa);
    return strcmp(name, "auto") == 0 ? gm_isa_find(GM_ISA_AUTO) : NULL;
}
