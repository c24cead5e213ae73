#include "cli/values.h"

#include <inttypes.h>
#include <stdlib.h>

#include "rating/grade.h"

static void store(const gm_option *option, gm_settings *settings, const void *value, size_t size) {
    memcpy((char *)settings + option->offset, value, size);
}

static bool expect(gm_buffer *expected, const char *what) {
    gm_put_string(expected, what);
    return false;
}

static bool expect_choice(const gm_option *option, gm_buffer *expected) {
    gm_put_string(expected, "one of ");
    for (const char *at = option->value; *at; at++)
        gm_put(expected, *at == '|' ? ", " : at, *at == '|' ? 2 : 1);
    return false;
}

uint64_t gm_number_in(const gm_settings *settings, const gm_option *option) {
    uint64_t number = 0;
    if (option->parse == gm_parse_count || option->parse == gm_parse_choice)
        memcpy(&number, (const char *)settings + option->offset, sizeof number);
    return number;
}

int gm_index_in(const char *list, char separator, const char *word) {
    for (int index = 0; *list; index++) {
        const char *end = strchrnul(list, separator);
        if (strlen(word) == (size_t)(end - list) && strncmp(list, word, strlen(word)) == 0)
            return index;
        list = end + (*end != '\0');
    }
    return -1;
}

bool gm_parse_switch(const gm_option *option, const char *value, gm_settings *settings,
                     gm_buffer *expected) {
    store(option, settings, &(bool){true}, sizeof(bool));
    return !*value || expect(expected, "no value");
}

bool gm_parse_text(const gm_option *option, const char *value, gm_settings *settings,
                   gm_buffer *expected) {
    store(option, settings, &value, sizeof value);
    return *value || expect(expected, "a value");
}

bool gm_parse_count(const gm_option *option, const char *value, gm_settings *settings,
                    gm_buffer *expected) {
    uint64_t count;
    if (gm_read_count(gm_span_of(value), &count) && count >= option->least &&
        count <= option->most) {
        store(option, settings, &count, sizeof count);
        return true;
    }
    gm_put_format(expected, "a whole number from %" PRIu64 " to %" PRIu64, option->least,
                  option->most);
    return false;
}

bool gm_parse_choice(const gm_option *option, const char *value, gm_settings *settings,
                     gm_buffer *expected) {
    int index = gm_index_in(option->value, '|', value);
    if (index >= 0) {
        store(option, settings, &(uint64_t){(uint64_t)index}, sizeof(uint64_t));
        return true;
    }
    return expect_choice(option, expected);
}

bool gm_parse_field(const gm_option *option, const char *value, gm_settings *settings,
                    gm_buffer *expected) {
    uint64_t number;
    store(option, settings, &value, sizeof value);
    bool is_sound = gm_read_count(gm_span_of(value), &number)
                        ? number && number <= UINT16_MAX
                        : *value && strlen(value) < GM_MAX_KEY;
    return is_sound || expect(expected, "a name of up to 63 bytes, or a number from 1");
}

bool gm_parse_box(const gm_option *option, const char *value, gm_settings *settings,
                  gm_buffer *expected) {
    (void)option;
    if (strlen(value) != 3 || (value[1] | 0x20) != 'x' ||
        !gm_box_is_legal((uint64_t)(value[0] - '0'), (uint64_t)(value[2] - '0')))
        return expect(expected, "the rows and columns of one box, from 2x2 to 5x5; 9x9 has 3x3");
    settings->hints.box = (gm_shape){(uint8_t)(value[0] - '0'), (uint8_t)(value[2] - '0')};
    return true;
}

bool gm_parse_alphabet(const gm_option *option, const char *value, gm_settings *settings,
                       gm_buffer *expected) {
    (void)option;
    char symbols[GM_MAX_SIDE + 2] = "";
    size_t length = 0;
    for (const char *at = value; *at; at++) {
        bool is_range = at[1] == '-' && at[2] > at[0];
        for (int c = (uint8_t)*at; c <= (uint8_t)at[is_range ? 2 : 0] && length <= GM_MAX_SIDE; c++)
            symbols[length++] = (char)c;
        at += is_range ? 2 : 0;
    }
    const char *fault = gm_own_alphabet(symbols, &settings->hints.alphabet);
    if (fault)
        gm_put_format(expected, "an alphabet (%s)", fault);
    return !fault;
}

bool gm_parse_texts(const gm_option *option, const char *value, gm_settings *settings,
                    gm_buffer *expected) {
    gm_texts *texts = (gm_texts *)(void *)((char *)settings + option->offset);
    if (texts->count == GM_COUNT(texts->text))
        return expect(expected, "fewer values");
    texts->text[texts->count++] = value;
    return *value || expect(expected, "a value");
}

bool gm_parse_clues(const gm_option *option, const char *value, gm_settings *settings,
                    gm_buffer *expected) {
    (void)option;
    const char *dash = strchrnul(value, '-');
    uint64_t least, most;
    if (!gm_read_count((gm_span){value, dash}, &least) ||
        !gm_read_count(gm_span_of(*dash ? dash + 1 : value), &most) || least > most || !most ||
        most > GM_MAX_CELLS)
        return expect(expected, "a count, or a range such as 24-28");
    settings->order.min_clues = (uint32_t)least;
    settings->order.max_clues = (uint32_t)most;
    return true;
}

bool gm_parse_fraction(const gm_option *option, const char *value, gm_settings *settings,
                       gm_buffer *expected) {
    char *end;
    double fraction = strtod(value, &end);
    store(option, settings, &fraction, sizeof fraction);
    return (*value && !*end && fraction >= 0 && fraction <= 1) ||
           expect(expected, "a fraction from 0 to 1");
}

/* Reads 7 or 7.2. */
static bool read_tenths(gm_span text, uint32_t *tenths) {
    bool has_point = gm_length(text) > 2 && text.end[-2] == '.' && gm_is_digit(text.end[-1]);
    uint64_t whole;
    if (!gm_read_count((gm_span){text.at, text.end - (has_point ? 2 : 0)}, &whole) || whole > 99)
        return false;
    *tenths = 10 * (uint32_t)whole + (has_point ? (uint32_t)(text.end[-1] - '0') : 0);
    return true;
}

bool gm_parse_rating(const gm_option *option, const char *value, gm_settings *settings,
                     gm_buffer *expected) {
    (void)option;
    gm_order *order = &settings->order;
    const char *dash = strchrnul(value, '-');
    return (read_tenths((gm_span){value, dash}, &order->min_rating) &&
            read_tenths(gm_span_of(*dash ? dash + 1 : value), &order->max_rating) &&
            order->min_rating <= order->max_rating && order->max_rating) ||
           expect(expected, "a range such as 4.5-6.2");
}

bool gm_parse_grade(const gm_option *option, const char *value, gm_settings *settings,
                    gm_buffer *expected) {
    int index = gm_index_in(option->value, '|', value);
    if (index < 0)
        return expect_choice(option, expected);
    settings->order.min_rating = gm_grades[index].least;
    settings->order.max_rating = gm_grades[index].most;
    return true;
}
