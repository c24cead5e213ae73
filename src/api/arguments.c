#include "api/arguments.h"

#include <string.h>

/* The first release's struct ended here. */
#define SMALLEST_OPTIONS (offsetof(gm_options, seed) + sizeof(uint64_t))

bool gm_adopt_ruled_options(const gm_options *given, gm_options *complete) {
    *complete = (gm_options)GM_OPTIONS_INIT;
    if (!given)
        return true;
    if (given->size < SMALLEST_OPTIONS || given->size > sizeof *complete)
        return false;
    memcpy(complete, given, given->size);
    return gm_box_is_legal(complete->box_rows, complete->box_cols);
}

bool gm_adopt_options(const gm_options *given, gm_options *complete) {
    return gm_adopt_ruled_options(given, complete) && !gm_has_rules(complete);
}

bool gm_grids_in_range(gm_shape shape, const uint8_t *grids, size_t count) {
    if (!grids || count > SIZE_MAX / GM_MAX_CELLS)
        return count == 0;
    uint8_t largest = 0;
    for (size_t i = 0, cells = count * gm_cells(shape); i < cells; i++)
        largest = grids[i] > largest ? grids[i] : largest;
    return largest <= gm_side(shape);
}

gm_error gm_default_options(gm_options *options, size_t size) {
    if (!options || size < SMALLEST_OPTIONS || size > sizeof *options)
        return GM_ERROR_ARGUMENT;
    memcpy(options, &(gm_options)GM_OPTIONS_INIT, size);
    options->size = size;
    return GM_SUCCESS;
}
