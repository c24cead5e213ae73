/* The module, and those of its functions that are too short to need a thread. _core.pyi has their
 * signatures. */
#include "python/core/job.h"

#include "parse/rule_words.h"

/* One puzzle is tried with the GIL held, for at most about a tenth of a millisecond. */
enum { QUICK_GUESSES = 256 };

typedef struct lone_puzzle {
    bool is_usual; /* a 9x9 without pencilmarks */
    uint8_t cells[81];
    gm_board board;
} lone_puzzle;

static void take_lone(void *context, size_t index, const gm_puzzle *puzzle, const char *reason) {
    lone_puzzle *it = context;
    (void)index;
    it->is_usual =
        !reason && !puzzle->marks && !puzzle->rules && gm_side(puzzle->board->shape) == 9;
    if (it->is_usual) {
        it->board = *puzzle->board;
        memcpy(it->cells, puzzle->cells, 81);
    }
}

static PyObject *spelled(const gm_board *board, const uint8_t *cells) {
    char text[GM_MAX_GRID_TEXT];
    return PyUnicode_DecodeASCII(text, gm_spell_grid(board, cells, text) - text, NULL);
}

/* Takes a string, or the cells as bytes. Returns None unless that is a 9x9 soon proven unique. */
static PyObject *solve_quickly(PyObject *module, PyObject *given) {
    (void)module;
    static const gm_hints no_hints;
    bool is_text = PyUnicode_Check(given);
    Py_ssize_t length = 0;
    char *raw = NULL;
    lone_puzzle puzzle = {0};
    if (is_text) {
        const char *bytes = PyUnicode_AsUTF8AndSize(given, &length);
        if (bytes && length == 81)
            gm_read_texts(&(gm_call){0}, &no_hints, 1, &(gm_string){bytes, 81}, take_lone, &puzzle);
    } else if (PyBytes_AsStringAndSize(given, &raw, &length) == 0 && length == 81) {
        memcpy(puzzle.cells, raw, 81);
        puzzle.is_usual = true;
    }
    PyErr_Clear();
    gm_options options = GM_OPTIONS_INIT;
    gm_result result;
    uint8_t solution[81];
    options.max_guesses = QUICK_GUESSES;
    if (!puzzle.is_usual || gm_solve(&options, puzzle.cells, solution, &result) ||
        result.status != GM_UNIQUE)
        return Py_NewRef(Py_None);
    if (!is_text)
        return Py_BuildValue("ONKK", given, PyBytes_FromStringAndSize((char *)solution, length),
                             result.guesses, result.time_ns);
    return Py_BuildValue("NNKK", spelled(&puzzle.board, puzzle.cells),
                         spelled(&puzzle.board, solution), result.guesses, result.time_ns);
}

static void free_reader(PyObject *capsule) {
    file_reader *file = PyCapsule_GetPointer(capsule, GM_READER);
    gm_close_reader(file->reader);
    free(file);
}

static PyObject *new_reader(PyObject *module, PyObject *nothing) {
    (void)module, (void)nothing;
    file_reader *file = calloc(1, sizeof *file);
    PyObject *capsule = file ? PyCapsule_New(file, GM_READER, free_reader) : PyErr_NoMemory();
    if (!capsule)
        free(file);
    return capsule;
}

static PyObject *close_reader(PyObject *module, PyObject *capsule) {
    (void)module;
    file_reader *file = PyCapsule_GetPointer(capsule, GM_READER);
    if (!file)
        return NULL;
    gm_close_reader(file->reader);
    file->reader = NULL;
    return Py_NewRef(Py_None);
}

/* Whether a field of this name is searched for rules, in any form. */
static PyObject *may_state_rules(PyObject *module, PyObject *name) {
    (void)module;
    const char *text = PyUnicode_AsUTF8AndSize(name, NULL);
    return text ? PyBool_FromLong(gm_bearing_of(gm_span_of(text)) >= GM_MAY_STATE_RULES) : NULL;
}

static PyMethodDef functions[] = {
    {"run", gm_python_run, METH_VARARGS, NULL},
    {"column", gm_python_column, METH_VARARGS, NULL},
    {"new_reader", new_reader, METH_NOARGS, NULL},
    {"close_reader", close_reader, METH_O, NULL},
    {"solve_quickly", solve_quickly, METH_O, NULL},
    {"may_state_rules", may_state_rules, METH_O, NULL},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_core", .m_methods = functions};

PyMODINIT_FUNC PyInit__core(void);
PyMODINIT_FUNC PyInit__core(void) {
    PyObject *module = PyModule_Create(&definition);
    PyObject *error = PyErr_NewExceptionWithDoc("gridmill.Error", "The library refused a request.",
                                                PyExc_ValueError, NULL);
    if (!module || PyModule_AddObjectRef(module, "Error", error) ||
        PyModule_AddStringConstant(module, "version", gm_version()))
        Py_CLEAR(module);
    Py_XDECREF(error);
#ifdef Py_GIL_DISABLED
    /* Calls share nothing, so importing the module need not turn the GIL back on. */
    if (module && PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED))
        Py_CLEAR(module);
#endif
    return module;
}
