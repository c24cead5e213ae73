/* Detecting grids over several lines. */
#pragma once

#include "parse/detect/sample.h"

/* Returns the share of the lines that are rows of such grids, in percent. */
unsigned gm_detect_blocks(const gm_prefix *prefix, gm_dialect *dialect);
