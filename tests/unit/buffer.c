#include <inttypes.h>
#include <stdio.h>

#include "base/buffer.h"
#include "base/random.h"
#include "support/unit.h"

static void assert_spelled(gm_buffer *buffer, uint64_t count) {
    char expected[32];
    snprintf(expected, sizeof expected, "%" PRIu64, count);
    buffer->length = 0;
    gm_put_count(buffer, count);
    assert_string_equal(gm_buffer_string(buffer), expected);
}

TEST(counts_are_spelled_as_printf_spells_them) {
    gm_random random = {1};
    gm_buffer buffer = {0};
    for (uint64_t i = 0; i < 20000; i++) {
        assert_spelled(&buffer, i);
        assert_spelled(&buffer, i * 10000);
        assert_spelled(&buffer, gm_random_next(&random) >> i % 64);
    }
    assert_spelled(&buffer, UINT64_MAX);
    gm_buffer_free(&buffer);
}

RUN_TESTS(cmocka_unit_test(counts_are_spelled_as_printf_spells_them))
