#include "magic/magic.h"

#include <stdbool.h>
#include <string.h>

#include "gridmill/gridmill.h"

typedef struct search {
    size_t order, cols;
    int64_t sum;                                        /* of each line of a magic window */
    uint64_t met[GM_MAX_ORDER * GM_MAX_ORDER / 64 + 1]; /* clear between windows */
} search;

static bool adds_up(const search *in, const int32_t *first, size_t step) {
    int64_t sum = 0;
    for (size_t i = 0; i < in->order; i++)
        sum += first[i * step];
    return sum == in->sum;
}

/* Flips the marks of the window's first values, up to `most` or to one that is out of range or
 * whose mark is not `expected`. Returns how many it flipped. */
static size_t flip_marks(search *in, const int32_t *window, size_t most, bool expected) {
    size_t flipped = 0;
    for (const int32_t *row = window; flipped < most; row += flipped < most ? in->cols : 0) {
        for (size_t i = 0; i < in->order && flipped < most; i++, flipped++) {
            size_t bit = (size_t)row[i] - 1;
            if (bit >= in->order * in->order || (in->met[bit / 64] >> bit % 64 & 1) != expected)
                return flipped;
            in->met[bit / 64] ^= (uint64_t)1 << bit % 64;
        }
    }
    return flipped;
}

/* Each test stops at its first fault, so few windows cost more than a line or two. */
static bool is_magic(search *in, const int32_t *window) {
    size_t order = in->order, cols = in->cols;
    if (!adds_up(in, window, cols + 1) || !adds_up(in, window + order - 1, cols - 1))
        return false;
    size_t distinct = flip_marks(in, window, order * order, false);
    flip_marks(in, window, distinct, true);
    if (distinct < order * order)
        return false;
    for (size_t i = 0; i < order; i++)
        if (!adds_up(in, window + i * cols, 1) || !adds_up(in, window + i, cols))
            return false;
    return true;
}

size_t gm_magic_windows(const int32_t *cells, size_t rows, size_t cols, size_t order,
                        size_t *positions, size_t capacity) {
    search in;
    in.order = order;
    in.cols = cols;
    in.sum = (int64_t)(order * (order * order + 1) / 2);
    memset(in.met, 0, (order * order / 64 + 1) * sizeof *in.met);
    size_t count = 0;
    for (size_t top = 0; top + order <= rows && order <= cols; top++) {
        const int32_t *row = cells + top * cols;
        int64_t sliding = 0; /* the sum of the window's top row */
        for (size_t i = 0; i + 1 < order; i++)
            sliding += row[i];
        for (size_t left = 0; left + order <= cols; sliding -= row[left++]) {
            sliding += row[left + order - 1];
            /* The centre of a 3x3 is always 5. One branch for both tests is rarely taken. */
            bool may_be = (sliding == in.sum) & (order != 3 || row[cols + left + 1] == 5);
            if (may_be && is_magic(&in, row + left) && count++ < capacity)
                positions[count - 1] = top * cols + left;
        }
    }
    return count;
}
