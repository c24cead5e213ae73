/* From a field to the JSON of f-puzzles that it holds. */
#pragma once

#include "base/buffer.h"

/* Replaces the field by its JSON, which may lie in `room`. The caller frees that. Returns false,
 * and says why in `fault`, if there is no whole document. */
bool gm_open_fpuzzles(gm_span *field, gm_buffer *room, char *fault);
