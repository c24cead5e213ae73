#include "parse/syntax/members.h"

#include "base/unicode.h"
#include "parse/syntax/lines.h"

gm_json_member gm_entry_of(const gm_dialect *dialect, gm_span record) {
    gm_json_member none = {{record.at, record.at}, {record.at, record.at}}, entry, second;
    if (!dialect->is_keyed)
        return (gm_json_member){none.name, record};
    /* In a document an entry is bare, and on a line of its own it has braces. */
    gm_span inside = dialect->document.depth ? record : gm_json_inside(record);
    bool is_entry = gm_json_next_member(&inside, &entry) && gm_length(entry.name) &&
                    !gm_json_next_member(&inside, &second);
    return is_entry ? entry : none;
}

bool gm_has_second_object(gm_span record) {
    if (!gm_starts_with(record, "{") || !gm_find_char((gm_span){record.at + 1, record.end}, '{'))
        return false;
    record.at = gm_json_end_of_brackets(record);
    while (record.at && record.at < record.end && gm_is_one_of(*record.at, ", \t"))
        record.at++;
    return record.at && gm_starts_with(record, "{");
}

bool gm_next_member(gm_fields *fields, gm_field *field) {
    gm_json_member member;
    if (!fields->has_begun)
        fields->rest = gm_json_inside(gm_entry_of(fields->dialect, fields->rest).value);
    if (!gm_json_next_leaf(&fields->rest, &member))
        return false;
    *field = (gm_field){member.value, member.name};
    return true;
}

bool gm_find_member(const gm_dialect *dialect, gm_span record, const char *path, unsigned levels,
                    gm_span *text) {
    gm_json_member entry = gm_entry_of(dialect, record);
    if (gm_has_second_object(record))
        return false;
    if (gm_json_find(entry.value, path, levels, text))
        return true;
    bool is_key = strcmp(path, GM_ENTRY_KEY) == 0;
    if (!gm_length(entry.name) || levels || (!is_key && strcmp(path, GM_ENTRY_VALUE) != 0))
        return false;
    *text = is_key ? entry.name : entry.value;
    return true;
}

gm_field_type gm_put_member_value(gm_buffer *to, const gm_dialect *dialect, gm_span text) {
    (void)dialect;
    text = gm_trim(text);
    if (text.at == text.end || gm_is_word(text, "null"))
        return GM_FIELD_ABSENT;
    if (!gm_json_is_string(text)) {
        gm_put_span(to, text);
        return GM_FIELD_JSON;
    }
    gm_json_put_unquoted(to, text);
    return GM_FIELD_TEXT;
}

static bool next_line(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record) {
    gm_span line, rest;
    if (!gm_find_first_line(framer, text, is_whole, &line, &rest) ||
        !gm_check_nesting(framer, line))
        return false;
    *record = (gm_record){line, framer->line++, 0};
    *text = rest;
    return true;
}

const gm_syntax gm_json_lines_syntax = {
    .description = "one grid a line",
    .next_record = next_line,
    .frames_from_any_record = true,
    .next_field = gm_next_member,
    .find_named = gm_find_member,
    .put_value = gm_put_member_value,
    .has_preamble = true,
};

const gm_syntax gm_json_values_syntax = {
    .description = "grids in brackets",
    .next_record = gm_next_bracketed,
    .next_field = gm_next_member,
    .find_named = gm_find_member,
    .put_value = gm_put_member_value,
    .has_preamble = true,
};
