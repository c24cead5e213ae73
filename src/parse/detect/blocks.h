/* Detecting grids over several lines. */
#ifndef GM_PARSE_DETECT_BLOCKS_H
#define GM_PARSE_DETECT_BLOCKS_H

#include "parse/detect/sample.h"

/* Returns the share of the lines that are rows of such grids, in percent. */
unsigned gm_detect_blocks(const gm_prefix *prefix, gm_dialect *dialect);

#endif
