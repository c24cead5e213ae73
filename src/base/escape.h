/* Writing other people's text so that it stays text. The result is always valid UTF-8. Control
 * characters are escaped in JSON, become ? in LaTeX, and elsewhere appear as their pictures (U+2400
 * on). */
#pragma once

#include "base/buffer.h"

/* A quoted CSV field, which keeps tabs and line ends. A `'` goes before anything that a spreadsheet
 * would run as a formula. Empty text, and a short number, go without quotes. */
void gm_put_csv_text(gm_buffer *to, gm_span text);

/* Whether untyped text should go into JSON as a number. Long rows of digits stay text. */
bool gm_is_json_number(gm_span text);

/* A JSON string, with its quotes. */
void gm_put_json_text(gm_buffer *to, gm_span text);

/* Text in LaTeX, without any package. Characters beyond ASCII are left to the document. */
void gm_put_latex_text(gm_buffer *to, gm_span text);

/* Text or an attribute in HTML or XML. */
void gm_put_html_text(gm_buffer *to, gm_span text);

/* For a terminal: one line, and nothing that moves the cursor. */
void gm_put_printable(gm_buffer *to, gm_span text);
