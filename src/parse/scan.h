/* From text to the cells that it spells. The usual spellings have fast paths here, and
 * parse/spellings.h takes the rest. */
#pragma once

#include "parse/spellings.h"

void gm_scan_symbols(gm_span text, gm_symbols *symbols);

/* The fast path of that, for the usual spellings of digits and dots. It returns false for any other
 * text, and so for one with no cell, or with anything but separators and bars between its cells. */
bool gm_scan_plain(gm_span text, gm_symbols *symbols);
