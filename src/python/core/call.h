/* The extension module gridmill._core, which only the package beside it uses. Python sizes every
 * array, so a job does no more than hand its arguments to the library. */
#pragma once

#include <Python.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gridmill/text.h"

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
