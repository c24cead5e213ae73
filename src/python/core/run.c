/* Runs a job on a thread of its own. That leaves the caller free to answer Ctrl-C, and gives the
 * solver its stack however small the caller's is. */
#include "python/core/job.h"

#include <pthread.h>

#include "threads/stack.h"

enum { NS_BETWEEN_SIGNAL_CHECKS = 50000000, NS_PER_SECOND = 1000000000 };

typedef void job_fn(job *it);

#define AS_JOB(name, takes) {#name, gm_##name##_job, takes},

static const struct {
    const char *name;
    job_fn *work;
    unsigned takes;
} jobs[] = {JOBS(AS_JOB)};

typedef struct job_thread {
    job_fn *work;
    job *job;
} job_thread;

static void *run_job(void *argument) {
    const job_thread *thread = argument;
    job *it = thread->job;
    if (it->hints.rules && !*it->hints.rules)
        it->hints.rules = NULL;
    if (gm_begin_call(&it->call, &it->options))
        thread->work(it);
    gm_ok(it, gm_has_failed(&it->table->own.failure) ? GM_ERROR_MEMORY : GM_SUCCESS);
    gm_free_blocks(&it->scratch);
    return NULL;
}

static bool has_ended(pthread_t thread) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += NS_BETWEEN_SIGNAL_CHECKS;
    deadline.tv_sec += deadline.tv_nsec / NS_PER_SECOND;
    deadline.tv_nsec %= NS_PER_SECOND;
    return pthread_timedjoin_np(thread, NULL, &deadline) == 0;
}

/* Only the main thread gets signals. Another must not ask for the GIL while its job runs: once the
 * interpreter is closing, that ends the thread, whose stack the job still uses. */
static void await(pthread_t thread, int *cancel) {
    bool gets_signals = gettid() == getpid();
    PyThreadState *python = PyEval_SaveThread();
    while (!has_ended(thread)) {
        if (!gets_signals || *cancel)
            continue;
        PyEval_RestoreThread(python);
        __atomic_store_n(cancel, PyErr_CheckSignals() != 0, __ATOMIC_RELAXED);
        python = PyEval_SaveThread();
    }
    PyEval_RestoreThread(python);
}

static void run_on_thread(job *it, job_fn *work) {
    int *cancel = it->file ? &it->file->cancel : &it->cancel;
    it->options.cancel = cancel;
    it->options.message = it->message;
    job_thread argument = {work, it};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, GM_THREAD_STACK_BYTES);
    int error = pthread_create(&thread, &attributes, run_job, &argument);
    pthread_attr_destroy(&attributes);
    if (error)
        PyErr_Format(PyExc_RuntimeError, "cannot start a thread: %s", strerror(error));
    else
        await(thread, cancel);
}

static void raise_error(PyObject *module, const job *it) {
    if (it->call.error == GM_ERROR_MEMORY) {
        PyErr_NoMemory();
        return;
    }
    PyObject *type =
        it->is_type_error ? Py_NewRef(PyExc_TypeError) : PyObject_GetAttrString(module, "Error");
    if (type)
        PyErr_Format(type, "%s", it->message);
    Py_XDECREF(type);
}

static void free_table(PyObject *capsule) {
    gm_free_table(PyCapsule_GetPointer(capsule, GM_TABLE));
}

/* The members of Table in _table.py. */
static PyObject *describe(const job *it, PyObject *capsule) {
    static const char *const codings[] = {[GM_CELLS_DIGITS] = "digits",
                                          [GM_CELLS_TOKENS] = "tokens",
                                          [GM_CELLS_ONE_HOT] = "one-hot",
                                          [GM_CELLS_BLANK_FIRST] = "blank first",
                                          [GM_CELLS_BLANK_LAST] = "blank last"};
    const puzzle_list *rows = it->table->rows;
    gm_board board = rows->group_count ? rows->groups[0].board : (gm_board){0};
    for (size_t i = 1; i < rows->group_count; i++)
        if (memcmp(&rows->groups[i].board, &board, sizeof board) != 0)
            board = (gm_board){0};
    char box[8], alphabet[GM_MAX_SIDE + 1] = "";
    snprintf(box, sizeof box, "%ux%u", board.shape.box_rows, board.shape.box_cols);
    memcpy(alphabet, board.alphabet.symbol + 1, board.alphabet.numbers ? 0 : gm_side(board.shape));
    return Py_BuildValue("OnzzNIsN", capsule, (Py_ssize_t)rows->count,
                         board.shape.box_rows ? box : NULL, *alphabet ? alphabet : NULL,
                         PyBool_FromLong(it->found.is_one), it->found.side,
                         codings[it->found.coding], PyBool_FromLong(it->found.has_channels_first));
}

static PyObject *run(PyObject *module, job *it, size_t index, PyObject *keywords) {
    it->table = gm_new_table();
    if (!it->table)
        return PyErr_NoMemory();
    PyObject *capsule = PyCapsule_New(it->table, GM_TABLE, free_table);
    if (!capsule) {
        gm_free_table(it->table);
        return NULL;
    }
    it->table->takes = jobs[index].takes;
    it->table->threads = it->options.threads;
    if (it->tables.count) {
        it->input = it->table->rows = it->tables.items[0]->rows;
        it->table->source = Py_XNewRef(PyDict_GetItemString(keywords, "tables"));
    }
    run_on_thread(it, jobs[index].work);
    if (it->table->rows == &it->table->own)
        Py_CLEAR(it->table->source);
    if (it->call.error && !PyErr_Occurred())
        raise_error(module, it);
    PyObject *made = PyErr_Occurred() ? NULL : describe(it, capsule);
    Py_DECREF(capsule);
    return made;
}

PyObject *gm_python_run(PyObject *module, PyObject *arguments) {
    const char *name;
    PyObject *keywords;
    if (!PyArg_ParseTuple(arguments, "sO!", &name, &PyDict_Type, &keywords))
        return NULL;
    for (size_t i = 0; i < GM_COUNT(jobs); i++) {
        if (strcmp(jobs[i].name, name) != 0)
            continue;
        job it = {GM_OPTIONS_INIT, .order = GM_ORDER_INIT, .mining = GM_MINING_INIT,
                  .grade = NO_GRADE};
        PyObject *made = gm_adopt_keywords(&it, keywords) ? run(module, &it, i, keywords) : NULL;
        gm_release_keywords(&it);
        return made;
    }
    return PyErr_Format(PyExc_LookupError, "no job is called %s", name);
}
