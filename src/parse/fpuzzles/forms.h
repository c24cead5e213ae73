/* Telling the JSON of f-puzzles, and links to it, by their look. Texts have no quotes around them.
 */
#pragma once

#include "base/span.h"

typedef enum gm_link_kind {
    GM_OTHER_TEXT,
    GM_PACKED_LINK,
    GM_SHORT_LINK,
    GM_SCL_LINK
} gm_link_kind;

/* Of a packed link, or of its end alone, this leaves the digits. */
gm_link_kind gm_take_link(gm_span *text);

/* Whether it has a size, and a grid whose cells are objects. */
bool gm_is_fpuzzles_json(gm_span text);
