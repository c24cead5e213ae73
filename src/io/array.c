/* Lists the readings that an array's shape allows, and chooses among them by its content. */
#include "io/array.h"

#include "base/buffer.h"

/* (10, 9, 9) has the most: it is digits, or has a channel for the blank at either end. */
enum { MAX_READINGS = 3 };

/* Digits come first, and then one-hot readings from the most usual to the least. */
typedef struct readings {
    size_t count;
    gm_array_grids of[MAX_READINGS];
} readings;

typedef enum channel_axis { NO_CHANNELS, CHANNELS_LAST, CHANNELS_FIRST } channel_axis;

static gm_ndarray without_unit_axes(const gm_ndarray *array) {
    gm_ndarray kept = *array;
    kept.axes = 0;
    for (size_t axis = 0; axis < array->axes; axis++) {
        if (axis && array->axes > 2 && array->shape[axis] == 1)
            continue;
        kept.shape[kept.axes] = array->shape[axis];
        kept.strides[kept.axes] = array->strides[axis];
        kept.mask_strides[kept.axes++] = array->mask_strides[axis];
    }
    return kept;
}

static gm_grid_strides strides_of(const gm_array_grids *grids, const ptrdiff_t *strides,
                                  size_t row_axis, size_t channels) {
    return (gm_grid_strides){.grid = grids->is_one ? 0 : strides[0],
                             .row = strides[row_axis] * (grids->is_flat ? grids->side : 1),
                             .column = strides[row_axis + !grids->is_flat],
                             .channel = strides[channels]};
}

/* Adds the readings in which the axes have these roles, if their lengths fit. */
static void try_axes(const gm_ndarray *array, gm_shape box, bool is_one, channel_axis channels,
                     readings *found) {
    size_t first = !is_one, others = first + (channels != NO_CHANNELS);
    if (array->axes != others + 1 && array->axes != others + 2)
        return;
    bool is_flat = array->axes == others + 1;
    size_t rows = first + (channels == CHANNELS_FIRST), length = array->shape[rows];
    size_t channel = channels == CHANNELS_FIRST ? first : array->axes - 1;
    unsigned side = is_flat                            ? gm_any_side_of_cells(length)
                    : length == array->shape[rows + 1] ? gm_side(gm_any_shape_of_side(length))
                                                       : 0;
    if (!side || (gm_side(box) ? gm_side(box) != side : GM_BOXLESS_SIDES >> side & 1))
        return;
    gm_array_grids grids = {.count = is_one ? 1 : array->shape[0],
                            .side = side,
                            .is_one = is_one,
                            .is_flat = is_flat,
                            .has_channels_first = channels == CHANNELS_FIRST,
                            .array = *array};
    grids.strides = strides_of(&grids, array->strides, rows, channel);
    grids.mask_strides = strides_of(&grids, array->mask_strides, rows, channel);
    if (channels == NO_CHANNELS || array->shape[channel] == side) {
        grids.coding = channels == NO_CHANNELS ? GM_CELLS_DIGITS : GM_CELLS_ONE_HOT;
        found->of[found->count++] = grids;
    } else if (array->shape[channel] == side + 1) {
        grids.coding = GM_CELLS_BLANK_FIRST;
        found->of[found->count++] = grids;
        grids.coding = GM_CELLS_BLANK_LAST;
        found->of[found->count++] = grids;
    }
}

static gm_array_fault refuse_shape(const gm_ndarray *array, gm_shape box, gm_failure *failure) {
    unsigned side = gm_side(box) ? gm_side(box) : 9;
    gm_buffer shape = {0};
    for (size_t axis = 0; axis < array->axes && axis < GM_MAX_AXES; axis++)
        gm_put_format(&shape, "%s%zu", axis ? ", " : "", array->shape[axis]);
    gm_put_string(&shape, array->axes == 1 ? "," : array->axes > GM_MAX_AXES ? ", ..." : "");
    gm_fail(failure,
            "puzzles must have a shape such as (%u,), (%u, %u), (N, %u) or (N, %u, %u), not (%s)",
            side * side, side, side, side * side, side, side, gm_buffer_string(&shape));
    gm_buffer_free(&shape);
    return GM_ARRAY_BAD_SHAPE;
}

