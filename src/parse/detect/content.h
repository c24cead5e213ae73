/* What a file may be read for, and how much a text looks like that. */
#pragma once

#include "parse/layout.h"
#include "parse/scan.h"
#include "parse/shares.h"

/* Where a record has several grids, the heaviest is the one to read. */
typedef enum gm_weight {
    GM_NO_GRID = 0,
    GM_FULL_GRID = 2,    /* more likely the solution than the puzzle */
    GM_DAMAGED_GRID = 3, /* so that it is reported, and not passed over for its solution */
    GM_CLASHING_GRID = 4,
    GM_OPEN_GRID = 6
} gm_weight;

typedef struct gm_content_kind {
    const char *noun, *option;     /* what is wanted, and how the user names its field */
    bool (*is_name)(gm_span name); /* whether a line with this name in it is the header */
    gm_weight (*weigh)(const gm_hints *hints, gm_notation notation, gm_span text);

    /* Any line may be a record, so only a header has titles above it. Where fields have names, no
     * one field is chosen for the file, and JSON is judged by the next two. */
    bool is_free_text;
    /* `list` is the name of the document's list that has the record, or empty. */
    gm_weight (*weigh_record)(const gm_hints *hints, const gm_dialect *dialect, const char *list,
                              gm_span record);
    /* Whether a lone value is one record, of which the dialect's list is just a part. */
    bool (*is_one_record)(const gm_hints *hints, const gm_dialect *dialect, gm_span value);

    /* If not, `detail` says why. NULL if any record will do. */
    bool (*is_readable)(const gm_layout *layout, gm_span record, char detail[GM_DETAIL_SIZE]);
    size_t longest_record;
    const char *too_long;
} gm_content_kind;

const gm_content_kind *gm_kind_of(const gm_hints *hints);
