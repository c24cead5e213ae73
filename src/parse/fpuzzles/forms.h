/* Telling the JSON of f-puzzles, and links to it, by their look. Texts have no quotes around them,
 * but fields may.
 */
#pragma once

#include "base/buffer.h"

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

/* A field without its quotes. If it holds such JSON with the inner quotes doubled as in CSV, or
 * escaped as in a JSON string, the result lies in `room`, which the caller frees. */
gm_span gm_unquote_fpuzzles(gm_span field, gm_buffer *room);
