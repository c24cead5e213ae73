/* A NumPy array of grids, as a package whose one member is text with a grid a line. Resumed runs
 * compare a hash of that text, so its spelling must stay as it is. */
#include <stdlib.h>

#include "io/npy_header.h"
#include "io/package.h"
#include "parse/roles.h"

enum {
    SIGNATURE = 8, /* with the version in its last two bytes */
    LONGEST_HEADER = 0xffff,
    BATCH = GM_ARRAY_SAMPLE, /* rows that are read at once */
    HELD_MIB = 1024,         /* the limit for Fortran order, where there is no file to seek in */
    NO_DIGIT = '@' /* for a malformed cell: no layout takes it for a cell or a separator */
};

/* A row is an entry of the first axis: a grid, unless the whole array is one. */
typedef struct npy_reader {
    gm_ndarray array; /* its items and strides are those of `batch` */
    gm_array_grids grids;
    bool is_fortran;
    bool has_begun;
    uint64_t items_at; /* in the package */
    size_t row_items;
    size_t rows_read;
    size_t rows_held; /* in `batch`, and not yet spelled */
    gm_buffer batch, text;
    gm_span unread; /* of `text` */
} npy_reader;

static bool refuse(gm_package *package, const char *why) {
    return gm_fail(gm_package_failure(package), "cannot read the NumPy array %s: %s",
                   gm_package_name(package), why);
}

static bool fail_cut_short(gm_package *package, size_t grids) {
    const npy_reader *own = package->own;
    return gm_fail(
        gm_package_failure(package),
        "%s: the NumPy array is cut short after %zu of %zu grids; fetch or copy the file "
        "again",
        gm_package_name(package), grids, own->grids.is_one ? 1 : own->array.shape[0]);
}

static bool read_header(gm_package *package) {
    npy_reader *own = package->own;
    uint8_t start[SIGNATURE + 4] = {0}, *size = start + SIGNATURE;
    own->items_at = gm_package_read_fully(package, start, SIGNATURE);
    own->items_at += gm_package_read_fully(package, size, start[SIGNATURE - 2] == 1 ? 2 : 4);
    size_t length = (size_t)(size[0] | size[1] << 8);
    char *text = gm_array(&own->text, LONGEST_HEADER, 1);
    if (!text)
        return gm_fail_memory(gm_package_failure(package));
    own->items_at += length;
    return (!size[2] && !size[3] && gm_package_read_fully(package, text, length) == length &&
            gm_read_npy_header((gm_span){text, text + length}, &own->array, &own->is_fortran)) ||
           refuse(package, "its header is cut short or corrupt");
}

/* The key of an array in an .npz; empty for an array that is in no archive. */
static gm_span key_of(gm_package *package) {
    const char *path = gm_path_in_archive(package->outer);
    const char *slash = path ? strrchr(path, '/') : NULL;
    gm_span key = gm_span_of(slash ? slash + 1 : path ? path : "");
    key.end = gm_find_any(key, '.', '.', '.');
    return key;
}

/* Labels, ratings and ids come with grids in an archive, and are passed over there. */
static bool holds_no_grids(gm_package *package, const char *why) {
    gm_span key = key_of(package);
    package->is_passed_over = gm_length(key) && !gm_names_a_puzzle(key);
    return package->is_passed_over || refuse(package, why);
}

static bool holds_rules(gm_package *package) {
    package->is_passed_over = gm_ignores_rule_fields(package->hints);
    gm_package_failure(package)->taints_rows |= !package->is_passed_over;
    return package->is_passed_over ||
           refuse(package, "it holds the rules of a variant, which are not read from arrays, so "
                           "any rows already written ignore them; write the puzzles with their "
                           "rules as JSON Lines, or pass --rules none to read plain Sudoku");
}

/* Gives `array` the memory and the strides of a batch. */
static bool make_batch(npy_reader *own) {
    gm_ndarray *array = &own->array;
    size_t rows = array->shape[0] < BATCH ? array->shape[0] : BATCH, size = array->item_size;
    for (size_t i = 0; i < array->axes; i++) {
        size_t axis = own->is_fortran ? i : array->axes - 1 - i;
        array->strides[axis] = (ptrdiff_t)size;
        size *= axis ? array->shape[axis] : rows;
    }
    own->row_items = size / rows / array->item_size;
    array->items = gm_array(&own->batch, size, 1);
    return array->items;
}

/* In Fortran order a grid's cells are spread over the whole array. */
static bool prepare_fortran(gm_package *package) {
    const npy_reader *own = package->own;
    if (!gm_package_allow_seeking(package, (size_t)HELD_MIB << 20))
        return gm_fail(
            gm_package_failure(package),
            "%s is a NumPy array in Fortran order, of which at most %d MiB are read from "
            "a pipe or a packed file; unpack it to a file, or save "
            "numpy.ascontiguousarray(array)",
            gm_package_name(package), HELD_MIB);
    return (package->size - own->items_at) / own->row_items / own->array.item_size >=
               own->array.shape[0] ||
           fail_cut_short(package, 0);
}

static bool read_fortran_rows(gm_package *package, size_t rows) {
    npy_reader *own = package->own;
    size_t size = own->array.item_size, all = own->array.shape[0];
    for (size_t i = 0; i < own->row_items && rows; i++) {
        char *to = own->batch.data + i * (all < BATCH ? all : BATCH) * size;
        if (!gm_package_seek(package,
                             own->items_at + ((uint64_t)i * all + own->rows_read) * size) ||
            gm_package_read_fully(package, to, rows * size) < rows * size)
            return false;
    }
    return true;
}

