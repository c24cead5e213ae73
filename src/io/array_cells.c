/* From the items of an array to cells. Each item is first narrowed to a byte, whatever its type. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/span.h"
#include "io/array.h"

/* A narrowed item is a whole number below ABSENT, or one of these. */
enum { ABSENT = 0xfe, UNFIT = GM_NO_DIGIT };

static uint64_t bits_of(const gm_ndarray *array, const uint8_t *item) {
    uint64_t bits = 0;
    for (size_t i = 0; i < array->item_size; i++)
        bits = bits << 8 | item[array->is_big_endian ? i : array->item_size - 1 - i];
    return bits;
}

/* IEEE 754's binary16 has a sign, 5 bits of exponent and 10 of fraction. */
static double half_value(uint64_t bits) {
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    if (exponent == 31 && fraction)
        return (double)NAN;
    double size = exponent == 31 ? HUGE_VAL
                  : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                 : ldexp(fraction, -24);
    return bits >> 15 ? -size : size;
}

static double float_value(uint64_t bits, size_t size) {
    uint32_t low = (uint32_t)bits;
    float single;
    double value;
    memcpy(&single, &low, sizeof single);
    memcpy(&value, &bits, sizeof value);
    return size == sizeof value ? value : size == sizeof single ? (double)single : half_value(bits);
}

/* A negative integer, taken as unsigned, is at least 128 and so no cell. */
static uint8_t narrow_integer(uint64_t value) {
    return value < ABSENT ? (uint8_t)value : UNFIT;
}

static uint8_t narrow_float(double value) {
    if (value >= 0 && value < ABSENT)
        return (uint8_t)value < value ? UNFIT : (uint8_t)value;
    return isnan(value) ? ABSENT : UNFIT;
}

#define NARROW_EACH(type, narrow)                                                                  \
    for (size_t i = 0; i < count; i++) {                                                           \
        type value;                                                                                \
        memcpy(&value, at + (ptrdiff_t)i * stride, sizeof value);                                  \
        to[i] = narrow;                                                                            \
    }

static void narrow_items(const gm_ndarray *array, const uint8_t *at, ptrdiff_t stride, size_t count,
                         uint8_t *restrict to) {
    size_t size = array->item_size;
    bool is_float = array->kind == 'f';
    bool is_native = array->is_big_endian == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    if (size == 1 && stride == 1) {
        for (size_t i = 0; i < count; i++) /* apart, so that the compiler vectorizes it */
            to[i] = at[i] < ABSENT ? at[i] : UNFIT;
    } else if (size == 1) {
        NARROW_EACH(uint8_t, narrow_integer(value))
    } else if (!is_native || (is_float && size == 2)) {
        for (size_t i = 0; i < count; i++) {
            uint64_t bits = bits_of(array, at + (ptrdiff_t)i * stride);
            to[i] = is_float ? narrow_float(float_value(bits, size)) : narrow_integer(bits);
        }
    } else if (is_float && size == 4) {
        NARROW_EACH(float, narrow_float((double)value))
    } else if (is_float) {
        NARROW_EACH(double, narrow_float(value))
    } else if (size == 2) {
        NARROW_EACH(uint16_t, narrow_integer(value))
    } else if (size == 4) {
        NARROW_EACH(uint32_t, narrow_integer(value))
    } else {
        NARROW_EACH(uint64_t, narrow_integer(value))
    }
}

static ptrdiff_t offset_of(const gm_grid_strides *strides, size_t grid, unsigned row,
                           unsigned column, unsigned channel) {
    return (ptrdiff_t)grid * strides->grid + (ptrdiff_t)row * strides->row +
           (ptrdiff_t)column * strides->column + (ptrdiff_t)channel * strides->channel;
}

/* Narrows one item for each cell of a grid. */
static void narrow_channel(const gm_array_grids *grids, size_t index, unsigned channel,
                           uint8_t *to) {
    const gm_ndarray *array = &grids->array;
    const gm_grid_strides *strides = &grids->strides;
    unsigned side = grids->side;
    unsigned rows_at_once = strides->row == (ptrdiff_t)side * strides->column ? side : 1;
    for (unsigned row = 0; row < side; row += rows_at_once)
        narrow_items(array,
                     (const uint8_t *)array->items + offset_of(strides, index, row, 0, channel),
                     strides->column, (size_t)rows_at_once * side, to + (size_t)row * side);
    for (unsigned row = 0; array->mask && row < side; row++)
        for (unsigned column = 0; column < side; column++)
            if (array->mask[offset_of(&grids->mask_strides, index, row, column, channel)])
                to[row * side + column] = ABSENT;
}

static unsigned channels_of(const gm_array_grids *grids) {
    return grids->coding < GM_CELLS_ONE_HOT ? 1 : grids->side + (grids->coding > GM_CELLS_ONE_HOT);
}

