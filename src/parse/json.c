#include "parse/json.h"

#include "base/escape.h"
#include "base/number.h"
#include "base/unicode.h"

enum { MARK = 1, QUOTE, COMMENT };

static const uint8_t roles[256] = {
    ['['] = MARK,  [']'] = MARK,  ['{'] = MARK,   ['}'] = MARK,    [','] = MARK,    [':'] = MARK,
    ['\n'] = MARK, ['"'] = QUOTE, ['\''] = QUOTE, ['#'] = COMMENT, ['/'] = COMMENT,
};

static int role_of(char c) {
    return roles[(uint8_t)c];
}

static inline const char *end_of_string(gm_span text) {
    char quote = *text.at++;
    while ((text.at = gm_find_any(text, quote, '\\', '\n')) < text.end && *text.at == '\\')
        text.at += gm_length(text) > 1 && text.at[1] != '\n' ? 2 : 1;
    return text.at < text.end && *text.at == quote ? text.at + 1 : text.at;
}

static bool starts_comment(gm_span text) {
    return gm_starts_with(text, "#") || gm_starts_with(text, "//");
}

static const char *end_of_line(gm_span text) {
    return gm_find_any(text, '\n', '\n', '\n');
}

char gm_json_take_mark(gm_span *text) {
    for (const char *start = text->at; text->at < text->end;) {
        int role = role_of(*text->at);
        if (role == MARK)
            return *text->at++;
        if (role == QUOTE)
            text->at = end_of_string(*text);
        else if (role == COMMENT && starts_comment(*text) &&
                 (text->at == start || gm_is_space(text->at[-1])))
            text->at = end_of_line(*text);
        else
            text->at++;
    }
    return 0;
}

size_t gm_json_skip_space(gm_span *text) {
    size_t comments = 0;
    if (text->at<text->end && * text->at> ' ' && *text->at <= '~' && role_of(*text->at) != COMMENT)
        return 0;
    for (gm_span next = *text; next.at < next.end; *text = next) {
        if (starts_comment(next)) {
            next.at = end_of_line(next);
            comments++;
        } else if (!gm_is_space(gm_take_folded(&next))) {
            break;
        }
    }
    return comments;
}

const char *gm_json_end_of_brackets(gm_span text) {
    size_t depth = 0;
    for (char mark; (mark = gm_json_take_mark(&text)) != 0;) {
        depth += gm_json_opens(mark);
        if (gm_json_closes(mark) && --depth == 0)
            return text.at;
    }
    return NULL;
}

/* A bare word runs to the next mark, but holds any brackets that it opens: `array([1, 2])`. */
static const char *end_of_word(gm_span text) {
    while (text.at < text.end && (role_of(*text.at) != MARK || gm_json_opens(*text.at))) {
        const char *next = gm_json_opens(*text.at) ? gm_json_end_of_brackets(text) : text.at + 1;
        text.at = next ? next : text.end;
    }
    return text.at;
}

/* Also takes the space after the value. */
static inline gm_span take_value(gm_span *text) {
    gm_span value = *text;
    if (role_of(*value.at) == QUOTE)
        value.end = end_of_string(value);
    else if (gm_json_opens(*value.at))
        value.end = gm_json_end_of_brackets(value);
    else
        value.end = end_of_word(value);
    text->at = value.end = value.end ? value.end : text->end;
    gm_json_skip_space(text);
    return value;
}

gm_span gm_json_inside(gm_span value) {
    gm_json_skip_space(&value);
    value.at = value.at < value.end && gm_json_opens(*value.at) ? value.at + 1 : value.end;
    return value;
}

static inline bool next_member(gm_span *inside, bool enters_objects, gm_json_member *member) {
    member->name = (gm_span){inside->at, inside->at};
    for (gm_json_skip_space(inside); inside->at < inside->end; gm_json_skip_space(inside)) {
        char c = *inside->at;
        if (c == ',' || c == ':' || (enters_objects && (c == '{' || gm_json_closes(c)))) {
            inside->at++;
        } else if (gm_json_closes(c)) {
            break;
        } else {
            member->value = take_value(inside);
            if (!gm_starts_with(*inside, ":"))
                return true;
            member->name = member->value;
        }
    }
    return false;
}

bool gm_json_next_member(gm_span *inside, gm_json_member *member) {
    return next_member(inside, false, member);
}

bool gm_json_next_leaf(gm_span *inside, gm_json_member *member) {
    return next_member(inside, true, member);
}

/* Reads the four digits of a \u escape. */
static bool take_code_unit(gm_span *text, uint32_t *unit) {
    static const char digits[] = "0123456789abcdef";
    *unit = 0;
    for (size_t i = 0; i < 4; i++) {
        if (i == gm_length(*text) || !gm_is_one_of(text->at[i], "0123456789abcdefABCDEF"))
            return false;
        *unit = 16 * *unit + (uint32_t)(strchr(digits, text->at[i] | 0x20) - digits);
    }
    text->at += 4;
    return true;
}

/* Past U+FFFF, JSON spells a character as two escapes: a high surrogate and a low one. */
static uint32_t take_character(gm_span *text) {
    enum { HIGH = 0xd800, LOW = 0xdc00, PAST_LOW = 0xe000, REPLACEMENT = 0xfffd };
    uint32_t first, second;
    if (!take_code_unit(text, &first))
        return REPLACEMENT;
    if (first < HIGH || first >= PAST_LOW)
        return first;
    if (first >= LOW || !gm_starts_with(*text, "\\u"))
        return REPLACEMENT;
    gm_span rest = {text->at + 2, text->end};
    if (!take_code_unit(&rest, &second) || second < LOW || second >= PAST_LOW)
        return REPLACEMENT;
    *text = rest;
    return 0x10000 + ((first - HIGH) << 10 | (second - LOW));
}

