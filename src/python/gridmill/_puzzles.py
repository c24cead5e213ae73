"""Whatever the caller passes, as groups of grids that the library can take."""

import math
import re
import struct
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from . import _core
from ._forms import Form, unwrap
from ._library import Array, Box, Options, spelling_for, usual_box

PuzzlesLike: TypeAlias = Any

RUN = struct.Struct("QQ32sQ200s")  # `run` in core/jobs.c
MARKS, RULES = 1, 2  # what follows the cells in such a run
BOX_SAMPLE = 1000  # grids from which the box of an array is detected


@dataclass(frozen=True)
class Group:
    """Grids of one board and spelling."""

    spelling: bytes
    rows: Array  # where each stands among all, ascending
    cells: Array  # (len(rows), side * side) of uint8
    marks: Array | None = None  # pencilmarks, where they were given
    rules: str | Array | None = None  # the same for all; or each one's own, as objects

    def __len__(self) -> int:
        return len(self.rows)

    def holding(self, cells: Array) -> "Group":
        """Other grids for the same rows."""
        return Group(self.spelling, self.rows, cells)

    def where(self, chosen: Array) -> "Group":
        if chosen.all():
            return self
        return Group(self.spelling, self.rows[chosen], self.cells[chosen],
                     None if self.marks is None else self.marks[chosen],
                     self.rules[chosen] if isinstance(self.rules, np.ndarray) else self.rules)

    def options(self, base: Options = Options()) -> Options:
        """With its board and its rules."""
        if isinstance(self.rules, np.ndarray):
            return base.on(self.spelling)._replace(each_rules=tuple(self.rules))
        return base.on(self.spelling)._replace(rules=self.rules)

    def spelled(self) -> list[str]:
        if isinstance(self.rules, np.ndarray):
            return self.options().lines("spell_variants", len(self), self.cells, self.spelling)
        if self.marks is None:
            return _core.spell(self.spelling, self.cells)
        digits = (self.marks[:, :, None] >> np.arange(9) & 1) * np.arange(1, 10)
        symbols = np.frombuffer(b".123456789", np.uint8)[digits]
        return [grid.tobytes().decode() for grid in symbols]


@dataclass(frozen=True)
class Puzzles:
    count: int
    groups: list[Group]
    reasons: dict[int, str]  # why each of the other rows is malformed
    form: Form

    def refusing(self, reason: str, refused: list[Group]) -> "Puzzles":
        """Makes the grids of these groups malformed."""
        kept = [group for group in self.groups if not any(group is other for other in refused)]
        reasons = {row: reason for group in refused for row in group.rows.tolist()}
        return replace(self, groups=kept, reasons=self.reasons | reasons)


def check_rules(rules: str | None, spelling: bytes) -> None:
    if rules and ".Shape~" not in rules:
        blank = np.zeros((spelling[0] * spelling[1]) ** 2, np.uint8)
        [fault] = Options(rules=rules).on(spelling).lines("describe_clashes", 1, blank, spelling)
        if fault:
            raise ValueError(f"rules: {fault}")


def adopt(given: PuzzlesLike, box: Box = None, alphabet: str | None = None,
          takes_marks: bool = False, rules: str | None = None) -> Puzzles:
    """Without `rules`, which may be empty, a puzzle that has its own is malformed."""
    known = spelling_for(box, alphabet)
    check_rules(rules, known)
    shape = None if box is None else (known[0], known[1])
    if hasattr(given, "_as_puzzles"):
        puzzles: Puzzles = given._as_puzzles(shape, alphabet, rules)
    else:
        content, form = unwrap(given, shape[0] * shape[1] if shape else None)
        puzzles = (parse(content, form, shape, alphabet, rules) if isinstance(content, tuple)
                   else from_numbers(content, form, shape))
    if rules:
        puzzles = replace(puzzles, groups=[
            replace(group, rules=rules) if group.rules is None else group
            for group in puzzles.groups])
    marked = [group for group in puzzles.groups if group.marks is not None and not takes_marks]
    return puzzles.refusing("only solve and validate take pencilmarks", marked) if marked \
        else puzzles