/* Reads whole rows, as many as there are and as fit. */
static void read_batch(gm_package *package) {
    npy_reader *own = package->own;
    size_t left = own->array.shape[0] - own->rows_read, rows = left < BATCH ? left : BATCH;
    size_t size = own->row_items * own->array.item_size;
    if (own->is_fortran)
        own->rows_held = read_fortran_rows(package, rows) ? rows : 0;
    else
        own->rows_held =
            rows ? gm_package_read_fully(package, own->batch.data, rows * size) / size : 0;
    own->rows_read += own->rows_held;
}

static size_t grids_held(const npy_reader *own) {
    return own->grids.is_one ? own->rows_held == own->array.shape[0] : own->rows_held;
}

static const char *remark_for(const gm_array_grids *grids) {
    static const char *const remarks[][2] = {
        [GM_CELLS_TOKENS] = {" with 1 for a blank and each digit plus 1"},
        [GM_CELLS_ONE_HOT] = {", one-hot", ", one-hot with channels first"},
        [GM_CELLS_BLANK_FIRST] = {", one-hot", ", one-hot with channels first"},
        [GM_CELLS_BLANK_LAST] = {", one-hot, the blank last",
                                 ", one-hot with channels first, the blank last"}};
    return remarks[grids->coding][grids->has_channels_first];
}

/* An array of which no grid is well formed is something else, such as probabilities. */
static bool check_first_batch(gm_package *package) {
    const npy_reader *own = package->own;
    char fault[GM_MAX_GRID_FAULT] = "";
    for (size_t i = grids_held(own); i; i--)
        if (!gm_find_grid_fault(&own->grids, i - 1, fault))
            return true;
    return !*fault || (own->array.kind == 'f' ? holds_no_grids : refuse)(package, fault);
}

static bool open_array(gm_package *package) {
    npy_reader *own = package->own = calloc(1, sizeof *own);
    if (!own)
        return gm_fail_memory(gm_package_failure(package));
    gm_span key = key_of(package);
    gm_bearing bearing = gm_bearing_of(key);
    if (bearing == GM_STATES_RULES)
        return holds_rules(package);
    if (!read_header(package))
        return false;
    const gm_ndarray *array = &own->array;
    if (bearing == GM_MAY_STATE_RULES && array->axes > 1)
        return holds_rules(package);
    if (array->axes && !array->shape[0])
        return true;
    gm_failure fault = {0};
    gm_shape box = package->hints->box;
    if (gm_check_array(array, box, &fault))
        box = (gm_shape){0, 0}; /* the parser tells each grid that it is of another size */
    fault = (gm_failure){0};
    if (gm_check_array(array, box, &fault))
        return holds_no_grids(package, fault.message);
    if (array->axes == 1 && gm_length(key) && !gm_names_a_puzzle(key))
        return holds_no_grids(package, ""); /* the ratings of 81 puzzles are no grid */
    if (!make_batch(own))
        return gm_fail_memory(gm_package_failure(package));
    if (own->is_fortran && !prepare_fortran(package))
        return false;
    read_batch(package);
    gm_interpret_array(array, own->rows_held, box, &own->grids, &fault);
    package->remark = remark_for(&own->grids);
    return check_first_batch(package);
}

static bool next_member(gm_package *package) {
    npy_reader *own = package->own;
    char extra;
    if (!own->has_begun)
        return own->has_begun = true;
    if (own->rows_read < own->array.shape[0])
        return fail_cut_short(package, own->grids.is_one ? 0 : own->rows_read);
    return gm_package_read(package, &extra, 1) &&
           gm_fail(gm_package_failure(package), "%s: other bytes follow the NumPy array",
                   gm_package_name(package));
}

static bool spell_batch(npy_reader *own) {
    size_t cells = (size_t)own->grids.side * own->grids.side, count = grids_held(own);
    char *to = gm_array(&own->text, count, cells + 1);
    if (!to)
        return false;
    for (size_t index = 0; index < count; index++, to += cells + 1) {
        uint8_t *digits = (uint8_t *)to;
        gm_convert_grids(&own->grids, index, 1, digits);
        for (size_t i = 0; i < cells; i++)
            digits[i] = (uint8_t)(digits[i] == GM_NO_DIGIT ? NO_DIGIT
                                  : digits[i] > 9          ? 'A' + digits[i] - 10
                                  : digits[i]              ? '0' + digits[i]
                                                           : '.');
        to[cells] = '\n';
    }
    own->unread = (gm_span){own->text.data, to};
    own->rows_held = 0;
    return true;
}

static size_t read_text(gm_package *package, char *to, size_t room) {
    npy_reader *own = package->own;
    if (own->unread.at == own->unread.end) {
        if (!own->rows_held)
            read_batch(package);
        if (!spell_batch(own))
            return gm_fail_memory(gm_package_failure(package));
    }
    size_t length = gm_length(own->unread) < room ? gm_length(own->unread) : room;
    gm_take_bytes(&own->unread, to, length);
    return length;
}

static void close_array(gm_package *package) {
    npy_reader *own = package->own;
    if (own) {
        gm_buffer_free(&own->batch);
        gm_buffer_free(&own->text);
    }
    free(own);
}

const gm_unpacker gm_npy_unpacker = {open_array, next_member, read_text, close_array};
