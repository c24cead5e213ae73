/* A puzzle as a MiniZinc model. */
#pragma once

#include "base/buffer.h"
#include "grid/puzzle.h"

void gm_put_minizinc(gm_buffer *to, const gm_puzzle *puzzle);
