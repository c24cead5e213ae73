#include "magic/magic.h"
#include "gridmill/gridmill.h"

gm_error gm_find_magic(const int32_t *cells, size_t rows, size_t cols, unsigned order,
                       size_t *positions, size_t capacity, size_t *count) {
    size_t area;
    if (__builtin_mul_overflow(rows, cols, &area) || (area && !cells) || !order ||
        order > GM_MAX_ORDER || (capacity && !positions) || !count)
        return GM_ERROR_ARGUMENT;
    *count = gm_magic_windows(cells, rows, cols, order, positions, capacity);
    return GM_SUCCESS;
}
