/* Standard error: the one place where a failure becomes a message. */
#pragma once

#include "base/buffer.h"

enum { GM_EXIT_DONE, GM_EXIT_CHECK_FAILED, GM_EXIT_FAILED };

/* One line, "gridmill: ...", with no control characters. */
void gm_say(const char *format, ...) GM_PRINTF(1);

/* Says what failed and returns the exit status. A closed pipe is no news, and ends the process. */
int gm_report_failure(const gm_failure *failure);

/* Writes text of our own to standard error, as it is. */
void gm_show(gm_span text);
