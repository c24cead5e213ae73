/* The closing summary, built as JSON and as text at once so that the two cannot differ. */
#pragma once

#include "base/buffer.h"

typedef struct gm_facts {
    gm_buffer json, text;
    gm_buffer warnings; /* a line each */
    bool needs_comma;
    bool check_failed; /* one that the command makes did not hold, so the exit status is 1 */
} gm_facts;

/* Adds a warning, which is shown even under --quiet. */
void gm_warn(gm_facts *facts, const char *format, ...) GM_PRINTF(2);

/* JSON members. A NULL key makes an item of an array. */
void gm_note_count(gm_facts *facts, const char *key, uint64_t count);
void gm_note_flag(gm_facts *facts, const char *key, bool flag);
void gm_note_real(gm_facts *facts, const char *key, double value);
void gm_note_text(gm_facts *facts, const char *key, gm_span text);

/* A member, and the same count in the text after `label`. */
void gm_tell_count(gm_facts *facts, const char *key, const char *label, uint64_t count);

/* `bracket` is one of {, }, [ and ]. */
void gm_note_open(gm_facts *facts, const char *key, char bracket);
void gm_note_close(gm_facts *facts, char bracket);

/* For the text: 1,234,567; and 12.3 us in a unit that suits. */
void gm_put_grouped(gm_buffer *to, uint64_t count);
void gm_put_duration(gm_buffer *to, double ns);
