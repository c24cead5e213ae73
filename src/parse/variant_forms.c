#include "parse/variant_forms.h"

#include "parse/json.h"
#include "parse/symbols.h"

#define QUERY "?q=."

/* A plain grid may have a stray arrow, but not so many. A record cut short is still a killer. */
enum { FEWEST_ARROWS = 4, SHORTEST_KILLER = 60, LONGEST_KILLER = 100 };

gm_span gm_without_link(gm_span text) {
    const char *query = gm_starts_with(text, "http")
                            ? memmem(text.at, gm_length(text), QUERY, strlen(QUERY))
                            : NULL;
    return (gm_span){query ? query + strlen(QUERY) - 1 : text.at, text.end};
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
            (!is_lower_case(*name) && is_lower_case(name[1]) && name[1] != 'x'));
}

static bool is_short_killer(gm_span text) {
    if (gm_find_any(text, '<', '^', '\\') == text.end && !gm_find_char(text, '>'))
        return false;
    size_t length = 0, arrows = 0, dots = 0;
    for (; text.at < text.end && length <= LONGEST_KILLER; length++) {
        int c = gm_take_unescaped(&text);
        if (!gm_is_digit(c) && !gm_is_letter(c) && !gm_is_one_of(c, "<>^`',."))
            return false;
        arrows += gm_is_one_of(c, "<>^");
        dots += c == '.';
    }
    return length >= SHORTEST_KILLER && length <= LONGEST_KILLER && arrows >= FEWEST_ARROWS &&
           arrows > dots;
}

bool gm_are_regions(const uint8_t *labels, unsigned side) {
    uint16_t size[256] = {0};
    unsigned alike = 0;
    for (unsigned cell = 0; cell < side * side; cell++) {
        if (2U * ++size[labels[cell]] > 3 * side || labels[cell] == '.')
            return false;
        alike += (cell % side && labels[cell] == labels[cell - 1]) ? 1U : 0U;
        alike += (cell >= side && labels[cell] == labels[cell - side]) ? 1U : 0U;
    }
    /* Connected regions have side * (side - 1) such pairs. Some wrap round the board's edges. */
    return 4 * alike >= 3 * side * (side - 1);
}

static bool is_jigsaw_line(gm_span text) {
    size_t cells = gm_length(text) / 2;
    unsigned side = gm_length(text) % 2 ? 0 : gm_side_of_cells(cells);
    for (const char *at = text.at + cells; side && at < text.end; at++)
        if (!gm_is_digit(*at) && !gm_is_letter(*at))
            return false;
    return side && gm_are_regions((const uint8_t *)text.at + cells, side);
}

gm_variant_form gm_form_of_variant(gm_span field) {
    gm_span text = gm_without_link(gm_unquoted(field));
    if (is_constraint_string(text))
        return GM_CONSTRAINT_STRING;
    if (gm_starts_with(text, "3x3::k:") || gm_starts_with(text, "3x3:d:k:"))
        return GM_LONG_KILLER;
    if (is_jigsaw_line(text))
        return GM_JIGSAW_LINE;
    return is_short_killer(text) ? GM_SHORT_KILLER : GM_NO_VARIANT;
}