def parse(texts: tuple[Any, ...], form: Form, box: tuple[int, int] | None,
          alphabet: str | None, rules: str | None = None) -> Puzzles:
    options = Options(rules=rules).on(box or (0, 0))
    symbols = alphabet and alphabet.encode() + b"\0"
    store, needed = np.empty(0, np.uint8), 81 * len(texts)
    runs: list[Any] = []
    while not runs or needed > len(store):
        store = np.empty(needed, np.uint8)
        runs = list(RUN.iter_unpack(options.call("parse", len(texts), texts, symbols, store)))
        needed = runs[-1][1]
    reasons = {}
    pieces: dict[tuple[bytes, int], list[tuple[Array, Array]]] = {}
    for (first, offset, spelling, extra, reason), (end, limit, *_) in zip(runs, runs[1:]):
        if spelling[0]:
            pieces.setdefault((spelling, extra), []).append(
                (np.arange(first, end), store[offset:limit]))
        else:
            reasons[first] = reason_for(texts[first], reason)
    groups = [joined(spelling, extra, found) for (spelling, extra), found in pieces.items()]
    return Puzzles(len(texts), groups, reasons, form)


def reason_for(text: object, reason: bytes) -> str:
    if isinstance(text, str):
        return reason.rstrip(b"\0").decode(errors="replace")
    return "no value" if text is None else f"a value of type {type(text).__name__}, not a string"


def joined(spelling: bytes, extra: int, pieces: list[tuple[Array, Array]]) -> Group:
    rows, stored = pieces[0] if len(pieces) == 1 else map(np.concatenate, zip(*pieces))
    if extra == RULES:
        size = (spelling[0] * spelling[1]) ** 2
        cells, rules = zip(*re.findall(rb"(.{%d})([^\0]*)\0" % size, stored.tobytes(), re.S))
        return Group(spelling, rows, np.frombuffer(b"".join(cells), np.uint8).reshape(-1, size),
                     rules=np.array([text.decode() for text in rules], object))
    grids = stored.reshape(len(rows), -1)
    if extra == MARKS:
        return Group(spelling, rows, grids[:, :81].copy(), grids[:, 81:].copy().view(np.uint16))
    return Group(spelling, rows, grids)


def from_numbers(numbers: Array, form: Form, box: tuple[int, int] | None) -> Puzzles:
    """Takes an array of (count, cells)."""
    side = math.isqrt(numbers.shape[1])
    reasons = {row: "no value" for row in form.missing}
    rows = np.arange(len(numbers))
    if numbers.size and (numbers.max() > side or numbers.dtype.kind == "i" and numbers.min() < 0):
        wrong = (numbers < 0) | (numbers > side)
        for row in np.flatnonzero(wrong.any(axis=1)).tolist():
            cell = int(wrong[row].argmax())
            reasons[row] = (f"r{cell // side + 1}c{cell % side + 1} is {numbers[row, cell]}, "
                            f"expected 0 to {side}")
    if reasons:
        rows = np.delete(rows, list(reasons))
    # A copy, since columns are worked out later, when the caller may have reused its array.
    cells = np.array(numbers[rows] if reasons else numbers, np.uint8, order="C")
    spelling = spelling_for(box or detect_box(cells, side))
    return Puzzles(len(numbers), [Group(spelling, rows, cells)], reasons, form)


def detect_box(cells: Array, side: int) -> tuple[int, int] | None:
    """Where boxes may have several shapes, the parser picks one, as it does for a file."""
    usual = usual_box(side)
    if side in (4, 9, 25) or not len(cells):
        return usual
    sample = _core.spell(spelling_for(usual), cells[:BOX_SAMPLE])
    groups = parse(tuple(sample), Form(), None, "123456789ABCDEFGHIJKLMNOP"[:side]).groups
    return (groups[0].spelling[0], groups[0].spelling[1]) if groups else usual
