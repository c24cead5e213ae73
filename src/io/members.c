#include "io/members.h"

#include <fnmatch.h>
#include <stdlib.h>

enum {
    MAX_DEPTH = 8, /* an archive can be made to contain itself */
    NAMED_SKIPS = 20
};

/* Files that macOS and Windows add to folders. The summary does not name them. */
static const char *const system_files[] = {"._*", ".DS_Store", "Thumbs.db", "desktop.ini", NULL};

/* Files that describe a data set. They may quote a puzzle that is not part of it. */
static const char *const documents[] = {
    "readme*", "licen[cs]e*", "copying*", "changelog*", "citation*", "*.py",  "*.ipynb",
    "*.pdf",   "*.png",       "*.jpg",    "*.jpeg",     "*.gif",     "*.svg", NULL,
};

/* Excel and LibreOffice save zip archives that begin with one of these. */
static const char *const office_parts[] = {
    "\\[Content_Types].xml", "_rels/.rels", "docProps/*.xml", "xl/*.xml*", "mimetype", NULL};

static bool matches(const char *const *patterns, const char *name) {
    while (*patterns && fnmatch(*patterns, name, FNM_CASEFOLD) != 0)
        patterns++;
    return *patterns;
}

static const gm_unpacker *unpacker_of(const gm_package *package) {
    return package->format->packing == GM_ARRAY ? &gm_npy_unpacker : &gm_archive_unpacker;
}

static size_t read_member(gm_source *source, void *to, size_t room) {
    gm_package *package = source->package;
    size_t length = unpacker_of(package)->read(package, to, room);
    source->consumed = package->stream.source.consumed;
    return length;
}

/* Makes `*stream` stand for the innermost package's member, with nothing read yet. */
static void point_at_member(const gm_members *members, gm_stream *stream) {
    gm_package *package = members->innermost;
    const gm_source *outer = &package->stream.source;
    *stream = (gm_stream){.source = {.name = outer->name,
                                     .fd = outer->fd,
                                     .may_block = outer->may_block,
                                     .consumed = outer->consumed,
                                     .failure = outer->failure,
                                     .unpack = read_member,
                                     .package = package}};
}

bool gm_enter_package(gm_members *members, gm_stream *stream, const gm_package_format *format,
                      gm_span beginning) {
    gm_failure *failure = stream->source.failure;
    if (members->depth == MAX_DEPTH)
        return gm_fail(failure, "%s is packed more than %d layers deep, which is the limit",
                       stream->source.name, MAX_DEPTH);
    gm_package *package = malloc(sizeof *package);
    if (!package)
        return gm_fail_memory(failure);
    *package = (gm_package){
        .format = format, .hints = members->hints, .stream = *stream, .outer = members->innermost};
    members->innermost = package;
    members->depth++;
    members->has_met_archive |= gm_is_archive(package);
    point_at_member(members, stream);
    gm_put_span(&package->beginning, beginning);
    package->unread = gm_contents(&package->beginning);
    if (package->beginning.failed)
        return gm_fail_memory(failure);
    bool is_open = unpacker_of(package)->open(package);
    if (package->is_passed_over)
        gm_skip_member(members);
    return is_open;
}

static void leave_package(gm_members *members, gm_stream *stream) {
    gm_package *package = members->innermost;
    gm_stream_close(stream);
    unpacker_of(package)->close(package);
    *stream = package->stream;
    members->innermost = package->outer;
    members->depth--;
    gm_buffer_free(&package->beginning);
    gm_buffer_free(&package->member);
    gm_buffer_free(&package->name);
    free(package);
}

const char *gm_member_path(const gm_members *members) {
    return gm_path_in_archive(members->innermost);
}

void gm_skip_member(gm_members *members) {
    if (members->skipped++ < NAMED_SKIPS)
        gm_put_format(&members->skipped_names, "%s%s", members->skipped > 1 ? ", " : "",
                      gm_member_path(members));
}

/* Goes by the name of the innermost archive's member. */
static bool may_hold_puzzles(gm_members *members) {
    gm_package *package = members->innermost;
    const char *path = gm_member_path(members), *slash = strrchr(path, '/');
    const char *file = slash ? slash + 1 : path;
    if (package->format->packing == GM_ZIP && matches(office_parts, path))
        return gm_fail(gm_package_failure(package),
                       "%s is an Office document, such as an Excel workbook (xlsx) or an ods "
                       "spreadsheet; save it as CSV",
                       gm_package_name(package));
    if (matches(system_files, file))
        return false;
    if (package->member_is_link || matches(documents, file)) {
        gm_skip_member(members);
        return false;
    }
    package->name.length = 0;
    gm_put_format(&package->name, "%s in %s", path, gm_package_name(package));
    return *gm_buffer_string(&package->name) || gm_fail_memory(gm_package_failure(package));
}

bool gm_open_next_member(gm_members *members, gm_stream *stream) {
    const gm_failure *failure = stream->source.failure;
    while (members->innermost && !gm_has_failed(failure)) {
        gm_package *package = members->innermost;
        gm_stream_close(stream);
        point_at_member(members, stream);
        if (package->is_passed_over || !unpacker_of(package)->next(package)) {
            leave_package(members, stream);
        } else if (!gm_is_archive(package) || may_hold_puzzles(members)) {
            if (gm_is_archive(package))
                stream->source.name = package->name.data;
            return gm_stream_start(stream);
        }
    }
    return false;
}

static void describe_gzip(const gm_stream *stream, gm_buffer *to) {
    if (stream->inflater)
        gm_put_string(to, stream->is_bgzf ? "BGZF; " : "gzip; ");
}

void gm_describe_packing(const gm_members *members, const gm_stream *stream, gm_buffer *to) {
    for (size_t depth = members->depth; depth; depth--) {
        const gm_package *package = members->innermost;
        for (size_t i = 1; i < depth; i++)
            package = package->outer;
        describe_gzip(&package->stream, to);
        gm_put_format(to, "%s%s", package->format->name, package->remark ? package->remark : "");
        if (gm_is_archive(package)) {
            gm_put_string(to, " member ");
            gm_put_span(to, gm_contents(&package->member));
        }
        gm_put_string(to, "; ");
    }
    describe_gzip(stream, to);
}

void gm_describe_skipped(const gm_members *members, gm_buffer *to) {
    if (!members->skipped)
        return;
    gm_put_string(to, "; not read: ");
    gm_put_span(to, gm_contents(&members->skipped_names));
    if (members->skipped > NAMED_SKIPS)
        gm_put_format(to, " and %zu more", members->skipped - NAMED_SKIPS);
}

void gm_members_close(gm_members *members, gm_stream *stream) {
    while (members->innermost)
        leave_package(members, stream);
    gm_stream_close(stream);
    gm_buffer_free(&members->skipped_names);
}
