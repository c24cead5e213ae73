"""Solving, counting, validating and scoring."""

from functools import cached_property
from typing import Any

import numpy as np

from . import _core
from ._forms import Form, PuzzlesLike, adopt, unwrap
from ._result import Result
from ._table import Box, Table, run

SOLVED = "puzzle status solution solutions complete guesses time_ns detail"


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


class Scored(Validated):
    """`status` is ok, gave_up, or malformed if the answer or its puzzle cannot be read.

    `prediction` is the grid that was read. It is `correct` if it obeys the rules and keeps the
    givens. `cells_right` counts the givens too, and `blanks_right` does not.
    """

    prediction: Any
    correct: Any
    cells_right: Any
    blanks_right: Any


class SolvedQuickly(Solved):
    """One unique 9x9. Making its table would take longer than solving it, so that is put off."""

    status, solutions, complete, detail = "unique", 1, True, None
    _form, _columns = Form(is_one=True), {name: name for name in SOLVED.split()}

    def __init__(self, puzzle: Any, solution: Any, guesses: int, time_ns: int) -> None:
        self.puzzle, self.solution, self.guesses, self.time_ns = puzzle, solution, guesses, time_ns

    @cached_property
    def _table(self) -> Table:  # type: ignore[override]
        return run("solve", adopt(self.puzzle)[0])

    def _fetch(self, key: str, cells: int) -> Any:
        if key == "time_ns":
            return "COUNT", np.array([self.time_ns], np.int64), bytes(1)
        return super()._fetch(key, cells)

    def __reduce__(self) -> tuple[Any, ...]:
        return SolvedQuickly, (self.puzzle, self.solution, self.guesses, self.time_ns)

    def __repr__(self) -> str:
        return super().__repr__().replace("SolvedQuickly", "Solved", 1)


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
    table, form = adopt(puzzles, box, alphabet, rules, threads)
    return Solved(run("solve", table, limit=0 if limit is None else limit, max_guesses=max_guesses,
                      engine=engine, seed=seed, threads=threads), form, SOLVED)


def count(puzzles: PuzzlesLike, *, limit: int | None = None, max_guesses: int | None = None,
          box: Box = None, alphabet: str | None = None, threads: int | None = None,
          rules: str = "") -> Solved:
    """Counts solutions, up to `limit` if that is given. The counts are in `solutions`."""
    return solve(puzzles, limit=limit, max_guesses=max_guesses, box=box, alphabet=alphabet,
                 threads=threads, rules=rules)


def validate(puzzles: PuzzlesLike, *, box: Box = None, alphabet: str | None = None,
             rules: str = "") -> Validated:
    """Checks that no givens clash or break a rule. A valid puzzle may still have no solution."""
    table, form = adopt(puzzles, box, alphabet, rules)
    return Validated(run("validate", table), form, "puzzle status detail")


def with_answers(job: str, table: Table, form: Form, answers: Any,
                 **keywords: Any) -> tuple[Table, Form]:
    given, own = unwrap(list(answers) if hasattr(answers, "_as_table") else answers)
    table = run(job, table, is_one=form.is_one, has_tokens=form.coding == "tokens", **given,
                **keywords)
    if own.is_one or table.is_one:
        return table, form
    return table, form.for_other_rows() if form.is_one else form


def score(puzzles: PuzzlesLike, answers: Any, *, extract: bool = True, box: Box = None,
          alphabet: str | None = None, threads: int | None = None, rules: str = "",
          max_guesses: int | None = None) -> Scored:
    """Scores an answer to each puzzle, or many answers to one, as `gridmill dataset score` does.

    extract      Take the final grid from free text. If False, an answer must be a bare grid.
    max_guesses  For the solution that a wrong answer is compared with. If they run out, the answer
                 is gave_up and has no `cells_right` or `blanks_right`. `correct` is always exact.
    """
    scored = with_answers("score", *adopt(puzzles, box, alphabet, rules), answers, extract=extract,
                          threads=threads, max_guesses=max_guesses)
    return Scored(*scored, "puzzle status prediction correct cells_right blanks_right detail")
