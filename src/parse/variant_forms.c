#include "parse/variant_forms.h"

#include "base/unicode.h"
#include "parse/chat.h"
#include "parse/fpuzzles/forms.h"
#include "parse/json.h"
#include "parse/spellings.h"
#include "words/reading.h"

/* A plain grid may have a stray arrow or letter, but not so many. Dots and commas are arrows too,
 * but show nothing. A record cut short is still a killer. */
enum { FEWEST_SIGNS = 4, FEWEST_MARKS = 20, SHORTEST_KILLER = 60, LONGEST_KILLER = 100 };

/* Boxes give the rows of a grid one pattern of bars, and a slip a second. */
enum { FEWEST_JIGSAW_PATTERNS = 3 };

gm_span gm_without_link(gm_span text) {
    for (gm_span rest = text;
         gm_starts_with(text, "http") && (rest.at = gm_find_any(rest, '?', '&', '?')) < rest.end;
         rest.at++)
        if (gm_starts_with((gm_span){rest.at + 1, rest.end}, "q="))
            return (gm_span){rest.at + 3,
                             gm_find_any((gm_span){rest.at + 1, rest.end}, '&', '#', '&')};
    return text;
}

static int hex_digit(char c) {
    return gm_is_digit(c) ? c - '0' : gm_is_one_of(c | 0x20, "abcdef") ? (c | 0x20) - 'a' + 10 : -1;
}

int gm_take_decoded(gm_span *text) {
    if (gm_length(*text) < 3 || *text->at != '%' || hex_digit(text->at[1]) < 0 ||
        hex_digit(text->at[2]) < 0)
        return gm_take_unescaped(text);
    text->at += 3;
    return 16 * hex_digit(text->at[-2]) + hex_digit(text->at[-1]);
}

static bool is_lower_case(char c) {
    return c >= 'a' && c <= 'z';
}

/* The letters of a large grid have one case. */
static bool is_constraint_string(gm_span text) {
    const char *name = text.at;
    while (name < text.end && *name == '.')
        name++;
    if (name == text.at || text.end - name < 2)
        return false;
    if (*name == '~')
        return text.end - name > 3 && (name[1] | 0x20) == 'r';
    return gm_is_letter(*name) &&
           (gm_find_char(text, '~') ||
            (!is_lower_case(*name) && is_lower_case(name[1]) && name[1] != 'x' &&
             gm_find_any(text, '<', '>', '^') == text.end));
}

static bool starts_constraint_string(gm_span text) {
    char start[64];
    size_t length = 0;
    if (!gm_length(text) || (*text.at != '.' && *text.at != '%'))
        return false;
    if (!gm_find_char(text, '%'))
        return is_constraint_string(text);
    while (text.at < text.end && length < sizeof start)
        start[length++] = (char)gm_take_decoded(&text);
    return is_constraint_string((gm_span){start, start + length});
}

static bool is_short_killer(gm_span text) {

    if (gm_find_any(text, '<', '^', '\\') == text.end &&
        gm_find_any(text, '>', 'v', 'v') == text.end)
        return false;
    size_t length = 0, sums = 0, signs = 0;
    for (; text.at < text.end && length <= LONGEST_KILLER; length++) {
        int c = gm_take_unescaped(&text);
        if (!gm_is_digit(c) && !gm_is_letter(c) && !gm_is_one_of(c, "<>^`',."))
            return false;
        signs += gm_is_one_of(c, "<>^v");
        sums += gm_is_letter(c) && c != 'v';
    }
    return length >= SHORTEST_KILLER && length <= LONGEST_KILLER && signs >= FEWEST_SIGNS &&
           signs + sums >= FEWEST_MARKS;
}

bool gm_are_regions(const uint8_t *labels, unsigned side) {
    if (memchr(labels, '.', (size_t)side * side))
        return false;
    uint16_t size[256] = {0};
    unsigned alike = 0;
    for (unsigned cell = 0; cell < side * side; cell++) {
        if (2U * ++size[labels[cell]] > 3 * side)
            return false;
        alike += (cell % side && labels[cell] == labels[cell - 1]) ? 1U : 0U;
        alike += (cell >= side && labels[cell] == labels[cell - side]) ? 1U : 0U;
    }
    /* Connected regions have side * (side - 1) such pairs. Some wrap round the board's edges. */
    return 4 * alike >= 3 * side * (side - 1);
}

static bool is_jigsaw_line(gm_span text) {
    size_t cells = gm_length(text) / 2;
    unsigned side = gm_length(text) % 2 ? 0 : gm_any_side_of_cells(cells);
    for (const char *at = text.at + cells; side && at < text.end; at++)
        if (!gm_is_digit(*at) && !gm_is_letter(*at))
            return false;
    /* Two rows of a 9x9 may look like a 3x3 and its regions. */
    return side > GM_MIN_SIDE && gm_are_regions((const uint8_t *)text.at + cells, side);
}

