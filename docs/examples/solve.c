/* Solves, counts, rates and generates. It is C++ too.
 *
 *     cc solve.c $(pkg-config --cflags --libs gridmill) */
#include <gridmill/gridmill.h>
#include <stdio.h>
#include <stdlib.h>

static void check(gm_error error) {
    if (error) {
        fprintf(stderr, "%s\n", gm_error_text(error));
        exit(1);
    }
}

int main(void) {
    gm_options options = GM_OPTIONS_INIT;
    uint8_t puzzle[81], solution[81];
    const uint64_t id = 1;
    options.seed = 42;
    check(gm_generate(&options, NULL, &id, 1, puzzle, solution, NULL));

    gm_result result;
    gm_rating rating;
    check(gm_solve(&options, puzzle, solution, &result));
    check(gm_rate(&options, 1, puzzle, NULL, NULL, &rating));
    printf("%s, rated %.1f for %s\n", gm_status_name((gm_status)result.status),
           rating.tenths / 10.0, rating.technique);

    uint64_t count;
    for (int cell = 0; cell < 9; cell++)
        puzzle[cell] = 0;
    check(gm_count(&options, puzzle, &count));
    printf("%llu solutions without its first row\n", (unsigned long long)count);
    return 0;
}
