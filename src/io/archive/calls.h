/* The calls that we make to libarchive. It is loaded when an input needs it: on Debian it brings 13
 * more libraries, and linking it makes every start of the command ten times as slow. */
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <stdbool.h>

#define GM_LIBARCHIVE "libarchive.so.13" /* its name since version 3.1 */

#define GM_ARCHIVE_CALLS(CALL)                                                                     \
    CALL(entry_filetype)                                                                           \
    CALL(entry_pathname)                                                                           \
    CALL(entry_size)                                                                               \
    CALL(entry_size_is_set)                                                                        \
    CALL(error_string)                                                                             \
    CALL(filter_bytes)                                                                             \
    CALL(filter_count)                                                                             \
    CALL(read_data)                                                                                \
    CALL(read_free)                                                                                \
    CALL(read_header_position)                                                                     \
    CALL(read_new)                                                                                 \
    CALL(read_next_header)                                                                         \
    CALL(read_open)                                                                                \
    CALL(read_set_seek_callback)                                                                   \
    CALL(read_support_filter_bzip2)                                                                \
    CALL(read_support_filter_lz4)                                                                  \
    CALL(read_support_filter_xz)                                                                   \
    CALL(read_support_filter_zstd)                                                                 \
    CALL(read_support_format_empty)                                                                \
    CALL(read_support_format_raw)                                                                  \
    CALL(read_support_format_tar)                                                                  \
    CALL(read_support_format_zip)

/* `lib.read_new` is archive_read_new, and so on. */
typedef struct gm_archive_calls {
#define GM_DECLARE(name) __typeof__(archive_##name) *(name);
    GM_ARCHIVE_CALLS(GM_DECLARE)
#undef GM_DECLARE
} gm_archive_calls;

/* If this fails, dlerror says why. The library stays loaded. */
static inline bool gm_load_libarchive(gm_archive_calls *lib) {
    void *handle = dlopen(GM_LIBARCHIVE, RTLD_LAZY);
#define GM_FIND(name) &&(*(void **)&lib->name = dlsym(handle, "archive_" #name)) != NULL
    return handle GM_ARCHIVE_CALLS(GM_FIND);
#undef GM_FIND
}
