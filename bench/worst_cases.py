"""Where a batch solver has no head start: hard pencilmarks, large counts, lone puzzles, and rules
that were set to defeat a search. All is on one thread, and every answer is checked.

The peer named ISS gets the puzzles with rules, and the other peers get the rest."""

import csv
import functools
import math
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import kernel
from measure import ROOT, Bench, BenchError, Timer, figure, output_of, print_table, ratio

WITH_RULES = "ISS"
NO_LIMIT = 2**63 - 1  # for a peer
FEWEST_COUNTED, TOO_MANY_FOR_PEERS = 10**6, 10**9
SOLVED_GRIDS = 6_670_903_752_021_072_936_960
MOST_SINGLE_CALLS = 20_000

Row = list[object]


@dataclass
class Race:
    """Solvers that do the same work. One that times out takes for ever, and is not run again."""
    bench: Bench
    name: str
    known: list[str] | None = None  # the answers; else those of the first to finish
    timers: dict[str, Timer] = field(default_factory=dict)

    def enter(self, solver: str, run: Callable[[], tuple[float, list[str]]],
              is_run_once: bool = False) -> None:
        """`run` returns its seconds and its answers."""
        last: float | None = None

        def timer() -> float:
            nonlocal last
            if last is not None and (is_run_once or last == math.inf):
                return last
            try:
                last, answers = run()
            except subprocess.TimeoutExpired:
                last = math.inf
                return last
            self.known = self.known or answers
            if answers != self.known:
                raise BenchError(f"the answers of {solver} differ on {self.name}")
            return last
        self.timers[solver] = timer

    def enter_plain_peers(self, puzzles: Path, limit: int, is_run_once: bool = False) -> None:
        for peer, command in self.bench.peers.items():
            if peer != WITH_RULES:
                self.enter(peer, functools.partial(self.ask, [*command, puzzles], limit),
                           is_run_once)

    def ask(self, command: Sequence[object], *after: object) -> tuple[float, list[str]]:
        """For a command that writes its answers to a file, and prints its seconds."""
        answers = self.bench.scratch / "answers"
        seconds = float(output_of([*command, answers, *after], self.bench.timeout))
        return seconds, answers.read_text().splitlines()

    def run(self) -> dict[str, list[float]]:
        return self.bench.interleave(self.timers)

    def row(self, seconds: dict[str, list[float]], share: float = 1e3) -> Row:
        """The times are multiplied by `share`, which makes milliseconds of them by default."""
        timeout = self.bench.timeout

        def spell(times: list[float]) -> object:
            return f"over {figure(timeout * share)}" if math.inf in times else median(times) * share
        ours, *peers = seconds.values()
        lead: object = ""
        if peers and math.inf not in ours:
            least = min(ratio([min(s, timeout) for s in times], ours) for times in peers)
            lead = f"over {figure(least)}" if all(math.inf in times for times in peers) else least
        return [self.name, *(spell(seconds[solver]) if solver in seconds else ""
                             for solver in ["gridmill", *self.bench.peers]), lead]


def solve(bench: Bench, puzzles: Path, *options: object) -> tuple[float, list[dict[str, str]]]:
    """The seconds of the whole command, and its rows."""
    start = time.perf_counter()
    out = output_of(bench.gridmill("solve", puzzles, "-j", 1, *options, "--columns",
                                   "status,solution,solutions,time_ns"), bench.timeout)
    return time.perf_counter() - start, list(csv.DictReader(out.splitlines()))


def count(bench: Bench, puzzle: Path, limit: int) -> tuple[float, list[str]]:
    """Starting the command is left out, since it may take longer than one puzzle."""
    [row] = solve(bench, puzzle, "--limit", limit)[1]
    if not row["time_ns"]:
        raise BenchError(f"{puzzle.read_text().strip()} is {row['status']}")
    return int(row["time_ns"]) / 1e9, [row["solutions"]]


def pencilmarks(bench: Bench) -> Iterator[Row]:
    def ours(path: Path) -> tuple[float, list[str]]:
        seconds, rows = solve(bench, path)
        return seconds, [row["solution" if row["status"] == "unique" else "solutions"]
                         for row in rows]
    puzzles = bench.lines("hard-pencilmarks")
    middle = len(puzzles) // 2
    for name, half in {"first": puzzles[:middle], "second": puzzles[middle:]}.items():
        race, path = Race(bench, f"hard-pencilmarks, {name} half"), bench.write("marks", half)
        race.enter("gridmill", functools.partial(ours, path))
        race.enter_plain_peers(path, 2)
        yield race.row(race.run())


