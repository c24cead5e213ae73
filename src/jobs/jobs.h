/* The recipe of each command. */
#ifndef GM_JOBS_JOBS_H
#define GM_JOBS_JOBS_H

#include "jobs/task.h"

extern const gm_recipe gm_solve_recipe, gm_validate_recipe, gm_magic_recipe, gm_bench_recipe;

#endif
