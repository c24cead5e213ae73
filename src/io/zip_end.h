/* The record that ends a zip archive, and says where its directory is. */
#pragma once

#include "base/span.h"

enum {
    GM_ZIP_END = 22,                       /* its length, without the comment that follows it */
    GM_ZIP_TAIL = 20 + GM_ZIP_END + 0xffff /* with the longest comment, and zip64's locator */
};

typedef struct gm_zip_end {
    bool is_split;         /* the archive has other parts, in other files */
    bool has_true_offsets; /* not so if other bytes were put before the archive */
    uint64_t directory_at; /* counted back from this record; 0 for zip64 */
    size_t entries;        /* modulo 65,536 */
    bool has_entries;      /* zip64 may keep their number elsewhere */
} gm_zip_end;

/* Looks for the record in the last bytes of a file of `size` bytes. */
bool gm_find_zip_end(gm_span tail, uint64_t size, gm_zip_end *end);
