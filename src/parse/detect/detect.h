/* Works out a file's layout from its beginning. Each syntax is tried on a sample, and each field of
 * its records; the reading that yields the most grids wins. */
#pragma once

#include "parse/detect/sample.h"

/* Fails if the file is ambiguous, or lacks a field that the hints name. */
GM_MUST_CHECK bool gm_detect(const gm_prefix *prefix, gm_detection *found);

/* The side of a record's plain grid, if the layout has met none of that side yet; else 0. */
unsigned gm_new_side_in(const gm_layout *layout, gm_span record);

/* Proposes a board for such a side, from a sample that starts at that record. */
void gm_detect_late_board(const gm_sample *sample, unsigned side, gm_layout *layout);

/* A framer for the text after the preamble. It points to the layout and to the preamble's header.
 */
gm_framer gm_framer_for(const gm_layout *layout, const gm_preamble *preamble);
