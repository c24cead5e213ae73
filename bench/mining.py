"""Neighbourhoods, and what searches from nothing reach on two threads."""

import itertools
import os
import subprocess
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from chart import time_chart
from measure import Bench, BenchError, output_of, print_table, ratio, stopwatch

SEEDS, SHORT, LONG = 10, 60, 600
LISTED = 14000  # by the long search
WATCHED = 20  # of the best, at each save of a search


def placements(puzzle: str) -> Iterator[str]:
    """Every {-1+1} candidate whose givens do not clash."""
    def sees(a: int, b: int) -> bool:
        return a // 9 == b // 9 or a % 9 == b % 9 or (a // 27, a % 9 // 3) == (b // 27, b % 9 // 3)
    clues = [cell for cell in range(81) if puzzle[cell] != "."]
    for gone, cell in itertools.product(clues, range(81)):
        rest = puzzle[:gone] + "." + puzzle[gone + 1:]
        taken = {rest[other] for other in clues if sees(cell, other)}
        for digit in sorted(set("123456789") - taken) if rest[cell] == "." else []:
            yield rest[:cell] + digit + rest[cell + 1:]


def neighbours(bench: Bench) -> None:
    puzzles = bench.puzzles("hardest-11")[::500]
    every = bench.write("every", (one for puzzle in puzzles for one in placements(puzzle)))
    moves = {"{-1+1}": (1, 1, len(puzzles)), "{-2+1}": (2, 1, 20), "{-2+2}": (2, 2, 1)}
    seconds = bench.interleave({
        "every": stopwatch(bench.gridmill("solve", every, "-j", 1, "--columns", "status")),
        **{name: stopwatch(bench.gridmill("neighbours", bench.write(name, puzzles[:count]),
                                          "-j", 1, "--minus", minus, "--plus", plus))
           for name, (minus, plus, count) in moves.items()}})
    print_table(["move", "ms a puzzle", "lead over solving every candidate"],
                [[name, median(seconds[name]) / count * 1e3,
                  ratio(seconds["every"], seconds[name]) if name == "{-1+1}" else ""]
                 for name, (_, _, count) in moves.items()])


@dataclass
class Search:
    saves: dict[float, list[str]]  # its best puzzles, by the seconds so far
    puzzles: list[str]
    solutions: list[str]
    peak_mib: int


def search(bench: Bench, seconds: int, *options: object) -> Search:
    out, saved = bench.scratch / "mined.csv", bench.scratch / "mined.csv.search"
    command = bench.gridmill("mine", "-j", 2, "--seconds", seconds, "-o", out, *options)
    process, saves = subprocess.Popen(list(map(str, command))), {}
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        time.sleep(0.3)
        try:
            with saved.open("rb") as file:
                head, *best = (file.readline().split() for _ in range(1 + WATCHED))
            saves[int(head[3]) / 1e9] = [line[0].decode() for line in best]
        except FileNotFoundError:
            continue
    if ended[1]:
        raise BenchError("mine failed")
    rows = [line.split(",") for line in out.read_text().splitlines()[1:]]
    saves[seconds] = [row[1] for row in rows[:WATCHED]]
    return Search(saves, [row[1] for row in rows], [row[2] for row in rows],
                  ended[2].ru_maxrss // 1024)


def rate(bench: Bench, puzzles: Sequence[str], known: dict[str, float]) -> list[float]:
    new = sorted(set(puzzles) - set(known))
    if new:
        out = output_of(bench.gridmill("rate", "--nested", "--format", "line",
                                       bench.write("rated", new)))
        known.update(zip(new, map(float, out.split())))
    return [known[puzzle] for puzzle in puzzles]


def hard(bench: Bench) -> None:
    known: dict[str, float] = {}
    long = search(bench, LONG, "--seed", SEEDS + 1, "-n", LISTED)
    ratings = rate(bench, long.puzzles, known)
    rows = []
    for least in 10, 11, 11.3, 11.6:
        solutions = [grid for grid, rating in zip(long.solutions, ratings) if rating >= least]
        forms = output_of(bench.gridmill("canon", "--format", "line", bench.write("s", solutions)))
        rows.append([str(least), len(solutions), len(set(forms.split()))])
    print(f"The best {len(ratings):,} after {LONG} s, in {long.peak_mib} MiB. The highest rating "
          f"is {max(ratings)}, for {long.puzzles[ratings.index(max(ratings))]}.\n")
    print_table(["rated at least", "puzzles", "inequivalent solutions"], rows)
    print()
    searches = [search(bench, SHORT, "--seed", seed + 1, "-n", 200) for seed in range(SEEDS)]
    rated = [rate(bench, one.puzzles, known) for one in searches]
    print_table(["seed", "of the best 200, rated 9.5 or more", "median", "highest"],
                [[seed + 1, sum(rating >= 9.5 for rating in ratings), median(ratings), max(ratings)]
                 for seed, ratings in enumerate(rated)])
    if bench.chart:
        curves = []
        for one in *searches, long:
            highest = [max(rate(bench, best, known)) for best in one.saves.values()]
            curves.append([(when, max(highest[:i + 1])) for i, when in enumerate(one.saves)])
        bench.chart.write_text(time_chart("The best rating so far, from nothing", curves))


def few_clues(bench: Bench) -> None:
    rows = []
    for seed, seconds in *((seed, 10) for seed in (1, 2, 3)), (4, LONG):
        one = search(bench, seconds, "--goal", "few-clues", "--seed", seed, "-n", 65536)
        clues = Counter(81 - puzzle.count(".") for puzzle in one.puzzles)
        times = [when for when, best in one.saves.items() if best[0].count(".") == 64]
        rows.append([seed, seconds, min(times) if times else "", clues[17], clues[18]])
    print_table(["seed", "seconds", "first save with a 17", "17 clues", "18 clues"], rows)
