#include "parse/syntax.h"

bool gm_next_field(gm_fields *fields, gm_field *field) {
    if (fields->has_ended)
        return false;
    *field = (gm_field){fields->rest, {fields->rest.at, fields->rest.at}};
    if (fields->dialect->separator == GM_NO_SEPARATOR)
        return fields->has_ended = true;
    bool found = fields->dialect->syntax->next_field(fields, field);
    fields->has_begun = true;
    return found;
}

bool gm_field_at(const gm_dialect *dialect, gm_span record, size_t index, gm_span *text) {
    gm_field field;
    for (gm_fields fields = gm_fields_of(dialect, record); gm_next_field(&fields, &field);) {
        if (index-- == 0) {
            *text = field.text;
            return true;
        }
    }
    return false;
}

size_t gm_count_fields(const gm_dialect *dialect, gm_span record) {
    size_t count = 0;
    gm_field field;
    for (gm_fields fields = gm_fields_of(dialect, record); gm_next_field(&fields, &field);)
        count++;
    return count;
}
