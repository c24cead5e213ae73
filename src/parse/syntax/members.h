/* The fields of a record of JSON: the members of its object, and of the objects inside that; or the
 * items of its array. An entry of a map has those of its value, and the two named below. */
#pragma once

#include "parse/syntax.h"

#define GM_ENTRY_KEY "key"
#define GM_ENTRY_VALUE "value"

/* The value that has the record's members, and its key if the dialect is keyed. */
gm_json_member gm_entry_of(const gm_dialect *dialect, gm_span record);

/* Whether a second object follows the first, as where a line end was lost. */
bool gm_has_second_object(gm_span record);

/* The functions of a gm_syntax. */
bool gm_next_member(gm_fields *fields, gm_field *field);
bool gm_find_member(const gm_dialect *dialect, gm_span record, const char *path, unsigned levels,
                    gm_span *text);
gm_field_type gm_put_member_value(gm_buffer *to, const gm_dialect *dialect, gm_span text);
