#include "parse/scan.h"

#include "parse/json.h"

enum { LONGEST_DRAWN_ROW = 80 }; /* at 81, spaces may be blanks */

/* 81 digits and spaces in which the spaces cannot be separators. */
static bool has_spaces_for_blanks(gm_span text) {
    if (gm_length(text) != 81 || !gm_contains(text, "  "))
        return false;
    for (; text.at < text.end; text.at++)
        if (*text.at != ' ' && (*text.at < '1' || *text.at > '9'))
            return false;
    return true;
}

static bool is_plain_cell(char c) {
    return gm_is_plain_up_to((uint8_t)c, 9);
}

static bool is_one_word(gm_span text) {
    uint8_t odd = 0;
    for (const char *at = text.at; at < text.end; at++)
        odd |= (*at != '.') & ((uint8_t)(*at - '0') >= 10) & ((uint8_t)((*at | 0x20) - 'a') >= 26);
    return !odd;
}

/* `5A..7..G.`: one word of any length, perhaps with letters. */
static bool scan_word(gm_span text, gm_symbols *symbols) {
    size_t count = gm_length(text);
    if (count < 4 || count > GM_MAX_SYMBOLS || !is_one_word(text))
        return false;
    memcpy(symbols->symbol, text.at, count);
    symbols->count = symbols->per_word = count;
    symbols->words = 1;
    return true;
}

/* `.8.+4..+71`: HoDoKu puts a plus before each digit that was placed while solving. */
static bool scan_placed(gm_span text, gm_symbols *symbols) {
    size_t count = 0;
    if (!gm_find_char(text, '+'))
        return false;
    for (text = gm_unquoted(text); text.at < text.end; text.at++) {
        text.at += *text.at == '+' && gm_length(text) > 1 && text.at[1] > '0';
        if (!is_plain_cell(*text.at) || count == GM_MAX_SYMBOLS)
            return false;
        symbols->symbol[count++] = (uint8_t)*text.at;
    }
    if (count < GM_LONGER_THAN_ROWS)
        return false;
    symbols->count = symbols->per_word = count;
    symbols->words = 1;
    return true;
}

/* `5,3,.,.,7,.,.,.,.`: one separator between each two cells. */
static bool scan_separated(gm_span text, gm_symbols *symbols) {
    size_t count = (gm_length(text) + 1) / 2;
    char separator = text.at[1];
    if (gm_length(text) % 2 == 0 || count > GM_MAX_SYMBOLS ||
        (separator != ' ' && separator != ',' && separator != ';' && separator != '\t'))
        return false;
    for (size_t i = 0; i < count; i++) {
        const char *cell = text.at + 2 * i;
        if (!is_plain_cell(*cell) || (i && cell[-1] != separator))
            return false;
        symbols->symbol[i] = (uint8_t)*cell;
    }
    symbols->count = symbols->words = count;
    symbols->per_word = 1;
    return true;
}

/* `| 5 3 . | . 7 . | . . . |`, `53.|.7.|...` or `53..7....`: a row, in words of one length. */
static bool scan_drawn(gm_span text, gm_symbols *symbols) {
    size_t count = 0, words = 0, per_word = 0;
    bool is_after_bar = false;
    if (gm_length(text) > LONGEST_DRAWN_ROW)
        return false;
    for (const char *at = text.at; at < text.end;) {
        size_t start = count;
        while (at < text.end && is_plain_cell(*at))
            symbols->symbol[count++] = (uint8_t)*at++;
        if (count > start) {
            if (words++ && count - start != per_word)
                return false;
            per_word = count - start;
            is_after_bar = false;
        } else if (*at == ' ' || (*at == '|' && !is_after_bar)) {
            is_after_bar |= *at++ == '|';
        } else {
            return false;
        }
    }
    /* Other words may be numbers, which words_are_cells decides. */
    if (words != 1 && per_word != 1 && (!words || words >= 9 || per_word > 3))
        return false;
    symbols->count = count;
    symbols->words = words;
    symbols->per_word = per_word;
    return true;
}

/* A bit for each byte of a comparison. */
static uint32_t bits_of(gm_bytes flags) {
    uint64_t half[2];
    memcpy(half, &flags, sizeof half);
    const uint64_t lowest = 0x0101010101010101, gather = 0x0102040810204080;
    return (uint32_t)((half[0] & lowest) * gather >> 56 | (half[1] & lowest) * gather >> 56 << 8);
}

/* The commonest rows of scan_drawn, a vector at a time: one word, or single cells. */
static bool scan_short_row(gm_span text, gm_symbols *symbols) {
    char row[2 * sizeof(gm_bytes)] = {0};
    size_t length = gm_length(text), count = 0;
    uint32_t cells = 0, spaces = 0, bars = 0;
    if (length >= sizeof row)
        return false;
    memcpy(row, text.at, length);
    for (size_t i = 0; i < length; i += sizeof(gm_bytes)) {
        gm_bytes bytes = gm_load_bytes(row + i);
        cells |= bits_of((gm_bytes)((gm_bytes)(bytes - '0') < 10) | (gm_bytes)(bytes == '.')) << i;
        if (cells + 1 == 1U << length)
            break;
        spaces |= bits_of((gm_bytes)(bytes == ' ')) << i;
        bars |= bits_of((gm_bytes)(bytes == '|')) << i;
    }
    bool is_one_word = cells + 1 == 1U << length;
    /* The sum carries from each bar over the spaces after it. Two bars so joined hold an empty
     * cell. */
    bool has_empty_cell = (spaces + (bars << 1)) & bars;
    if (!cells || (cells | spaces | bars) + 1 != 1U << length || has_empty_cell ||
        (!is_one_word && cells & cells << 1))
        return false;
    if (is_one_word)
        memcpy(symbols->symbol, row, sizeof row);
    for (; cells && !is_one_word; cells &= cells - 1)
        symbols->symbol[count++] = (uint8_t)row[__builtin_ctz(cells)];
    symbols->count = is_one_word ? length : count;
    symbols->words = is_one_word ? 1 : count;
    symbols->per_word = is_one_word ? length : 1;
    return true;
}

bool gm_scan_plain(gm_span text, gm_symbols *symbols) {
    symbols->count = symbols->spare = symbols->words = symbols->per_word = symbols->per_row = 0;
    return gm_length(text) >= 4 && (scan_separated(text, symbols) ||
                                    scan_short_row(text, symbols) || scan_drawn(text, symbols));
}

void gm_scan_symbols(gm_span text, gm_symbols *symbols) {
    if (gm_scan_plain(text, symbols) || scan_word(text, symbols) || scan_placed(text, symbols))
        return;
    if (has_spaces_for_blanks(text)) {
        memcpy(symbols->symbol, text.at, symbols->count = symbols->per_word = gm_length(text));
        symbols->words = 1;
        return;
    }
    gm_scan_loosely(text, symbols);
}
