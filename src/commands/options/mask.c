#include "commands/options/mask.h"

#include "api/generate.h"

bool gm_parse_mask(const gm_argument *it, gm_buffer *expected) {
    const char *wanted = gm_read_pattern(it->given, it->setting);
    return !wanted || gm_expect(expected, wanted);
}

bool gm_check_mask(const gm_mask *mask, gm_shape shape, gm_failure *failure) {
    char message[GM_MESSAGE_SIZE];
    gm_call call = {{.box_rows = shape.box_rows, .box_cols = shape.box_cols}, message, GM_SUCCESS};
    return gm_check_pattern(&call, mask) || gm_fail(failure, "%s", message);
}
