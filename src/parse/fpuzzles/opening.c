#include "parse/fpuzzles/opening.h"

#include "base/unicode.h"
#include "parse/fpuzzles/forms.h"
#include "parse/fpuzzles/lz_string.h"
#include "parse/layout.h"

/* As for any record. Published puzzles take under 10 KB. */
enum { LONGEST_UNPACKED = 1 << 20 };

static bool unpack(gm_span link, gm_buffer *room, char *fault) {
    static const char *const faults[] = {[GM_LZ_DAMAGED] = "the link is damaged or cut short",
                                         [GM_LZ_TOO_LONG] =
                                             "the link unpacks to more than the limit of 1 MiB",
                                         [GM_LZ_NO_MEMORY] = "out of memory"};
    gm_link_kind kind = gm_take_link(&link);
    if (kind == GM_SCL_LINK)
        return gm_refuse(fault, "SudokuPad's scl holds drawings, not rules; give the puzzle's "
                                "f-puzzles link or JSON, or a constraint string");
    if (kind != GM_PACKED_LINK)
        return gm_refuse(fault, "a short link holds no puzzle, and nothing is fetched; give the "
                                "long link, with ?load= or fpuzzles in it, or the JSON");
    gm_lz_result result = gm_unpack_lz_string(link, LONGEST_UNPACKED, room);
    return result == GM_LZ_DONE || gm_refuse(fault, "f-puzzles: %s", faults[result]);
}

bool gm_open_fpuzzles(gm_span *field, gm_buffer *room, char *fault) {
    *field = gm_unquote_fpuzzles(*field, room);
    if (!gm_starts_with(*field, "{")) {
        if (!unpack(*field, room, fault))
            return false;
        *field = gm_trim(gm_contents(room));
    }
    if (!gm_is_fpuzzles_json(*field))
        return gm_refuse(fault, "f-puzzles: the link holds no size and grid");
    return gm_json_end_of_brackets(*field) == field->end ||
           gm_refuse(fault, "f-puzzles: the JSON is cut short, or something follows it");
}
