/* The fields of one record. Quotes and matching brackets hide separators. */
#ifndef GM_PARSE_FIELDS_H
#define GM_PARSE_FIELDS_H

#include "base/buffer.h"

/* A separator is its character, ' ' for any run of white space, or one of these. */
enum {
    GM_WHOLE_RECORD = 1,
    GM_ANY_SEPARATOR = 2, /* white space, or one of , ; | : */
    GM_JSON_MEMBERS = 3   /* the values of an array or an object, and of the objects inside it */
};

typedef struct gm_field {
    gm_span text; /* as written, with its quotes */
    gm_span key;  /* of a JSON member, without quotes; else empty */
} gm_field;

typedef struct gm_fields {
    gm_span rest;
    char separator;
    bool started, ended;
    bool brackets_unmatched;
} gm_fields;

static inline gm_fields gm_fields_of(gm_span record, char separator) {
    return (gm_fields){record, separator, false, false, false};
}

bool gm_next_field(gm_fields *fields, gm_field *field);

/* The field with this index from 0, or with this key in any case. False if there is none. */
bool gm_field_at(gm_span record, char separator, size_t index, gm_span *text);
bool gm_field_with_key(gm_span record, const char *key, gm_span *text);

/* A shortcut to where a field starts. It takes `count` fields and their separators off `record` if
 * they are words of ASCII with no quote or bracket, and else returns false. */
static inline bool gm_skip_plain_fields(gm_span *record, char separator, size_t count) {
    for (; count; count--, record->at++) {
        const char *start = record->at;
        for (; record->at < record->end && *record->at != separator; record->at++) {
            uint8_t c = (uint8_t)*record->at;
            if (c <= '"' || c > 'z' || c == '[')
                return false;
        }
        if (separator < '\t' || record->at == start || record->at == record->end)
            return false;
    }
    return true;
}

size_t gm_count_fields(gm_span record, char separator);

/* A field's text without white space and quotes around it. Escapes stay as they are. */
gm_span gm_unquoted(gm_span text);

/* Appends a field's value, with CSV's doubled quotes or JSON's escapes undone. */
void gm_put_field_value(gm_buffer *to, gm_span text, char separator);

#endif
