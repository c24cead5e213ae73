/* A package is a stream whose bytes stand for other bytes: an archive, compressed data or an array.
 * It yields members, one after another. Each is read as a stream, and may be a package itself. */
#pragma once

#include "io/stream.h"
#include "parse/layout.h"

/* This much of a file's beginning tells all formats apart. */
enum { GM_SIGNATURE_BYTES = 512 };

typedef struct gm_package gm_package;

/* How to read one family of packages. Failures go to the package's stream. */
typedef struct gm_unpacker {
    bool (*open)(gm_package *package);
    /* Moves to the first or next member. Returns false at the end and on failure. */
    bool (*next)(gm_package *package);
    /* Returns at least one byte of the member, or 0 at its end and on failure. */
    size_t (*read)(gm_package *package, char *to, size_t room);
    void (*close)(gm_package *package); /* whether or not it opened */
} gm_unpacker;

extern const gm_unpacker gm_archive_unpacker, gm_npy_unpacker;

typedef enum gm_packing { GM_COMPRESSED, GM_ZIP, GM_TAR, GM_ARRAY } gm_packing;

typedef struct gm_package_format {
    size_t offset;
    const char *signature;
    size_t length; /* of the signature */
    const char *name;
    gm_packing packing;
    const char *command; /* writes the content of a file named after it */
} gm_package_format;

struct gm_package {
    const gm_package_format *format;
    const gm_hints *hints;
    gm_stream stream;
    gm_buffer beginning; /* what was read from the stream ahead of the unpacker */
    gm_span unread;      /* of that */
    uint64_t position;   /* of the next byte to be read */
    uint64_t size;       /* once seeking is allowed */
    bool is_passed_over; /* `open` found it to be a member that holds no puzzles */
    const char *remark;  /* optional, for the summary */
    gm_buffer member;    /* the current member's path, in a zip or tar archive */
    bool member_is_link;
    gm_buffer name; /* what messages call the current member */
    gm_package *outer;
    void *own; /* the unpacker's */
};

/* The package's own bytes, as gm_stream_read. */
size_t gm_package_read(gm_package *package, char *to, size_t room);

/* Returns less than `length` only at the end and on failure. */
size_t gm_package_read_fully(gm_package *package, void *to, size_t length);

/* A plain file allows seeking as it is. Any other package is read into memory, if it has at most
 * `limit` bytes; if not, this returns false, and reading goes on in order. A seek cannot go
 * back to bytes that were read before this call. */
bool gm_package_allow_seeking(gm_package *package, size_t limit);
bool gm_package_seek(gm_package *package, uint64_t offset);

/* The current member's path in the nearest zip or tar archive, from `package` outward; or NULL. */
const char *gm_path_in_archive(gm_package *package);

/* The format of a file that begins like this, or NULL. */
const gm_package_format *gm_package_format_of(gm_span beginning);

static inline bool gm_is_archive(const gm_package *package) {
    return package->format->packing == GM_ZIP || package->format->packing == GM_TAR;
}

static inline const char *gm_package_name(const gm_package *package) {
    return package->stream.source.name;
}

static inline gm_failure *gm_package_failure(const gm_package *package) {
    return package->stream.source.failure;
}
