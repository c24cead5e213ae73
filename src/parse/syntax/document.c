/* The records of one JSON document, of any length: the items of its arrays or the entries of its
 * maps, at the dialect's depth. At depth 0 they are objects that follow each other. */
#include <stdio.h>

#include "base/unicode.h"
#include "parse/syntax/lines.h"
#include "parse/syntax/members.h"

static void advance(gm_framer *framer, gm_span *text, const char *upto) {
    for (gm_span passed = {text->at, upto}; (passed.at = gm_find_char(passed, '\n')) != NULL;
         passed.at++)
        framer->line++;
    text->at = upto;
}

static bool is_at_item(const gm_framer *framer, char c) {
    const gm_dialect *dialect = framer->dialect;
    if (framer->depth != dialect->document.depth || c == ',' || gm_json_closes(c))
        return false;
    return framer->depth ? (framer->arrays & 1) != dialect->is_keyed : c == '{';
}

/* The end of the item that `text` begins with, or NULL if it is unfinished. NumPy prints no commas,
 * so in an array a line end will do. */
static const char *end_of_item(gm_framer *framer, gm_span text) {
    bool is_object = *text.at == '{', is_keyed = framer->dialect->is_keyed;
    const char *start = text.at;
    size_t depth = 0;
    for (char mark; (mark = gm_json_take_mark(&text)) != 0;) {
        bool is_next_object = is_object && mark == '{' && text.at - 1 > start;
        if (!depth &&
            (mark == ',' || gm_json_closes(mark) || (mark == '\n' && !is_keyed) || is_next_object))
            return text.at - 1;
        depth += gm_json_opens(mark);
        depth -= gm_json_closes(mark);
        if (!depth && !framer->depth)
            return text.at;
        if (framer->depth + depth > GM_MAX_NESTING) {
            framer->error = GM_TOO_DEEP;
            break;
        }
    }
    return NULL;
}

/* A list of another name holds records from its first item that is like the known ones. */
static bool is_record(gm_framer *framer, gm_span item) {
    const gm_document *document = &framer->dialect->document;
    framer->is_in_records |= framer->reads_all_lists;
    if (!framer->is_in_records && framer->look_at && !document->is_only_list) {
        gm_item holds = framer->look_at(framer->context, item);
        framer->is_in_records = holds == document->holds;
        if (holds == GM_PUZZLE_ITEM && document->holds == GM_SOLVED_ITEM)
            framer->error = "a list of puzzles follows one of solved grids; name it with --field";
    }
    framer->skipped.titles += !framer->is_in_records;
    return framer->is_in_records;
}

static void open_bracket(gm_framer *framer, char mark) {
    const gm_document *document = &framer->dialect->document;
    framer->arrays = framer->arrays << 1 | (mark == '[');
    if (++framer->depth > GM_MAX_NESTING)
        framer->error = GM_TOO_DEEP;
    if (framer->depth == document->depth)
        framer->is_in_records = strcmp(framer->name, document->list) == 0;
}

static bool has_data(gm_span text) {
    for (; text.at < text.end && *text.at != '#'; text.at++)
        if (gm_is_digit(*text.at) || *text.at == '"')
            return true;
    return false;
}

/* Follows the document's structure outside the records. `before` is the text up to the mark. */
static void pass_mark(gm_framer *framer, char mark, gm_span before) {
    char store[GM_MAX_NAME];
    if (!framer->depth && framer->has_framed && has_data(before))
        framer->error = "data follows the end of the JSON document: a bracket is missing";
    if (gm_json_opens(mark)) {
        open_bracket(framer, mark);
    } else if (gm_json_closes(mark) && framer->depth) {
        framer->arrays >>= 1;
        framer->depth--;
    }
    if (framer->depth != framer->dialect->document.depth && mark != '\n') {
        gm_span name = mark == ':' ? gm_json_name(gm_trim(before), store) : gm_span_of("");
        snprintf(framer->name, GM_MAX_NAME, "%.*s", (int)gm_length(name), name.at);
    }
}

/* Looks at the beginning of the value after a name. Returns false if that takes more text. */
static bool check_for_rules(gm_framer *framer, gm_span name, gm_span rest, bool is_whole) {
    enum { ENOUGH = 4096 };
    char store[GM_MAX_NAME];
    gm_json_member member;
    if (gm_length(rest) < ENOUGH && !is_whole)
        return false;
    rest.end = gm_length(rest) < ENOUGH ? rest.end : rest.at + ENOUGH;
    name = gm_json_name(gm_trim(name), store);
    if (!gm_is_same(name, gm_span_of(framer->dialect->document.list)) &&
        gm_json_next_member(&rest, &member) &&
        framer->states_rules(framer->context, name, member.value)) {
        snprintf(framer->name, GM_MAX_NAME, "%.*s", (int)gm_length(name), name.at);
        framer->has_met_rules = true;
        framer->error =
            "rules outside the records are not read; give them with --rules, beside --rules none";
    }
    return !framer->error;
}

static bool next_item(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record) {
    framer->is_in_records |= !framer->dialect->document.depth;
    while (text->at < text->end && !framer->error) {
        gm_span rest = *text;
        size_t comments = gm_json_skip_space(&rest);
        gm_span piece = rest;
        bool is_item = rest.at < rest.end && is_at_item(framer, *rest.at);
        char mark = (char)(is_item ? 0 : gm_json_take_mark(&rest));
        piece.end = is_item ? end_of_item(framer, piece) : mark ? rest.at - 1 : rest.at;
        if (is_item ? !piece.end : !mark && !is_whole)
            break;
        if (mark == ':' && framer->states_rules && !check_for_rules(framer, piece, rest, is_whole))
            break;
        framer->skipped.comments += comments;
        advance(framer, text, piece.at);
        *record = (gm_record){framer->dialect->is_keyed ? gm_trim(piece) : piece, framer->line, 0};
        advance(framer, text, is_item ? piece.end : rest.at);
        if (!is_item)
            pass_mark(framer, mark, piece);
        else if (is_record(framer, record->text))
            return true;
    }
    if (is_whole && !framer->error && (framer->depth || text->at < text->end))
        framer->error = "the JSON document ends before its brackets close: it is cut short";
    if (is_whole && !framer->error && !framer->has_framed && framer->dialect->document.is_only_list)
        framer->error = "no record and no list has the name that --field gives";
    return false;
}

const gm_syntax gm_json_document_syntax = {
    .description = "a JSON document",
    .next_record = next_item,
    .next_field = gm_next_member,
    .find_named = gm_find_member,
    .put_value = gm_put_member_value,
};
