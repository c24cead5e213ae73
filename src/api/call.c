#include "api/call.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "grid/rules/breaches.h"
#include "grid/validate.h"
#include "threads/stack.h"

/* The first release's struct ended here. */
#define SMALLEST_OPTIONS (offsetof(gm_options, seed) + sizeof(uint64_t))

bool gm_reject(gm_call *call, gm_error error, const char *format, ...) {
    if (call->error)
        return false;
    call->error = error;
    va_list arguments;
    va_start(arguments, format);
    if (call->message)
        vsnprintf(call->message, GM_MESSAGE_SIZE, format, arguments);
    va_end(arguments);
    return false;
}

gm_error gm_end_call(gm_call *call, gm_error error) {
    if (error)
        gm_reject(call, error, "%s", gm_error_text(error));
    return call->error;
}

bool gm_adopt_struct(gm_call *call, const char *name, const void *given, size_t smallest,
                     void *complete, size_t size) {
    if (!given)
        return true;
    size_t stated = *(const size_t *)given;
    if (stated < smallest || stated > size || stated % sizeof(size_t))
        return gm_reject(call, GM_ERROR_ARGUMENT,
                         "the size of %s is %zu, but this library knows %zu to %zu", name, stated,
                         smallest, size);
    memcpy(complete, given, stated);
    *(size_t *)complete = size;
    return true;
}

bool gm_check_box(gm_call *call, uint32_t rows, uint32_t cols) {
    return gm_shape_is_legal(rows, cols) ||
           gm_reject(call, GM_ERROR_ARGUMENT,
                     "a box is at least 2x2 and at most 25 cells, not %ux%u", rows, cols);
}

bool gm_begin_call(gm_call *call, const gm_options *given) {
    gm_options *options = &call->options;
    *call = (gm_call){.options = GM_OPTIONS_INIT};
    if (!gm_adopt_struct(call, "gm_options", given, SMALLEST_OPTIONS, options, sizeof *options))
        return false;
    call->message = options->message;
    options->message = NULL;
    return gm_check_box(call, options->box_rows, options->box_cols) &&
           (!gm_lacks_boxes(gm_shape_of_call(call)) || gm_has_rules(options) ||
            gm_reject(call, GM_ERROR_RULES, GM_NEEDS_NO_BOXES, options->box_cols,
                      options->box_cols));
}

bool gm_has_rules(const gm_options *options) {
    return options->each_rules ||
           (options->rules && *options->rules && !gm_is_word(gm_span_of(options->rules), "none"));
}

bool gm_begin_plain_call(gm_call *call, const gm_options *given) {
    return gm_begin_call(call, given) &&
           (!gm_has_rules(&call->options) ||
            gm_reject(call, GM_ERROR_ARGUMENT, "this function cannot honour rules"));
}

bool gm_check_grids(gm_call *call, const uint8_t *grids, size_t count, const char *name) {
    if (!gm_check_pointer(call, grids, count, name))
        return false;
    if (count > SIZE_MAX / GM_MAX_CELLS)
        return gm_reject(call, GM_ERROR_ARGUMENT, "%zu grids are too many", count);
    unsigned side = gm_side(gm_shape_of_call(call));
    size_t cells = (size_t)side * side;
    uint8_t largest = 0;
    for (size_t i = 0; i < count * cells; i++)
        largest = grids[i] > largest ? grids[i] : largest;
    if (largest <= side)
        return true;
    size_t at = (size_t)((const uint8_t *)memchr(grids, largest, count * cells) - grids);
    return gm_reject(call, GM_ERROR_ARGUMENT, "%s[%zu]: r%zuc%zu is %u, expected 0 to %u", name,
                     at / cells, at % cells / side + 1, at % side + 1, largest, side);
}

bool gm_check_marks(gm_call *call, const uint16_t *marks, size_t count) {
    uint16_t all = 0;
    if (!gm_require(call, gm_side(gm_shape_of_call(call)) == 9, "pencilmarks are for 9x9 only"))
        return false;
    for (size_t i = 0; i < count * 81; i++)
        all |= marks[i];
    return gm_require(call, all >> 9 == 0, "a cell's marks allow a digit above 9");
}

bool gm_check_size(gm_call *call, bool fits, const char *limit) {
    unsigned side = gm_side(gm_shape_of_call(call));
    return fits || gm_reject(call, GM_ERROR_SIZE, "%s, not %ux%u", limit, side, side);
}

bool gm_check_no_clash(gm_call *call, const uint8_t *puzzle) {
    gm_shape shape = gm_shape_of_call(call);
    if (!gm_has_clash(shape, puzzle))
        return true;
    gm_board board = {shape, gm_usual_alphabet(GM_FROM_ONE, gm_side(shape), false)};
    char words[GM_REASON_SIZE];
    gm_describe_first_breach(&(gm_puzzle){&board, .cells = puzzle}, words);
    return gm_reject(call, GM_ERROR_CLASH, "%s", words);
}

bool gm_check_stack(gm_call *call, size_t bytes) {
    return gm_is_stack_mapped(bytes) || gm_stack_left() >= bytes ||
           gm_reject(call, GM_ERROR_STACK, "%s", gm_error_text(GM_ERROR_STACK));
}

gm_error gm_default_options(gm_options *options, size_t size) {
    if (!options || size < SMALLEST_OPTIONS || size > sizeof *options)
        return GM_ERROR_ARGUMENT;
    memcpy(options, &(gm_options)GM_OPTIONS_INIT, size);
    options->size = size;
    return GM_SUCCESS;
}
