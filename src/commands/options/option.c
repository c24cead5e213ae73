#include "commands/options/option.h"

#include <inttypes.h>

bool gm_expect(gm_buffer *expected, const char *what) {
    gm_put_string(expected, what);
    return false;
}

bool gm_names_file(const gm_option *option) {
    return option->value && gm_starts_with(gm_span_of(option->value), "FILE");
}

bool gm_is_list(const gm_option *option) {
    return option->value && strcmp(option->value, "A,B") == 0;
}

bool gm_is_choice(const gm_option *option, const char *word) {
    gm_buffer expected = {0};
    bool is_one = gm_parse_choice(&(gm_argument){option, &(uint64_t){0}, word}, &expected);
    gm_buffer_free(&expected);
    return is_one;
}

bool gm_parse_switch(const gm_argument *it, gm_buffer *expected) {
    *(bool *)it->setting = true;
    return !*it->given || gm_expect(expected, "no value");
}

bool gm_parse_text(const gm_argument *it, gm_buffer *expected) {
    *(const char **)it->setting = it->given;
    return *it->given || gm_expect(expected, "a value");
}

bool gm_parse_texts(const gm_argument *it, gm_buffer *expected) {
    gm_texts *texts = it->setting;
    if (texts->count == GM_MAX_REPEATS)
        return gm_expect(expected, "fewer values");
    return gm_parse_text(&(gm_argument){it->option, &texts->text[texts->count++], it->given},
                         expected);
}

bool gm_parse_count(const gm_argument *it, gm_buffer *expected) {
    uint64_t *count = it->setting;
    if (gm_read_count(gm_span_of(it->given), count) && *count >= it->option->least &&
        *count <= it->option->most)
        return true;
    gm_put_format(expected, "a whole number from %" PRIu64 " to %" PRIu64, it->option->least,
                  it->option->most);
    return false;
}

bool gm_parse_choice(const gm_argument *it, gm_buffer *expected) {
    uint64_t *index = it->setting;
    *index = 0;
    for (const char *choice = it->option->value;; ++*index) {
        size_t length = strcspn(choice, "|");
        if (gm_is_same(gm_span_of(it->given), (gm_span){choice, choice + length}))
            return true;
        gm_put_format(expected, "%s%.*s", *index ? ", " : "one of ", (int)length, choice);
        if (!choice[length])
            return false;
        choice += length + 1;
    }
}
