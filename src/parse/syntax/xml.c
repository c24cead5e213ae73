/* OpenSudoku's XML: `<game data="0070..."/>` for each puzzle, among tags that describe the set. A
 * record is the value of that attribute, or the whole tag if the value cannot be found. */
#include "base/unicode.h"
#include "parse/syntax/lines.h"

/* Takes an attribute off the inside of a tag. */
static bool take_attribute(gm_span *tag, gm_span *name, gm_span *value) {
    const char *equals = gm_find_char(*tag, '=');
    if (!equals)
        return false;
    *name = gm_trim((gm_span){tag->at, equals});
    for (const char *at = name->at; at < name->end; at++)
        name->at = gm_is_space(*at) ? at + 1 : name->at;
    gm_span rest = {gm_find_any((gm_span){equals, tag->end}, '"', '\'', '"'), tag->end};
    if (rest.at == rest.end)
        return false;
    *value = (gm_span){rest.at + 1, gm_find_char((gm_span){rest.at + 1, rest.end}, *rest.at)};
    tag->at = value->end ? value->end + 1 : tag->end;
    return value->end;
}

static bool find_data(gm_span tag, gm_span *value) {
    for (gm_span name; take_attribute(&tag, &name, value);)
        if (gm_is_word(name, "data"))
            return gm_length(gm_trim(*value));
    return false;
}

static bool is_game(gm_span tag) {
    return gm_starts_with(tag, "<game") && (gm_length(tag) == 5 || !gm_is_letter(tag.at[5]));
}

/* Where the next piece starts, or NULL. A piece is a tag or a comment, and the text after it. No
 * value may hold a `<`, so a lost quote or `>` costs only its own piece. */
static const char *end_of_piece(gm_span text) {
    if (gm_starts_with(text, "<!--")) {
        const char *end = memmem(text.at, gm_length(text), "-->", 3);
        return end ? end + 3 : NULL;
    }
    for (text.at++; (text.at = gm_find_any(text, '<', '>', '>')) < text.end; text.at++)
        if (*text.at == '<' || text.at[-1] == '/')
            return text.at + (*text.at == '>');
    return NULL;
}

static bool next_game(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record) {
    for (gm_skip_blank_lines(framer, text); text->at < text->end;) {
        gm_span piece = {text->at, end_of_piece(*text)}, data;
        if (!piece.end && !is_whole)
            return false;
        if (!piece.end && gm_starts_with(*text, "<!--")) {
            framer->error = "an XML comment is never closed";
            return false;
        }
        text->at = piece.end = piece.end ? piece.end : text->end;
        *record = (gm_record){gm_trim(piece), framer->line, 0};
        framer->line += gm_count_line_ends(piece);
        record->line += gm_count_line_ends((gm_span){piece.at, record->text.at});
        if (gm_starts_with(piece, "<!--")) {
            framer->skipped.comments++;
        } else if (find_data(piece, &data)) {
            record->text = data;
            return true;
        } else if (is_game(piece) || (*piece.at != '<' && gm_has_long_grid(piece))) {
            return true;
        } else {
            framer->skipped.notes += *piece.at == '<' && !gm_starts_with(piece, "</");
        }
        gm_skip_blank_lines(framer, text);
    }
    return false;
}

const gm_syntax gm_xml_syntax = {
    .description = "OpenSudoku XML",
    .next_record = next_game,
    .put_value = gm_put_plain_value,
};
