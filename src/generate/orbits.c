#include "generate/thin.h"

enum { MIRRORED = 1, FLIPPED = 2, TRANSPOSED = 4 };

/* For each symmetry, a bit for each of the eight ways to lay down a square. */
static const uint8_t images[] = {
    [GM_SYMMETRY_NONE] = 1,
    [GM_SYMMETRY_ROTATE180] = 1 | 1 << (MIRRORED | FLIPPED),
    [GM_SYMMETRY_ROTATE90] =
        1 | 1 << (MIRRORED | FLIPPED) | 1 << (TRANSPOSED | MIRRORED) | 1 << (TRANSPOSED | FLIPPED),
    [GM_SYMMETRY_MIRROR] = 1 | 1 << MIRRORED,
    [GM_SYMMETRY_FLIP] = 1 | 1 << FLIPPED,
    [GM_SYMMETRY_DIAGONAL] = 1 | 1 << TRANSPOSED,
    [GM_SYMMETRY_FULL] = 0xff,
};

void gm_make_orbits(gm_orbits *orbits, unsigned side, gm_symmetry symmetry) {
    bool is_listed[GM_MAX_CELLS] = {false};
    uint16_t listed = 0;
    orbits->count = orbits->start[0] = 0;
    for (unsigned cell = 0; cell < side * side; cell++) {
        if (is_listed[cell])
            continue;
        FOR_EACH_BIT (way, images[symmetry]) {
            unsigned row = way & FLIPPED ? side - 1 - cell / side : cell / side;
            unsigned column = way & MIRRORED ? side - 1 - cell % side : cell % side;
            unsigned image = way & TRANSPOSED ? column * side + row : row * side + column;
            if (!is_listed[image])
                orbits->cell[listed++] = (uint16_t)image;
            is_listed[image] = true;
        }
        orbits->start[++orbits->count] = listed;
    }
}
