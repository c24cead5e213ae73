#include "parse/frame_brackets.h"

#include "base/unicode.h"

#define TOO_DEEP "brackets nest more than 64 deep"

static bool opens(char c) {
    return c == '[' || c == '{';
}

static bool closes(char c) {
    return c == ']' || c == '}';
}

/* Past the next character, or past the string that it opens. A line end closes a string too, so a
 * lost quote spoils one line only. NULL if the string is unfinished. */
static const char *step(const char *at, const char *end) {
    char quote = *at++;
    if (quote != '"' && quote != '\'')
        return at;
    for (; at < end && *at != '\n'; at++) {
        if (*at == quote)
            return at + 1;
        at += *at == '\\' && at + 1 < end && at[1] != '\n';
    }
    return at < end ? at : NULL;
}

static bool starts_alike(gm_span a, gm_span b) {
    size_t length = gm_length(a) < 2 ? gm_length(a) : 2;
    return (gm_length(b) < 2 ? gm_length(b) : 2) == length && memcmp(a.at, b.at, length) == 0;
}

static size_t depth_after(gm_framer *framer, gm_span line, size_t depth) {
    for (const char *at = line.at; at && at < line.end; at = step(at, line.end)) {
        depth += opens(*at);
        depth -= closes(*at) && depth;
        if (depth > GM_MAX_NESTING)
            framer->error = TOO_DEEP;
    }
    return depth;
}

/* Whole lines, up to where their brackets close. A line that starts as the record did begins the
 * next record, so that a lost bracket costs only its own. */
static bool next_value(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record) {
    gm_span rest = *text, first, line;
    for (;; *text = rest, framer->line++) {
        if (!gm_take_whole_line(&rest, is_whole, &first))
            return false;
        if (!gm_skip_line(framer, first))
            break;
    }
    *record = (gm_record){first, framer->line, 0};
    uint64_t lines = 1;
    for (size_t depth = depth_after(framer, first, 0); depth && !framer->error; lines++) {
        gm_span ahead = rest;
        bool has_line = gm_take_whole_line(&ahead, is_whole, &line);
        if (!has_line && !is_whole)
            return false;
        if (!has_line || starts_alike(first, line))
            break;
        depth = depth_after(framer, line, depth);
        record->text.end = line.end;
        rest = ahead;
    }
    if (framer->error)
        return false;
    framer->line += lines;
    *text = rest;
    return true;
}

/* The end of the item of an array that `text` begins with, or NULL if it is unfinished. */
static const char *end_of_item(gm_framer *framer, gm_span text) {
    size_t depth = framer->depth;
    for (const char *at = text.at; at && at < text.end; at = step(at, text.end)) {
        if (depth == framer->depth && (*at == ',' || *at == '\n' || closes(*at)))
            return at;
        depth += opens(*at);
        depth -= closes(*at);
        if (depth > GM_MAX_NESTING) {
            framer->error = TOO_DEEP;
            break;
        }
    }
    return NULL;
}

static void drop(gm_framer *framer, gm_span *text, const char *upto) {
    for (; text->at < upto; text->at++)
        framer->line += *text->at == '\n';
}

static bool at_item(const gm_framer *framer, char c) {
    return framer->depth == framer->framing.depth && framer->arrays & 1 && !gm_is_space(c) &&
           c != ',' && !closes(c);
}

/* The items of the arrays that lie at the framing's depth in a document. */
static bool next_item(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record) {
    while (text->at < text->end && !framer->error) {
        char c = *text->at;
        bool is_item = at_item(framer, c) && c != '#';
        gm_span rest = *text, comment;
        const char *end = is_item    ? end_of_item(framer, *text)
                          : c != '#' ? step(text->at, text->end)
                          : gm_take_whole_line(&rest, is_whole, &comment) ? rest.at
                                                                          : NULL;
        if (!end)
            break;
        *record = (gm_record){{text->at, end}, framer->line, 0};
        drop(framer, text, end);
        if (is_item)
            return true;
        framer->skipped.comments += c == '#';
        if (opens(c)) {
            framer->arrays = framer->arrays << 1 | (c == '[');
            framer->error = ++framer->depth > GM_MAX_NESTING ? TOO_DEEP : NULL;
        } else if (closes(c) && framer->depth) {
            framer->arrays >>= 1;
            framer->depth--;
        } else if (!framer->depth && framer->has_framed && (gm_is_digit(c) || c == '"')) {
            framer->error = "data follows the end of the JSON document: a bracket is missing";
        }
    }
    if (is_whole && framer->depth && !framer->error)
        framer->error = "the JSON document ends before its brackets close: it is cut short";
    return false;
}

bool gm_next_bracketed(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record) {
    return framer->framing.depth ? next_item(framer, text, is_whole, record)
                                 : next_value(framer, text, is_whole, record);
}
