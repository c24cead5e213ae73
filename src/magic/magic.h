/* Magic windows in a grid of integers. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Returns how many windows of this order are magic, and stores the top-left cells of the first
 * `capacity`, in reading order. The order is from 1 to GM_MAX_ORDER. */
size_t gm_magic_windows(const int32_t *cells, size_t rows, size_t cols, size_t order,
                        size_t *positions, size_t capacity);
