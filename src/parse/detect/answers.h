/* Finding the stored solutions, or a model's predictions, beside the puzzles. */
#pragma once

#include "parse/detect/sample.h"

/* Sets the layout's answer, if the hints want one and the file has one. */
GM_MUST_CHECK bool gm_find_answers(const gm_sample *sample, gm_span header, gm_layout *layout);
