/* BGZF, from the SAM specification: gzip in members of at most 64 KiB, each with its size in its
 * header, and an empty member to mark the end. Any gzip reader reads it, members can be made and
 * read in parallel, and a file can be continued at any boundary between them. */
#pragma once

#include "base/buffer.h"
#include "io/codec.h"

enum { GM_BGZF_HEADER = 18, GM_BGZF_TRAILER = 8, GM_BGZF_MEMBER = 1 << 16 };

/* Appends `text` as whole members; nothing if it is empty. Failure, or a NULL deflater, sets
 * `to->failed`. */
void gm_put_bgzf(gm_buffer *to, gm_deflater *deflater, gm_span text);

gm_span gm_bgzf_end_marker(void);

/* The size of the member that `data` begins with, or 0 if it begins with no BGZF header. */
size_t gm_bgzf_member_size(gm_span data);

/* How much text a whole member claims to hold. */
size_t gm_bgzf_text_size(gm_span member);
