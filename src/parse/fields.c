#include "parse/fields.h"

#include <stdlib.h>

#include "base/unicode.h"

static bool is_separator(int c, char separator) {
    if (separator == ' ')
        return gm_is_space(c);
    if (separator == GM_ANY_SEPARATOR)
        return gm_is_space(c) || c == ',' || c == ';' || c == '|' || c == ':';
    return c == separator;
}

static void skip_spaces(gm_span *text, char separator) {
    for (gm_span next = *text; next.at < next.end; *text = next) {
        int c = gm_take_folded(&next);
        if (!gm_is_space(c) || (c == '\t' && separator == '\t'))
            return;
    }
}

/* The end of the quoted string that `text` begins with, or NULL if it is never closed. */
static const char *end_of_string(gm_span text, bool backslash_escapes) {
    char quote = *text.at;
    for (const char *at = text.at + 1; at < text.end; at++) {
        bool doubled = !backslash_escapes && *at == quote && at + 1 < text.end && at[1] == quote;
        if (doubled || (backslash_escapes && *at == '\\' && at + 1 < text.end))
            at++;
        else if (*at == quote)
            return at + 1;
    }
    return NULL;
}

/* The end of the bracket that `text` begins with, or NULL. */
static const char *end_of_brackets(gm_span text) {
    size_t depth = 0;
    for (const char *at = text.at; at && at < text.end;) {
        char c = *at;
        at = c == '"' ? end_of_string((gm_span){at, text.end}, true) : at + 1;
        depth += c == '[' || c == '{';
        if ((c == ']' || c == '}') && --depth == 0)
            return at;
    }
    return NULL;
}

static void next_delimited(gm_fields *fields, gm_field *field) {
    gm_span rest = fields->rest;
    char separator = fields->separator;
    skip_spaces(&rest, separator);
    field->text.at = rest.at;
    const char *closed = gm_starts_with(rest, "\"") ? end_of_string(rest, false) : NULL;
    rest.at = closed ? closed : rest.at;
    int c = -1;
    for (field->text.end = rest.at; rest.at < rest.end; field->text.end = rest.at) {
        /* One failed search is enough: more would take quadratic time. */
        if ((*rest.at == '[' || *rest.at == '{') && !fields->brackets_unmatched) {
            closed = end_of_brackets(rest);
            fields->brackets_unmatched = !closed;
            rest.at = closed ? closed : rest.at + 1;
        } else if (is_separator(c = gm_take_folded(&rest), separator)) {
            break;
        }
    }
    bool by_space = gm_is_space(c) && separator != '\t';
    if (by_space)
        skip_spaces(&rest, separator);
    fields->ended = field->text.end == rest.end || (by_space && rest.at == rest.end);
    fields->rest = rest;
}

static gm_span next_json_value(gm_span *rest) {
    gm_span value = *rest;
    if (gm_is_one_of(*value.at, "\"'["))
        value.end = *value.at == '[' ? end_of_brackets(value) : end_of_string(value, true);
    else
        for (value.end = value.at + 1; value.end < rest->end && !gm_is_one_of(*value.end, ",:]}");)
            value.end++;
    rest->at = value.end = value.end ? value.end : rest->end;
    return value;
}

static bool next_member(gm_fields *fields, gm_field *field) {
    gm_span *rest = &fields->rest;
    if (!fields->started) {
        skip_spaces(rest, ' ');
        if (rest->at == rest->end || !gm_is_one_of(*rest->at++, "[{"))
            return false;
    }
    for (;;) {
        while (rest->at < rest->end && (gm_is_space(*rest->at) || gm_is_one_of(*rest->at, ",{}]")))
            rest->at++;
        if (rest->at == rest->end)
            return false;
        field->text = next_json_value(rest);
        skip_spaces(rest, ' ');
        if (!gm_starts_with(*rest, ":"))
            return true;
        rest->at++;
        field->key = gm_unquoted(field->text);
    }
}

bool gm_next_field(gm_fields *fields, gm_field *field) {
    if (fields->ended)
        return false;
    *field = (gm_field){fields->rest, {fields->rest.at, fields->rest.at}};
    if (fields->separator == GM_WHOLE_RECORD) {
        fields->ended = true;
    } else if (fields->separator != GM_JSON_MEMBERS) {
        next_delimited(fields, field);
    } else if (!next_member(fields, field)) {
        fields->ended = true;
        return false;
    }
    fields->started = true;
    return true;
}

bool gm_field_at(gm_span record, char separator, size_t index, gm_span *text) {
    gm_field field;
    for (gm_fields fields = gm_fields_of(record, separator); gm_next_field(&fields, &field);) {
        if (index-- == 0) {
            *text = field.text;
            return true;
        }
    }
    return false;
}

bool gm_field_with_key(gm_span record, const char *key, gm_span *text) {
    gm_field field;
    for (gm_fields fields = gm_fields_of(record, GM_JSON_MEMBERS);
         gm_next_field(&fields, &field);) {
        if (gm_is_word(field.key, key)) {
            *text = field.text;
            return true;
        }
    }
    return false;
}

size_t gm_count_fields(gm_span record, char separator) {
    size_t count = 0;
    gm_field field;
    for (gm_fields fields = gm_fields_of(record, separator); gm_next_field(&fields, &field);)
        count++;
    return count;
}

static bool is_quoted(gm_span text, char quote) {
    return gm_length(text) >= 2 && *text.at == quote && text.end[-1] == quote;
}

gm_span gm_unquoted(gm_span text) {
    text = gm_trim(text);
    if (is_quoted(text, '"') || is_quoted(text, '\''))
        return gm_trim((gm_span){text.at + 1, text.end - 1});
    return text;
}

/* Reads the four digits of a \u escape, or returns GM_REPLACEMENT. */
static uint32_t take_hex(gm_span *text) {
    char digits[5] = {0}, *end;
    if (gm_length(*text) < 4)
        return GM_REPLACEMENT;
    memcpy(digits, text->at, 4);
    unsigned long value = strtoul(digits, &end, 16);
    if (end != digits + 4 || value > 0xffff)
        return GM_REPLACEMENT;
    text->at += 4;
    return (uint32_t)value;
}

static uint32_t take_json_escape(gm_span *text) {
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    uint32_t c = gm_take_character(text);
    if (c < 0x80 && gm_is_one_of((int)c, letters))
        return (uint32_t)meanings[strchr(letters, (int)c) - letters];
    if (c != 'u')
        return c;
    c = take_hex(text);
    if (!gm_is_high_surrogate(c) || !gm_starts_with(*text, "\\u"))
        return c;
    text->at += 2;
    return gm_join_surrogates(c, take_hex(text));
}

void gm_put_field_value(gm_buffer *to, gm_span text, char separator) {
    bool is_json = separator == GM_JSON_MEMBERS;
    text = gm_trim(text);
    if (!is_quoted(text, '"') && !(is_json && is_quoted(text, '\''))) {
        if (!is_json || !gm_is_word(text, "null"))
            gm_put_span(to, text);
        return;
    }
    for (text = (gm_span){text.at + 1, text.end - 1}; text.at < text.end;) {
        uint32_t c = gm_take_character(&text);
        if (is_json && c == '\\' && text.at < text.end)
            c = take_json_escape(&text);
        else if (!is_json && c == '"')
            text.at += gm_starts_with(text, "\"");
        char *at = gm_room(to, GM_MAX_UTF8);
        if (at)
            gm_advance_to(to, gm_encode_utf8(c, at));
    }
}
