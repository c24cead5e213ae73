"""The Python package, against the C library that it wraps."""

import ctypes
import importlib
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from measure import Bench, BenchError, Timer, print_table, ratio

COUNT = 1_000_000


def timed(work: Callable[[], object]) -> Timer:
    """Freeing the result is no part of the time."""
    def run() -> float:
        start = time.perf_counter()
        kept = work()
        seconds = time.perf_counter() - start
        del kept
        return seconds
    return run


def against_library(bench: Bench) -> None:
    sys.path.insert(0, str(bench.build / "python"))
    gridmill, numpy = map(importlib.import_module, ["gridmill", "numpy"])
    library = ctypes.CDLL(str(bench.build / "src" / "libgridmill.so"))
    corpus = bench.puzzles("random-minimal")
    forms = gridmill.augment(corpus, COUNT // len(corpus) + 1, seed=1).puzzle
    scattered = [forms[i] for i in numpy.random.default_rng(1).permutation(COUNT)]
    texts = "\n".join(scattered).splitlines()  # in memory as they are in the list, as from a file
    array = numpy.frombuffer("".join(texts).replace(".", "0").encode(), "u1").reshape(-1, 81) - 48

    def in_c(threads: int) -> object:
        options = numpy.zeros(18, "u4")  # the first release's gm_options
        library.gm_default_options(options.ctypes, ctypes.c_size_t(options.nbytes))
        options[11] = threads
        solutions, results = numpy.empty_like(array), numpy.empty((COUNT, 64), "u1")
        if library.gm_solve_batch(options.ctypes, ctypes.c_size_t(COUNT), array.ctypes,
                                  solutions.ctypes, results.ctypes):
            raise BenchError("gm_solve_batch failed")
        return solutions, results

    def in_python(puzzles: object, threads: int) -> object:
        solved = gridmill.solve(puzzles, threads=threads)
        return solved, solved.status, solved.solution

    rows = []
    for threads in 1, 2:
        seconds = bench.interleave({
            "gm_solve_batch": timed(lambda: in_c(threads)),
            "a uint8 array": timed(lambda: in_python(array, threads)),
            "a list of strings": timed(lambda: in_python(texts, threads)),
            "a shuffled list of strings": timed(lambda: in_python(scattered, threads))})
        rows += [[name, threads, median(s), ratio(s, seconds["gm_solve_batch"])]
                 for name, s in seconds.items()]
    print("A million typical puzzles, with their statuses and solutions.\n")
    print_table(["input", "threads", "seconds", "time against C"], rows)

    with tempfile.NamedTemporaryFile("w") as file:
        print(*texts, sep="\n", file=file, flush=True)
        path = Path(file.name)
        reading = bench.interleave({
            "open().read().split()": timed(lambda: in_python(path.read_text().split(), 1)),
            "gridmill.read": timed(lambda: [in_python(it, 1) for it in gridmill.read(path)])})
    print("\nReading those from a file, and solving them on one thread.\n")
    print_table(["reader", "seconds"], [[name, median(s)] for name, s in reading.items()])

    some = 20_000
    singly = bench.interleave({
        "a string": timed(lambda: [gridmill.solve(one).solution for one in texts[:some]]),
        "an array": timed(lambda: [gridmill.solve(one).solution for one in array[:some]])})
    print("\nOne puzzle a call.\n")
    print_table(["input", "microseconds"],
                [[name, 1e6 * median(s) / some] for name, s in singly.items()])

    asked, solutions = texts[:100_000], gridmill.solve(texts[:100_000]).solution
    wrappings = {"in tags": "<answer>{}</answer>",
                 "in prose": "After checking every row, the solution is **{}**. Done!"}
    answers = {name: [wrapping.format(grid) for grid in solutions]
               for name, wrapping in wrappings.items()}
    scoring = bench.interleave({
        name: timed(partial(gridmill.score, asked, given, extract=True, threads=1))
        for name, given in answers.items()})
    print("\nScoring short answers, on one thread.\n")
    print_table(["answers", "a second"],
                [[name, len(asked) / median(s)] for name, s in scoring.items()])
