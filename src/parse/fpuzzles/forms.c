#include "parse/fpuzzles/forms.h"

#include "base/unicode.h"
#include "parse/csv.h"
#include "parse/json.h"
#include "parse/spellings.h"

enum { SHORTEST_GRID = 16, SHORTEST_PACKED = 32 };

/* JSON may write a slash as `\/`. */
static bool take_prefix(gm_span *text, const char *prefix) {
    gm_span rest = *text;
    for (; *prefix; prefix++)
        if (!gm_length(rest) || gm_take_unescaped(&rest) != *prefix)
            return false;
    *text = rest;
    return true;
}

static bool is_all_letters(gm_span text) {
    while (text.at < text.end && gm_is_letter(*text.at))
        text.at++;
    return text.at == text.end;
}

/* In any case, and with any subdomain. A path or a query must follow. */
static bool take_site(gm_span *text, const char *site) {
    gm_span host = {text->at, gm_find_any(*text, '/', '?', '\\')};
    if (host.end == text->end || gm_length(host) < strlen(site))
        return false;
    const char *start = host.end - strlen(site);
    if (!gm_is_word((gm_span){start, host.end}, site) ||
        (start > host.at && (start[-1] != '.' || !is_all_letters((gm_span){host.at, start - 1}))))
        return false;
    text->at = host.end;
    take_prefix(text, "/");
    return true;
}

static bool take_parameter(gm_span *text, const char *name) {
    for (gm_span rest = *text; (rest.at = gm_find_any(rest, '?', '&', '?')) < rest.end;) {
        rest.at++;
        if (take_prefix(&rest, name)) {
            *text = rest;
            return true;
        }
    }
    return false;
}

static bool has_plain_grid(gm_span text) {
    size_t run = 0;
    for (; text.at < text.end && run < SHORTEST_GRID; text.at++)
        run = gm_is_digit(*text.at) || *text.at == '.' ? run + 1 : 0;
    return run == SHORTEST_GRID;
}

/* SudokuPad names the format before the digits. Those start with `N4I` for any JSON object. */
static gm_link_kind take_format(gm_span *text) {
    if (gm_length(*text) < SHORTEST_PACKED)
        return GM_OTHER_TEXT;
    if (gm_starts_with(*text, "sclN4I") || gm_starts_with(*text, "ctcN4I"))
        return GM_SCL_LINK;
    gm_span digits = *text;
    if (!take_prefix(&digits, "fpuzzles"))
        take_prefix(&digits, "fpuz");
    if (!gm_starts_with(digits, "N4I"))
        return GM_OTHER_TEXT;
    *text = digits;
    return GM_PACKED_LINK;
}

gm_link_kind gm_take_link(gm_span *text) {
    gm_link_kind kind = take_format(text);
    if (kind)
        return kind;
    if (!take_prefix(text, "https://"))
        take_prefix(text, "http://");
    if (take_site(text, "f-puzzles.com"))
        return take_parameter(text, "load=") ? GM_PACKED_LINK : GM_SHORT_LINK;
    if (take_site(text, "tinyurl.com") || take_site(text, "bit.ly"))
        return GM_SHORT_LINK;
    if (!take_site(text, "sudokupad.app") && !take_site(text, "sudokupad.svencodes.com") &&
        !take_site(text, "crackingthecryptic.com"))
        return GM_OTHER_TEXT;
    if (!take_parameter(text, "puzzleid=") && !take_prefix(text, "sudoku/"))
        take_prefix(text, "puzzle/");
    kind = take_format(text);
    return kind                            ? kind
           : take_prefix(text, "fpuzzles") ? GM_PACKED_LINK
           : gm_starts_with(*text, "scl")  ? GM_SCL_LINK
           : has_plain_grid(*text)         ? GM_OTHER_TEXT
                                           : GM_SHORT_LINK;
}

bool gm_is_fpuzzles_json(gm_span text) {
    gm_span value;
    if (!gm_starts_with(text, "{") || !gm_json_find(text, "grid", 0, &value))
        return false;
    value = gm_json_inside(gm_json_inside(value));
    gm_json_skip_space(&value);
    return gm_starts_with(value, "{") && gm_json_find(text, "size", 0, &value);
}

gm_span gm_unquote_fpuzzles(gm_span field, gm_buffer *room) {
    gm_span text = gm_unquoted(field);
    if (!gm_starts_with(text, "{") || !gm_json_is_string(field = gm_trim(field)))
        return text;
    if (gm_contains(text, "\"\"grid\"\""))
        gm_csv_put_unquoted(room, field);
    else if (gm_contains(text, "\\\"grid\\\""))
        gm_json_put_unquoted(room, field);
    return room->length ? gm_trim(gm_contents(room)) : text;
}
