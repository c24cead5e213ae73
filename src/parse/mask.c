#include "parse/mask.h"

static unsigned read_cells(gm_span text, const char *blanks, const char *rules, uint8_t *cells) {
    size_t count = 0;
    for (const char *at = text.at; at < text.end; at++) {
        if (*at && strchr(rules, *at))
            continue;
        bool is_blank = *at && strchr(blanks, *at);
        bool is_clue = gm_is_digit(*at) || gm_is_letter(*at) || *at == '*' || *at == '#';
        if (count == GM_MAX_CELLS || !(is_blank || is_clue))
            return 0;
        cells[count++] = !is_blank;
    }
    return gm_side_of_cells(count);
}

unsigned gm_read_mask(gm_span text, uint8_t cells[GM_MAX_CELLS]) {
    /* A dash is a blank, or else part of a drawn rule. */
    unsigned side = read_cells(text, ".0_", " \t\r\n,|+-", cells);
    bool has_blank = side && memchr(cells, 0, (size_t)side * side);
    unsigned dashed = has_blank ? 0 : read_cells(text, ".0_-", " \t\r\n,|+", cells);
    return dashed ? dashed : read_cells(text, ".0_", " \t\r\n,|+-", cells);
}
