"""Whole runs of the command, from file to file."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from measure import Bench, Timer, output_of, print_table, ratio, stopwatch

MILLION = 1_000_000
RULED = "------+-------+------\n".join(["{} {} {} | {} {} {} | {} {} {}\n" * 3] * 3)


def drawn(bench: Bench, name: str, count: int) -> list[str]:
    """In random order, so that gzip finds no more repeats than in a real corpus."""
    return random.Random(1).choices(bench.puzzles(name), k=count)


def solving(bench: Bench, *arguments: object, output: str = "results.csv") -> Timer:
    path = bench.scratch / output
    return stopwatch(bench.gridmill("solve", *arguments, "-o", path), removing=path)


def against_peer(bench: Bench) -> None:
    puzzles = drawn(bench, "random-minimal", MILLION)
    plain, packed = bench.write("typical", puzzles), bench.write("typical.gz", puzzles)
    answers, rows = bench.scratch / "answers", []
    for count in 1, 2:
        timers = {"gridmill": solving(bench, packed, "-j", count)}
        for name, command in bench.peers.items():
            words = [w.format(threads=count, input=plain, output=answers) for w in command]
            timers[name] = stopwatch(words, removing=answers)
        seconds = bench.interleave(timers)
        rows.append([count, *(median(s) for s in seconds.values()),
                     *(ratio(seconds[name], seconds["gridmill"]) for name in bench.peers)])
    print("Seconds for a million typical puzzles.\n")
    print_table(["threads", "gridmill", *bench.peers, *(f"over {n}" for n in bench.peers)], rows)


def side_by_side(bench: Bench, path: Path) -> Timer:
    """Two separate runs at once, which shows what the machine's second core is worth."""
    runs = [solving(bench, path, "-j", 1, output=name) for name in ("left.csv", "right.csv")]

    def both() -> float:
        with ThreadPoolExecutor(2) as pool:
            return max(future.result() for future in [pool.submit(run) for run in runs])
    return both


def threads(bench: Bench) -> None:
    easy, hard = drawn(bench, "kaggle", MILLION), bench.puzzles("hardest-11")
    mixed = [p for i in range(8) for p in easy[i::8] + hard[i::16]]
    rows = []
    for name, suffix, puzzles in [
            ("easy", "txt", easy), ("easy, gzip", "gz", easy),
            ("typical, gzip", "gz", drawn(bench, "random-minimal", MILLION)),
            ("hard, gzip", "gz", hard), ("easy and hard in runs, gzip", "gz", mixed)]:
        path = bench.write(f"corpus.{suffix}", puzzles)
        path.write_bytes(path.read_bytes() * 3)
        one, two, apart = bench.interleave({
            "one": solving(bench, path, "-j", 1), "two": solving(bench, path, "-j", 2),
            "apart": side_by_side(bench, path)}).values()
        rows.append([name, median(one), median(two), ratio(one, two), 2 * ratio(one, apart)])
    print_table(["corpus", "1 thread, s", "2 threads, s", "gain", "gain of two processes"], rows)


def serial_fraction(bench: Bench) -> None:
    """The stages that admit one thread at a time, as shares of a one-thread run.

    Reading is timed on two threads, since a lone thread has no helpers. The last two columns are
    for file systems that admit one buffered write to a file at a time, as ext4 and XFS do.
    """
    puzzles, summary = drawn(bench, "random-minimal", MILLION), bench.scratch / "summary"
    plain, bgzf = bench.write("typical", puzzles), bench.scratch / "bgzf.gz"
    output_of(bench.gridmill("validate", plain, "--columns", "puzzle", "-o", bgzf))

    def shares(path: Path, output: str) -> tuple[float, float, float]:
        alone = solving(bench, path, "-j", 1, "--summary", summary, output=output)()
        storing = json.loads(summary.read_text())["storing_seconds"]
        solving(bench, path, "-j", 2, "--summary", summary, output=output)()
        serial = json.loads(summary.read_text())["serial_seconds"]
        return serial["reading"] / alone, serial["writing"] / alone, storing / alone

    rows = []
    for name, path, output in [("plain", plain, "results.csv"), ("BGZF", bgzf, "results.csv"),
                               ("gzip", bench.write("typical.gz", puzzles), "results.csv"),
                               ("BGZF, and .gz out", bgzf, "results.csv.gz")]:
        rounds = [shares(path, output) for _ in range(bench.rounds)]
        reading, ordering, storing = (median(share) for share in zip(*rounds))
        rows.append([name, f"{reading:.1%}", f"{ordering:.1%}", f"{1 / max(reading, ordering):.0f}",
                     f"{storing:.1%}", f"{1 / max(reading, ordering, storing):.0f}"])
    print_table(["input", "reading", "ordering", "ceiling on the gain", "in write calls",
                 "ceiling if those take turns"], rows)


