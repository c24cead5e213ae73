/* Walks through the members of an input's packages, however they are nested. One stream of the
 * caller's always stands for the innermost member. */
#pragma once

#include "io/package.h"

/* With only `hints` set, it is an input that is in no package. */
typedef struct gm_members {
    const gm_hints *hints;
    gm_package *innermost;
    size_t depth;
    bool has_met_archive;
    size_t skipped;
    gm_buffer skipped_names; /* the first few, with commas */
} gm_members;

/* Makes a package of `*stream`, from which `beginning` has been read. Call gm_open_next_member
 * next. */
GM_MUST_CHECK bool gm_enter_package(gm_members *members, gm_stream *stream,
                                    const gm_package_format *format, gm_span beginning);

/* Makes `*stream` the next member whose name allows it to hold puzzles. Returns false on failure,
 * and after the last: then `*stream` is the input itself again. */
bool gm_open_next_member(gm_members *members, gm_stream *stream);

/* The current member's path in the innermost zip or tar archive; NULL if it is in none. */
const char *gm_member_path(const gm_members *members);

/* Notes that the current member, of an archive, is passed over. */
void gm_skip_member(gm_members *members);

/* Both append to the summary: the layers around `stream`, outermost first, each with "; " after it;
 * and what was skipped, with "; " before it. */
void gm_describe_packing(const gm_members *members, const gm_stream *stream, gm_buffer *to);
void gm_describe_skipped(const gm_members *members, gm_buffer *to);

/* Closes the stream too. */
void gm_members_close(gm_members *members, gm_stream *stream);
