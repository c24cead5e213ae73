/* What a folder held before an export, and how the export takes its place.
 *
 * A folder with manifest.json holds just the export that it lists. While one export replaces
 * another, the manifest is called manifest.unfinished instead. It lists first the files that go and
 * then those that come, so wherever a run is killed, the next one knows which files are not the
 * user's. Only names that some layout uses are ever removed, whatever a manifest says. */
#pragma once

#include "commands/export/layouts.h"
#include "dataset/split.h"

#define GM_MANIFEST_NAME "manifest.json"
#define GM_UNFINISHED_NAME "manifest.unfinished"

enum { GM_MANIFEST_FORMAT = 1 };

/* A name that some export might use in the folder. */
typedef struct gm_export_name {
    const char *path, *name;      /* the second is the end of the first */
    const char *subfolder;        /* the path of that which holds it, or NULL */
    bool is_listed;               /* by a manifest */
    const gm_output *replacement; /* this export's, or NULL */
} gm_export_name;

/* Start from zeros. */
typedef struct gm_earlier {
    const char *folder, *manifest, *unfinished; /* paths */
    int lock;
    bool is_locked, was_killed;
    gm_export_name names[GM_EXPORT_LAYOUTS * GM_SPLITS * GM_MAX_EXPORT_FILES];
    size_t count;
    gm_arena arena;
} gm_earlier;

/* Locks the folder, which must exist, against other exports, and reads its manifest. */
GM_MUST_CHECK bool gm_earlier_open(gm_earlier *earlier, const char *folder, gm_failure *failure);

/* Says which output will take a name of the layouts. NULL takes that back. */
void gm_earlier_expect(gm_earlier *earlier, const char *path, const gm_output *replacement);

/* Gives the guard every name that an export may write or remove. */
GM_MUST_CHECK bool gm_earlier_guard(const gm_earlier *earlier, gm_guard *guard,
                                    gm_failure *failure);

/* Refuses a file that would stay, and pass for a part of the new export. */
GM_MUST_CHECK bool gm_earlier_check(const gm_earlier *earlier, gm_failure *failure);

/* Removes the partial files that a killed export left, but for those that this one has opened. */
GM_MUST_CHECK bool gm_earlier_remove_partials(const gm_earlier *earlier, gm_failure *failure);

/* Marks the folder as unfinished, and removes what is listed or is to be replaced. */
GM_MUST_CHECK bool gm_earlier_remove(const gm_earlier *earlier, gm_failure *failure);

/* Marks it as whole, once the new manifest.unfinished and all its files have their names. */
GM_MUST_CHECK bool gm_earlier_finish(const gm_earlier *earlier, gm_failure *failure);

/* Removes the splits' folders that exports have left empty, and unlocks. */
void gm_earlier_close(gm_earlier *earlier);
