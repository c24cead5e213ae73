/* Detecting sizes, alphabets and box shapes, and whether zeros can be trusted. */
#pragma once

#include "parse/detect/sample.h"

/* The layout must have its dialect and place. */
void gm_detect_boards(const gm_sample *sample, gm_layout *layout);
