"""Making puzzles: from nothing, by taking clues away, and by hunting."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from ._forms import Form, PuzzlesLike, adopt
from ._result import Result
from ._solving import Validated
from ._table import Box, Table, box_text, run, seed_or_chance


class Generated(Result):
    """Unique puzzles. `seed` makes the same ones again.

    With `max_guesses` there is a `status`: unique, or gave_up for a row without a puzzle.
    """

    seed: int
    status: Any
    id: Any
    puzzle: Any
    solution: Any
    clues: Any


class Minimized(Validated):
    """`minimal` and its `clues` are there for the puzzles whose `status` is unique."""

    minimal: Any
    clues: Any


class Neighbours(Result):
    """Unique puzzles, one of each class. `source` numbers the puzzle that led to each, from 1.

    With `max_guesses` there is a `status`. A source that gave_up has one row, without a puzzle.
    """

    status: Any
    source: Any
    puzzle: Any
    clues: Any


class Mined(Result):
    """Minimal, unique, inequivalent puzzles, best first."""

    seed: int
    id: Any
    puzzle: Any
    solution: Any
    clues: Any
    score: Any


def bounds(value: Any) -> Sequence[Any]:
    return value if isinstance(value, Sequence) else (value, value)


def pattern_text(pattern: PuzzlesLike | None) -> str | None:
    if pattern is None or isinstance(pattern, str):
        return pattern
    return "".join(np.where(np.ravel(pattern) != 0, "#", "."))


def form_of(made: Table, dtype: DTypeLike | None) -> Form:
    if dtype is None:
        return Form()
    return Form(dtype=np.dtype(dtype), shape=(made.side**2,), side=made.side)


def with_status(columns: str, max_guesses: int | None) -> str:
    return columns if max_guesses is None else f"{columns} status"


def generate(count: int = 1, *, seed: int | None = None, first_id: int = 1,
             clues: int | tuple[int, int] | None = None,
             rating: float | tuple[float, float] | None = None, grade: str | None = None,
             symmetry: str = "none", dtype: DTypeLike | None = None, box: Box = None,
             alphabet: str | None = None, threads: int | None = None,
             pattern: PuzzlesLike | None = None, rules: str = "",
             max_guesses: int | None = None, uniform: bool = False,
             against: PuzzlesLike | None = None, side: int | None = None) -> Generated:
    """Makes puzzles that are proven unique: the same as `gridmill generate` for a seed.

    first_id  A puzzle depends only on the seed, its id and these options, so workers can share
              one seed and take different ids.
    clues     A number or a range (least, most). Without it, puzzles are minimal.
    rating    A range (least, most) on the Sudoku Explainer scale.
    grade     easy, medium, hard, diabolical or extreme, on any board and with any rules.
    symmetry  none, rotate180, rotate90, mirror, flip, diagonal or full.
    dtype     Gives grids as an array of (count, cells), not as a list of strings.
    pattern   Where the clues stand: a string as for the command, or an array with 0 for a blank.
    rules     Those of a variant. With "jigsaw", "killer", "thermo", "arrow" or "kropki", each
              puzzle gets its own regions, cages, lines or dots, and is a constraint string.
    side      That of the board, with its usual boxes if it has any; in place of `box`.
    uniform   Each solved grid is equally likely, on 4x4, 6x6 and 9x9. The clues are still no
              uniform draw.
    against   Unique puzzles or solved grids that you have, such as a test set. No solution is
              equivalent to one of theirs.

    If a search needs more than `max_guesses`, its row has no puzzle. Other ids keep their own.
    """
    has_seed, seed = seed is not None, seed_or_chance(seed)
    if side is not None:
        if box is not None or not 3 <= side <= 25:
            raise ValueError("side must be from 3 to 25, and takes the place of box")
        rows = max(rows for rows in range(1, math.isqrt(side) + 1) if side % rows == 0)
        box = (rows, side // rows)
    min_clues, max_clues = bounds(clues)
    least, most = (None if x is None else round(10 * float(x)) for x in bounds(rating))
    # They may be of any board, but bare grids without boxes are read only if they are announced.
    own_rules = "latin" if str(box_text(box)).startswith("1x") else ""
    against = [] if against is None else list(against) if isinstance(against, Iterator) else against
    known = adopt(against, rules=own_rules)[0]
    if alphabet and known.length and \
            Validated(run("validate", known), Form(), "status").status[0] == "malformed":
        known = adopt(against, alphabet=alphabet, rules=own_rules)[0]
    made = run("generate", known, count=count, seed=seed, has_seed=has_seed, first_id=first_id,
               min_clues=min_clues, max_clues=max_clues, min_tenths=least, max_tenths=most,
               grade=grade, symmetry=symmetry, as_arrays=dtype is not None, box=box,
               alphabet=alphabet, threads=threads, pattern=pattern_text(pattern), rules=rules,
               max_guesses=max_guesses, uniform=uniform)
    return Generated(made, form_of(made, dtype),
                     with_status("id puzzle solution clues", max_guesses), seed=seed)


def minimize(puzzles: PuzzlesLike, *, symmetry: str = "none", seed: int = 0, box: Box = None,
             alphabet: str | None = None, threads: int | None = None,
             rules: str = "", max_guesses: int | None = None) -> Minimized:
    """Removes clues from each unique puzzle until none can go, in an order that the seed fixes.

    With a `symmetry`, as for `generate`, clues go only with their images. Above 16x16, only clues
    that singles recover go. A puzzle is gave_up if one of its searches exceeds `max_guesses`.
    """
    table, form = adopt(puzzles, box, alphabet, rules)
    return Minimized(run("minimize", table, symmetry=symmetry, seed=seed, threads=threads,
                         max_guesses=max_guesses), form, "puzzle status minimal clues detail")


def neighbours(puzzles: PuzzlesLike, minus: int = 1, plus: int = 1, *,
               against: PuzzlesLike | None = None, box: Box = None,
               alphabet: str | None = None, max_guesses: int | None = None) -> Neighbours:
    """Takes `minus` clues from each puzzle and places `plus`, as `gridmill neighbours` does.

    What is equivalent to a puzzle of `against` is left out. It works on one thread. A puzzle
    is gave_up if one of its searches exceeds `max_guesses`.
    """
    table, form = adopt(puzzles, box, alphabet)
    known = adopt([] if against is None else against, box, alphabet)[0]
    return Neighbours(run("neighbours", table, known, minus=minus, plus=plus, threads=1,
                          max_guesses=max_guesses),
                      form.for_other_rows(), with_status("source puzzle clues", max_guesses))


def mine(starts: PuzzlesLike | None = None, *, goal: str = "hard", count: int = 100,
         rounds: int | None = None, seconds: float | None = None, seed: int | None = None,
         pattern: PuzzlesLike | None = None, against: PuzzlesLike | None = None,
         dtype: DTypeLike | None = None, threads: int | None = None) -> Mined:
    """Searches for 9x9 puzzles as `gridmill mine` does, and returns the best `count`.

    starts    Unique puzzles to start from. Without them it starts from nothing.
    goal      hard or few-clues.
    rounds    With this limit, the result depends on the seed alone.
    seconds   60, unless rounds are given.
    pattern   Clues stand only where it has some, as for `generate`.
    against   Puzzles that you have. No result is equivalent to one.
    dtype     Gives grids as an array of (count, 81), not as a list of strings.
    """
    seed = seed_or_chance(seed)
    tables = [adopt([] if given is None else given)[0] for given in (starts, against)]
    mined = run("mine", *tables, goal=goal, count=count, rounds=rounds, seed=seed, threads=threads,
                seconds=0 if rounds and seconds is None else seconds, pattern=pattern_text(pattern))
    return Mined(mined, form_of(mined, dtype), "id puzzle solution clues score", seed=seed)
