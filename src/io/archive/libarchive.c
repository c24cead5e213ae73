/* zip, tar, xz, zstd, bzip2 and lz4. gzip is left to stream.c, since libarchive does not check its
 * CRC.
 *
 * A zip archive is read through its directory, which needs seeking: without it, libarchive cannot
 * find where some members end. One that has no sound directory, or is too large to hold and is no
 * file, is read from front to back like the other formats. */
#include <locale.h>
#include <stdlib.h>

#include "io/archive/calls.h"
#include "io/foreign.h"
#include "io/package.h"
#include "io/zip_end.h"

enum {
    BLOCK = 1 << 16,
    TAR_RECORD = 512,
    HELD_ZIP_MIB = 64, /* the limit for seeking in a zip archive that is no file */
    KEPT_TAIL = GM_ZIP_TAIL
};

typedef struct reader {
    gm_archive_calls lib;
    struct archive *archive;
    locale_t utf8; /* libarchive drops a name that the locale cannot spell */
    uint64_t entries;
    mode_t type;   /* of the latest entry */
    bool is_empty; /* that entry is known to have no bytes */
    bool seeks;
    bool is_too_large;    /* to be held for seeking */
    uint64_t nonzero_end; /* the position after the latest byte that was not zero */
    bool has_run_out;     /* libarchive has asked for more than there is */
    size_t held;
    char tail[2 * KEPT_TAIL + BLOCK]; /* the latest `held` bytes that were read */
} reader;

/* What was read before this flaw is right, so a run can resume on a whole copy. */
static bool fail_at_end(gm_package *package, const char *detail) {
    return gm_fail(gm_package_failure(package),
                   "%s: the %s data is cut short or corrupt (%s); fetch or copy the file again",
                   gm_package_name(package), package->format->name, detail);
}

static bool fail_corrupt(gm_package *package, const char *detail) {
    const reader *own = package->own;
    gm_failure *failure = gm_package_failure(package);
    failure->taints_rows |= !gm_has_failed(failure);
    return gm_fail(
        failure, "%s: the %s data is corrupt (%s), so rows already written from it may be wrong%s",
        gm_package_name(package), package->format->name, detail,
        own->is_too_large ? "; if it is sound, save it as a file and name that" : "");
}

static bool fail_as_told(gm_package *package) {
    const reader *own = package->own;
    const char *told = own->lib.error_string(own->archive);
    told = told ? told : "it cannot be unpacked";
    if (strcasestr(told, "unsupported") || strcasestr(told, "passphrase") ||
        strcasestr(told, "memory"))
        return gm_fail(
            gm_package_failure(package),
            "%s: libarchive cannot unpack this %s data (%s); unless it is corrupt, pipe it "
            "in with `%s FILE | gridmill ...`",
            gm_package_name(package), package->format->name, told, package->format->command);
    return own->has_run_out && !own->seeks ? fail_at_end(package, told)
                                           : fail_corrupt(package, told);
}

static la_ssize_t feed(struct archive *archive, void *context, const void **block) {
    (void)archive;
    gm_package *package = context;
    reader *own = package->own;
    if (own->held + BLOCK > sizeof own->tail) {
        memmove(own->tail, own->tail + own->held - KEPT_TAIL, KEPT_TAIL);
        own->held = KEPT_TAIL;
    }
    char *to = own->tail + own->held;
    size_t length = gm_package_read(package, to, BLOCK), zeros = 0;
    while (zeros < length && !to[length - 1 - zeros])
        zeros++;
    own->nonzero_end = zeros < length ? package->position - zeros : own->nonzero_end;
    own->has_run_out = !length;
    own->held += length;
    *block = to;
    return length || !gm_has_failed(gm_package_failure(package)) ? (la_ssize_t)length : -1;
}

static la_int64_t seek(struct archive *archive, void *context, la_int64_t offset, int whence) {
    (void)archive;
    gm_package *package = context;
    uint64_t base = whence == SEEK_END ? package->size : whence == SEEK_CUR ? package->position : 0;
    return gm_package_seek(package, base + (uint64_t)offset) ? (la_int64_t)package->position
                                                             : ARCHIVE_FATAL;
}

/* Reads on to the package's end. Where seeking is allowed, it skips to the last bytes. */
static bool find_zip_end(gm_package *package, gm_zip_end *end) {
    reader *own = package->own;
    if (own->seeks) {
        own->held = 0;
        gm_package_seek(package, package->size < KEPT_TAIL ? 0 : package->size - KEPT_TAIL);
    }
    for (const void *block; feed(NULL, package, &block) > 0;)
        continue;
    return gm_find_zip_end((gm_span){own->tail, own->tail + own->held}, package->position, end);
}

static bool prepare_zip(gm_package *package) {
    reader *own = package->own;
    own->seeks = gm_package_allow_seeking(package, (size_t)HELD_ZIP_MIB << 20);
    own->is_too_large = !own->seeks;
    if (own->is_too_large)
        return true;
    bool may_be_split = gm_starts_with(package->unread, "PK\x07\x08");
    gm_zip_end end;
    bool has_end = find_zip_end(package, &end);
    if (has_end ? end.is_split : may_be_split)
        return gm_fail(gm_package_failure(package),
                       "%s is cut short, or is one part of a split zip archive; " GM_JOIN_ZIP,
                       gm_package_name(package));
    own->seeks = has_end && end.has_true_offsets;
    own->held = 0;
    own->has_run_out = false;
    if (own->seeks)
        own->lib.read_set_seek_callback(own->archive, seek);
    return gm_package_seek(package, 0) ||
           gm_fail_system(gm_package_failure(package), "read", gm_package_name(package));
}

