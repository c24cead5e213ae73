/* Runs a job on a thread of its own. That leaves the caller free to answer Ctrl-C, and gives the
 * solver its stack however small the caller's is. */
#include "python/core/call.h"

#include <pthread.h>

#include "threads/stack.h"

enum { NS_BETWEEN_SIGNAL_CHECKS = 50000000, NS_PER_SECOND = 1000000000 };
enum { FETCHED_AHEAD = 16 }; /* the strings of a shuffled list lie all over memory */

typedef struct errand {
    gm_call call;
    gm_job_fn *job;
    Py_buffer view[GM_MOST_ARGUMENTS];
    const char **rules;
    int cancel;
    gm_error error;
} errand;

/* What is no text, or has no UTF-8, gets a null pointer. */
static gm_string text_of(PyObject *item) {
    Py_ssize_t length = 0;
    const char *bytes = PyUnicode_Check(item) ? PyUnicode_AsUTF8AndSize(item, &length) : NULL;
    if (!bytes)
        PyErr_Clear();
    return (gm_string){bytes, bytes ? (size_t)length : 0};
}

static bool adopt_argument(PyObject *given, gm_call_argument *argument, Py_buffer *view) {
    if (PyLong_Check(given)) {
        argument->number = PyLong_AsUnsignedLongLong(given);
    } else if (PyTuple_Check(given)) {
        Py_ssize_t count = PyTuple_Size(given);
        argument->texts = PyMem_Malloc((size_t)count * sizeof(gm_string));
        if (!argument->texts)
            return PyErr_NoMemory();
        for (Py_ssize_t i = 0; i < count; i++) {
            if (i + FETCHED_AHEAD < count)
                __builtin_prefetch(PyTuple_GetItem(given, i + FETCHED_AHEAD));
            argument->texts[i] = text_of(PyTuple_GetItem(given, i));
        }
    } else if (given != Py_None && PyObject_GetBuffer(given, view, PyBUF_C_CONTIGUOUS) == 0) {
        argument->array = view->buf;
        argument->bytes = (size_t)view->len;
    }
    return !PyErr_Occurred();
}

/* A tuple with a string for each puzzle. */
static bool adopt_rules(PyObject *given, errand *it) {
    Py_ssize_t count = PyTuple_Size(given);
    it->call.options.each_rules = it->rules = PyMem_Malloc((size_t)count * sizeof *it->rules);
    for (Py_ssize_t i = 0; i < count && it->rules; i++)
        it->rules[i] = text_of(PyTuple_GetItem(given, i)).bytes;
    return it->rules || PyErr_NoMemory();
}

static bool adopt_arguments(PyObject *arguments, errand *it) {
    gm_options *options = &it->call.options;
    const char *name;
    PyObject *each_rules, *rest[GM_MOST_ARGUMENTS] = {0};
    if (!PyArg_ParseTuple(arguments, "s(IIKKIKzzO)n|OOOOOOOO", &name, &options->box_rows,
                          &options->box_cols, &options->limit, &options->max_guesses,
                          &options->threads, &options->seed, &options->engine, &options->rules,
                          &each_rules, &it->call.count, rest, rest + 1, rest + 2, rest + 3,
                          rest + 4, rest + 5, rest + 6, rest + 7))
        return false;
    options->cancel = &it->cancel;
    if (each_rules != Py_None && !adopt_rules(each_rules, it))
        return false;
    for (size_t i = 0; i < GM_MOST_ARGUMENTS && rest[i]; i++)
        if (!adopt_argument(rest[i], &it->call.argument[i], &it->view[i]))
            return false;
    it->job = gm_job_named(name);
    return it->job || PyErr_Format(PyExc_LookupError, "no job is called %s", name);
}

static void *run_job(void *argument) {
    errand *it = argument;
    it->error = it->job(&it->call);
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
static void await(pthread_t thread, errand *it) {
    bool gets_signals = gettid() == getpid();
    PyThreadState *python = PyEval_SaveThread();
    while (!has_ended(thread)) {
        if (!gets_signals || it->cancel)
            continue;
        PyEval_RestoreThread(python);
        __atomic_store_n(&it->cancel, PyErr_CheckSignals() != 0, __ATOMIC_RELAXED);
        python = PyEval_SaveThread();
    }
    PyEval_RestoreThread(python);
}

static void run_apart(errand *it) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, GM_THREAD_STACK_BYTES);
    int error = pthread_create(&thread, &attributes, run_job, it);
    pthread_attr_destroy(&attributes);
    if (error)
        PyErr_Format(PyExc_RuntimeError, "cannot start a thread: %s", strerror(error));
    else
        await(thread, it);
}

static void raise_error(PyObject *module, gm_error error) {
    if (error == GM_ERROR_MEMORY) {
        PyErr_NoMemory();
        return;
    }
    PyObject *type = PyObject_GetAttrString(module, "Error");
    if (type)
        PyErr_SetString(type, gm_error_text(error));
    Py_XDECREF(type);
}

static PyObject *run(PyObject *module, errand *it) {
    char *bytes = NULL;
    size_t length = 0;
    it->call.out = open_memstream(&bytes, &length);
    if (!it->call.out)
        return PyErr_NoMemory();
    run_apart(it);
    if (ferror(it->call.out) | fclose(it->call.out))
        it->error = GM_ERROR_MEMORY;
    if (it->error && !PyErr_Occurred())
        raise_error(module, it->error);
    PyObject *out = PyErr_Occurred() ? NULL : PyBytes_FromStringAndSize(bytes, (Py_ssize_t)length);
    free(bytes);
    return out;
}

PyObject *gm_python_call(PyObject *module, PyObject *arguments) {
    errand it = {.call.options = GM_OPTIONS_INIT};
    PyObject *out = adopt_arguments(arguments, &it) ? run(module, &it) : NULL;
    for (size_t i = 0; i < GM_MOST_ARGUMENTS; i++) {
        PyBuffer_Release(&it.view[i]);
        PyMem_Free(it.call.argument[i].texts);
    }
    PyMem_Free(it.rules);
    return out;
}
