/* All swaps are found at the start, eight at a time. Following one only when it is asked for takes
 * several times as long, because none of those branches can be predicted. */
#include "generate/swaps.h"

#include <string.h>

#define UNROLLED _Pragma("GCC unroll 9")

static const uint8_t next_line[9] = {1, 2, 0, 4, 5, 3, 7, 8, 6};

/* Turns the positions that each one forces directly into all that it forces: Warshall's closure. */
static void follow_links(gm_eight_masks *restrict links) {
    UNROLLED
    for (size_t via = 0; via < 9; via++) {
        gm_eight_masks bit = (gm_eight_masks){0} + (uint16_t)(1U << via);
        UNROLLED
        for (size_t from = 0; from < 9; from++)
            if (from != via)
                links[from] |= links[via] & (gm_eight_masks)((links[from] & bit) == bit);
    }
}

/* For each unit and digit, the bit of its column; in a column, that of its row. The digits are
 * there twice over, so that the eight after any one lie together. */
typedef struct places {
    uint16_t row[9][18], box[9][18], column[9][9];
} places;

/* Digits that trade places in a column must do so in the row and the box of each cell too, and a
 * line that takes a digit from another must hand over its own copy of it. */
static void link_row(gm_swaps *swaps, const places *in, size_t row, const uint8_t *digits) {
    UNROLLED
    for (size_t column = 0; column < 9; column++) {
        size_t digit = digits[column] - 1U, box = row / 3 * 3 + column / 3;
        swaps->digits[digit][column] = *(const gm_eight_masks *)&in->row[row][digit + 1] |
                                       *(const gm_eight_masks *)&in->box[box][digit + 1];
        swaps->lines[row / 3][column][row % 3] = in->row[next_line[row]][digit];
        swaps->lines[column / 3][row][3 + column % 3] = in->column[next_line[column]][digit];
    }
}

void gm_find_swaps(gm_swaps *swaps, const uint8_t *solution) {
    places in;
    for (size_t row = 0; row < 9; row++) {
        UNROLLED
        for (size_t column = 0; column < 9; column++) {
            size_t digit = solution[9 * row + column] - 1U, box = row / 3 * 3 + column / 3;
            in.row[row][digit] = in.row[row][9 + digit] = (uint16_t)(1U << column);
            in.box[box][digit] = in.box[box][9 + digit] = (uint16_t)(1U << column);
            in.column[column][digit] = (uint16_t)(1U << row);
        }
    }
    memset(swaps->lines, 0, sizeof swaps->lines);
    for (size_t row = 0; row < 9; row++)
        link_row(swaps, &in, row, solution + 9 * row);
    for (size_t digit = 0; digit < 9; digit++)
        follow_links(swaps->digits[digit]);
    for (size_t i = 0; i < 3; i++)
        follow_links(swaps->lines[i]);
}

/* For one of three lines, given their pairs' swaps and the positions of their clues. */
static inline unsigned blank_line_swaps(const uint16_t *pairs, const uint16_t *filled, size_t own) {
    size_t next = next_line[own], last = next_line[next];
    return (unsigned)!(pairs[own] & (filled[own] | filled[next])) +
           !(pairs[last] & (filled[own] | filled[last]));
}

bool gm_is_in_blank_swap(const gm_swaps *swaps, const gm_clue_masks *clues, unsigned cell,
                         uint8_t digit) {
    const gm_site *at = &gm_sites[cell];
    size_t row = at->unit[GM_ROW], column = at->unit[GM_COLUMN];
    const uint16_t *columns = clues->columns + digit - 1;
    gm_eight_masks given = *(const gm_eight_masks *)(columns + 1) | columns[0];
    gm_eight_masks is_blank = (gm_eight_masks)((swaps->digits[digit - 1][column] & given) == 0);
    uint64_t halves[2];
    memcpy(halves, &is_blank, sizeof halves);
    const uint16_t *rows_pairs = (const uint16_t *)&swaps->lines[at->top / 3][column];
    const uint16_t *columns_pairs = (const uint16_t *)&swaps->lines[at->left / 3][row] + 3;
    return halves[0] | halves[1] |
           blank_line_swaps(rows_pairs, clues->filled[GM_ROW] + at->top, row - at->top) |
           blank_line_swaps(columns_pairs, clues->filled[GM_COLUMN] + at->left, column - at->left);
}
