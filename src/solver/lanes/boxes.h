/* The geometry of 9x9, which has its own propagation and its own choice of guesses. */
#pragma once

#include "solver/lanes/node.h"

enum { CELLS = 81, PADDED_CELLS = PADDED(CELLS), ALL_DIGITS = 0x1ff };

/* From a box's first cell to its cell number `i`. */
INLINE size_t in_box(size_t i) {
    return i / 3 * 9 + i % 3;
}

#define FOR_3(f, at) f(at), f((at) + 1), f((at) + 2)
#define FOR_9(f, at) FOR_3(f, at), FOR_3(f, (at) + 3), FOR_3(f, (at) + 6)
#define FOR_27(f, at) FOR_9(f, at), FOR_9(f, (at) + 9), FOR_9(f, (at) + 18)
#define FOR_81(f) FOR_27(f, 0), FOR_27(f, 27), FOR_27(f, 54)

#define BOX_OF(cell) ((cell) / 27 * 3 + (cell) % 9 / 3)
static const _Alignas(NODE_ALIGNMENT) int16_t box_of_cell[PADDED_CELLS] = {FOR_81(BOX_OF)};

/* Units are numbered rows first, then columns, then boxes. */
#define UNITS_OF(cell) (1U << (cell) / 9 | 1U << (9 + (cell) % 9) | 1U << (18 + BOX_OF(cell)))
static const uint32_t units_of_cell[CELLS] = {FOR_81(UNITS_OF)};

#define IN_ROWS(at) (at)
#define IN_COLUMNS(at) ((at) % 9 * 9 + (at) / 9)
#define IN_BOXES(at) ((at) / 27 * 27 + (at) / 9 % 3 * 3 + (at) % 9 / 3 * 9 + (at) % 3)
static const uint8_t cells_by_unit[3 * CELLS] = {FOR_81(IN_ROWS), FOR_81(IN_COLUMNS),
                                                 FOR_81(IN_BOXES)};

/* Copies a node, with new candidates for one cell. If those are one digit, it leaves the rest of
 * the box, and the other peers then lose it in the very first sweep. */
INLINE void place(uint16_t *to, const uint16_t *from, size_t cell, uint16_t digits) {
    int16_t box = box_of_cell[cell], single = (int16_t)(digits * gm_is_single(digits));
    UNROLLED
    for (size_t i = 0; i < PADDED_CELLS; i += LANES)
        *(vec *)(to + i) =
            *(const vec *)(from + i) & ~((*(const vec *)(box_of_cell + i) == box) & single);
    to[cell] = digits;
}

/* As split_cell, but the guess is made with `place`, which clears its digit from the box at once.
 */
INLINE void split_and_place(uint16_t *rest, uint16_t *guess, size_t cell) {
    uint16_t others = rest[cell] & (uint16_t)(rest[cell] - 1);
    place(guess, rest, cell, rest[cell] ^ others);
    place(rest, rest, cell, others);
}
