/* Cages and regions as programs store them: a JSON list with an item for each, which lists its
 * cells.
 *
 * A cell is [row, column], {"row": 1, "col": 2}, "R1C2", or its number in reading order. Numbers
 * count from 0 if one of them is 0, and from 1 if one is too large for that; otherwise the list is
 * ambiguous. */
#pragma once

#include "grid/rules/reading.h"

typedef enum gm_listing { GM_OTHER_LIST, GM_CAGE_LIST, GM_REGION_LIST } gm_listing;

/* Goes by the first item. A cage is {"sum": 8, "cells": [...]} or [8, [...]]. */
gm_listing gm_kind_of_list(gm_span list, unsigned side);

/* Each returns false, and gives the reader its fault, unless the meaning is certain. */
bool gm_read_cage_list(gm_rule_reader *reader, gm_span list);
bool gm_read_region_list(gm_rule_reader *reader, gm_span list, uint8_t labels[GM_MAX_CELLS]);
