/* Syncing: waiting until something is on the disk, where it outlasts the machine's memory. */
#pragma once

#include <limits.h>

#include "base/failure.h"

/* A name for the folder that holds `path`. */
void gm_folder_of(const char *path, char folder[PATH_MAX]);

/* Syncs what has been written to a regular file. Other threads may write meanwhile. */
GM_MUST_CHECK bool gm_sync_file(int fd, const char *name, gm_failure *failure);

/* Syncs the name of a new file or folder, which is kept in the folder above it. */
GM_MUST_CHECK bool gm_sync_name(const char *path, gm_failure *failure);

/* Makes and syncs the folders that lead to `path`, which it changes meanwhile. */
GM_MUST_CHECK bool gm_make_folders_above(char *path, gm_failure *failure);
