/* The recipe of each command. */
#ifndef GM_JOBS_JOBS_H
#define GM_JOBS_JOBS_H

#include "jobs/task.h"

extern const gm_recipe gm_solve_recipe, gm_validate_recipe, gm_magic_recipe, gm_bench_recipe;
extern const gm_recipe gm_generate_recipe, gm_minimize_recipe, gm_canon_recipe, gm_rate_recipe,
    gm_merge_recipe;
extern const gm_recipe gm_dedup_recipe, gm_audit_recipe, gm_augment_recipe, gm_export_recipe,
    gm_score_recipe;

#endif
