/* zip, tar, xz, zstd, bzip2 and lz4. Everything is read from front to back, so that a pipe gives
 * what a file does. gzip is left to stream.c, since libarchive does not check its CRC. */
#include <locale.h>
#include <stdlib.h>

#include "io/archive/calls.h"
#include "io/package.h"

enum {
    BLOCK = 1 << 16,
    TAR_RECORD = 512,
    /* The record that ends a zip archive. A comment of up to 65,535 bytes follows it. */
    ZIP_END = 22,
    ZIP_END_ENTRIES_AT = 10,
    ZIP_END_COMMENT_AT = 20,
    ZIP_MANY = 0xffff, /* for the number of entries: it is elsewhere */
    KEPT_TAIL = ZIP_END + 0xffff
};

typedef struct reader {
    gm_archive_calls lib;
    struct archive *archive;
    locale_t utf8; /* libarchive drops a name that the locale cannot spell */
    uint64_t entries;
    mode_t type;      /* of the latest entry */
    uint64_t fed;     /* bytes of the package so far */
    uint64_t solid;   /* the same, up to the last that is not zero */
    bool has_run_out; /* libarchive has asked for more than there is */
    size_t held;
    char tail[2 * KEPT_TAIL + BLOCK]; /* the latest `held` of them */
} reader;

/* What was read before this flaw is right, so a run can resume on a whole copy. */
static bool fail_at_end(gm_package *package, const char *detail) {
    return gm_fail(gm_package_failure(package),
                   "%s: the %s data is cut short or corrupt (%s); fetch or copy the file again",
                   gm_package_name(package), package->format->name, detail);
}

static bool fail_corrupt(gm_package *package, const char *detail) {
    gm_failure *failure = gm_package_failure(package);
    failure->taints_rows |= !gm_has_failed(failure);
    return gm_fail(failure,
                   "%s: the %s data is corrupt (%s), so rows already written from it may be wrong",
                   gm_package_name(package), package->format->name, detail);
}

static bool fail_as_told(gm_package *package) {
    const reader *own = package->own;
    const char *told = own->lib.error_string(own->archive);
    told = told ? told : "it cannot be unpacked";
    if (!strcasestr(told, "unsupported") && !strcasestr(told, "passphrase") &&
        !strcasestr(told, "memory"))
        return own->has_run_out ? fail_at_end(package, told) : fail_corrupt(package, told);
    return gm_fail(gm_package_failure(package),
                   "%s: libarchive cannot unpack this %s data (%s); unless it is corrupt, pipe it "
                   "in with `%s FILE | gridmill ...`",
                   gm_package_name(package), package->format->name, told, package->format->command);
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
    size_t length = gm_package_read(package, to, BLOCK), solid = length;
    while (solid && !to[solid - 1])
        solid--;
    own->solid = solid ? own->fed + solid : own->solid;
    own->has_run_out = !length;
    own->fed += length;
    own->held += length;
    *block = to;
    return length || !gm_has_failed(gm_package_failure(package)) ? (la_ssize_t)length : -1;
}

static void choose_format(const reader *own, gm_packing packing) {
    const gm_archive_calls *lib = &own->lib;
    if (packing == GM_ZIP) {
        lib->read_support_format_zip_streamable(own->archive);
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
    if (own->lib.read_open(own->archive, package, NULL, feed, NULL) != ARCHIVE_OK)
        return fail_as_told(package);
    /* Bytes that no filter knows would be handed on as they are. */
    return gm_is_archive(package) || own->lib.filter_count(own->archive) > 1 ||
           fail_at_end(package, "its header is not whole");
}

static size_t read_16_bits(const char *at) {
    return (size_t)((uint8_t)at[0] | (uint8_t)at[1] << 8);
}

/* libarchive stops where the directory begins, and passes over an entry whose header is damaged. */
static bool check_zip_end(gm_package *package) {
    const reader *own = package->own;
    for (size_t left = ZIP_END; left <= own->held; left++) {
        const char *end = own->tail + own->held - left;
        if (memcmp(end, "PK\x05\x06", 4) != 0 ||
            read_16_bits(end + ZIP_END_COMMENT_AT) > left - ZIP_END)
            continue;
        size_t listed = read_16_bits(end + ZIP_END_ENTRIES_AT);
        bool is_all = listed == ZIP_MANY || listed == (own->entries & ZIP_MANY);
        return is_all || fail_corrupt(package, "its members are not those that it lists");
    }
    return fail_at_end(package, "the end of its directory is missing");
}

/* libarchive is content if the data stops between members, and ignores whatever follows it. */
static void check_end(gm_package *package) {
    const reader *own = package->own;
    uint64_t used = (uint64_t)own->lib.filter_bytes(own->archive, -1);
    uint64_t after_members = used - (uint64_t)own->lib.read_header_position(own->archive);
    for (const void *block; feed(NULL, package, &block) > 0;)
        continue;
    gm_packing packing = package->format->packing;
    if (packing == GM_ZIP)
        check_zip_end(package);
    else if (packing == GM_TAR && after_members < TAR_RECORD)
        fail_at_end(package, "its end marker is missing");
    else if (own->solid > used)
        fail_at_end(package, "other bytes follow its end");
}

static bool next_entry(gm_package *package) {
    reader *own = package->own;
    struct archive_entry *entry;
    int state = own->lib.read_next_header(own->archive, &entry);
    if (state == ARCHIVE_EOF) {
        check_end(package);
        return false;
    }
    if (state != ARCHIVE_OK && state != ARCHIVE_WARN) /* which is about a name's encoding */
        return fail_as_told(package);
    own->entries++;
    const char *path = own->lib.entry_pathname(entry);
    package->member.length = 0;
    gm_put_string(&package->member, path ? path : "(no name)");
    own->type = own->lib.entry_filetype(entry);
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
    la_ssize_t length = own->lib.read_data(own->archive, to, room);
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
