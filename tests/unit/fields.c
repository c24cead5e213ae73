#include "base/random.h"
#include "parse/csv.h"
#include "parse/syntax.h"
#include "support/unit.h"

TEST(the_shortcut_finds_the_field_that_the_long_way_finds) {
    static const char separators[] = {',', ';', '\t', '|', ' ', GM_ANY_SEPARATOR, GM_NO_SEPARATOR};
    static const char *const pieces[] = {"7", "x", ".", "'", "\"", "[",  "]",  "{",           "}",
                                         " ", ",", ";", "|", ":",  "\t", "\r", "\xef\xbc\x8c"};
    gm_random random = {1};
    size_t taken = 0, cases = case_count(200000);
    for (size_t i = 0; i < cases; i++) {
        char separator = separators[i % GM_COUNT(separators)];
        size_t index = 1 + gm_random_below(&random, 2);
        gm_buffer text = {0};
        for (int k = 0; k < 9; k++) {
            gm_put_string(&text, pieces[gm_random_below(&random, GM_COUNT(pieces))]);
            if (gm_random_below(&random, 2))
                gm_put_char(&text, separator);
        }
        gm_span rest = gm_contents(&text), field;
        if (gm_csv_skip_plain_fields(&rest, separator, index) && gm_starts_with(rest, "7")) {
            gm_dialect dialect = {&gm_delimited_syntax, separator, .fields = (unsigned)i % 5};
            assert_true(gm_field_at(&dialect, gm_contents(&text), index, &field));
            assert_ptr_equal(field.at, rest.at);
            taken++;
        }
        gm_buffer_free(&text);
    }
    assert_true(taken > cases / 1000);
}

RUN_TESTS(cmocka_unit_test(the_shortcut_finds_the_field_that_the_long_way_finds))
