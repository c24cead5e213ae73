/* What headers and the names of JSON members say. */
#pragma once

#include "parse/detect/sample.h"

/* The place of the field with this name, or with this number from 1, in a table with this header
 * or in JSON. Its width is 0 if there is none. */
gm_place gm_locate_field(const gm_sample *sample, gm_span header, const char *name);

/* Says that there is no such field, and lists those that there are. Returns false. */
bool gm_fail_to_find(const gm_sample *sample, gm_span header, const char *name);

/* Lets a name overrule the scores, and finds the header that has it; that may stay empty. Where no
 * grid has shown the separator, the header does, and the sample is taken again. */
GM_MUST_CHECK bool gm_apply_names(gm_sample *sample, gm_choice *choice, gm_span *header);

/* Finds the fields that the hints want carried to the output. */
GM_MUST_CHECK bool gm_find_carried(const gm_sample *sample, gm_span header, gm_layout *layout);
