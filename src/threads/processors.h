/* A container's CPU quota, which the processor affinity does not show. */
#pragma once

#include <stdbool.h>

/* In processors, rounded up; UINT_MAX if there is none. /proc and /sys lie under `root`. */
unsigned gm_cpu_quota(const char *root);
