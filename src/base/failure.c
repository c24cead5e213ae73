#include "base/failure.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool gm_fail(gm_failure *failure, const char *format, ...) {
    if (gm_has_failed(failure))
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    return false;
}

bool gm_fail_system(gm_failure *failure, const char *action, const char *name) {
    if (gm_has_failed(failure))
        return false;
    failure->system_error = errno;
    return gm_fail(failure, "cannot %s %.800s: %s", action, name, strerror(failure->system_error));
}