char *gm_json_take_escape(gm_span *text, char to[GM_MAX_UTF8]) {
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    char c = (char)(text->at < text->end ? *text->at++ : '\\');
    if (c != 'u') {
        *to++ = (char)(gm_is_one_of(c, letters) ? meanings[strchr(letters, c) - letters] : c);
        return to;
    }
    uint32_t character = take_character(text);
    unsigned more = character >= 0x10000 ? 3 : character >= 0x800 ? 2 : character >= 0x80;
    for (unsigned i = more; i; i--, character >>= 6)
        to[i] = (char)(0x80 | (character & 0x3f));
    to[0] = (char)(leads[more] | character);
    return to + more + 1;
}

/* Takes a byte or an escape off a string's text, writes it, and returns the end of that. */
static char *take_unescaped(gm_span *text, char to[GM_MAX_UTF8]) {
    *to = *text->at++;
    return *to == '\\' ? gm_json_take_escape(text, to) : to + 1;
}

bool gm_json_is_string(gm_span value) {
    return gm_length(value) >= 2 && role_of(*value.at) == QUOTE && value.end[-1] == *value.at;
}

gm_span gm_json_name(gm_span name, char store[GM_MAX_NAME]) {
    name = gm_trim(gm_json_is_string(name) ? (gm_span){name.at + 1, name.end - 1} : name);
    if (!gm_find_char(name, '\\'))
        return name;
    char *end = store;
    while (name.at < name.end && end + GM_MAX_UTF8 < store + GM_MAX_NAME)
        end = take_unescaped(&name, end);
    return (gm_span){store, name.at == name.end ? end : store};
}

/* Looks for the path within a member that is an object. */
static bool find_within(const gm_json_member *member, gm_span name, const char *path,
                        unsigned levels, gm_span *found) {
    if (levels)
        return gm_json_find(member->value, path, levels - 1, found);
    size_t length = gm_length(name);
    return length < strlen(path) && path[length] == '.' && memcmp(path, name.at, length) == 0 &&
           gm_json_find(member->value, path + length + 1, 0, found);
}

static bool find_in_one_item(gm_span inside, const char *path, unsigned levels, gm_span *found) {
    size_t count = 0;
    for (gm_json_member item; gm_json_next_member(&inside, &item);)
        count += *item.value.at == '{' && gm_json_find(item.value, path, levels, found);
    return count == 1;
}

bool gm_json_find(gm_span value, const char *path, unsigned levels, gm_span *found) {
    gm_span inside = gm_json_inside(value), wanted = gm_span_of(path);
    bool has_second_best = false;
    if (inside.at < inside.end && inside.at[-1] == '[')
        return find_in_one_item(inside, path, levels, found);
    for (gm_json_member member; next_member(&inside, false, &member);) {
        char store[GM_MAX_NAME];
        gm_span name = gm_json_name(member.name, store);
        bool is_exact = !levels && gm_is_same(name, wanted);
        if (is_exact || (!levels && !has_second_best && gm_is_word(name, path))) {
            *found = member.value;
            has_second_best = true;
        } else if (!has_second_best && *member.value.at == '{') {
            has_second_best = find_within(&member, name, path, levels, found);
        }
        if (is_exact)
            break;
    }
    return has_second_best;
}

void gm_json_put_unquoted(gm_buffer *to, gm_span string) {
    gm_span text = {string.at + 1, string.end - 1};
    while (text.at < text.end) {
        gm_span plain = {text.at, gm_find_any(text, '\\', '\\', '\\')};
        gm_put_span(to, plain);
        text.at = plain.end;
        char *at = text.at < text.end ? gm_room(to, GM_MAX_UTF8) : NULL;
        if (!at)
            return;
        gm_advance_to(to, take_unescaped(&text, at));
    }
}

static void put_as_string(gm_buffer *to, gm_span value) {
    gm_buffer text = {0};
    if (gm_json_is_string(value))
        gm_json_put_unquoted(&text, value);
    else
        gm_put_span(&text, gm_trim(value));
    gm_put_json_text(to, gm_contents(&text));
    to->failed |= text.failed;
    gm_buffer_free(&text);
}

static bool is_literal(gm_span word) {
    gm_numeral number;
    return gm_is_same(word, gm_span_of("true")) || gm_is_same(word, gm_span_of("false")) ||
           gm_is_same(word, gm_span_of("null")) ||
           (gm_read_numeral(word, &number) && gm_suits_json(&number));
}

void gm_json_put_strictly(gm_buffer *to, gm_span value) {
    value = gm_trim(value);
    if (is_literal(value)) {
        gm_put_span(to, value);
    } else if (value.at == value.end || !gm_json_opens(*value.at)) {
        put_as_string(to, value);
    } else {
        gm_span inside = gm_json_inside(value);
        gm_json_member member;
        gm_put_char(to, *value.at);
        for (bool is_first = true; gm_json_next_member(&inside, &member); is_first = false) {
            gm_put_string(to, is_first ? "" : ",");
            if (*value.at == '{') {
                put_as_string(to, member.name);
                gm_put_char(to, ':');
            }
            gm_json_put_strictly(to, member.value);
        }
        gm_put_char(to, *value.at == '{' ? '}' : ']');
    }
}

gm_span gm_unquoted(gm_span text) {
    text = gm_trim(text);
    return gm_json_is_string(text) ? gm_trim((gm_span){text.at + 1, text.end - 1}) : text;
}
