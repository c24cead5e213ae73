/* The kinds of grid that a field may hold, and how much a text looks like one. */
#pragma once

#include "parse/layout.h"
#include "parse/shares.h"
#include "parse/symbols.h"

/* Where a record has several grids, the heaviest is the one to read. */
typedef enum gm_weight {
    GM_NO_GRID = 0,
    GM_FULL_GRID = 2,    /* more likely the solution than the puzzle */
    GM_DAMAGED_GRID = 3, /* so that it is reported, and not passed over for its solution */
    GM_CLASHING_GRID = 4,
    GM_OPEN_GRID = 6
} gm_weight;

typedef struct gm_content_kind {
    gm_weight (*weigh)(const gm_hints *hints, gm_notation notation, gm_span text);
    /* If not, `detail` says why. */
    bool (*is_readable)(const gm_layout *layout, gm_span record, char detail[GM_DETAIL_SIZE]);
    size_t longest_record;
    const char *too_long;
} gm_content_kind;

const gm_content_kind *gm_kind_of(const gm_hints *hints);
