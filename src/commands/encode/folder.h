/* A folder with a file for each puzzle, named ID.ENDING.
 *
 * The files are written in the subfolder ENDING.partial. Only when all are complete do they take
 * the place of an earlier run's, which are known by their first line. */
#pragma once

#include "encode/encode.h"

/* Start from zeros, and set the first two. */
typedef struct gm_problem_folder {
    const char *path;
    const gm_encoder *encoder;

    uint64_t earlier; /* how many files an earlier run had left */
    gm_buffer partial_path;
    int fd;
    bool is_open, has_partial;
} gm_problem_folder;

/* Whether a file of this name, without its folder, is one that a run may write or remove. */
bool gm_is_problem_name(const gm_problem_folder *folder, const char *name);

/* Makes and locks it. Refuses it if it has a file with such a name that no run wrote. */
GM_MUST_CHECK bool gm_open_problems(gm_problem_folder *folder, gm_failure *failure);

/* Many threads may call this at once. */
GM_MUST_CHECK bool gm_write_problem(const gm_problem_folder *folder, uint64_t id, gm_span text,
                                    gm_failure *failure);

bool gm_publish_problems(gm_problem_folder *folder, gm_failure *failure);

/* Discards whatever was not published. */
void gm_close_problems(gm_problem_folder *folder);
