#include "parse/mask.h"

#define SPACES " \t\r\n,|+"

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
    /* A dash may be part of a drawn rule, and an x a clue; unless nothing else could be the blank.
     */
    static const struct {
        const char *blanks, *rules;
    } readings[] = {{".0_", SPACES "-"}, {".0_-", SPACES}, {"xX*", SPACES "-"}};
    for (size_t i = 0; i < GM_COUNT(readings); i++) {
        unsigned side = read_cells(text, readings[i].blanks, readings[i].rules, cells);
        if (memchr(cells, 0, (size_t)side * side) && memchr(cells, 1, (size_t)side * side))
            return side;
    }
    return read_cells(text, readings[0].blanks, readings[0].rules, cells);
}