static void choose_format(const reader *own, gm_packing packing) {
    const gm_archive_calls *lib = &own->lib;
    if (packing == GM_ZIP) {
        lib->read_support_format_zip(own->archive);
    } else if (packing == GM_TAR) {
        lib->read_support_format_tar(own->archive);
    } else {
        lib->read_support_filter_bzip2(own->archive);
        lib->read_support_filter_lz4(own->archive);
        lib->read_support_filter_xz(own->archive);
        lib->read_support_filter_zstd(own->archive);
        lib->read_support_format_empty(own->archive);
        lib->read_support_format_raw(own->archive);
    }
}

static bool open_archive(gm_package *package) {
    reader *own = package->own = calloc(1, sizeof *own);
    if (own && !gm_load_libarchive(&own->lib))
        return gm_fail(gm_package_failure(package),
                       "%s is %s data, and libarchive cannot be loaded (%s); install it, or pipe "
                       "the file in with `%s FILE | gridmill ...`",
                       gm_package_name(package), package->format->name, dlerror(),
                       package->format->command);
    if (!own || (own->archive = own->lib.read_new()) == NULL)
        return gm_fail_memory(gm_package_failure(package));
    own->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    choose_format(own, package->format->packing);
    if (package->format->packing == GM_ZIP && !prepare_zip(package))
        return false;
    if (own->lib.read_open(own->archive, package, NULL, feed, NULL) != ARCHIVE_OK)
        return fail_as_told(package);
    /* Bytes that no filter knows would be handed on as they are. */
    return gm_is_archive(package) || own->lib.filter_count(own->archive) > 1 ||
           fail_at_end(package, "its header is not whole");
}

/* libarchive stops where the directory begins, and passes over an entry whose header is damaged. */
static bool check_zip_end(gm_package *package) {
    const reader *own = package->own;
    uint64_t used = (uint64_t)own->lib.filter_bytes(own->archive, -1);
    gm_zip_end end;
    if (!find_zip_end(package, &end))
        return fail_at_end(package, "the end of its directory is missing");
    if (!end.has_true_offsets && used < end.directory_at)
        return fail_at_end(package, "another archive follows it");
    return !end.has_entries || end.entries == (uint16_t)own->entries ||
           fail_corrupt(package, "its members are not those that it lists");
}

/* libarchive accepts data that stops between members, and ignores whatever follows the end. */
static bool check_end(gm_package *package) {
    const reader *own = package->own;
    uint64_t used = (uint64_t)own->lib.filter_bytes(own->archive, -1);
    uint64_t after_members = used - (uint64_t)own->lib.read_header_position(own->archive);
    for (const void *block; feed(NULL, package, &block) > 0;)
        continue;
    if (package->format->packing == GM_TAR && after_members < TAR_RECORD)
        return fail_at_end(package, "its end marker is missing");
    return own->nonzero_end <= used || fail_at_end(package, "other bytes follow its end");
}

static bool next_entry(gm_package *package) {
    reader *own = package->own;
    struct archive_entry *entry;
    int state = own->lib.read_next_header(own->archive, &entry);
    if (state == ARCHIVE_EOF) {
        (package->format->packing == GM_ZIP ? check_zip_end : check_end)(package);
        return false;
    }
    if (state != ARCHIVE_OK && state != ARCHIVE_WARN) /* which is about a name's encoding */
        return fail_as_told(package);
    own->entries++;
    const char *path = own->lib.entry_pathname(entry);
    package->member.length = 0;
    gm_put_string(&package->member, path ? path : "(no name)");
    own->type = own->lib.entry_filetype(entry);
    own->is_empty = own->seeks && own->lib.entry_size_is_set(entry) && !own->lib.entry_size(entry);
    return true;
}

static bool next_member(gm_package *package) {
    const reader *own = package->own;
    locale_t before = uselocale(own->utf8);
    bool is_found = next_entry(package);
    while (is_found && own->type == AE_IFDIR)
        is_found = next_entry(package);
    uselocale(before);
    package->member_is_link = own->type != AE_IFREG;
    return is_found;
}

static size_t read_member(gm_package *package, char *to, size_t room) {
    const reader *own = package->own;
    /* libarchive fails on an empty member that was packed with LZMA. */
    la_ssize_t length = own->is_empty ? 0 : own->lib.read_data(own->archive, to, room);
    return length < 0 ? fail_as_told(package) : (size_t)length;
}

static void close_archive(gm_package *package) {
    reader *own = package->own;
    if (own && own->archive)
        own->lib.read_free(own->archive);
    if (own && own->utf8)
        freelocale(own->utf8);
    free(own);
}

const gm_unpacker gm_archive_unpacker = {open_archive, next_member, read_member, close_archive};
