/* The fast path of the scanner agrees with the general one. */
#include "base/random.h"
#include "parse/scan.h"
#include "support/unit.h"

static size_t put_one_of(gm_random *random, const char *choices, char *to) {
    *to = choices[gm_random_below(random, (uint32_t)strlen(choices))];
    return 1;
}

/* Words of one length with gaps of one kind, and now and then a slip. */
static size_t make_row(gm_random *random, char *text) {
    static const char *const gaps[] = {" ", "|", " | ", ",", "  ", "||", "| |", "\t"};
    size_t length = 0, words = 1 + gm_random_below(random, 10);
    size_t per_word = 1 + gm_random_below(random, 5);
    const char *gap = gaps[gm_random_below(random, GM_COUNT(gaps))];
    for (size_t i = 0; i < words * per_word; i++) {
        if (i % per_word == 0 && (i || !gm_random_below(random, 4)))
            length = (size_t)(stpcpy(text + length, gap) - text);
        length +=
            put_one_of(random, gm_random_below(random, 40) ? "..0017" : " |eAx-+", text + length);
    }
    return length;
}

TEST(plain_rows_read_as_they_would_with_a_comment) {
    gm_random random = {1};
    size_t plain = 0;
    for (int i = 0; i < 100000; i++) {
        char text[128];
        gm_symbols quick, slow;
        size_t length = make_row(&random, text);
        if (!gm_scan_plain((gm_span){text, text + length}, &quick))
            continue;
        plain++;
        gm_span commented = {text, stpcpy(text + length, " #")};
        assert_false(gm_scan_plain(commented, &slow));
        gm_scan_symbols(commented, &slow);
        assert_memory_equal(&quick, &slow, offsetof(gm_symbols, box));
        assert_memory_equal(quick.symbol, slow.symbol, quick.count);
    }
    assert_true(plain > 10000);
}

RUN_TESTS(cmocka_unit_test(plain_rows_read_as_they_would_with_a_comment))
