/* A table's columns as Python's lists and buffers. */
#include "python/core/table.h"

#include "grid/rules/writing.h"
#include "threads/parallel.h"

enum { ROWS_BETWEEN_SIGNAL_CHECKS = 1 << 16 };
enum { FILLING_GRAIN = 1 << 15 }; /* about a millisecond of work */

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

/* The puzzle and its rules are the row's own. So are the status and the detail, unless a job has
 * set them. */
static inline const void *pointer_at(const result_table *table, column_index column, size_t index) {
    const void *set = gm_get(table, column, index).pointer;
    if (set)
        return set;
    table_row row = gm_row_at(table->rows, table->takes, index);
    return column == COLUMN_puzzle   ? (const void *)row.puzzle.cells
           : column == COLUMN_rules  ? (const void *)row.puzzle.rules
           : column == COLUMN_status ? gm_status_name(GM_MALFORMED)
           : column == COLUMN_detail ? row.reason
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
    gm_buffer text = {0};
    for (size_t i = 0; list && i < table->rows->count; i++) {
        const void *value = pointer_at(table, column, i);
        PyObject *item;
        if (!value) {
            item = Py_NewRef(Py_None);
        } else if (type <= GRID) {
            gm_puzzle own = gm_row_at(table->rows, table->takes, i).puzzle;
            own.cells = value;
            item = spelled(type == PUZZLE ? own : (gm_puzzle){own.board, .cells = value}, &text);
        } else if (column == COLUMN_rules) {
            text.length = 0;
            gm_put_rules(&text, value);
            item = text.failed ? PyErr_NoMemory() : string_of(gm_contents(&text));
        } else {
            item = string_of(gm_span_of(value));
        }
        if (!item || PyList_SetItem(list, (Py_ssize_t)i, item) ||
            ((i + 1) % ROWS_BETWEEN_SIGNAL_CHECKS == 0 && PyErr_CheckSignals()))
            Py_CLEAR(list);
    }
    gm_buffer_free(&text);
    return list;
}

typedef struct filling {
    const result_table *table;
    column_index column;
    size_t size; /* of a value */
    char *values, *is_empty;
} filling;

/* Writes zeros where a row has no value. The value of a word is its address. */
static gm_error fill(void *context, size_t first, size_t count) {
    const filling all = *(const filling *)context;
    const puzzle_list *rows = all.table->rows;
    column_type type = columns[all.column].type;
    for (size_t i = first; i < first + count; i++) {
        char *to = all.values + i * all.size;
        if (type <= GRID) {
            uint32_t group = gm_place_of(rows, i).group;
            bool fits = group != NO_GROUP && gm_cells(rows->groups[group].board.shape) == all.size;
            const void *cells = fits ? pointer_at(all.table, all.column, i) : NULL;
            all.is_empty[i] = (char)!cells;
            if (cells)
                memcpy(to, cells, all.size);
            else
                memset(to, 0, all.size);
        } else {
            column_value value =
                type == WORD ? (column_value){.pointer = pointer_at(all.table, all.column, i)}
                             : gm_get(all.table, all.column, i);
            all.is_empty[i] = (char)!value.number;
            value.number -= type != WORD && value.number;
            memcpy(to, &value, sizeof value);
        }
    }
    return GM_SUCCESS;
}

/* Makes a bytearray of the values and one of where they are empty, or returns false. */
static bool make_buffers(const result_table *table, column_index column, size_t size,
                         PyObject **values, PyObject **is_empty) {
    size_t count = table->rows->count;
    *values = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(count * size));
    *is_empty = *values ? PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)count) : NULL;
    if (!*is_empty) {
        Py_XDECREF(*values);
        return false;
    }
    filling all = {table, column, size,
                   gm_with_huge_pages(PyByteArray_AsString(*values), count * size),
                   PyByteArray_AsString(*is_empty)};
    gm_in_parallel(&(gm_options){.threads = table->threads}, count, FILLING_GRAIN, fill, &all);
    return true;
}

static PyObject *buffers_of(const result_table *table, column_index column, size_t size) {
    PyObject *values, *is_empty;
    return make_buffers(table, column, size, &values, &is_empty)
               ? Py_BuildValue("sNN", type_names[columns[column].type], values, is_empty)
               : NULL;
}

/* Rows share a few words. This gives a list of them, None first, and each row's index in that. */
static PyObject *words_of(const result_table *table, column_index column) {
    PyObject *indices, *is_empty;
    if (!make_buffers(table, column, sizeof(column_value), &indices, &is_empty))
        return NULL;
    Py_DECREF(is_empty);
    PyObject *words = Py_BuildValue("[O]", Py_None);
    column_value *values = (column_value *)PyByteArray_AsString(indices);
    struct {
        const char *word;
        uint64_t index;
    } listed[61] = {0};
    for (size_t i = 0; words && i < table->rows->count; i++) {
        const char *word = values[i].pointer;
        size_t slot = (uintptr_t)word % GM_COUNT(listed);
        if (word && listed[slot].word != word) {
            PyObject *string = string_of(gm_span_of(word));
            listed[slot].word = word;
            listed[slot].index = (uint64_t)PyList_Size(words);
            if (!string || PyList_Append(words, string))
                Py_CLEAR(words);
            Py_XDECREF(string);
        }
        values[i].number = word ? listed[slot].index : 0;
    }
    return Py_BuildValue("sNN", type_names[WORD], words, indices);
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
        if (type == WORD)
            return words_of(table, i);
        if (type >= FLAG || (type <= GRID && cells))
            return buffers_of(table, i, type >= FLAG ? sizeof(uint64_t) : (size_t)cells);
        return Py_BuildValue("sNO", type_names[type], list_of(table, i), Py_None);
    }
    return PyErr_Format(PyExc_LookupError, "no column is called %s", name);
}
