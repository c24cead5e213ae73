#include "parse/layout.h"

#include "base/hash.h"

bool gm_find_place(const gm_place *place, gm_span record, gm_span *text) {
    if (place->key[0])
        return gm_field_with_key(record, place->key, text);
    if (place->width == 1)
        return gm_field_at(record, place->separator, place->field, text);
    /* A field too many or too few would shift every cell, so the count must be right. */
    gm_fields fields = gm_fields_of(record, place->separator);
    gm_field field;
    size_t count = 0, filled = 0;
    for (; gm_next_field(&fields, &field); count++) {
        if (count == place->field)
            text->at = field.text.at;
        if (count + 1 == place->field + place->width)
            text->end = field.text.end;
        filled = gm_length(field.text) ? count + 1 : filled;
    }
    return count >= place->field + place->width && filled <= place->fields &&
           count + 1 >= place->fields;
}

gm_field_type gm_put_carried(gm_buffer *to, const gm_layout *layout, const gm_hints *hints,
                             size_t index, gm_span record) {
    gm_span text = gm_span_of("");
    uint64_t number;
    if (layout->place.separator == GM_JSON_MEMBERS &&
        !gm_read_count(gm_span_of(hints->carried[index]), &number))
        gm_field_with_key(record, hints->carried[index], &text);
    else
        gm_field_at(record, layout->place.separator, layout->carried[index], &text);
    gm_put_field_value(to, text, layout->place.separator);
    return gm_length(text) ? GM_FIELD_UNTYPED : GM_FIELD_ABSENT;
}

bool gm_has_answer(const gm_layout *layout, gm_span record) {
    gm_span text;
    return layout->answer.width && gm_find_place(&layout->answer, record, &text) &&
           gm_length(gm_unquoted(text));
}

bool gm_layouts_mix(const gm_layout *first, const gm_layout *later) {
    const gm_place *a = &first->place, *b = &later->place;
    bool is_leading = !b->field && b->width == 1 && b->separator != GM_JSON_MEMBERS &&
                      a->separator != GM_JSON_MEMBERS;
    return (later->framing.kind == GM_BLOCKS) == (first->framing.kind == GM_BLOCKS) &&
           b->width == a->width && strcmp(b->key, a->key) == 0 &&
           (b->key[0] || b->field == a->field) &&
           (b->separator == a->separator || (is_leading && (b->fields <= 1 || a->fields <= 1)));
}

void gm_put_record(gm_buffer *to, const gm_layout *layout, gm_span record) {
    gm_put_span(to, record);
    gm_put_string(to, layout->framing.kind == GM_BLOCKS ? "\n\n" : "\n");
}

static const char *separator_name(char separator) {
    static const char *const names[128] = {
        [','] = "commas", [';'] = "semicolons", ['\t'] = "tabs",
        ['|'] = "bars",   [':'] = "colons",     [' '] = "spaces",
    };
    const char *name = names[separator & 127];
    return name ? name : separator == GM_JSON_MEMBERS ? "JSON" : "mixed separators";
}

static void describe_place(const gm_place *place, gm_buffer *to) {
    if (place->key[0]) {
        gm_put_format(to, ", in the JSON member \"%s\"", place->key);
    } else if (place->fields > 1) {
        gm_put_format(to, place->width > 1 ? ", in fields %u" : ", in field %u", place->field + 1);
        if (place->width > 1)
            gm_put_format(to, " to %u", place->field + place->width);
        gm_put_format(to, " of %u (%s)", place->fields, separator_name(place->separator));
    }
}

void gm_describe_layout(const gm_layout *layout, gm_buffer *to) {
    static const char *const kinds[] = {
        [GM_LINES] = "one grid a line",
        [GM_BLOCKS] = "grids over several lines",
        [GM_PARAGRAPHS] = "rows of numbers, with empty lines between grids",
        [GM_BRACKETS] = "grids in brackets",
    };
    gm_put_string(to, layout->framing.depth ? "a JSON document" : kinds[layout->framing.kind]);
    describe_place(&layout->place, to);
    if (layout->answer.width) {
        gm_put_string(to, "; answers");
        describe_place(&layout->answer, to);
    }
    for (unsigned side = 0; side <= GM_MAX_SIDE; side++) {
        const gm_board *board = &layout->board[side];
        char alphabet[GM_MAX_ALPHABET_NAME];
        if (!(layout->sides_seen >> side & 1))
            continue;
        gm_put_format(to, "; %ux%u", side, side);
        if (board->shape.box_rows != board->shape.box_cols)
            gm_put_format(to, " with %ux%u boxes", board->shape.box_rows, board->shape.box_cols);
        gm_name_alphabet(board, alphabet);
        if (side > 9 || board->alphabet.symbol[1] != '1')
            gm_put_format(to, " in %s", alphabet);
    }
    if (layout->has_marks)
        gm_put_string(to, "; pencilmarks");
    if (layout->blank_is_zero)
        gm_put_string(to, "; 0 for a blank");
}

uint64_t gm_layout_fingerprint(const gm_layout *layout, const gm_hints *hints) {
    const gm_place *place = &layout->place;
    uint64_t hash = gm_hash(0, place->key, strlen(place->key));
    hash = gm_hash_word(gm_hash_word(hash, place->key[0] ? 0 : place->field), place->width);
    hash = gm_hash_word(hash, layout->fewest_digits);
    for (size_t i = 0; i < hints->carried_count; i++)
        hash = gm_hash_word(hash, layout->carried[i]);
    for (unsigned side = 0; side <= GM_MAX_SIDE; side++) {
        hash = gm_hash_word(hash, layout->board[side].shape.box_rows);
        hash = gm_hash(hash, layout->board[side].alphabet.symbol, side + 1);
    }
    return hash;
}
