"""Hunting for puzzles that are hard, or have few clues."""

import struct
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import _core
from ._columns import Grids, Numbers, clues_column
from ._forms import Form
from ._generating import mask_of
from ._library import (INVALID, UNIQUE, Array, Box, Options, choice, options_for, seed_or_chance,
                       spelling_for, whole_number)
from ._puzzles import Group, Puzzles, PuzzlesLike, adopt
from ._result import Result
from ._solving import solve_group

MINING = struct.Struct("N2IQdPPNPN")  # gm_mining
MINED = np.dtype([("score", "u4"), ("puzzle", "u1", 81), ("solution", "u1", 81), ("rest", "V2")])
GOALS = ["hard", "few-clues"]
MOST_CHANGES, MOST_MINED, USUAL_SECONDS = 3, 1_000_000, 60


class Neighbours(Result):
    """Unique puzzles, one of each class. `source` numbers the puzzle that led to each, from 1."""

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


def checked(name: str, given: PuzzlesLike, options: Options, box: Box = None,
            alphabet: str | None = None, must_be_unique: bool = False) -> Puzzles:
    """A result has no row for a bad puzzle, so that raises an error."""
    adopted = adopt([] if given is None else given, box, alphabet)
    faults = dict(adopted.reasons)
    for group in adopted.groups:
        status = solve_group(group, options)[1]["status"]
        is_unfit = status != UNIQUE if must_be_unique else status == INVALID
        for row, code in zip(group.rows[is_unfit].tolist(), status[is_unfit].tolist()):
            faults[row] = _core.status_name(code)
        if len(group) and group.cells.shape[1] not in (16, 36, 81):
            faults[int(group.rows[0])] = "only 4x4, 6x6 and 9x9 will do"
    if faults:
        raise ValueError(f"{name}[{min(faults)}]: {faults[min(faults)]}")
    return adopted


def classes(spelling: bytes, cells: Array, options: Options) -> list[bytes]:
    forms, statuses = np.empty_like(cells), np.empty(len(cells), np.int32)
    options.on(spelling).call("canon", len(cells), cells, forms, statuses)
    return [spelling[:2] + form.tobytes() for form in forms]


def neighbours(puzzles: PuzzlesLike, minus: int = 1, plus: int = 1, *,
               against: PuzzlesLike | None = None, box: Box = None,
               alphabet: str | None = None) -> Neighbours:
    """Takes `minus` clues from each puzzle and places `plus`, as `gridmill neighbours` does.

    What is equivalent to a puzzle of `against` is left out. It works on one thread.
    """
    options = options_for(1)
    move = [whole_number(name, value, most=MOST_CHANGES)
            for name, value in (("minus", minus), ("plus", plus))]
    adopted = checked("puzzles", puzzles, options, box, alphabet)
    seen = {key for group in checked("against", against, options, box, alphabet).groups
            for key in classes(group.spelling, group.cells, options)}
    inputs = {row: (group.spelling, puzzle) for group in adopted.groups
              for row, puzzle in zip(group.rows.tolist(), group.cells)}
    groups: list[Group] = []
    sources: list[int] = []
    for row, (spelling, puzzle) in sorted(inputs.items()):
        written = options.on(spelling).call("neighbours", 1, puzzle, *move)
        found = np.frombuffer(written, np.uint8).reshape(-1, len(puzzle))
        keys = classes(spelling, found, options)
        found = found[np.array([key not in seen for key in keys], bool)]
        seen.update(keys)
        groups.append(Group(spelling, len(sources) + np.arange(len(found)), found))
        sources += [row + 1] * len(found)
    total = len(sources)
    return Neighbours(total, adopted.form.for_other_rows(), {
        "source": Numbers(total, [(np.arange(total), np.array(sources, np.int64))]),
        "puzzle": Grids(total, groups), "clues": clues_column(total, groups)})


def nine_by_nine(name: str, adopted: Puzzles) -> Array:
    """The cells, in the order of the rows."""
    cells = np.empty((adopted.count, 81), np.uint8)
    for group in filter(len, adopted.groups):
        if group.cells.shape[1] != 81:
            raise ValueError(f"{name}[{group.rows[0]}]: only 9x9 puzzles can be mined")
        cells[group.rows] = group.cells
    return cells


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
    options, mask = options_for(threads, seed_or_chance(seed)), mask_of(pattern)
    first = nine_by_nine("starts", checked("starts", starts, options, must_be_unique=True))
    known = nine_by_nine("against", checked("against", against, options))
    if mask is not None and (len(mask) != 81 or first[:, mask == 0].any()):
        raise ValueError("pattern must have 81 cells, and a clue wherever one of the starts has")
    if seconds is not None and not seconds > 0:
        raise ValueError(f"seconds must be above 0, not {seconds}")
    limits = (0 if rounds is None else whole_number("rounds", rounds, 1),
              seconds or (0 if rounds else USUAL_SECONDS))
    mining = MINING.pack(MINING.size, choice("goal", goal, GOALS), 0, *limits,
                         0, 0, len(first), 0, len(known))
    finds = np.empty(whole_number("count", count, 1, MOST_MINED), MINED)
    found = np.zeros(1, np.uintp)
    options.call("mine", len(finds), mining, mask, first, known, finds, found)
    finds, rows = finds[:found[0]], np.arange(found[0], dtype=np.int64)
    puzzles, solutions = (Group(spelling_for(None), rows, finds[name].copy())
                          for name in ("puzzle", "solution"))
    form = Form() if dtype is None else Form(dtype=np.dtype(dtype), shape=(81,))
    mined = Mined(len(rows), form, {
        "id": Numbers(len(rows), [(rows, rows + 1)]), "puzzle": Grids(len(rows), [puzzles]),
        "solution": Grids(len(rows), [solutions]), "clues": clues_column(len(rows), [puzzles]),
        "score": Numbers(len(rows), [(rows, finds["score"])])})
    mined.seed = options.seed
    return mined
