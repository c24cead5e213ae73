/* Detecting records whose brackets span lines, and JSON documents. */
#pragma once

#include "parse/detect/reading.h"

/* Replaces the reading by lines if brackets give a better one. */
void gm_propose_brackets(gm_sample *sample, gm_reading *best);

/* What an item of a document holds. The context is a gm_layout. */
gm_item gm_look_at_item(const void *context, gm_span item);
