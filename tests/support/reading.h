/* Reads bytes as an input file, as the command would. */
#ifndef GM_TESTS_SUPPORT_READING_H
#define GM_TESTS_SUPPORT_READING_H

#include "io/corpus.h"

typedef struct reading {
    gm_buffer lines; /* for each record: its grid, or "!" and why it is none */
    gm_failure failure;
} reading;

/* Asks for `run` records at a time. The caller frees the lines. */
reading read_bytes(const void *bytes, size_t length, const gm_hints *hints, size_t run);

#endif
