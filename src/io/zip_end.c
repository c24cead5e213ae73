#include "io/zip_end.h"

/* Offsets and lengths from PKWARE's APPNOTE.TXT, 4.3.14 to 4.3.16. */
enum { DISK = 4, ENTRIES = 10, DIRECTORY_SIZE = 12, DIRECTORY_AT = 16, COMMENT_SIZE = 20 };
enum { LOCATOR = 20, LOCATOR_END_AT = 8, ZIP64_END = 56, ELSEWHERE = 0xffff };

static uint64_t number_at(const char *at, size_t size) {
    uint64_t number = 0;
    while (size)
        number = number << 8 | (uint8_t)at[--size];
    return number;
}

bool gm_find_zip_end(gm_span tail, uint64_t size, gm_zip_end *end) {
    for (size_t left = GM_ZIP_END; left <= gm_length(tail); left++) {
        const char *record = tail.end - left;
        if (memcmp(record, "PK\x05\x06", 4) != 0 ||
            number_at(record + COMMENT_SIZE, 2) > left - GM_ZIP_END)
            continue;
        bool is_zip64 =
            left + LOCATOR <= gm_length(tail) && memcmp(record - LOCATOR, "PK\x06\x07", 4) == 0;
        uint64_t expected_at =
            is_zip64 ? number_at(record - LOCATOR + LOCATOR_END_AT, 8) + ZIP64_END + LOCATOR
                     : number_at(record + DIRECTORY_AT, 4) + number_at(record + DIRECTORY_SIZE, 4);
        uint64_t disk = number_at(record + DISK, 2), entries = number_at(record + ENTRIES, 2);
        *end = (gm_zip_end){.is_split = disk && disk != ELSEWHERE,
                            .has_true_offsets = expected_at == size - left,
                            .directory_at =
                                is_zip64 ? 0 : size - left - number_at(record + DIRECTORY_SIZE, 4),
                            .entries = (size_t)entries,
                            .has_entries = entries != ELSEWHERE};
        return true;
    }
    return false;
}
