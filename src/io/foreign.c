#include "io/foreign.h"

#include "io/zip_end.h"

static const struct {
    const char *signature, *advice;
} formats[] = {
    {"7z\xbc\xaf", "a 7z archive; pipe it in with `7z x -so FILE | gridmill ...`"},
    {"\x1f\x8b", "gzip data inside gzip; pipe it in with `gzip -dc FILE | gridmill ...`"},
    {"Rar!\x1a\x07", "a RAR archive; pipe it in with `unrar p -inul FILE | gridmill ...`"},
    {"\xd0\xcf\x11\xe0", "an Office document, such as an Excel workbook (xls); save it as CSV"},
    {"PAR1\x15", "a Parquet file; pipe it in with `duckdb -csv -c \"FROM read_parquet('FILE')\" | "
                 "gridmill ...`"},
    {"%PDF-", "a PDF document; save the puzzles as text"},
    {"version https://git-lfs", "a Git LFS pointer; fetch the data with `git lfs pull`"},
};

const char *gm_foreign_format(gm_span beginning) {
    for (size_t i = 0; i < GM_COUNT(formats); i++)
        if (gm_starts_with(beginning, formats[i].signature))
            return formats[i].advice;
    if (gm_starts_with(beginning, "<") && gm_contains(beginning, "<ksudoku"))
        return "a game saved by KSudoku (XML), which gridmill does not read; write its grid as "
               "digits";
    return NULL;
}

const char *gm_foreign_ending(const gm_source *file) {
    char last[GM_ZIP_END];
    gm_zip_end end;
    if (file->size < sizeof last ||
        !gm_source_peek(file, file->size - sizeof last, last, sizeof last) ||
        !gm_find_zip_end((gm_span){last, last + sizeof last}, file->size, &end))
        return NULL;
    return end.is_split ? "the last part of a split zip archive; " GM_JOIN_ZIP
                        : "a zip archive with other bytes before it; pipe it in with `unzip -p "
                          "FILE | gridmill ...`";
}
