"""A result's columns. Each is worked out only when it is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from ._forms import Form
from ._library import INVALID, MALFORMED, STATUSES, Array
from ._puzzles import Group, Puzzles


class Column(Protocol):
    def natural(self, form: Form) -> Any:
        """The value of the result's attribute."""

    def plain(self) -> tuple[Array | list[Any], Array | None]:
        """For tables: numbers and where they are empty; or a list with None, and no mask."""


def scattered(count: int, parts: Sequence[tuple[Array, Array]], empty: Any, dtype: Any) -> Array:
    """Puts each part's values at its rows."""
    if len(parts) == 1 and len(parts[0][0]) == count:
        return parts[0][1].astype(dtype, copy=False)
    values = np.full((count, *(parts[0][1].shape[1:] if parts else ())), empty, dtype)
    for rows, part in parts:
        values[rows] = part
    return values


def listed(count: int, parts: Sequence[tuple[Array, list[Any]]]) -> list[Any]:
    """The same for lists, with None elsewhere."""
    if len(parts) == 1 and len(parts[0][0]) == count:
        return parts[0][1]
    items: list[Any] = [None] * count
    for rows, part in parts:
        for row, item in zip(rows.tolist(), part):
            items[row] = item
    return items


@dataclass(frozen=True)
class Numbers:
    """In an array, a row without a value has 0, False or NaN."""

    count: int
    parts: Sequence[tuple[Array, Array]]
    dtype: Any = np.int64

    def natural(self, form: Form) -> Any:
        values, is_empty = self.plain()
        return (None if is_empty[0] else values[0].item()) if form.is_one else values

    def plain(self) -> tuple[Array, Array]:
        is_empty = np.ones(self.count, bool)
        for rows, _ in self.parts:
            is_empty[rows] = False
        empty = np.nan if self.dtype == np.float64 else 0
        return scattered(self.count, self.parts, empty, self.dtype), is_empty


@dataclass(frozen=True)
class Words:
    """Codes that stand for a few words. An array holds them as objects, which is quickest."""

    count: int
    parts: Sequence[tuple[Array, Array]]
    words: Sequence[str]
    otherwise: str | None = None

    def natural(self, form: Form) -> Any:
        codes = scattered(self.count, self.parts, len(self.words), np.intp)
        return np.array([*self.words, self.otherwise], object)[codes[0] if form.is_one else codes]

    def plain(self) -> tuple[list[Any], None]:
        return self.natural(Form()).tolist(), None


def status_column(count: int, parts: Sequence[tuple[Array, Array]]) -> Words:
    return Words(count, parts, STATUSES, STATUSES[MALFORMED])


class Listed:
    """A column that is a list, with None where a row has no value."""

    def items(self) -> list[Any]:
        raise NotImplementedError

    def natural(self, form: Form) -> Any:
        return self.items()[0] if form.is_one else self.items()

    def plain(self) -> tuple[list[Any], None]:
        return self.items(), None


@dataclass(frozen=True)
class Objects(Listed):
    values: list[Any]

    def items(self) -> list[Any]:
        return self.values


@dataclass(frozen=True)
class Details(Listed):
    """Why puzzles are malformed or invalid."""

    count: int
    reasons: dict[int, str]
    invalid: Sequence[Group]

    def items(self) -> list[Any]:
        details = listed(self.count, [
            (group.rows, group.options().lines(
                "describe_clashes", len(group), group.cells, group.spelling))
            for group in self.invalid if len(group)])
        for row, reason in self.reasons.items():
            details[row] = reason
        return details


@dataclass(frozen=True)
class Grids(Listed):
    """In an integer array, a row without a grid is all zeros."""

    count: int
    groups: Sequence[Group]

    def items(self) -> list[Any]:
        return listed(self.count, [(group.rows, group.spelled()) for group in self.groups])

    def natural(self, form: Form) -> Any:
        if form.dtype is None:
            return form.restore(self.items())
        parts = [(group.rows, group.cells.reshape(-1, *form.shape)) for group in self.groups]
        if form.as_lists:
            return form.restore(listed(self.count, [(rows, part.tolist()) for rows, part in parts]))
        return form.restore(scattered(self.count, parts, 0, form.dtype))


def clues_column(count: int, groups: Sequence[Group]) -> Numbers:
    return Numbers(count, [(group.rows, np.count_nonzero(group.cells, axis=1)) for group in groups])


def verdict_columns(puzzles: Puzzles, statuses: Sequence[Array],
                    **others: Column) -> dict[str, Column]:
    """The columns of a result with a row for each puzzle. `statuses` has an array a group."""
    judged = list(zip(puzzles.groups, statuses))
    return {
        "puzzle": Grids(puzzles.count, puzzles.groups),
        "status": status_column(puzzles.count, [(group.rows, status) for group, status in judged]),
        **others,
        "detail": Details(puzzles.count, puzzles.reasons,
                          [group.where(status == INVALID) for group, status in judged]),
    }
