/* The two older ways to write a 9x9 killer on a line, as ISS reads them. */
#pragma once

#include "grid/rules/reading.h"

/* Each adds the cages, or returns false and gives the reader its fault. */

/* A cell holds its cage's sum as 0-9A-Za-j, or an arrow towards the cell that does. */
bool gm_read_short_killer(gm_rule_reader *reader, gm_span text);

/* After 3x3::k:, or 3x3:d:k: with diagonals, a cell is 256 times its cage's sum, plus the cage. */
bool gm_read_long_killer(gm_rule_reader *reader, gm_span text);
