"""This build against an earlier one: the same work on one thread, in turns, with equal answers."""

import filecmp
import hashlib
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

import kernel
from measure import Bench, BenchError, Timer, output_of, own_timer, print_table, ratio, stopwatch
from whole_job import MILLION, drawn

# The columns that tell of the search, and not of the puzzle.
INCIDENTAL = {"guesses", "time_ns"}
# So that even a small corpus takes long enough to time.
FEWEST_PUZZLES = {"kaggle": 100_000, "random-minimal": 40_000, "top1465": 5_000}
SPARSE = "..1......2..........3......4.......5..5...6..6......4...71.3...8..........9.2...."


def same_bytes(one: Path, other: Path) -> bool:
    return filecmp.cmp(one, other, shallow=False)


def verdicts(path: Path) -> bytes:
    """A digest of a CSV file without its incidental columns."""
    with path.open() as file:
        header = file.readline().strip().split(",")
    fields = ",".join(str(i) for i, name in enumerate(header, 1) if name not in INCIDENTAL)
    return hashlib.sha1(subprocess.check_output(["cut", "-d,", "-f", fields, path])).digest()


def same_verdicts(one: Path, other: Path) -> bool:
    return verdicts(one) == verdicts(other)


@dataclass
class Work:
    count: int  # of puzzles, or of solutions where those are counted
    timer: Callable[[Path, Path], Timer]  # for a build's folder and a file for its answers
    agree: Callable[[Path, Path], bool] = same_bytes


def in_memory(bench: Bench, puzzles: Sequence[str], limit: int = 2) -> Work:
    path = bench.write("puzzles", puzzles)
    return Work(len(puzzles),
                lambda build, answers: own_timer([build / "time_solver", path, answers, limit]))


def command(count: int, *arguments: object) -> Work:
    def timer(build: Path, answers: Path) -> Timer:
        return stopwatch([build / "gridmill", *arguments, "-j", 1, "--quiet", "-o", answers],
                         removing=answers)
    return Work(count, timer, same_verdicts)


def corpus(name: str, bench: Bench) -> Work:
    puzzles = kernel.sample(bench, name)
    return in_memory(bench, puzzles * (FEWEST_PUZZLES.get(name, 0) // len(puzzles) + 1))


def whole_job(bench: Bench) -> Work:
    """Compressing all of the file would take longer than timing it, so it is in equal members."""
    members = 8
    path = bench.write("typical.gz", drawn(bench, "random-minimal", MILLION // members))
    path.write_bytes(path.read_bytes() * members)
    return command(MILLION, "solve", path)


def awkward(halves: slice, bench: Bench) -> Work:
    return in_memory(bench, sum(list(kernel.awkward_halves().values())[halves], []))


def counting(bench: Bench) -> Work:
    return Work(MILLION, in_memory(bench, [SPARSE], MILLION).timer)


def generating(bench: Bench) -> Work:
    return command(10_000, "generate", "-n", 10_000, "--seed", 1)


def rating(bench: Bench) -> Work:
    puzzles = bench.puzzles("random-minimal")[::8]
    return command(len(puzzles), "rate", bench.write("puzzles", puzzles))


def nine_lines(bench: Bench) -> Work:
    puzzles = drawn(bench, "random-minimal", 30_000)
    path = bench.write("grids", (p[i:i + 9] for p in puzzles for i in range(0, 90, 9)))
    return command(len(puzzles), "solve", path)


def other_board(different: int, copies: int, options: str, bench: Bench) -> Work:
    """Making puzzles takes far longer than solving them, so each comes several times."""
    puzzles = output_of(bench.gridmill("generate", "-n", different, "--seed", 1, "--format", "line",
                                       *options.split())).splitlines() * copies
    return command(len(puzzles), "solve", bench.write("puzzles", puzzles))


def single_calls(name: str, count: int, bench: Bench) -> Work:
    puzzles = bench.puzzles(name)[:count]
    path = bench.write("puzzles", puzzles)
    return Work(len(puzzles), lambda build, answers: own_timer(
        [bench.build / "time_single", (build / "src/libgridmill.so").resolve(), path, answers]))


ROWS: dict[str, Callable[[Bench], Work]] = {
    **{name: partial(corpus, name) for name in kernel.CORPORA},
    "the whole job": whole_job,
    "awkward, first half": partial(awkward, slice(0, 1)),
    "awkward, second half": partial(awkward, slice(1, 2)),
    "awkward, all": partial(awkward, slice(0, 2)),
    "counting the sparse grid": counting,
    "generate": generating,
    "rate": rating,
    "grids of nine lines": nine_lines,
    "minimal 6x6": partial(other_board, 10_000, 5, "--box 2x3"),
    "16x16 with 130 clues": partial(other_board, 400, 10, "--box 4x4 --clues 130"),
    "gm_solve, easy": partial(single_calls, "kaggle", 20_000),
    "gm_solve, typical": partial(single_calls, "random-minimal", 5_000),
    "gm_solve, hard": partial(single_calls, "hardest-1106", 100),
}


def race(bench: Bench, earlier: Path, name: str) -> list[object]:
    work = ROWS[name](bench)
    old, new = bench.scratch / "earlier.csv", bench.scratch / "now.csv"
    before, now = bench.interleave({"earlier": work.timer(earlier, old),
                                    "now": work.timer(bench.build, new)}).values()
    if not work.agree(old, new):
        raise BenchError(f"the two builds disagree on {name}")
    return [name, *(median(s) / work.count * 1e6 for s in (before, now)), ratio(before, now)]


def compare(bench: Bench) -> None:
    if not bench.earlier:
        raise BenchError("earlier needs --earlier FOLDER, the build folder of an earlier commit")
    rows = [race(bench, bench.earlier, name) for name in bench.chosen(ROWS)]
    print("Microseconds a puzzle; in counting, a solution.\n")
    print_table(["work", "earlier", "now", "speed over the earlier"], rows)
