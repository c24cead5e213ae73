#include "cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/escape.h"

void gm_show(gm_span text) {
    fwrite(text.at, 1, gm_length(text), stderr);
}

void gm_say(const char *format, ...) {
    char message[4096];
    gm_buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    gm_put_string(&line, "gridmill: ");
    gm_put_printable(&line, gm_span_of(message));
    gm_put_char(&line, '\n');
    gm_show(line.failed ? gm_span_of("gridmill: out of memory\n") : gm_contents(&line));
    gm_buffer_free(&line);
}

int gm_report_failure(const gm_failure *failure) {
    if (failure->system_error == EPIPE)
        gm_die_by(SIGPIPE);
    gm_say("%s", failure->message);
    return GM_EXIT_FAILED;
}
