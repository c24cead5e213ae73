"""Generating and canonical forms, on one thread."""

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
    counts = {4: 100_000, 6: 100_000, 9: 3000}
    seconds = bench.interleave({
        str(side): stopwatch(bench.gridmill("generate", "--uniform", "--side", side, "--clues",
                                            side**2, "-n", count, "--seed", 1, "-j", 1))
        for side, count in counts.items()})
    print()
    print_table(["--uniform", "microseconds a solved grid"],
                [[f"{side}x{side}", median(seconds[str(side)]) / count * 1e6]
                 for side, count in counts.items()])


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
