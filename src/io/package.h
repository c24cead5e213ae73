/* A package is a stream whose bytes stand for other bytes: an archive, compressed data or an array.
 * It yields members, one after another. Each is read as a stream, and may be a package itself. */
#pragma once

#include "io/stream.h"

/* This much of a file's beginning tells all formats apart. */
enum { GM_SIGNATURE_BYTES = 263 };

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
    const char *name;
    gm_packing packing;
    const char *command; /* writes the content of a file named after it */
} gm_package_format;

struct gm_package {
    const gm_package_format *format;
    gm_stream stream;
    gm_buffer beginning; /* what was read from the stream to recognise the format */
    gm_span unread;      /* of that */
    const char *remark;  /* optional, for the summary */
    gm_buffer member;    /* the current member's path, in a zip or tar archive */
    bool member_is_link;
    gm_buffer name; /* what messages call the current member */
    gm_package *outer;
    void *own; /* the unpacker's */
};

/* The package's own bytes, as gm_stream_read. */
size_t gm_package_read(gm_package *package, char *to, size_t room);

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
