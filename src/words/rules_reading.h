/* The way back from the words of words/rules.h. It takes more than those ever say, so the caller
 * must write the result again and compare. */
#pragma once

#include "base/buffer.h"
#include "grid/shape.h"

/* Appends a constraint string for the lists of rules in a text. Rules that name the boxes change
 * the shape, but never its side. Returns false, and gives the line, if a rule cannot be read. */
bool gm_translate_rules(gm_buffer *to, gm_span text, gm_shape *shape, gm_span *line);

/* Changes the shape, if the text starts with legal boxes for its side. */
bool gm_take_box_in_words(gm_span *text, gm_shape *shape);
