"""Generating, canonical forms and rating, on one thread."""

import gzip
from collections import Counter
from statistics import mean, median

from measure import Bench, Command, output_of, own_timer, print_table, ratio, stopwatch


def race(bench: Bench, ours: Command, peer_argument: object, count: int) -> None:
    seconds = bench.interleave({
        "gridmill": stopwatch(bench.gridmill(*ours, "-j", 1)),
        **{name: own_timer([*command, peer_argument]) for name, command in bench.peers.items()}})
    print_table(["program", "microseconds a puzzle", "time over gridmill's"],
                [[name, median(s) / count * 1e6, ratio(s, seconds["gridmill"])]
                 for name, s in seconds.items()])


def generating(bench: Bench) -> None:
    race(bench, ["generate", "-n", 10_000, "--seed", 1], 10_000, 10_000)
    large = [stopwatch(bench.gridmill("generate", "--box", "4x4", "--seed", seed))()
             for seed in range(30)]
    print(f"\nA minimal 16x16: {mean(large) * 1e3:.0f} ms on average over {len(large)} seeds, "
          f"{max(large) * 1e3:.0f} ms at most.")


def canonical_forms(bench: Bench) -> None:
    puzzles = bench.puzzles("random-minimal")
    path = bench.write("typical", puzzles)
    race(bench, ["canon", path], path, len(puzzles))
    solutions = output_of(bench.gridmill("solve", path, "--format", "line")).split()
    grids = bench.write("full", solutions)
    seconds = bench.interleave({"full": stopwatch(bench.gridmill("canon", grids, "-j", 1))})
    print(f"\nTheir solutions: {len(puzzles) / median(seconds['full']):,.0f} a second.")


def bias(bench: Bench) -> None:
    def made(*options: object) -> Counter[str]:
        return Counter(output_of(bench.gridmill("generate", "--seed", 1, *options)).split()[1:])
    count = 1_000_000
    clues = made("-n", count, "--columns", "clues")
    order = sorted(clues, key=int)
    print_table(["clues", *order], [["share, %", *(100 * clues[n] / count for n in order)]])
    print(f"\nMean: {sum(int(n) * k for n, k in clues.items()) / count:.2f} clues.")
    grids = made("-n", count, "--box", "2x2", "--clues", 16, "--columns", "solution")
    print(f"Of the {len(grids)} solved 4x4 grids, the commonest comes "
          f"{max(grids.values()) / min(grids.values()):.2f} times as often as the rarest.")


def rating(bench: Bench) -> None:
    def tenths(text: str) -> list[int]:
        return [round(10 * float(word)) for word in text.split()]
    puzzles = bench.puzzles("random-minimal")
    known = tenths(gzip.decompress(bench.corpus("random-minimal-ratings").read_bytes()).decode())
    everything = bench.write("all", puzzles)
    ours = tenths(output_of(bench.gridmill("rate", everything, "--format", "line")))
    rows = []
    for low, high in (10, 44), (45, 62), (63, 74), (75, 84), (85, 91):
        gaps = [abs(a - b) for a, b in zip(known, ours) if low <= a <= high]
        rows.append([f"{low / 10} to {high / 10}", len(gaps), f"{gaps.count(0) / len(gaps):.2%}",
                     f"{sum(gap <= 2 for gap in gaps) / len(gaps):.2%}"])
    print_table(["Sudoku Explainer's rating", "puzzles", "equal", "within 0.2"], rows)
    sets = {"rated up to 6.2": [p for p, k in zip(puzzles, known) if k <= 62], "all": puzzles[::4]}
    seconds = bench.interleave({name: stopwatch(bench.gridmill("rate", bench.write(name, p), "-j1"))
                                for name, p in sets.items()})
    print()
    print_table(["random-minimal", "puzzles a second"],
                [[name, len(sets[name]) / median(s)] for name, s in seconds.items()])
    hardest = output_of(bench.gridmill("rate", bench.corpus("hardest-11"),
                                       "--columns", "rating,time_ns"))
    times = [int(row.split(",")[1]) / 1e6 for row in hardest.split()[1:]]
    print(f"\nhardest-11: {mean(times):.1f} ms a puzzle on average, {max(times):.0f} ms at most.")
