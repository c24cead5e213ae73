#include "base/escape.h"

#include "base/unicode.h"

enum { CONTROL_PICTURES = 0x2400, DELETE_PICTURE = 0x2421, SPREADSHEET_DIGITS = 15 };

static bool reorders_text(uint32_t c) {
    return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

static void put_visible(gm_buffer *to, uint32_t c) {
    if (c < ' ')
        c += CONTROL_PICTURES;
    else if (c == 0x7f)
        c = DELETE_PICTURE;
    else if ((c > 0x7f && c < 0xa0) || reorders_text(c))
        c = GM_REPLACEMENT;
    char *at = gm_room(to, GM_MAX_UTF8);
    if (at)
        gm_advance_to(to, gm_encode_utf8(c, at));
}

bool gm_is_json_number(gm_span text) {
    text.at += gm_starts_with(text, "-");
    size_t points = 0;
    for (const char *at = text.at; at < text.end; at++)
        if (!gm_is_digit(*at) && (*at != '.' || points++))
            return false;
    size_t length = gm_length(text);
    return length && length <= SPREADSHEET_DIGITS && *text.at != '.' &&
           (*text.at != '0' || length == 1 || text.at[1] == '.');
}

static bool starts_a_formula(gm_span text) {
    if (*text.at == '\t' || *text.at == '\r')
        return true;
    text = gm_trim(text);
    return text.at < text.end && gm_is_one_of(gm_take_folded(&text), "=+-@");
}

void gm_put_csv_text(gm_buffer *to, gm_span text) {
    if (text.at == text.end || gm_is_json_number(text)) {
        gm_put_span(to, text);
        return;
    }
    gm_put_string(to, starts_a_formula(text) ? "\"'" : "\"");
    while (text.at < text.end) {
        uint32_t c = gm_take_character(&text);
        if (c == '"')
            gm_put_string(to, "\"\"");
        else if (c == '\n' || c == '\t')
            gm_put_char(to, (char)c);
        else if (c != '\r' || !gm_starts_with(text, "\n"))
            put_visible(to, c);
    }
    gm_put_char(to, '"');
}

void gm_put_json_text(gm_buffer *to, gm_span text) {
    gm_put_char(to, '"');
    while (text.at < text.end) {
        uint32_t c = gm_take_character(&text);
        if (c < ' ' || c == '"' || c == '\\')
            gm_put_format(to, "\\u%04x", c);
        else
            put_visible(to, c);
    }
    gm_put_char(to, '"');
}

void gm_put_html_text(gm_buffer *to, gm_span text) {
    while (text.at < text.end) {
        uint32_t c = gm_take_character(&text);
        if (c < 0x80 && gm_is_one_of((int)c, "<>&\"'"))
            gm_put_format(to, "&#%u;", c);
        else
            put_visible(to, c);
    }
}

void gm_put_printable(gm_buffer *to, gm_span text) {
    while (text.at < text.end)
        put_visible(to, gm_take_character(&text));
}
