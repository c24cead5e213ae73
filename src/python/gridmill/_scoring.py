"""Scoring a model's answers."""

from dataclasses import replace
from typing import Any

import numpy as np

from ._columns import Details, Grids, Numbers, scattered, status_column
from ._forms import Form, unwrap
from ._library import OK, Array, Box, Options, options_for
from ._puzzles import Group, Puzzles, PuzzlesLike, adopt, from_numbers, reason_for
from ._solving import Validated

SCORE = np.dtype([  # gm_score
    ("is_correct", "u4"), ("cells_right", "u4"), ("blanks_right", "u4"), ("reserved", "u4")])


class Scored(Validated):
    """`status` is ok, or malformed if the answer or its puzzle cannot be read.

    `prediction` is the grid that was read. It is `correct` if it obeys the rules and keeps the
    givens. `cells_right` counts the givens too, and `blanks_right` does not.
    """

    prediction: Any
    correct: Any
    cells_right: Any
    blanks_right: Any


def repeated(one: Puzzles, count: int) -> Puzzles:
    groups = [Group(group.spelling, np.arange(count), group.cells.repeat(count, axis=0), None,
                    group.rules.repeat(count) if isinstance(group.rules, np.ndarray)
                    else group.rules)
              for group in one.groups if len(group)]
    reasons = {row: reason for reason in one.reasons.values() for row in range(count)}
    return Puzzles(count, groups, reasons, one.form.for_other_rows())


def read_answers(texts: tuple[Any, ...], puzzles: Array, group: Group,
                 extract: bool) -> tuple[Array, list[str]]:
    cells = np.empty_like(puzzles)
    return cells, Options().on(group.spelling).lines("read_answers", len(texts), puzzles, texts,
                                                     group.spelling, int(extract), cells)


def from_texts(texts: tuple[Any, ...], group: Group, extract: bool) -> tuple[Array, list[str]]:
    """The answers to a group's puzzles, and why each is unreadable, or ''."""
    own = texts if len(group) == len(texts) else tuple(texts[row] for row in group.rows.tolist())
    cells, reasons = read_answers(own, group.cells, group, False)
    if prose := [row for row, reason in enumerate(reasons) if reason and extract]:
        cells[prose], later = read_answers(tuple(own[row] for row in prose), group.cells[prose],
                                           group, True)
        for row, reason in zip(prose, later):
            reasons[row] = reason
    return cells, [reason and reason_for(text, reason.encode())
                   for text, reason in zip(own, reasons)]


def from_arrays(numbers: Array, form: Form, group: Group) -> tuple[Array, list[str]]:
    if numbers.shape[1] != group.cells.shape[1]:
        raise ValueError(f"the answers have {numbers.shape[1]} cells, and the puzzles "
                         f"{group.cells.shape[1]}")
    read = from_numbers(numbers, form, (group.spelling[0], group.spelling[1]))
    cells = scattered(read.count, [(read.groups[0].rows, read.groups[0].cells)], 0, np.uint8)
    return cells[group.rows], [read.reasons.get(row, "") for row in group.rows.tolist()]


def score(puzzles: PuzzlesLike, answers: Any, *, extract: bool = True, box: Box = None,
          alphabet: str | None = None, threads: int | None = None, rules: str = "") -> Scored:
    """Scores an answer to each puzzle, or many answers to one, as `gridmill dataset score` does.

    extract  Take the final grid from free text. If False, an answer must be a bare grid.
    """
    options, asked = options_for(threads), adopt(puzzles, box, alphabet, rules=rules)
    given, form = unwrap(answers, None)
    if asked.form.is_one and not form.is_one:
        asked = repeated(asked, len(given))
    if len(given) != asked.count:
        raise ValueError(f"there are {len(given)} answers to {asked.count} puzzles")
    reasons = {row: "the puzzle itself is malformed" for row in asked.reasons}
    read, scored = [], []
    for group in asked.groups:
        cells, faults = (from_texts(given, group, extract) if isinstance(given, tuple)
                         else from_arrays(given, form, group))
        scores = np.empty(len(group), SCORE)
        group.options(options).call("score", len(group), group.cells, cells, scores)
        reasons |= {row: fault for row, fault in zip(group.rows.tolist(), faults) if fault}
        read.append(group.holding(cells).where(np.array([not fault for fault in faults], bool)))
        scored.append((group.rows, scores))
    count = asked.count
    marks = scattered(count, scored, np.zeros((), SCORE), SCORE)

    def column(name: str, dtype: Any = np.int64) -> Numbers:
        return Numbers(count, [(np.arange(count), marks[name])], dtype)

    return Scored(count, replace(asked.form, is_one=asked.form.is_one and form.is_one), {
        "puzzle": Grids(count, asked.groups),
        "status": status_column(count, [(group.rows, np.full(len(group), OK)) for group in read]),
        "prediction": Grids(count, read),
        "correct": column("is_correct", bool),
        "cells_right": column("cells_right"),
        "blanks_right": column("blanks_right"),
        "detail": Details(count, reasons, []),
    })
