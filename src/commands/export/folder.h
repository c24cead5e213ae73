/* The files of one export. They get their names only when all of them are complete. */
#pragma once

#include "commands/export/card.h"
#include "commands/export/earlier.h"

typedef struct gm_split_file {
    const gm_export_file *kind;
    gm_split_name split;
    gm_buffer name, pending;
    gm_output output; /* its CRC is of what follows the head, until the file is finished */
    gm_table table;
} gm_split_file;

/* Start from zeros, and set the first four. */
typedef struct gm_folder {
    const char *path;
    const gm_export_file *layout;
    const gm_table *kept;
    bool is_wanted[GM_SPLITS]; /* the split has a share */

    gm_split split[GM_SPLITS];
    gm_split_file files[GM_SPLITS * GM_MAX_EXPORT_FILES], manifest;
    size_t file_count;
    gm_card card;
    gm_earlier earlier;
} gm_folder;

/* Refuses a folder that could not be made to hold this export alone. */
GM_MUST_CHECK bool gm_folder_open(gm_folder *folder, gm_guard *guard, gm_failure *failure);

/* The row's own part is a gm_example. `field` is room for a carried value. */
void gm_folder_add(gm_folder *folder, gm_split_name split, const gm_row *row, gm_buffer *field);
bool gm_folder_flush(gm_folder *folder, gm_failure *failure);

/* `manifest` is an open JSON object, which gains the counts and the files. Until this call, an
 * earlier export stays as it was. */
bool gm_folder_publish(gm_folder *folder, gm_facts *manifest, gm_failure *failure);

/* Discards whatever was not published. */
void gm_folder_close(gm_folder *folder);
