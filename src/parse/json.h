/* The JSON parser. It works in place, on a record or on part of a document, and allocates nothing.
 *
 * It also takes what programs print and people type in place of JSON: single quotes, bare words
 * such as NaN, comments, and commas too many or too few. A line end closes a string, so that a lost
 * quote spoils one line only. docs/architecture.md says why no library does this job. */
#pragma once

#include "base/buffer.h"

enum { GM_MAX_NAME = 64, GM_MAX_UTF8 = 4 };

static inline bool gm_json_opens(int c) {
    return c == '[' || c == '{';
}

static inline bool gm_json_closes(int c) {
    return c == ']' || c == '}';
}

/* Takes text up to and including the next mark: a bracket, comma, colon or line end that is in no
 * string or comment. Returns the mark, or 0 if the text ends first. */
char gm_json_take_mark(gm_span *text);

/* Takes white space and comments, and returns how many comments. */
size_t gm_json_skip_space(gm_span *text);

/* Past the bracket that closes the one at the start of `text`; NULL if none does. */
const char *gm_json_end_of_brackets(gm_span text);

/* A member of an object, or an item of an array, as it is written. An item's name is empty. */
typedef struct gm_json_member {
    gm_span name, value;
} gm_json_member;

/* What follows a value's opening bracket; empty if it has none. */
gm_span gm_json_inside(gm_span value);

/* Takes the next member off the inside of an object or an array. */
bool gm_json_next_member(gm_span *inside, gm_json_member *member);

/* The same, but in place of an inner object it gives that object's members. */
bool gm_json_next_leaf(gm_span *inside, gm_json_member *member);

/* Finds a member of `value` by its path: a name, or names with dots between them. The path starts
 * `levels` objects further in, whatever those are called. A name in another case is second best.
 * If `value` is an array, just one of its objects must have the path. */
bool gm_json_find(gm_span value, const char *path, unsigned levels, gm_span *found);

/* A member's name without quotes and escapes. It lies in the text or in `store`, and is empty if
 * it does not fit there. */
gm_span gm_json_name(gm_span name, char store[GM_MAX_NAME]);

/* Takes what follows a backslash, writes its character as UTF-8, and returns the end of that. */
char *gm_json_take_escape(gm_span *text, char to[GM_MAX_UTF8]);

bool gm_json_is_string(gm_span value);

/* A field's text without white space and quotes around it. Escapes stay as they are. */
gm_span gm_unquoted(gm_span text);

/* Appends what a string holds. */
void gm_json_put_unquoted(gm_buffer *to, gm_span string);

/* Appends a value as strict JSON on one line. A word that JSON lacks becomes a string. */
void gm_json_put_strictly(gm_buffer *to, gm_span value);
