/* The extension module gridmill._core, which only the package beside it uses. Python sizes every
 * array, so a job does no more than hand its arguments to the library. */
#pragma once

#include <Python.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gridmill/text.h"

/* One build serves every Python from 3.11, but newer headers break that in two ways, whatever
 * Py_LIMITED_API says. From 3.12 these macros add no reference, so 3.11 ends up freeing None: use
 * Py_NewRef. From 3.13 a format with `#` calls a function that fails in older interpreters: use
 * `y*` and `N`. Without PY_SSIZE_T_CLEAN such a format fails in 3.11 too, where the tests see it.
 */
#undef Py_RETURN_NONE
#undef Py_RETURN_TRUE
#undef Py_RETURN_FALSE
#undef Py_RETURN_NOTIMPLEMENTED

enum { GM_MOST_ARGUMENTS = 8 };

/* An int, a contiguous array, or a tuple of texts. None is all zeros. */
typedef struct gm_call_argument {
    uint64_t number;
    void *array;
    size_t bytes;
    gm_string *texts;
} gm_call_argument;

typedef struct gm_call {
    gm_options options;
    size_t count;
    gm_call_argument argument[GM_MOST_ARGUMENTS];
    FILE *out; /* for results whose size is not known before; Python gets them as bytes */
} gm_call;

/* Runs without the GIL, on a thread with enough stack. */
typedef gm_error gm_job_fn(const gm_call *call);

/* jobs.c: returns NULL if there is none of this name. */
gm_job_fn *gm_job_named(const char *name);

/* call.c: call(job, options, count, *arguments) -> bytes. It raises what a signal handler raises,
 * and _core.Error for an error of the library. */
PyObject *gm_python_call(PyObject *module, PyObject *arguments);

static inline bool gm_call_is_cancelled(const gm_call *call) {
    return __atomic_load_n(call->options.cancel, __ATOMIC_RELAXED);
}
