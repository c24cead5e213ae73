#include "io/npy_header.h"

/* The text from a key's value on; empty if the key is missing. */
static gm_span value_of(gm_span text, const char *key) {
    const char *at = memmem(text.at, gm_length(text), key, strlen(key));
    text.at = at ? at + strlen(key) : text.end;
    while (text.at < text.end && gm_is_one_of(*text.at, "'\": "))
        text.at++;
    return text;
}

/* Such as `|u1` or `<f8`. */
static void read_type(gm_span type, gm_ndarray *array) {
    if (gm_length(type) < 4 || !gm_is_one_of(type.at[0], "<>|") || !gm_is_digit(type.at[2]) ||
        gm_is_digit(type.at[3]))
        return;
    array->is_big_endian = type.at[0] == '>';
    array->kind = type.at[1];
    array->item_size = (size_t)(type.at[2] - '0');
}

/* Such as `(1000, 81)`. Python 2 wrote `1000L`. */
static bool read_shape(gm_span tuple, gm_ndarray *array) {
    tuple.end = gm_find_char(tuple, ')');
    if (!tuple.end)
        return false;
    for (; tuple.at < tuple.end; tuple.at++) {
        gm_span digits = {tuple.at, tuple.at};
        while (gm_is_digit(*digits.end))
            digits.end++;
        if (!gm_length(digits))
            continue;
        uint64_t length;
        if (!gm_read_count(digits, &length))
            return false;
        if (array->axes < GM_MAX_AXES)
            array->shape[array->axes] = (size_t)length;
        array->axes++;
        tuple.at = digits.end - 1;
    }
    return true;
}

bool gm_read_npy_header(gm_span text, gm_ndarray *array, bool *is_fortran) {
    gm_span order = value_of(text, "fortran_order");
    *array = (gm_ndarray){0};
    *is_fortran = gm_starts_with(order, "True");
    read_type(value_of(text, "descr"), array);
    /* The keys are sorted, and a record's field may itself be called "shape". */
    gm_span shape = value_of(order, "shape");
    return (*is_fortran || gm_starts_with(order, "False")) &&
           read_shape(gm_length(shape) ? shape : value_of(text, "shape"), array);
}
