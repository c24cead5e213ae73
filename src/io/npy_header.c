#include "io/npy_header.h"

/* The text from a key's value on; empty if the key is missing. */
static gm_span value_of(gm_span text, const char *key) {
    const char *at = memmem(text.at, gm_length(text), key, strlen(key));
    text.at = at ? at + strlen(key) : text.end;
    while (text.at < text.end && gm_is_one_of(*text.at, "'\": "))
        text.at++;
    return text;
}

/* Such as `|u1` or `<i8`. */
static bool read_type(gm_span type, gm_npy_header *header) {
    if (gm_length(type) < 4 || !gm_is_one_of(type.at[0], "<>|") ||
        !gm_is_one_of(type.at[1], "iu") || !gm_is_one_of(type.at[2], "1248") ||
        gm_is_digit(type.at[3]))
        return false;
    header->is_big_endian = type.at[0] == '>';
    header->item_size = (size_t)(type.at[2] - '0');
    return true;
}

/* Such as `(1000, 81)`. Python 2 wrote `1000L`. */
static bool read_shape(gm_span tuple, gm_npy_header *header) {
    tuple.end = gm_find_char(tuple, ')');
    if (!tuple.end)
        return false;
    for (; tuple.at < tuple.end; tuple.at++) {
        gm_span digits = {tuple.at, tuple.at};
        while (gm_is_digit(*digits.end))
            digits.end++;
        if (!gm_length(digits))
            continue;
        if (header->dimensions == GM_NPY_DIMENSIONS ||
            !gm_read_count(digits, &header->shape[header->dimensions++]))
            return false;
        tuple.at = digits.end - 1;
    }
    return header->dimensions;
}

const char *gm_read_npy_header(gm_span text, gm_npy_header *header) {
    *header = (gm_npy_header){0};
    if (!read_type(value_of(text, "descr"), header))
        return "its items are not integers; save array.astype(\"uint8\")";
    if (!gm_starts_with(value_of(text, "fortran_order"), "False"))
        return "it is in Fortran order; save numpy.ascontiguousarray(array)";
    return read_shape(value_of(text, "shape"), header) ? NULL : GM_NPY_NO_GRIDS;
}
