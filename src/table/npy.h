/* The header of NumPy's .npy format, version 1.0. It has a fixed length, so that a stream of rows
 * can start with one for no rows and have it replaced at the end. */
#pragma once

#include "base/buffer.h"

enum { GM_NPY_HEADER = 128 };

/* `type` is NumPy's, such as "|u1". With no columns, the array has one dimension. */
void gm_put_npy_header(gm_buffer *to, const char *type, uint64_t rows, size_t columns);
