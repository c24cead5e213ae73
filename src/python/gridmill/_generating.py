"""Making puzzles, and taking clues away."""

import math
import re
import struct
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from . import _core
from ._columns import Grids, Numbers, clues_column, verdict_columns
from ._forms import Form
from ._library import (GRADES, UNIQUE, Array, Box, choice, options_for, seed_or_chance,
                       spelling_for, usual_box, whole_number)
from ._puzzles import Group, PuzzlesLike, adopt, check_rules
from ._result import Result
from ._solving import Validated, solve_group

Bound = TypeVar("Bound")

ORDER = struct.Struct("N6IP")  # gm_order
MADE_RULES_SIZE = 1024
RARE_RATING, RARE_CLUES = 94, 19  # as in generate/generate.h
TOO_RARE = "such puzzles are too rare to be drawn; search for them with gridmill.mine"
SYMMETRIES = ["none", "rotate180", "rotate90", "mirror", "flip", "diagonal", "full"]


class Generated(Result):
    """Unique puzzles. `seed` makes the same ones again."""

    seed: int
    id: Any
    puzzle: Any
    solution: Any
    clues: Any


class Minimized(Validated):
    """`minimal` and its `clues` are there for the puzzles whose `status` is unique."""

    minimal: Any
    clues: Any


def as_range(name: str, value: Bound | Sequence[Bound],
             convert: Callable[[Any], int]) -> tuple[int, int]:
    bounds = [convert(bound) for bound in (value if isinstance(value, Sequence) else [value] * 2)]
    if len(bounds) != 2 or not 0 <= bounds[0] <= bounds[1] or not bounds[1]:
        raise ValueError(f"{name} must be a positive number or a pair (least, most), not {value!r}")
    return bounds[0], bounds[1]


def rating_range(rating: float | tuple[float, float] | None, grade: str | None) -> tuple[int, int]:
    if grade is not None and rating is not None:
        raise ValueError("give rating or grade, not both")
    if grade is not None:
        least = choice("grade", grade, GRADES)
        return least, least + GRADES.count(grade) - 1
    return (0, 0) if rating is None else as_range("rating", rating, lambda x: round(10 * float(x)))


def mask_of(pattern: PuzzlesLike | None) -> Array | None:
    """A cell for each of the pattern's: 1 for a clue, and 0 for a blank."""
    if isinstance(pattern, str):
        pattern = [symbol not in ".0_-" for symbol in re.sub(r"[\s,|]", "", pattern)]
    return None if pattern is None else (np.ravel(pattern) != 0).astype(np.uint8)


def check_variant(rules: str, spelling: bytes, dtype: DTypeLike | None, is_plain: bool) -> bool:
    """Returns whether each puzzle is to get rules of its own."""
    names = rules.split(",")
    shared = [name for name in names if name.lower() not in ("jigsaw", "killer")]
    check_rules(",".join(shared), spelling)
    if rules and is_plain:
        raise ValueError("pattern, rating and grade cannot honour rules")
    if shared != names and (dtype is not None or spelling[0] > spelling[1]):
        raise ValueError("a jigsaw or a killer is a constraint string, so it takes no dtype, and "
                         "has the usual boxes")
    return shared != names


