/* A step of a solve path, as a line of JSON or in words. */
#pragma once

#include "table/sinks.h"

void gm_put_step_json(gm_buffer *to, const gm_row *row, unsigned number, const gm_step *step);
void gm_put_step_words(gm_buffer *to, const gm_row *row, unsigned number, const gm_step *step);
