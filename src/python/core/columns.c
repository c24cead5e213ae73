/* A table's columns as Python's lists and buffers. */
#include "python/core/table.h"

#include "grid/rules/writing.h"

enum { ROWS_BETWEEN_SIGNAL_CHECKS = 1 << 16 };

/* Grids come first, then strings, then numbers. */
#define TYPES(X) X(PUZZLE) X(GRID) X(WORD) X(TEXT) X(NAMES) X(JSON) X(FLAG) X(REAL) X(COUNT)
#define AS_ITEM(name) name,
#define AS_STRING(name) #name,
#define AS_COLUMN(name, type) {#name, type},

typedef enum column_type { TYPES(AS_ITEM) } column_type;

static const char *const type_names[] = {TYPES(AS_STRING)};

static const struct {
    const char *name;
    column_type type;
} columns[] = {COLUMNS(AS_COLUMN)};

/* The puzzle is the row's own. So are the status and the detail, unless a job has set them. */
static const void *pointer_at(const result_table *table, column_index column,
                              const table_row *row) {
    const void *set = gm_get(table, column, row->index).pointer;
    if (set || column == COLUMN_puzzle)
        return set ? set : row->puzzle.cells;
    return column == COLUMN_status   ? gm_status_name(GM_MALFORMED)
           : column == COLUMN_detail ? row->reason
                                     : NULL;
}

static PyObject *string_of(gm_span text) {
    return PyUnicode_DecodeUTF8(text.at, (Py_ssize_t)gm_length(text), "replace");
}

static PyObject *spelled(gm_puzzle puzzle, gm_buffer *text) {
    char *at = gm_array(text, GM_MAX_GRID_TEXT, 1);
    if (at && puzzle.has_own_rules)
        gm_put_variant(text, puzzle.rules, puzzle.cells);
    else if (at && !puzzle.marks)
        gm_advance_to(text, gm_spell_grid(puzzle.board, puzzle.cells, at));
    for (unsigned i = 0; puzzle.marks && !puzzle.has_own_rules && i < 81 * 9; i++)
        gm_put_char(text, (char)(puzzle.marks[i / 9] >> i % 9 & 1 ? '1' + i % 9 : '.'));
    return text->failed ? PyErr_NoMemory() : string_of(gm_contents(text));
}

static PyObject *list_of(const result_table *table, column_index column) {
    column_type type = columns[column].type;
    PyObject *list = PyList_New((Py_ssize_t)table->rows->count);
    struct {
        const void *pointer;
        PyObject *string; /* the list owns it */
    } made[61] = {0};     /* so that rows share their words */
    gm_buffer text = {0};
    for (size_t i = 0; list && i < table->rows->count; i++) {
        const void *value = gm_get(table, column, i).pointer;
        table_row row =
            value && type > GRID ? (table_row){0} : gm_row_at(table->rows, table->takes, i);
        value = value ? value : pointer_at(table, column, &row);
        size_t slot = (uintptr_t)value % GM_COUNT(made);
        PyObject *item;
        if (!value) {
            item = Py_NewRef(Py_None);
        } else if (type <= GRID) {
            row.puzzle.cells = value;
            item = spelled(
                type == PUZZLE ? row.puzzle : (gm_puzzle){row.puzzle.board, .cells = value}, &text);
        } else if (made[slot].pointer == value) {
            item = Py_NewRef(made[slot].string);
        } else {
            made[slot].pointer = value;
            item = made[slot].string = string_of(gm_span_of(value));
        }
        if (!item || PyList_SetItem(list, (Py_ssize_t)i, item) ||
            ((i + 1) % ROWS_BETWEEN_SIGNAL_CHECKS == 0 && PyErr_CheckSignals()))
            Py_CLEAR(list);
    }
    gm_buffer_free(&text);
    return list;
}

/* Fills `size` bytes for each row, with zeros where it has no value. */
static void fill(const result_table *table, column_index column, size_t size, char *values,
                 char *is_empty) {
    bool has_grids = columns[column].type <= GRID;
    for (size_t i = 0; i < table->rows->count; i++) {
        uint64_t number = gm_get(table, column, i).number - 1;
        const void *value = number == UINT64_MAX ? NULL : &number;
        if (has_grids) {
            table_row row = gm_row_at(table->rows, table->takes, i);
            bool fits = row.puzzle.cells && gm_cells(row.puzzle.board->shape) == size;
            value = fits ? pointer_at(table, column, &row) : NULL;
        }
        is_empty[i] = (char)!value;
        if (value)
            memcpy(values + i * size, value, size);
        else
            memset(values + i * size, 0, size);
    }
}

static PyObject *buffers_of(const result_table *table, column_index column, size_t size) {
    Py_ssize_t count = (Py_ssize_t)table->rows->count;
    PyObject *values = PyByteArray_FromStringAndSize(NULL, count * (Py_ssize_t)size);
    PyObject *is_empty = values ? PyByteArray_FromStringAndSize(NULL, count) : NULL;
    if (is_empty)
        fill(table, column, size,
             gm_with_huge_pages(PyByteArray_AsString(values), (size_t)count * size),
             PyByteArray_AsString(is_empty));
    return Py_BuildValue("sNN", type_names[columns[column].type], values, is_empty);
}

PyObject *gm_python_column(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *capsule;
    const char *name;
    Py_ssize_t cells;
    uint64_t field;
    if (!PyArg_ParseTuple(arguments, "Osn", &capsule, &name, &cells))
        return NULL;
    const result_table *table = PyCapsule_GetPointer(capsule, GM_TABLE);
    if (!table)
        return NULL;
    if (gm_read_count(gm_span_of(name), &field) && field < GM_MAX_CARRIED)
        return Py_BuildValue("sNO", "FIELD", string_of(gm_contents(&table->fields[field])),
                             Py_None);
    for (column_index i = 0; i < COLUMN_COUNT; i++) {
        column_type type = columns[i].type;
        if (strcmp(columns[i].name, name) != 0)
            continue;
        if (i == COLUMN_solutions && table->column[COLUMN_solutions_high].room)
            return Py_BuildValue("sNN", "WIDE", buffers_of(table, i, sizeof(uint64_t)),
                                 buffers_of(table, COLUMN_solutions_high, sizeof(uint64_t)));
        if (type >= FLAG || (type <= GRID && cells))
            return buffers_of(table, i, type >= FLAG ? sizeof(uint64_t) : (size_t)cells);
        return Py_BuildValue("sNO", type_names[type], list_of(table, i), Py_None);
    }
    return PyErr_Format(PyExc_LookupError, "no column is called %s", name);
}
