/* Framing of GM_BRACKETS: JSON, and lists as programs print them. */
#ifndef GM_PARSE_FRAME_BRACKETS_H
#define GM_PARSE_FRAME_BRACKETS_H

#include "parse/frame.h"

/* As gm_next_record. */
bool gm_next_bracketed(gm_framer *framer, gm_span *text, bool is_whole, gm_record *record);

#endif
