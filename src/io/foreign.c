#include "io/foreign.h"

static const struct {
    size_t offset;
    const char *signature, *advice;
} formats[] = {
    {0, "\xfd\x37zXZ", "xz data; pipe it in with `xz -dc FILE | gridmill ...`"},
    {0, "\x28\xb5\x2f\xfd", "zstd data; pipe it in with `zstd -dc FILE | gridmill ...`"},
    {1, "\x2a\x4d\x18", "zstd data; pipe it in with `zstd -dc FILE | gridmill ...`"},
    {4, "1AY&SY", "bzip2 data; pipe it in with `bzip2 -dc FILE | gridmill ...`"},
    {0, "\x04\x22\x4d\x18", "lz4 data; pipe it in with `lz4 -dc FILE | gridmill ...`"},
    {0, "7z\xbc\xaf", "a 7z archive; pipe it in with `7z x -so FILE | gridmill ...`"},
    {0, "PK\x03\x04",
     "a zip archive; pipe it in with `unzip -p FILE | gridmill ...`, or if it is a spreadsheet, "
     "save it as CSV"},
    {0, "\x1f\x8b", "gzip data inside gzip; pipe it in with `gzip -dc FILE | gridmill ...`"},
    {257, "ustar", "a tar archive; pipe it in with `tar -xOf FILE | gridmill ...`"},
    {0, "\xd0\xcf\x11\xe0", "an Office document; save it as CSV"},
    {0, "PAR1\x15", "a Parquet file; convert it to CSV"},
    {0, "\x93NUMPY", "a NumPy array; write it as text with numpy.savetxt(..., fmt=\"%d\")"},
    {0, "%PDF-", "a PDF document; save the puzzles as text"},
    {0, "version https://git-lfs", "a Git LFS pointer; fetch the data with `git lfs pull`"},
};

const char *gm_foreign_format(gm_span beginning) {
    for (size_t i = 0; i < GM_COUNT(formats); i++) {
        size_t offset = formats[i].offset;
        if (offset < gm_length(beginning) &&
            gm_starts_with((gm_span){beginning.at + offset, beginning.end}, formats[i].signature))
            return formats[i].advice;
    }
    return NULL;
}
