"""Solves a million puzzles in one call, from a NumPy array: python3 solve.py [LIBRARY]"""

import ctypes
import sys
import time

import numpy

UNIQUE = 0
RESULT = numpy.dtype([
    ("status", "i4"), ("complete", "i4"), ("solutions", "u8"), ("guesses", "u8"), ("time_ns", "u8"),
    ("backtracks", "u8"), ("propagations", "u8"), ("depth", "u4"), ("reserved", "u4", 3)])

gridmill = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libgridmill.so.1")
gridmill.gm_error_text.restype = ctypes.c_char_p


def check(error: int) -> None:
    if error:
        raise RuntimeError(gridmill.gm_error_text(error).decode())


# None stands for the default options: 9x9, uniqueness proven, all processors.
ids = numpy.arange(1, 10_001, dtype="u8")
made, answers = numpy.empty((2, len(ids), 81), "u1")
check(gridmill.gm_generate(None, None, ids.ctypes, ctypes.c_size_t(len(ids)), made.ctypes,
                           answers.ctypes, None))

puzzles = numpy.tile(made, (100, 1))  # contiguous bytes, 0 for a blank
solutions, results = numpy.empty_like(puzzles), numpy.empty(len(puzzles), RESULT)
start = time.perf_counter()
check(gridmill.gm_solve_batch(None, ctypes.c_size_t(len(puzzles)), puzzles.ctypes, solutions.ctypes,
                              results.ctypes))
seconds = time.perf_counter() - start

assert (solutions == numpy.tile(answers, (100, 1))).all()
print(f"{(results['status'] == UNIQUE).sum():,} unique in {seconds:.2f} s")
