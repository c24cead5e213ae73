/* Python's header, made safe for the extension module gridmill._core. It must come first. */
#pragma once

#include <Python.h>

#include <stdio.h>
#include <stdlib.h>

/* One build serves every Python from 3.11, but newer headers break that in two ways, whatever
 * Py_LIMITED_API says. From 3.12 these macros add no reference, so 3.11 ends up freeing None: use
 * Py_NewRef. From 3.13 a format with `#` calls a function that fails in older interpreters: use
 * `y*` and `N`. Without PY_SSIZE_T_CLEAN such a format fails in 3.11 too, where the tests see it.
 */
#undef Py_RETURN_NONE
#undef Py_RETURN_TRUE
#undef Py_RETURN_FALSE
#undef Py_RETURN_NOTIMPLEMENTED

/* The names of the capsules. */
#define GM_TABLE "gridmill.table"
#define GM_READER "gridmill.reader"
