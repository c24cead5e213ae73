/* Numbers, as people and programs write them: `7`, `+7`, `7.`, `.5`, `-1.5e-3`. */
#pragma once

#include "base/span.h"

/* The parts of a number. The spans hold digits only, and are empty where a part is missing. */
typedef struct gm_numeral {
    char sign, exponent_sign; /* '+', '-' or 0 */
    bool has_point;
    gm_span whole, fraction, exponent;
} gm_numeral;

/* Whether the whole text is a number. */
bool gm_read_numeral(gm_span text, gm_numeral *number);

/* Their exact order, however many digits they have: negative, 0 or positive. */
int gm_compare_numerals(const gm_numeral *a, const gm_numeral *b);

/* Whether JSON allows that spelling. */
bool gm_suits_json(const gm_numeral *number);

typedef enum gm_number_kind { GM_INTEGER, GM_TOO_LARGE, GM_NO_INTEGER } gm_number_kind;

/* `7.000e+00` is an integer too. Sets `*number` only for GM_INTEGER. It does not depend on the
 * locale. */
gm_number_kind gm_read_integer(gm_span text, int32_t *number);
