/* The run-time choice of a kernel. */
#pragma once

#include "solver/lanes/kernel.h"

typedef struct gm_isa_entry {
    gm_isa isa;
    const char *name;
    gm_kernel *kernel;
    unsigned lanes;
} gm_isa_entry;

/* Both give NULL for an instruction set that this build or this processor lacks. GM_ISA_AUTO and
 * "auto" give the fastest. */
const gm_isa_entry *gm_isa_find(gm_isa isa);
const gm_isa_entry *gm_isa_named(const char *name);
