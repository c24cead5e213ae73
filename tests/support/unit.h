/* cmocka, with what it needs before it. */
#ifndef GM_TESTS_SUPPORT_UNIT_H
#define GM_TESTS_SUPPORT_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

/* How many cases a property test tries: GRIDMILL_CASES if that is a number, or else `usual`. */
static inline size_t case_count(size_t usual) {
    const char *asked = getenv("GRIDMILL_CASES");
    size_t count = asked ? (size_t)strtoull(asked, NULL, 10) : 0;
    return count ? count : usual;
}

#endif
