#include "io/package.h"

#include "io/feed.h"

#define AT(offset, signature) offset, signature, sizeof(signature) - 1

/* A tar archive begins with a file's name, which may be anything, so it is looked for first. */
static const gm_package_format formats[] = {
    {AT(257, "ustar\0"), "tar", GM_TAR, "tar -xOf"},
    {AT(257, "ustar  \0"), "tar", GM_TAR, "tar -xOf"},
    {AT(0, "PK\x03\x04"), "zip", GM_ZIP, "unzip -p"},
    {AT(0, "PK\x05\x06"), "zip", GM_ZIP, "unzip -p"},     /* an empty one */
    {AT(0, "PK\x07\x08"), "zip", GM_ZIP, "unzip -p"},     /* from zip -s */
    {AT(0, "PK00PK\x03\x04"), "zip", GM_ZIP, "unzip -p"}, /* likewise, from other programs */
    {AT(0, "\xfd\x37zXZ"), "xz", GM_COMPRESSED, "xz -dc"},
    {AT(0, "\x28\xb5\x2f\xfd"), "zstd", GM_COMPRESSED, "zstd -dc"},
    {AT(1, "\x2a\x4d\x18"), "zstd", GM_COMPRESSED, "zstd -dc"}, /* pzstd's skippable frame */
    {AT(4, "1AY&SY"), "bzip2", GM_COMPRESSED, "bzip2 -dc"},
    {AT(4, "\x17\x72\x45\x38\x50\x90"), "bzip2", GM_COMPRESSED, "bzip2 -dc"}, /* an empty one */
    {AT(0, "\x04\x22\x4d\x18"), "lz4", GM_COMPRESSED, "lz4 -dc"},
    {AT(0, "\x93NUMPY"), "NumPy array", GM_ARRAY, NULL},
};

/* A v7 tar, and one that begins with a label, have no signature. Their header has an octal checksum
 * and ends in zeros, which text does not in any encoding. libarchive then tests the checksum. */
static bool may_be_tar(gm_span header) {
    enum { CHECKSUM_AT = 148, CHECKSUM = 8, PADDING_AT = 500, PADDING = 12 };
    static const char zeros[PADDING] = {0};
    if (gm_length(header) < PADDING_AT + PADDING ||
        memcmp(header.at + PADDING_AT, zeros, PADDING) != 0)
        return false;
    const char *checksum = header.at + CHECKSUM_AT;
    for (size_t i = 0; i < CHECKSUM; i++)
        if (checksum[i] && !gm_is_one_of(checksum[i], " 01234567"))
            return false;
    return gm_is_digit(checksum[4]) && gm_is_digit(checksum[5]);
}

const gm_package_format *gm_package_format_of(gm_span beginning) {
    for (const gm_package_format *format = formats; format < formats + GM_COUNT(formats); format++)
        if (format->offset + format->length <= gm_length(beginning) &&
            memcmp(beginning.at + format->offset, format->signature, format->length) == 0)
            return format;
    return may_be_tar(beginning) ? &formats[0] : NULL;
}

size_t gm_package_read(gm_package *package, char *to, size_t room) {
    size_t length = gm_length(package->unread) < room ? gm_length(package->unread) : room;
    gm_take_bytes(&package->unread, to, length);
    length = length ? length : gm_stream_read(&package->stream, to, room);
    package->position += length;
    return length;
}

size_t gm_package_read_fully(gm_package *package, void *to, size_t length) {
    size_t done = 0;
    for (size_t got = 1; got && done < length; done += got)
        got = gm_package_read(package, (char *)to + done, length - done);
    return done;
}

bool gm_package_allow_seeking(gm_package *package, size_t limit) {
    enum { STEP = 1 << 16 };
    gm_stream *stream = &package->stream;
    gm_buffer *held = &package->beginning;
    if (gm_stream_is_plain_file(stream)) {
        package->size = stream->source.size - stream->source.start;
        return true;
    }
    size_t used = held->length - gm_length(package->unread);
    for (char *to; !stream->ended && held->length <= limit && (to = gm_room(held, STEP)) != NULL;)
        held->length += gm_stream_read(stream, to, STEP);
    package->unread = (gm_span){held->data + used, held->data + held->length};
    package->size = package->position + gm_length(package->unread);
    return held->failed ? gm_fail_memory(gm_package_failure(package)) : held->length <= limit;
}

bool gm_package_seek(gm_package *package, uint64_t offset) {
    if (offset > package->size)
        return false;
    package->position = offset;
    if (gm_stream_is_plain_file(&package->stream)) {
        package->unread.at = package->unread.end;
        return gm_stream_seek(&package->stream, offset);
    }
    if (package->size - offset > package->beginning.length)
        return false;
    package->unread.at = package->unread.end - (package->size - offset);
    return true;
}

const char *gm_path_in_archive(gm_package *package) {
    while (package && !gm_is_archive(package))
        package = package->outer;
    return package ? gm_buffer_string(&package->member) : NULL;
}