/* `3x3k:` or `9j:`. A plain id has no letter before its colon. */
static bool is_solo_variant(gm_span text) {
    const char *at = text.at;
    while (at < text.end && at - text.at < 5 &&
           (gm_is_digit(*at) ||
            (*at == 'x' && at > text.at && at + 1 < text.end && gm_is_digit(at[1]))))
        at++;
    const char *letters = at;
    while (at < text.end && gm_is_one_of(*at, "xjk"))
        at++;
    return letters > text.at && at > letters && at < text.end && *at == ':' && gm_length(text) > 16;
}

/* `9 9`, and then twice as many rows. */
static bool is_stacked(gm_span text) {
    uint64_t rows, columns, lines = 0;
    const char *space =
        gm_length(text) > 16 ? gm_find_char((gm_span){text.at, text.at + 3}, ' ') : NULL;
    if (!space || !gm_read_count((gm_span){text.at, space}, &rows) ||
        !gm_read_count((gm_span){space + 1, gm_find_any(text, '\\', '\n', '\r')}, &columns) ||
        rows != columns)
        return false;
    while (text.at < text.end)
        lines += gm_take_unescaped(&text) == '\n' && text.at < text.end;
    return lines == 2 * rows;
}

const char *gm_name_unread_variant(gm_span field) {
    gm_span text = gm_unquoted(field);
    return gm_starts_with(text, "SumoCue") ? "a jigsaw or killer of SumoCue"
           : is_solo_variant(text)         ? "a Solo id of a killer, a jigsaw or a diagonal"
           : is_stacked(text) ? "a grid stacked on a jigsaw's regions or a killer's cages"
                              : NULL;
}

static gm_variant_form form_of_fpuzzles(gm_span field, gm_span text) {
    if (!gm_length(text) || *text.at < 'A')
        return GM_NO_VARIANT;
    gm_buffer room = {0};
    bool is_json = gm_is_fpuzzles_json(gm_unquote_fpuzzles(field, &room));
    gm_buffer_free(&room);
    gm_link_kind link = is_json ? GM_PACKED_LINK : gm_take_link(&text);
    return link == GM_PACKED_LINK ? GM_FPUZZLES : link ? GM_UNREAD_LINK : GM_NO_VARIANT;
}

/* Any other object or list is searched member by member. In CSV, a chat has its quotes doubled. */
bool gm_is_prompt(gm_span field) {
    if (!gm_has_marks_of_prompt(field))
        return false;
    gm_span text = gm_unquoted(field), inside = gm_trim(gm_json_inside(text));
    bool is_list = gm_starts_with(text, "[") && gm_length(inside) && !gm_is_letter(*inside.at);
    return !gm_starts_with(text, "{") &&
           (!is_list || gm_starts_with(inside, "{\"\"") || gm_prompts_in(text).is_chat);
}

gm_variant_form gm_form_of_variant(gm_span field) {
    gm_span text = gm_unquoted(field);
    gm_variant_form form = gm_is_prompt(field) ? GM_PROMPT : form_of_fpuzzles(field, text);
    if (form)
        return form;
    text = gm_without_link(text);
    if (is_short_killer(text))
        return GM_SHORT_KILLER;
    if (starts_constraint_string(text))
        return GM_CONSTRAINT_STRING;
    if (gm_starts_with(text, "3x3::k:") || gm_starts_with(text, "3x3:d:k:"))
        return GM_LONG_KILLER;
    if (is_jigsaw_line(text))
        return GM_JIGSAW_LINE;
    return gm_name_unread_variant(text) ? GM_UNREAD_VARIANT : GM_NO_VARIANT;
}

static bool has_same_bars(gm_span a, gm_span b) {
    uint8_t differs = 0;
    for (size_t i = 0; i < gm_length(a); i++)
        differs |= (a.at[i] == '|') ^ (b.at[i] == '|');
    return !differs;
}

bool gm_is_drawn_jigsaw(gm_span lines) {
    gm_span patterns[FEWEST_JIGSAW_PATTERNS];
    size_t count = 0;
    while (lines.at < lines.end && count < FEWEST_JIGSAW_PATTERNS) {
        gm_span line = gm_take_line(&lines);
        if (!gm_starts_with(line, "|") || line.end[-1] != '|')
            continue;
        size_t known = 0;
        if (count && gm_length(line) != gm_length(*patterns))
            return false;
        while (known < count && !has_same_bars(line, patterns[known]))
            known++;
        if (known == count)
            patterns[count++] = line;
    }
    return count == FEWEST_JIGSAW_PATTERNS;
}