def peak_mebibytes(bench: Bench, path: Path) -> float:
    report = bench.scratch / "peak"
    output_of(["/usr/bin/time", "-f", "%M", "-o", report,
               *bench.gridmill("solve", path, "-j", 2, "-o", "/dev/null")])
    return int(report.read_text()) / 1024


def memory(bench: Bench) -> None:
    one, ten = bench.write("1.gz", drawn(bench, "random-minimal", MILLION)), bench.scratch / "10.gz"
    ten.write_bytes(one.read_bytes() * 10)
    paths = {"1,000,000": one, "10,000,000": ten}
    seconds = bench.interleave({
        name: stopwatch(bench.gridmill("solve", path, "-j", 2, "-o", "/dev/null"))
        for name, path in paths.items()})
    print_table(["puzzles", "seconds", "peak MiB"],
                [[n, median(seconds[n]), peak_mebibytes(bench, path)] for n, path in paths.items()])


def syncing(bench: Bench) -> None:
    """strace stands in for a build that does not sync, by making fsync return at once."""
    typical = bench.write("typical.gz", drawn(bench, "random-minimal", MILLION))
    path, rows = bench.scratch / "results.csv", []
    strace = ["strace", "-f", "--seccomp-bpf", "-o", "/dev/null", "-e", "trace=fsync"]
    for millions in 1, 30:
        solve = bench.gridmill("solve", *[typical] * millions, "-j", 2, "-o", path)
        seconds = bench.interleave({
            "with": stopwatch([*strace, *solve], removing=path),
            "without": stopwatch([*strace, "-e", "inject=fsync:retval=0", *solve], removing=path)})
        rows.append([millions * MILLION, *(median(s) for s in seconds.values()),
                     100 * (ratio(seconds["with"], seconds["without"]) - 1)])
    print("TMPDIR must be on a disk for this to mean anything.\n")
    print_table(["puzzles", "seconds", "without syncing", "cost, %"], rows)


def layouts(bench: Bench) -> None:
    puzzles = drawn(bench, "random-minimal", MILLION // 2)
    spellings = {
        "one a line": puzzles,
        "CSV, first field": ["puzzle,rating", *(f"{p},3.5" for p in puzzles)],
        "CSV, second field": ["id,puzzle,rating", *(f"{i},{p},3.5" for i, p in enumerate(puzzles))],
        "JSON objects": [f'{{"id": {i}, "puzzle": "{p}"}}' for i, p in enumerate(puzzles)],
        "a cell a column": [",".join(p) for p in puzzles],
        "nine lines a grid": [p[i:i + 9] for p in puzzles for i in range(0, 90, 9)],
        "nine lines, spaced": [" ".join(p[i:i + 9]) for p in puzzles for i in range(0, 90, 9)],
        "nine lines, ruled": [RULED.format(*p) for p in puzzles],
    }
    seconds = bench.interleave({name: solving(bench, bench.write(str(i), text), "-j", 1)
                                for i, (name, text) in enumerate(spellings.items())})
    print_table(["layout", "microseconds a puzzle", "against one a line"],
                [[name, median(s) / len(puzzles) * 1e6, ratio(s, seconds["one a line"])]
                 for name, s in seconds.items()])


def start_up(bench: Bench) -> None:
    puzzle = bench.puzzles("random-minimal")[0]
    commands = {"--puzzle": ["-p", puzzle], "a file": [str(bench.write("one.gz", [puzzle]))]}
    seconds = bench.interleave({name: stopwatch(bench.gridmill("solve", *words))
                                for name, words in commands.items()})
    print_table(["one puzzle from", "milliseconds"],
                [[name, median(s) * 1e3] for name, s in seconds.items()])
