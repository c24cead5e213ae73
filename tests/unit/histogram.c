#include "lab/histogram.h"
#include "base/random.h"
#include "support/unit.h"

TEST(small_values_are_exact) {
    static gm_histogram first, second;
    for (uint64_t value = 1; value <= 100; value++)
        gm_histogram_add(value % 2 ? &first : &second, value);
    gm_histogram_move(&first, &second);
    assert_int_equal(gm_quantile(&first, 0.5), 50);
    assert_int_equal(gm_quantile(&first, 0.99), 99);
    assert_int_equal(gm_quantile(&first, 1), 100);
    assert_int_equal(first.sum, 5050);
    assert_memory_equal(&second, &(gm_histogram){0}, sizeof second);
}

TEST(large_values_are_within_the_stated_error) {
    gm_random random = {1};
    for (unsigned i = 0; i < 10000; i++) {
        uint64_t value = i ? gm_random_next(&random) >> i % 64 : UINT64_MAX;
        assert_in_range(gm_bucket_of(value), 0, GM_BUCKETS - 1);
        uint64_t kept = gm_bucket_value(gm_bucket_of(value));
        assert_true((kept > value ? kept - value : value - kept) <= value / 125);
    }
}

RUN_TESTS(cmocka_unit_test(small_values_are_exact),
          cmocka_unit_test(large_values_are_within_the_stated_error))
