/* A puzzle as DIMACS CNF. */
#pragma once

#include "base/buffer.h"
#include "grid/puzzle.h"

void gm_put_cnf(gm_buffer *to, const gm_puzzle *puzzle);
