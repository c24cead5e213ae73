#include "io/layout.h"

#include "io/hash.h"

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

gm_span gm_carried_field(const gm_layout *layout, const gm_hints *hints, size_t index,
                         gm_span record) {
    gm_span text = gm_span_of("");
    uint64_t number;
    if (layout->place.separator == GM_JSON_MEMBERS &&
        !gm_read_count(gm_span_of(hints->carried[index]), &number))
        gm_field_with_key(record, hints->carried[index], &text);
    else
        gm_field_at(record, layout->place.separator, layout->carried[index], &text);
    return text;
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
