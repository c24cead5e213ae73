/* The files of one export. They get their names only when all of them are complete. */
#pragma once

#include "commands/export/card.h"
#include "commands/export/earlier.h"
#include "commands/export/spool.h"

typedef struct gm_split_file {
    const gm_export_file *kind;
    gm_split_name split;
    gm_buffer name, pending;
    gm_output output; /* its CRC is of what follows the head, until the file is finished */
    gm_table table;
} gm_split_file;

/* Start from zeros, and set the first five. */
typedef struct gm_folder {
    const char *path;
    const gm_export_layout *layout;
    const gm_table *kept;
    bool is_wanted[GM_SPLITS]; /* the split has a share */
    bool shuffles;

    gm_split split[GM_SPLITS];
    gm_split_file files[GM_SPLITS * GM_MAX_EXPORT_FILES], manifest;
    size_t file_count;
    gm_spool spool[GM_SPLITS];
    gm_buffer item; /* of a spool: for each file of the split, a length and so many bytes */
    gm_card card;
    gm_earlier earlier;
} gm_folder;

/* Refuses a folder that could not be made to hold this export alone. */
GM_MUST_CHECK bool gm_folder_open(gm_folder *folder, gm_guard *guard, gm_failure *failure);

/* The row's own part is a gm_example. `field` is room for a carried value. */
GM_MUST_CHECK bool gm_folder_add(gm_folder *folder, gm_split_name split, const gm_row *row,
                                 gm_buffer *field, gm_failure *failure);
bool gm_folder_flush(gm_folder *folder, gm_failure *failure);

/* If it shuffles, this writes the examples, once all have been added. */
GM_MUST_CHECK bool gm_folder_shuffle(gm_folder *folder, uint64_t seed, gm_failure *failure);

/* `manifest` is an open JSON object, which gains the counts and the files. Until this call, an
 * earlier export stays as it was. */
bool gm_folder_publish(gm_folder *folder, gm_facts *manifest, gm_failure *failure);

/* Discards whatever was not published. */
void gm_folder_close(gm_folder *folder);
