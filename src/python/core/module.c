/* The module, and those of its functions that are too short to need a thread. _core.pyi has their
 * signatures. */
#include "python/core/call.h"

/* One puzzle is tried with the GIL held, for at most about a tenth of a millisecond. */
enum { QUICK_GUESSES = 256 };
enum { GRIDS_BETWEEN_SIGNAL_CHECKS = 1 << 16 };

typedef struct lone_puzzle {
    bool is_usual; /* a 9x9 without pencilmarks */
    uint8_t cells[81];
    gm_spelling spelling;
} lone_puzzle;

static void take_lone(void *context, size_t index, const gm_parsed *grid) {
    lone_puzzle *it = context;
    (void)index;
    it->is_usual = !grid->reason && !grid->marks && grid->spelling.box_rows == 3 &&
                   grid->spelling.box_cols == 3;
    it->spelling = grid->spelling;
    if (it->is_usual)
        memcpy(it->cells, grid->cells, 81);
}

static PyObject *spelled(const gm_spelling *spelling, const uint8_t *cells) {
    char text[GM_SPELLED_SIZE];
    return PyUnicode_DecodeASCII(text, (Py_ssize_t)gm_spell(spelling, cells, text), NULL);
}

/* Takes a string, or the cells as bytes. Returns None unless that is a 9x9 soon proven unique. */
static PyObject *solve_quickly(PyObject *module, PyObject *given) {
    (void)module;
    bool is_text = PyUnicode_Check(given);
    Py_ssize_t length = 0;
    char *raw = NULL;
    lone_puzzle puzzle = {0};
    if (is_text) {
        const char *bytes = PyUnicode_AsUTF8AndSize(given, &length);
        if (bytes && length == 81)
            gm_parse_batch(NULL, 1, &(gm_string){bytes, 81}, take_lone, &puzzle);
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
    return Py_BuildValue("NNKK", spelled(&puzzle.spelling, puzzle.cells),
                         spelled(&puzzle.spelling, solution), result.guesses, result.time_ns);
}

static PyObject *spell_grids(const gm_spelling *spelling, const Py_buffer *grids) {
    Py_ssize_t side = (Py_ssize_t)spelling->box_rows * spelling->box_cols;
    Py_ssize_t count = grids->len / (side * side);
    PyObject *texts = PyList_New(count);
    for (Py_ssize_t i = 0; texts && i < count; i++) {
        PyObject *item = spelled(spelling, (uint8_t *)grids->buf + i * side * side);
        if (!item || PyList_SetItem(texts, i, item) ||
            ((i + 1) % GRIDS_BETWEEN_SIGNAL_CHECKS == 0 && PyErr_CheckSignals()))
            Py_CLEAR(texts);
    }
    return texts;
}

static PyObject *spell(PyObject *module, PyObject *arguments) {
    (void)module;
    Py_buffer spelling, grids;
    if (!PyArg_ParseTuple(arguments, "y*y*", &spelling, &grids))
        return NULL;
    PyObject *texts = spell_grids(spelling.buf, &grids);
    PyBuffer_Release(&spelling);
    PyBuffer_Release(&grids);
    return texts;
}

static PyObject *choose_spelling(PyObject *module, PyObject *arguments) {
    (void)module;
    unsigned rows, cols;
    const char *alphabet;
    gm_spelling spelling;
    if (!PyArg_ParseTuple(arguments, "IIz", &rows, &cols, &alphabet))
        return NULL;
    if (gm_choose_spelling(rows, cols, alphabet, &spelling))
        return Py_NewRef(Py_None);
    return PyBytes_FromStringAndSize((char *)&spelling, sizeof spelling);
}

static PyObject *status_name(PyObject *module, PyObject *status) {
    (void)module;
    return PyUnicode_FromString(gm_status_name((gm_status)PyLong_AsLong(status)));
}

static PyObject *grade_name(PyObject *module, PyObject *tenths) {
    (void)module;
    return PyUnicode_FromString(gm_grade_name((uint32_t)PyLong_AsLong(tenths)));
}

static PyMethodDef functions[] = {
    {"call", gm_python_call, METH_VARARGS, NULL},
    {"solve_quickly", solve_quickly, METH_O, NULL},
    {"spell", spell, METH_VARARGS, NULL},
    {"choose_spelling", choose_spelling, METH_VARARGS, NULL},
    {"status_name", status_name, METH_O, NULL},
    {"grade_name", grade_name, METH_O, NULL},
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