def generate(count: int = 1, *, seed: int | None = None, first_id: int = 1,
             clues: int | tuple[int, int] | None = None,
             rating: float | tuple[float, float] | None = None, grade: str | None = None,
             symmetry: str = "none", dtype: DTypeLike | None = None, box: Box = None,
             alphabet: str | None = None, threads: int | None = None,
             pattern: PuzzlesLike | None = None, rules: str = "") -> Generated:
    """Makes puzzles that are proven unique: the same as `gridmill generate` for a seed.

    first_id  A puzzle depends only on the seed, its id and these options, so workers can share
              one seed and take different ids.
    clues     A number or a range (least, most). Without it, puzzles are minimal.
    rating    A range (least, most) on the Sudoku Explainer scale.
    grade     easy, medium, hard, diabolical or extreme.
    symmetry  none, rotate180, rotate90, mirror, flip, diagonal or full.
    dtype     Gives grids as an array of (count, cells), not as a list of strings.
    pattern   Where the clues stand: a string with . for a blank, or an array with 0.
    rules     Those of a variant. With "jigsaw" or "killer", each puzzle gets random regions or
              cages, and is a constraint string.
    """
    mask = mask_of(pattern)
    if mask is not None and box is None and alphabet is None:
        box = usual_box(math.isqrt(len(mask)))
    spelling = spelling_for(box, alphabet)
    cells = (spelling[0] * spelling[1]) ** 2
    if mask is not None and (len(mask) != cells or cells > 81 or clues or symmetry != "none"):
        raise ValueError("pattern needs a cell for each of the board's, up to 9x9, and takes no "
                         "clues or symmetry")
    options = options_for(threads, seed_or_chance(seed)).on(spelling)
    tenths = rating_range(rating, grade)
    if tenths[1] and cells != 81:
        raise ValueError("only 9x9 puzzles can be rated")
    kept = (0, 0) if clues is None else as_range(
        "clues", clues, lambda bound: whole_number("clues", bound, most=cells))
    makes_rules = check_variant(rules, spelling, dtype, bool(tenths[1]) or mask is not None)
    is_rare = not rules and cells == 81 and (
        tenths[0] >= RARE_RATING or 0 < kept[1] <= RARE_CLUES)
    if is_rare and seed is None:
        raise _core.Error(f"the target is out of reach: {TOO_RARE}")
    order = ORDER.pack(ORDER.size, choice("symmetry", symmetry, SYMMETRIES), *kept, *tenths, 0, 0)
    rows = np.arange(whole_number("count", count))
    ids = rows + whole_number("first_id", first_id, 1, 2**63 - 1 - len(rows))
    puzzles, solutions = (Group(spelling, rows, np.empty((len(rows), cells), np.uint8))
                          for _ in range(2))
    own_rules = np.zeros(len(rows), f"S{MADE_RULES_SIZE}") if makes_rules else None
    try:
        options._replace(rules=rules).call("generate", len(rows), order, mask, ids, puzzles.cells,
                                           solutions.cells, own_rules)
    except _core.Error as error:
        advice = ("allow more clues, a wider rating or less symmetry" if mask is None
                  else "the pattern may have no such puzzle")
        raise _core.Error(f"{error}: {TOO_RARE if is_rare else advice}") from None
    if own_rules is not None:
        puzzles = replace(puzzles, rules=own_rules.astype(str).astype(object))
    form = Form() if dtype is None else Form(dtype=np.dtype(dtype), shape=(cells,))
    made = Generated(len(rows), form, {
        "id": Numbers(len(rows), [(rows, ids)]), "puzzle": Grids(len(rows), [puzzles]),
        "solution": Grids(len(rows), [solutions]), "clues": clues_column(len(rows), [puzzles])})
    made.seed = options.seed
    return made


def minimize(puzzles: PuzzlesLike, *, symmetry: str = "none", seed: int = 0, box: Box = None,
             alphabet: str | None = None, threads: int | None = None,
             rules: str = "") -> Minimized:
    """Removes clues from each unique puzzle until none can go, in an order that the seed fixes.

    With a `symmetry`, as for `generate`, clues go only with their images. Above 16x16, only clues
    that singles recover go.
    """
    options, kind = options_for(threads, seed), choice("symmetry", symmetry, SYMMETRIES)
    adopted = adopt(puzzles, box, alphabet, rules=rules)
    statuses, minimal = [], []
    for group in adopted.groups:
        statuses.append(solve_group(group, options)[1]["status"])
        unique = group.where(statuses[-1] == UNIQUE)
        minimal.append(replace(unique, cells=unique.cells.copy()))
        unique.options(options).call("minimize", len(unique), kind, minimal[-1].cells)
    return Minimized(adopted.count, adopted.form, verdict_columns(
        adopted, statuses, minimal=Grids(adopted.count, minimal),
        clues=clues_column(adopted.count, minimal)))
