#include "commands/options/mask.h"

#include "generate/pattern.h"
#include "parse/mask.h"

bool gm_parse_mask(const gm_argument *it, gm_buffer *expected) {
    gm_mask *mask = it->setting;
    mask->side = gm_read_mask(gm_span_of(it->given), mask->cells);
    return mask->side || gm_expect(expected, "a whole grid, with . or 0 for a blank and a digit, a "
                                             "letter, * or # for a clue");
}

bool gm_check_mask(const gm_mask *mask, gm_shape shape, gm_failure *failure) {
    if (mask->side != gm_side(shape))
        return gm_fail(failure, "--pattern has %u cells, but the board has %u",
                       mask->side * mask->side, gm_cells(shape));
    const char *flaw = gm_flaw_of_pattern(shape, mask->cells);
    return !flaw || gm_fail(failure, "no puzzle can be made to this pattern: %s", flaw);
}
