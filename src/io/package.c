#include "io/package.h"

#include "io/feed.h"

/* A tar archive begins with a file's name, which may be anything, so it is looked for first. */
static const gm_package_format formats[] = {
    {257, "ustar", "tar", GM_TAR, "tar -xOf"},
    {0, "PK\x03\x04", "zip", GM_ZIP, "unzip -p"},
    {0, "PK\x05\x06", "zip", GM_ZIP, "unzip -p"}, /* an empty one */
    {0, "\xfd\x37zXZ", "xz", GM_COMPRESSED, "xz -dc"},
    {0, "\x28\xb5\x2f\xfd", "zstd", GM_COMPRESSED, "zstd -dc"},
    {1, "\x2a\x4d\x18", "zstd", GM_COMPRESSED, "zstd -dc"}, /* a skippable frame, from pzstd */
    {4, "1AY&SY", "bzip2", GM_COMPRESSED, "bzip2 -dc"},
    {4, "\x17\x72\x45\x38\x50\x90", "bzip2", GM_COMPRESSED, "bzip2 -dc"}, /* of an empty file */
    {0, "\x04\x22\x4d\x18", "lz4", GM_COMPRESSED, "lz4 -dc"},
    {0, "\x93NUMPY", "NumPy array", GM_ARRAY, NULL},
};

const gm_package_format *gm_package_format_of(gm_span beginning) {
    for (const gm_package_format *format = formats; format < formats + GM_COUNT(formats); format++)
        if (format->offset < gm_length(beginning) &&
            gm_starts_with((gm_span){beginning.at + format->offset, beginning.end},
                           format->signature))
            return format;
    return NULL;
}

size_t gm_package_read(gm_package *package, char *to, size_t room) {
    size_t length = gm_length(package->unread) < room ? gm_length(package->unread) : room;
    gm_take_bytes(&package->unread, to, length);
    return length ? length : gm_stream_read(&package->stream, to, room);
}
