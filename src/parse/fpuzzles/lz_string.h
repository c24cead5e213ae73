/* Unpacks what the JavaScript library lz-string packs into base64. */
#pragma once

#include "base/buffer.h"

typedef enum gm_lz_result {
    GM_LZ_DONE,
    GM_LZ_DAMAGED,
    GM_LZ_TOO_LONG,
    GM_LZ_NO_MEMORY
} gm_lz_result;

/* Fills an empty buffer with at most `limit` characters, one byte each: any beyond ASCII is a `?`.
 * The digits may have the escapes of a link or of JSON. Whatever follows the end code is ignored.
 */
gm_lz_result gm_unpack_lz_string(gm_span digits, uint32_t limit, gm_buffer *text);