static bool has_known_type(const gm_ndarray *array) {
    size_t size = array->item_size;
    return size == 1 ? gm_is_one_of(array->kind, "iub")
                     : (size == 2 || size == 4 || size == 8) && gm_is_one_of(array->kind, "iuf");
}

static gm_array_fault list_readings(const gm_ndarray *given, gm_shape box, readings *found,
                                    gm_failure *failure) {
    if (!has_known_type(given)) {
        gm_fail(failure, "cells must be integers or floats of at most 64 bits; convert them with "
                         "astype(\"uint8\")");
        return GM_ARRAY_BAD_TYPE;
    }
    if (given->axes > GM_MAX_AXES)
        return refuse_shape(given, box, failure);
    gm_ndarray array = without_unit_axes(given);
    for (channel_axis channels = NO_CHANNELS; channels <= CHANNELS_FIRST; channels++) {
        try_axes(&array, box, true, channels, found);
        try_axes(&array, box, false, channels, found);
    }
    if (!found->count)
        return refuse_shape(given, box, failure);
    if (array.kind == 'b' && found->of[found->count - 1].coding == GM_CELLS_DIGITS) {
        gm_fail(failure, "cells must be numbers, not bool, unless the array is one-hot");
        return GM_ARRAY_BAD_TYPE;
    }
    return GM_ARRAY_OK;
}

gm_array_fault gm_check_array(const gm_ndarray *array, gm_shape box, gm_failure *failure) {
    readings found = {0};
    return list_readings(array, box, &found, failure);
}

/* The grids that may be looked at. */
static size_t sample_size(const gm_array_grids *grids, size_t held) {
    if (grids->is_one)
        return held >= grids->array.shape[0];
    size_t count = held < grids->count ? held : grids->count;
    return count < GM_ARRAY_SAMPLE ? count : GM_ARRAY_SAMPLE;
}

/* Adds how often each digit occurs in a grid. A malformed cell counts as GM_NO_DIGIT. */
static void count_cells(const gm_array_grids *grids, size_t index, size_t counts[256]) {
    uint8_t cells[GM_MAX_CELLS];
    gm_convert_grids(grids, index, 1, cells);
    for (unsigned i = 0; i < grids->side * grids->side; i++)
        counts[cells[i]]++;
}

static size_t count_between(const size_t counts[256], unsigned least, unsigned most) {
    size_t sum = 0;
    for (unsigned value = least; value <= most; value++)
        sum += counts[value];
    return sum;
}

static bool has_no_clash(gm_shape box, const uint8_t *cells) {
    unsigned side = gm_side(box);
    uint32_t rows[GM_MAX_SIDE] = {0}, columns[GM_MAX_SIDE] = {0}, boxes[GM_MAX_SIDE] = {0};
    for (unsigned row = 0; row < side; row++)
        for (unsigned column = 0; column < side; column++) {
            uint32_t bit = UINT32_C(1) << *cells++ >> 1, *own = &boxes[gm_box_of(box, row, column)];
            if ((rows[row] | columns[column] | *own) & bit)
                return false;
            rows[row] |= bit, columns[column] |= bit, *own |= bit;
        }
    return true;
}

/* 0 for a grid that is malformed, or breaks the rules whatever its boxes; 2 for a solution; and 1
 * for any other. */
static unsigned legality(const gm_array_grids *grids, size_t index, gm_shape box) {
    uint8_t cells[GM_MAX_CELLS];
    unsigned side = grids->side;
    if (gm_convert_grids(grids, index, 1, cells))
        return 0;
    for (unsigned rows = GM_MIN_BOX; rows * GM_MIN_BOX <= side; rows++)
        if (side % rows == 0 && (!box.box_rows || box.box_rows == rows) &&
            has_no_clash((gm_shape){(uint8_t)rows, (uint8_t)(side / rows)}, cells))
            return memchr(cells, 0, (size_t)side * side) ? 1 : 2;
    return 0;
}

