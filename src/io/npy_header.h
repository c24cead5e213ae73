/* The header of NumPy's .npy format. */
#pragma once

#include "base/span.h"
#include "io/array.h"

/* Reads the printed dict that follows the version and the length, into all of `array` but its items
 * and strides. Items that are no numbers get a kind that gm_check_array refuses. Returns false if
 * the text is no header. */
bool gm_read_npy_header(gm_span text, gm_ndarray *array, bool *is_fortran);
