/* Whole numbers, as people and programs write them: `7`, `+7`, `7.`, `7.0`, `7.000e+00`. */
#ifndef GM_BASE_NUMBER_H
#define GM_BASE_NUMBER_H

#include "base/span.h"

typedef enum gm_number_kind { GM_INTEGER, GM_TOO_LARGE, GM_NO_INTEGER } gm_number_kind;

/* Sets `*number` only for GM_INTEGER. It does not depend on the locale. */
gm_number_kind gm_read_integer(gm_span text, int32_t *number);

#endif
