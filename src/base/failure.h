/* Why something could not be done, in words for the user. */
#pragma once

#include <stdbool.h>

#define GM_MUST_CHECK __attribute__((warn_unused_result))
#define GM_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef struct gm_failure {
    char message[1024]; /* empty while all is well; may hold any bytes of a file's name */
    int system_error;   /* errno, or 0 */
    bool taints_rows;   /* an input proved corrupt after some of it had been handed on */
} gm_failure;

/* Both keep the first failure only, which is the cause, and return false. */
bool gm_fail(gm_failure *failure, const char *format, ...) GM_PRINTF(2);
/* "cannot ACTION NAME: " and the text of errno. */
bool gm_fail_system(gm_failure *failure, const char *action, const char *name);

static inline bool gm_has_failed(const gm_failure *failure) {
    return failure->message[0] != '\0';
}

/* Repeats a failure in another, unless that has one already. Returns false. */
static inline bool gm_pass_on(gm_failure *to, const gm_failure *from) {
    if (!gm_has_failed(to))
        *to = *from;
    return false;
}

static inline bool gm_fail_memory(gm_failure *failure) {
    return gm_fail(failure, "out of memory");
}
