#include "base/number.h"

static gm_span take_digits(gm_span *text) {
    gm_span digits = {text->at, text->at};
    while (digits.end < text->end && gm_is_digit(*digits.end))
        digits.end++;
    text->at = digits.end;
    return digits;
}

static bool take(gm_span *text, const char *one_of) {
    bool found = text->at < text->end && gm_is_one_of(*text->at, one_of);
    text->at += found;
    return found;
}

/* Saturates far above any 32-bit number. */
static int64_t append_digit(int64_t value, int digit) {
    return value > INT64_MAX / 100 ? value : value * 10 + digit - '0';
}

gm_number_kind gm_read_integer(gm_span text, int32_t *number) {
    enum { MAX_EXPONENT = 999 };
    bool negative = gm_starts_with(text, "-");
    take(&text, "+-");
    gm_span whole = take_digits(&text), fraction = {text.at, text.at};
    uint64_t exponent = 0;
    if (take(&text, "."))
        fraction = take_digits(&text);
    if (take(&text, "eE")) {
        take(&text, "+");
        if (!gm_read_count(take_digits(&text), &exponent) || exponent > MAX_EXPONENT)
            return GM_NO_INTEGER;
    }
    if (whole.at == whole.end || text.at != text.end)
        return GM_NO_INTEGER;

    int64_t value = 0;
    while (whole.at < whole.end)
        value = append_digit(value, *whole.at++);
    while (exponent--)
        value = append_digit(value, fraction.at < fraction.end ? *fraction.at++ : '0');
    while (fraction.at < fraction.end)
        if (*fraction.at++ != '0')
            return GM_NO_INTEGER;
    value = negative ? -value : value;
    if (value < INT32_MIN || value > INT32_MAX)
        return GM_TOO_LARGE;
    *number = (int32_t)value;
    return GM_INTEGER;
}
