/* A libFuzzer target for the reader; scripts/fuzz runs it. The input's length picks the hints.
 * Besides crashes, it looks in some inputs for records that depend on how many are asked for at a
 * time. It solves nothing. */
#include <stdlib.h>

#include "support/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const gm_hints hints[] = {
        {0},
        {.wants_answers = true},
        {.content = GM_MATRICES},
        {.content = GM_MATRICES},
        {.field = "2"},
        {.field = "puzzle", .carried_count = 1, .carried = {"id"}},
        {.carried_count = 1, .carried = {"1"}},
        {.box = {2, 3}},
        {.alphabet = gm_usual_alphabet(GM_LETTERS, 4, false)},
    };
    const gm_hints *chosen = &hints[length % GM_COUNT(hints)];
    reading many = read_bytes(bytes, length, chosen, 64);
    if (length % 8 == 0) {
        reading one = read_bytes(bytes, length, chosen, 1);
        if (strcmp(gm_buffer_string(&one.lines), gm_buffer_string(&many.lines)) != 0 ||
            gm_has_failed(&one.failure) != gm_has_failed(&many.failure))
            abort();
        gm_buffer_free(&one.lines);
    }

    gm_buffer_free(&many.lines);
    return 0;
}
