#include "parse/rule_forms.h"

#include "base/unicode.h"
#include "parse/killers.h"
#include "parse/layout.h"

static bool is_bare(gm_span text) {
    uint8_t odd = 0;
    for (const char *at = text.at; at < text.end; at++)
        odd |= (uint8_t)((uint8_t)(*at - '!') > '~' - '!') | (*at == '\\') | (*at == '%');
    return !odd;
}

bool gm_make_bare(gm_span *text, char room[GM_LONGEST_VARIANT], char *fault) {
    gm_span whole = gm_unquoted(*text);
    *text = gm_without_link(whole);
    if (is_bare(*text))
        return true;
    /* A label in a plain string may have %7E, which must then stay as it is. */
    bool is_encoded =
        text->at != whole.at || (gm_contains(*text, "%7E") && !gm_find_char(*text, '~'));
    size_t length = 0;
    while (text->at < text->end && length < GM_LONGEST_VARIANT) {
        int c = is_encoded ? gm_take_decoded(text) : gm_take_unescaped(text);
        room[length] = (char)(c > 0 && c <= '~' ? c : '?');
        length += !gm_is_space(c);
    }
    bool fits = text->at == text->end;
    *text = (gm_span){room, room + length};
    return fits || gm_refuse(fault, "the rules are longer than the limit of 64 KiB");
}

static bool are_the_boxes(gm_shape shape, const uint8_t *labels) {
    unsigned side = gm_side(shape);
    for (unsigned cell = 0; cell < side * side; cell++)
        if (labels[cell] !=
            labels[gm_unit_cell(shape, 2 * side + gm_box_of(shape, cell / side, cell % side), 0)])
            return false;
    return true;
}

bool gm_add_regions(gm_rule_reader *reader, const uint8_t *labels, size_t count) {
    gm_shape shape = reader->rules->shape;
    if (count == gm_cells(shape) && !gm_lacks_boxes(shape) &&
        gm_are_regions(labels, gm_side(shape)) && are_the_boxes(shape, labels))
        return true;
    return gm_adopt_rule(reader, (gm_rule){.kind = GM_NO_BOXES}) &&
           gm_read_regions(reader, labels, count);
}

static bool read_bare(gm_rule_reader *reader, gm_variant_form form, gm_span text) {
    if (form == GM_CONSTRAINT_STRING)
        return gm_read_rules(reader, text);
    if (gm_side(reader->rules->shape) != 9)
        return gm_refuse(reader->fault, "Cage: short and long killers are 9x9");
    return (form == GM_LONG_KILLER ? gm_read_long_killer : gm_read_short_killer)(reader, text);
}

bool gm_read_rules_in_form(gm_rule_reader *reader, gm_variant_form form, gm_span text) {
    char room[GM_LONGEST_VARIANT];
    if (form == GM_UNREAD_VARIANT)
        return gm_refuse(reader->fault,
                         "this is %s, which is not read; write it as a constraint string",
                         gm_name_unread_variant(text));
    return gm_make_bare(&text, room, reader->fault) && read_bare(reader, form, text);
}