static void convert_digits(const gm_array_grids *grids, size_t index, uint8_t *cells) {
    uint8_t side = (uint8_t)grids->side, blank = grids->coding == GM_CELLS_TOKENS;
    narrow_channel(grids, index, 0, cells);
    for (size_t i = 0, count = (size_t)side * side; i < count; i++) {
        uint8_t digit = (uint8_t)(cells[i] - blank);
        cells[i] = cells[i] == ABSENT ? 0 : digit <= side ? digit : GM_NO_DIGIT;
    }
}

static void convert_one_hot(const gm_array_grids *grids, size_t index, uint8_t *cells) {
    size_t count = (size_t)grids->side * grids->side;
    uint8_t items[GM_MAX_CELLS] = {0};
    memset(cells, ABSENT, count);
    for (unsigned channel = 0; channel < channels_of(grids); channel++) {
        uint8_t digit =
            (uint8_t)((channel + (grids->coding != GM_CELLS_BLANK_FIRST)) % (grids->side + 1));
        narrow_channel(grids, index, channel, items);
        for (size_t i = 0; i < count; i++) {
            uint8_t if_set = items[i] == 1 && cells[i] == ABSENT ? digit : GM_NO_DIGIT;
            cells[i] = !items[i] || items[i] == ABSENT ? cells[i] : if_set;
        }
    }
    for (size_t i = 0; i < count; i++)
        cells[i] = cells[i] == ABSENT ? 0 : cells[i];
}

/* Bytes that lie as cells do, and are all digits or blanks, need only be copied. */
static bool copy_if_cells(const gm_array_grids *grids, size_t first, size_t count,
                          uint8_t *restrict cells) {
    const gm_grid_strides *strides = &grids->strides;
    ptrdiff_t side = grids->side;
    if (grids->coding != GM_CELLS_DIGITS || grids->array.item_size != 1 || grids->array.mask ||
        strides->column != 1 || strides->row != side || strides->grid != side * side)
        return false;
    const uint8_t *items = (const uint8_t *)grids->array.items + offset_of(strides, first, 0, 0, 0);
    uint8_t largest = 0;
    for (size_t i = 0; i < count * (size_t)strides->grid; i++) {
        cells[i] = items[i];
        largest = items[i] > largest ? items[i] : largest;
    }
    return largest <= side;
}

size_t gm_convert_grids(const gm_array_grids *grids, size_t first, size_t count, uint8_t *cells) {
    size_t size = (size_t)grids->side * grids->side, malformed = 0;
    if (copy_if_cells(grids, first, count, cells))
        return 0;

    for (size_t index = first; index < first + count; index++, cells += size) {
        (grids->coding < GM_CELLS_ONE_HOT ? convert_digits : convert_one_hot)(grids, index, cells);
        malformed += memchr(cells, GM_NO_DIGIT, size) != NULL;
    }
    return malformed;
}

enum { MAX_ITEM_TEXT = 32 };

static void spell_item(const gm_ndarray *array, ptrdiff_t offset, char text[MAX_ITEM_TEXT]) {
    size_t size = array->item_size;
    uint64_t bits = bits_of(array, (const uint8_t *)array->items + offset);
    uint64_t all = size < sizeof all ? (UINT64_C(1) << 8 * size) - 1 : UINT64_MAX;
    if (array->kind == 'f')
        snprintf(text, MAX_ITEM_TEXT, "%.*g", size == 8 ? 16 : 8, float_value(bits, size));
    else if (array->kind == 'i' && bits > all / 2)
        snprintf(text, MAX_ITEM_TEXT, "-%" PRIu64, all - bits + 1);
    else
        snprintf(text, MAX_ITEM_TEXT, "%" PRIu64, bits);
}

bool gm_find_grid_fault(const gm_array_grids *grids, size_t index, char fault[GM_MAX_GRID_FAULT]) {
    uint8_t cells[GM_MAX_CELLS] = {0};
    if (!gm_convert_grids(grids, index, 1, cells))
        return false;
    unsigned cell = 0, side = grids->side;
    while (cells[cell] != GM_NO_DIGIT)
        cell++;
    unsigned row = cell / side, column = cell % side;
    bool is_one_hot = grids->coding >= GM_CELLS_ONE_HOT;
    unsigned least = grids->coding == GM_CELLS_TOKENS, most = is_one_hot ? 1 : side + least;
    for (unsigned channel = 0; channel < channels_of(grids); channel++) {
        narrow_channel(grids, index, channel, cells);
        if (cells[cell] == ABSENT || (cells[cell] >= least && cells[cell] <= most))
            continue;
        char item[MAX_ITEM_TEXT];
        spell_item(&grids->array, offset_of(&grids->strides, index, row, column, channel), item);
        snprintf(fault, GM_MAX_GRID_FAULT, "r%uc%u is %s, expected %u %s %u", row + 1, column + 1,
                 item, least, is_one_hot ? "or" : "to", most);
        return true;
    }
    snprintf(fault, GM_MAX_GRID_FAULT, "r%uc%u has several channels set, so it is not one-hot",
             row + 1, column + 1);
    return true;
}
