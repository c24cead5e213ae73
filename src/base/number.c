#include "base/number.h"

static gm_span take_digits(gm_span *text) {
    gm_span digits = {text->at, text->at};
    while (digits.end < text->end && gm_is_digit(*digits.end))
        digits.end++;
    text->at = digits.end;
    return digits;
}

/* Takes the first character and returns it if it is one of these; else returns 0. */
static char take(gm_span *text, const char *one_of) {
    return (char)(text->at < text->end && gm_is_one_of(*text->at, one_of) ? *text->at++ : 0);
}

bool gm_read_numeral(gm_span text, gm_numeral *number) {
    number->sign = take(&text, "+-");
    number->whole = take_digits(&text);
    number->has_point = take(&text, ".");
    number->fraction = take_digits(&text);
    bool has_exponent = take(&text, "eE");
    number->exponent_sign = take(&text, has_exponent ? "+-" : "");
    number->exponent = take_digits(&text);
    return text.at == text.end && (gm_length(number->whole) || gm_length(number->fraction)) &&
           has_exponent == (gm_length(number->exponent) > 0);
}

bool gm_suits_json(const gm_numeral *number) {
    size_t whole = gm_length(number->whole);
    return number->sign != '+' && (whole == 1 || (whole && *number->whole.at != '0')) &&
           number->has_point == (gm_length(number->fraction) > 0);
}

/* Saturates far above any 32-bit number. */
static int64_t append_digit(int64_t value, int digit) {
    return value > INT64_MAX / 100 ? value : value * 10 + digit - '0';
}

gm_number_kind gm_read_integer(gm_span text, int32_t *number) {
    enum { MAX_EXPONENT = 999 };
    gm_numeral parts;
    uint64_t exponent = 0;
    if (!gm_read_numeral(text, &parts) || !gm_length(parts.whole) || parts.exponent_sign == '-' ||
        (gm_length(parts.exponent) && !gm_read_count(parts.exponent, &exponent)) ||
        exponent > MAX_EXPONENT)
        return GM_NO_INTEGER;
    gm_span whole = parts.whole, fraction = parts.fraction;
    int64_t value = 0;
    while (whole.at < whole.end)
        value = append_digit(value, *whole.at++);
    while (exponent--)
        value = append_digit(value, fraction.at < fraction.end ? *fraction.at++ : '0');
    while (fraction.at < fraction.end)
        if (*fraction.at++ != '0')
            return GM_NO_INTEGER;
    value = parts.sign == '-' ? -value : value;
    if (value < INT32_MIN || value > INT32_MAX)
        return GM_TOO_LARGE;
    *number = (int32_t)value;
    return GM_INTEGER;
}

/* Its digits run on from the whole part into the fraction, and then are zeros. */
static char digit_at(const gm_numeral *number, size_t index) {
    size_t whole = gm_length(number->whole);
    if (index < whole)
        return number->whole.at[index];
    return (char)(index - whole < gm_length(number->fraction) ? number->fraction.at[index - whole]
                                                              : '0');
}

/* A number by its first digit that is not 0. */
typedef struct magnitude {
    int sign;
    size_t first, length;
    int64_t power;
} magnitude;

static magnitude magnitude_of(const gm_numeral *number) {
    magnitude it = {.length = gm_length(number->whole) + gm_length(number->fraction)};
    while (it.first < it.length && digit_at(number, it.first) == '0')
        it.first++;
    for (const char *at = number->exponent.at; at < number->exponent.end && it.power < INT32_MAX;
         at++)
        it.power = 10 * it.power + (*at - '0');
    it.power = (number->exponent_sign == '-' ? -it.power : it.power) +
               (int64_t)gm_length(number->whole) - (int64_t)it.first;
    it.sign = it.first == it.length ? 0 : number->sign == '-' ? -1 : 1;
    return it;
}

int gm_compare_numerals(const gm_numeral *a, const gm_numeral *b) {
    magnitude first = magnitude_of(a), second = magnitude_of(b);
    if (first.sign != second.sign || !first.sign)
        return first.sign - second.sign;
    if (first.power != second.power)
        return first.power < second.power ? -first.sign : first.sign;
    for (size_t i = 0; first.first + i < first.length || second.first + i < second.length; i++) {
        int order = digit_at(a, first.first + i) - digit_at(b, second.first + i);
        if (order)
            return order * first.sign;
    }
    return 0;
}
