"""Solving, counting and validating."""

from typing import Any

import numpy as np

from . import _core
from ._columns import Column, Grids, Numbers, verdict_columns
from ._forms import Form
from ._library import INVALID, UNLIMITED, Array, Box, Options, options_for, whole_number
from ._puzzles import Group, Puzzles, PuzzlesLike, adopt
from ._result import Result

RESULT = np.dtype([  # gm_result
    ("status", "i4"), ("complete", "i4"), ("solutions", "u8"), ("guesses", "u8"), ("time_ns", "u8"),
    ("rest", "V32")])


class Validated(Result):
    """`status` is valid, invalid or malformed, and `detail` says why."""

    puzzle: Any
    status: Any
    detail: Any


class Solved(Validated):
    """`status` is unique, multiple, solved, unsolvable, gave_up, invalid or malformed.

    `solution` is the first that was found, and `solutions` how many; `complete` tells whether that
    count is exact. `guesses` and `time_ns` are what the search cost.
    """

    solution: Any
    solutions: Any
    complete: Any
    guesses: Any
    time_ns: Any


class SolvedQuickly(Solved):
    """One unique 9x9. Making its table would take longer than solving it, so that is put off."""

    status, solutions, complete, detail = "unique", 1, True, None
    _count, _form = 1, Form(is_one=True)

    def __init__(self, puzzle: Any, solution: Any, guesses: int, time_ns: int) -> None:
        self.puzzle, self.solution, self.guesses, self.time_ns = puzzle, solution, guesses, time_ns

    @property
    def _columns(self) -> Any:  # type: ignore[override]
        time = Numbers(1, [(np.arange(1), np.array([self.time_ns]))])
        return solve_all(adopt(self.puzzle), Options()) | {"time_ns": time}

    def __repr__(self) -> str:
        return repr(Solved(1, self._form, self._columns))


def solve_quickly(puzzle: object) -> Solved | None:
    """Spares one ordinary puzzle the set-up that a batch needs."""
    if type(puzzle) is str:
        found = _core.solve_quickly(puzzle)
        return found and SolvedQuickly(*found)
    if type(puzzle) is np.ndarray and puzzle.shape in ((81,), (9, 9)) and puzzle.dtype.kind in "iu":
        cells = puzzle.astype(np.uint8)
        copy = cells.astype(puzzle.dtype)
        if copy.tobytes() == puzzle.tobytes() and (found := _core.solve_quickly(cells.tobytes())):
            solution = np.ndarray(puzzle.shape, np.uint8, found[1]).astype(puzzle.dtype)
            return SolvedQuickly(copy, solution, found[2], found[3])
    return None


def solve_group(group: Group, options: Options) -> tuple[Group, Array]:
    """Returns a solution or zeros for each puzzle, and its gm_result."""
    solutions, results = np.empty_like(group.cells), np.empty(len(group), RESULT)
    group.options(options).call("solve", len(group), group.cells, group.marks, solutions, results)
    return group.holding(solutions), results


def solve_all(puzzles: Puzzles, options: Options) -> dict[str, Column]:
    solved = [solve_group(group, options) for group in puzzles.groups]
    statuses = [results["status"].copy() for _, results in solved]
    searched = []
    for (group, results), status in zip(solved, statuses):
        chosen = status != INVALID
        searched.append((group.rows, results) if chosen.all()
                        else (group.rows[chosen], results[chosen]))

    def cost(name: str, dtype: Any = np.int64) -> Numbers:
        return Numbers(puzzles.count, [(rows, part[name]) for rows, part in searched], dtype)

    return verdict_columns(
        puzzles, statuses,
        solution=Grids(puzzles.count, [group.where(results["solutions"] > 0)
                                       for group, results in solved]),
        solutions=cost("solutions"), complete=cost("complete", bool), guesses=cost("guesses"),
        time_ns=cost("time_ns"))


def check_engine(options: Options) -> None:
    try:
        options.call("solve", 0)
    except _core.Error:
        raise ValueError(f"no engine is called {options.engine!r}; see `gridmill bench --help`") \
            from None


def solve(puzzles: PuzzlesLike, *, limit: int | None = 2, max_guesses: int | None = None,
          engine: str | None = None, seed: int = 0, box: Box = None, alphabet: str | None = None,
          threads: int | None = None, rules: str = "") -> Solved:
    """Solves one puzzle or many, and proves each solution unique.

    limit        Stop at this many solutions. 1 skips the proof, and None or 0 counts them all.
    max_guesses  Give up on a puzzle after this many.
    engine       "lanes", "general" or a strategy of `gridmill bench`; `seed` is for random ones.
    """
    is_usual = (limit, max_guesses, engine, box, alphabet, rules) == (2, None, None, None, None, "")
    if is_usual and (quick := solve_quickly(puzzles)) is not None:
        return quick
    options = options_for(threads, seed)._replace(
        limit=0 if limit is None else whole_number("limit", limit), engine=engine,
        max_guesses=UNLIMITED if max_guesses is None else whole_number("max_guesses", max_guesses))
    if engine is not None:
        check_engine(options)
    adopted = adopt(puzzles, box, alphabet, takes_marks=True, rules=rules)
    if engine not in (None, "lanes", "general") and any(
            group.rules is not None for group in adopted.groups):
        raise ValueError("the strategies of `gridmill bench` cannot honour rules")
    return Solved(adopted.count, adopted.form, solve_all(adopted, options))


def count(puzzles: PuzzlesLike, *, limit: int | None = None, max_guesses: int | None = None,
          box: Box = None, alphabet: str | None = None, threads: int | None = None,
          rules: str = "") -> Solved:
    """Counts solutions, up to `limit` if that is given. The counts are in `solutions`."""
    return solve(puzzles, limit=limit, max_guesses=max_guesses, box=box, alphabet=alphabet,
                 threads=threads, rules=rules)


def validate(puzzles: PuzzlesLike, *, box: Box = None, alphabet: str | None = None,
             rules: str = "") -> Validated:
    """Checks that no givens clash or break a rule. A valid puzzle may still have no solution."""
    adopted = adopt(puzzles, box, alphabet, takes_marks=True, rules=rules)
    statuses = [np.empty(len(group), np.int32) for group in adopted.groups]
    for group, status in zip(adopted.groups, statuses):
        group.options().call("validate", len(group), group.cells, status)
    return Validated(adopted.count, adopted.form, verdict_columns(adopted, statuses))
