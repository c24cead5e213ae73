/* The fast way to decode the commonest spelling: digits from 1, and one kind of blank. */
#pragma once

#include "base/span.h"

/* What the vectors of a grid have shown so far. */
typedef struct gm_sightings {
    gm_bytes odd, dots, zeros;
} gm_sightings;

static inline void gm_decode_sixteen(const char *text, unsigned side, uint8_t *cells,
                                     gm_sightings *seen) {
    gm_bytes symbols = gm_load_bytes(text), dots = (gm_bytes)(symbols == '.');
    gm_bytes digits = (symbols - '0') & ~dots;
    gm_store_bytes(cells, digits);
    seen->odd |= (gm_bytes)(digits > (uint8_t)side);
    seen->dots |= dots;
    seen->zeros |= (gm_bytes)(symbols == '0');
}

static inline bool gm_is_anywhere(gm_bytes flags) {
    return gm_first_byte(flags) < sizeof flags;
}

/* Returns false unless every cell is a digit up to the side or the one blank. Beside dots, a 0 may
 * be a digit. */
static inline bool gm_decode_plain(const char *text, unsigned side, uint8_t *cells) {
    size_t last = (size_t)side * side - sizeof(gm_bytes); /* overlaps the vector before it */
    gm_sightings seen = {{0}, {0}, {0}};
    gm_decode_sixteen(text + last, side, cells + last, &seen);
    for (size_t i = 0; i < last; i += sizeof(gm_bytes))
        gm_decode_sixteen(text + i, side, cells + i, &seen);
    return !gm_is_anywhere(seen.odd | seen.zeros) || (!gm_is_anywhere(seen.odd | seen.dots));
}
