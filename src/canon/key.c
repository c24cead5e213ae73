#include "canon/key.h"

#include "base/random.h"
#include "canon/minlex.h"

static gm_key absorb(gm_key key, uint64_t word) {
    return (gm_key){gm_mix(key.low ^ word), gm_mix(key.high + word) + key.low};
}

static gm_key first_key(gm_shape shape) {
    return (gm_key){gm_mix(shape.box_rows), gm_mix(~(uint64_t)shape.box_cols)};
}

gm_key gm_text_key(gm_shape shape, const uint8_t *grid) {
    enum { CELLS_A_WORD = 12 };
    gm_key key = first_key(shape);
    for (unsigned cell = 0, cells = gm_cells(shape); cell < cells;) {
        uint64_t word = 0;
        for (unsigned i = 0; i < CELLS_A_WORD && cell < cells; i++)
            word = word << 5 | grid[cell++];
        key = absorb(key, word);
    }
    key.low |= 1;
    return key;
}

/* Each clue is coloured by the colours in its lines, its box and its digit, a few times over. */
static gm_key invariant_key(gm_shape shape, const uint8_t *puzzle) {
    enum { ROUNDS = 3 };
    unsigned side = gm_side(shape);
    uint64_t colour[GM_MAX_CELLS], total = 0;
    for (unsigned cell = 0; cell < side * side; cell++)
        colour[cell] = puzzle[cell] != 0;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t row[GM_MAX_SIDE] = {0}, column[GM_MAX_SIDE] = {0}, box[GM_MAX_SIDE] = {0};
        uint64_t digit[GM_MAX_SIDE + 1] = {0};
        for (int is_colouring = 0; is_colouring < 2; is_colouring++) {
            for (unsigned cell = 0; cell < side * side; cell++) {
                unsigned r = cell / side, c = cell % side, b = gm_box_of(shape, r, c);
                if (is_colouring && puzzle[cell]) {
                    colour[cell] = gm_mix(gm_mix(row[r]) + gm_mix(column[c]) +
                                          gm_mix(box[b] ^ gm_mix(digit[puzzle[cell]])));
                    total += colour[cell];
                } else if (!is_colouring) {
                    row[r] += colour[cell];
                    column[c] += colour[cell];
                    box[b] += colour[cell];
                    digit[puzzle[cell]] += colour[cell];
                }
            }
        }
    }
    gm_key key = absorb(first_key(shape), total);
    key.low |= 1;
    return key;
}

gm_key gm_class_key(gm_shape shape, const uint8_t *puzzle) {
    uint8_t canonical[81];
    if (!gm_has_minlex(shape))
        return invariant_key(shape, puzzle);
    gm_minlex(shape, puzzle, canonical);
    return gm_text_key(shape, canonical);
}