def counts(bench: Bench) -> Iterator[Row]:
    lines = (ROOT / "tests/cases/sparse-counts.tsv").read_text().splitlines()[1:]
    cases = sorted((int(solutions), puzzle) for puzzle, solutions in map(str.split, lines))
    for solutions, puzzle in *cases, (SOLVED_GRIDS, "." * 81):
        if solutions < FEWEST_COUNTED:
            continue
        race = Race(bench, f"counting {solutions:,}", [str(solutions)])
        path = bench.write("grid", [puzzle])
        race.enter("gridmill", functools.partial(count, bench, path, 0))
        if solutions < TOO_MANY_FOR_PEERS:
            race.enter_plain_peers(path, NO_LIMIT, is_run_once=True)
        yield race.row(race.run())


def single_calls(bench: Bench) -> Iterator[Row]:
    library = (bench.build / "src/libgridmill.so").resolve()
    for name, everything in kernel.samples(bench).items():
        puzzles = everything[:MOST_SINGLE_CALLS]
        race, path = Race(bench, f"gm_solve, {name}"), bench.write("puzzles", puzzles)
        race.enter("gridmill",
                   functools.partial(race.ask, [bench.build / "time_single", library, path]))
        race.enter_plain_peers(path, 2)
        yield race.row(race.run(), 1e6 / len(puzzles))


def race_with_rules(bench: Bench, name: str, puzzle: str) -> Race:
    def peer() -> tuple[float, list[str]]:
        seconds, solutions = output_of([*bench.peers[WITH_RULES], path, "--each"],
                                       bench.timeout).split()
        return float(seconds), [solutions]
    race, path = Race(bench, name), bench.write("variant", [puzzle])
    race.enter("gridmill", functools.partial(count, bench, path, 2))
    if WITH_RULES in bench.peers:
        race.enter(WITH_RULES, peer)
    return race


def little_killer(bench: Bench) -> Iterator[Row]:
    [puzzle] = bench.lines("little-killer-unsolvable")
    race = race_with_rules(bench, "little-killer-unsolvable", puzzle)
    race.known = ["0"]
    yield race.row(race.run())


def further_variants(bench: Bench) -> Iterator[Row]:
    """Each puzzle has a race of its own, and the row is that of the worst."""
    def badness(seconds: dict[str, list[float]]) -> float:
        ours = seconds["gridmill"]
        return math.inf if math.inf in ours else ratio(ours, seconds.get(WITH_RULES, [1.0]))
    if not bench.variants:
        return
    results = []
    for line, puzzle in enumerate(bench.variants.read_text().splitlines(), 1):
        if puzzle.strip():
            race = race_with_rules(bench, f"{bench.variants.name}, line {line}", puzzle)
            results.append((race, race.run()))
    if not results:
        raise BenchError(f"{bench.variants} has no puzzle")
    race, seconds = max(results, key=lambda result: badness(result[1]))
    race.name += f", the worst of {len(results)}"
    if WITH_RULES in bench.peers:
        race.name += f" (behind on {sum(badness(times) > 1 for _, times in results)})"
    yield race.row(seconds)


def stalls(bench: Bench) -> Iterator[Row]:
    """`minimize` proves a puzzle, and if it is unique, tries to remove each clue."""
    def ours(path: Path) -> tuple[float, list[str]]:
        start = time.perf_counter()
        out = output_of(bench.gridmill("minimize", path, "-j", 1, "--columns", "status"),
                        bench.timeout)
        if out.split()[-1] == "malformed":
            raise BenchError(f"{path.read_text().strip()} is malformed")
        return time.perf_counter() - start, out.split()
    for line, puzzle in enumerate((ROOT / "tests/cases/stalls.txt").read_text().splitlines(), 1):
        race = Race(bench, f"stalls, line {line}")
        race.enter("gridmill", functools.partial(ours, bench.write("variant", [puzzle])))
        yield race.row(race.run())


GROUPS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "pencilmarks": pencilmarks,
    "counting": counts,
    "gm_solve": single_calls,
    "little-killer": little_killer,
    "variants": further_variants,
    "stalls": stalls,
}


def compare(bench: Bench) -> None:
    names = bench.chosen(GROUPS)
    print("Milliseconds; for gm_solve, microseconds a puzzle.\n")
    print_table(["work", "gridmill", *bench.peers, "over the fastest peer"],
                (row for name in names for row in GROUPS[name](bench)))