/* Whether (16, 16) is one grid, and not sixteen of 4x4, whose digits and tokens end at 5. A stray
 * large value among those, or a clash in one large grid, must not change the answer. */
static bool is_one_16x16(const gm_array_grids *whole, size_t held) {
    size_t counts[256] = {0};
    if (!sample_size(whole, held))
        return false;
    count_cells(whole, 0, counts);
    return (count_between(counts, 5, 16) && legality(whole, 0, (gm_shape){0, 0})) ||
           4 * count_between(counts, 6, 16) >= count_between(counts, 2, 16);
}

/* Whether an array that could be digits, such as (9, 9, 9), is zeros and ones but for strays. */
static bool is_binary(const gm_array_grids *digits, size_t held) {
    size_t counts[256] = {0};
    for (size_t i = 0; i < sample_size(digits, held); i++)
        count_cells(digits, i, counts);
    return digits->array.kind == 'b' ||
           (counts[0] && counts[1] > digits->side * count_between(counts, 2, GM_NO_DIGIT));
}

/* A grid of tokens has no 0. Nor has a full grid of digits, so it takes more than one wrong cell in
 * such a grid to make it pass for tokens. */
static bool is_grid_of_tokens(const gm_array_grids *tokens, size_t index) {
    size_t counts[256] = {0}, side = tokens->side;
    count_cells(tokens, index, counts);
    size_t blanks = counts[0], highest = counts[side];
    return !counts[GM_NO_DIGIT] && (highest > 1 || (blanks > side && highest) ||
                                    (blanks >= 2 * side && blanks < side * side));
}

static bool holds_tokens(const gm_array_grids *digits, size_t held) {
    gm_array_grids tokens = *digits;
    tokens.coding = GM_CELLS_TOKENS;
    size_t votes = 0, sample = sample_size(digits, held);
    for (size_t i = 0; i < sample; i++) {
        /* NaN and masked items are blanks under both codings, so they speak for digits. */
        size_t counts[256] = {0};
        count_cells(digits, i, counts);
        votes += !counts[0] && is_grid_of_tokens(&tokens, i);
    }
    return 2 * votes > sample;
}

/* Swapping the axes of a one-hot Sudoku keeps its rows and columns legal, but seldom its boxes. */
static const gm_array_grids *most_legal(const gm_array_grids *reading, const gm_array_grids *end,
                                        size_t held, gm_shape box) {
    const gm_array_grids *best = reading;
    for (size_t best_score = 0; reading < end && end - best > 1; reading++) {
        size_t score = 0;
        for (size_t i = 0; i < sample_size(reading, held); i++)
            score += legality(reading, i, box);
        if (score > best_score)
            best = reading, best_score = score;
    }
    return best;
}

gm_array_fault gm_interpret_array(const gm_ndarray *array, size_t held, gm_shape box,
                                  gm_array_grids *grids, gm_failure *failure) {
    readings found = {0};
    gm_array_fault fault = list_readings(array, box, &found, failure);
    if (fault)
        return fault;
    const gm_array_grids *first = found.of, *end = first + found.count;
    if (found.count > 1 && first[1].coding == GM_CELLS_DIGITS)
        *grids = first[!is_one_16x16(first, held)];
    else if (first->coding != GM_CELLS_DIGITS)
        *grids = *most_legal(first, end, held, box);
    else if (found.count > 1 && is_binary(first, held))
        *grids = *most_legal(first + 1, end, held, box);
    else
        *grids = *first;
    if (grids->coding == GM_CELLS_DIGITS && holds_tokens(grids, held))
        grids->coding = GM_CELLS_TOKENS;
    return GM_ARRAY_OK;
}
