/* Works out a file's layout from its beginning. Each syntax is tried on a sample, and each field of
 * its records; the reading that yields the most grids wins. */
#pragma once

#include "parse/detect/sample.h"

/* Fails if the file is ambiguous, or lacks a field that the hints name. */
GM_MUST_CHECK bool gm_detect(const gm_prefix *prefix, gm_detection *found);

/* A framer for the text after the preamble. It points to the layout and to the preamble's header.
 */
gm_framer gm_framer_for(const gm_layout *layout, const gm_preamble *preamble);
