"""Large boards, against a SAT solver on the full encoding less what the givens rule out."""

import itertools
import math
import subprocess
import time
from pathlib import Path
from statistics import median

from measure import ROOT, Bench, BenchError, output_of, print_table, ratio, stopwatch

DIGITS = "123456789ABCDEFGHIJKLMNOP"
SATISFIABLE, UNSATISFIABLE = 10, 20


def encode(puzzle: str, forbidden: str | None) -> str:
    """As DIMACS. A forbidden solution adds the clause that asks for another."""
    side = math.isqrt(len(puzzle))
    box = math.isqrt(side)

    def units(cell: int) -> list[int]:
        row, column = divmod(cell, side)
        return [row, side + column, 2 * side + row // box * box + column // box]
    taken = {(unit, given) for cell, given in enumerate(puzzle) for unit in units(cell)}
    moves = [(cell, digit) for cell, given in enumerate(puzzle) if given == "."
             for digit in DIGITS[:side] if taken.isdisjoint((u, digit) for u in units(cell))]
    groups: dict[tuple[int, str], list[int]] = {}
    for number, (cell, digit) in enumerate(moves, 1):
        for key in (cell, ""), *((unit, digit) for unit in units(cell)):
            groups.setdefault(key, []).append(number)
    pairs = {pair for group in groups.values() for pair in itertools.combinations(group, 2)}
    clauses = [*groups.values(), *([-a, -b] for a, b in sorted(pairs))]
    if forbidden:
        clauses.append([-n for n, (cell, d) in enumerate(moves, 1) if forbidden[cell] == d])
    return f"p cnf {len(moves)} {len(clauses)}\n" + "".join(
        " ".join(map(str, clause)) + " 0\n" for clause in clauses)


def decide(command: list[str], formulas: list[Path], expected: int) -> float:
    start = time.perf_counter()
    for formula in formulas:
        if subprocess.call([*command, formula], stdout=subprocess.DEVNULL) != expected:
            raise BenchError(f"{command[0]} and gridmill disagree on {formula.name}")
    return time.perf_counter() - start


def race(bench: Bench, puzzles: list[str], limit: int) -> list[float]:
    """For uniqueness the SAT solver is handed the solution, and need only refute a second."""
    command = bench.peers.get("CaDiCaL", ["cadical", "-q", "-n"])
    ours = bench.gridmill("solve", bench.write("large", puzzles), "-j", 1, "--limit", limit,
                          "--strict", "--format", "line")
    formulas = [bench.write(f"{i}.cnf", [encode(puzzle, solution if limit > 1 else None)])
                for i, (puzzle, solution) in enumerate(zip(puzzles, output_of(ours).split()))]
    expected = UNSATISFIABLE if limit > 1 else SATISFIABLE
    fast, slow = bench.interleave({
        "gridmill": stopwatch(ours), "SAT": lambda: decide(command, formulas, expected)}).values()
    return [median(fast) * 1e3, median(slow) * 1e3, ratio(slow, fast)]


def against_sat(bench: Bench) -> None:
    cases = (ROOT / "tests" / "cases" / "large-hard.csv").read_text().split()
    unique = [line[:625] for line in cases if line[625:] == ",unique"]
    print_table(["set", "gridmill, ms", "CaDiCaL, ms", "ratio"], [
        ["top44-16x16, first solution", *race(bench, bench.puzzles("top44-16x16"), 1)],
        ["top44-16x16, uniqueness", *race(bench, bench.puzzles("top44-16x16"), 2)],
        ["random-25x25, first solution", *race(bench, bench.puzzles("random-25x25"), 1)],
        ["hard 25x25, uniqueness", *race(bench, unique, 2)]])
