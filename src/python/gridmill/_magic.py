"""Magic squares in grids of integers."""

from typing import Any

import numpy as np

from ._columns import Details, Numbers, Objects, listed, status_column
from ._forms import Form, is_missing, open_column
from ._library import OK, Array, Options, whole_number
from ._puzzles import reason_for
from ._result import Result

LARGEST_ORDER = 1000


class Magic(Result):
    """`count` is the number of magic windows, and `positions` their top-left cells: "r1c1 r1c3"."""

    rows: Any
    cols: Any
    status: Any
    count: Any
    positions: Any
    detail: Any


def as_matrices(given: Any, dimensions: int) -> Array:
    try:
        array = np.asarray(given)
    except ValueError as error:
        raise ValueError(f"the rows of a grid must have one length: {error}") from None
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"cells must be integers, not {array.dtype}")
    if array.ndim != dimensions:
        raise ValueError(f"a grid must have rows and columns, not the shape {array.shape}")
    # No magic square holds a number beyond these, and 0 is as wrong as they are.
    return np.where((array < 0) | (array >= 2**31), 0, array).astype(np.int32)


def from_items(items: list[Any]) -> tuple[Array, Array, dict[int, str]]:
    """Returns all the cells, the shape of each grid, and why some items are none."""
    if all(isinstance(item, str) or is_missing(item) for item in items):
        cells = np.empty(sum(len(item) for item in items if isinstance(item, str)), np.int32)
        shapes = np.zeros((len(items), 2), np.int64)
        reasons = Options().lines("parse_matrices", len(items), tuple(items), cells, shapes)
        return cells, shapes, {row: reason_for(items[row], reason.encode())
                               for row, reason in enumerate(reasons) if reason}
    matrices = [as_matrices([[]] if is_missing(item) else item, 2) for item in items]
    return (np.concatenate([matrix.ravel() for matrix in matrices]),
            np.array([matrix.shape for matrix in matrices], np.int64),
            {row: "no value" for row, item in enumerate(items) if is_missing(item)})


def unwrap(grids: Any) -> tuple[Form, tuple[Array, Array, dict[int, str]]]:
    if isinstance(grids, np.ndarray) and grids.ndim == 3:
        shapes = np.tile(np.array(grids.shape[1:], np.int64), (len(grids), 1))
        return Form(), (as_matrices(grids, 3).ravel(), shapes, {})
    items, form = open_column(grids) or (
        [grids] if isinstance(grids, str) else
        list(np.asarray(grids) if hasattr(grids, "__array__") else grids), Form())
    first = next((item for item in items if not is_missing(item)), "")
    is_a_row = not isinstance(first, str) and np.asarray(first, object).ndim < 2
    return (Form(is_one=is_a_row or isinstance(grids, str), index=None if is_a_row else form.index),
            from_items([items] if is_a_row else items))


def magic(grids: Any, order: int = 3) -> Magic:
    """Finds the windows of `order` x `order` cells that are magic squares of 1 to order * order.

    It takes one grid or many, of any shape: nested lists, arrays, or texts that the command reads.
    """
    order = whole_number("order", order, 1, LARGEST_ORDER)
    form, (cells, shapes, reasons) = unwrap(grids)
    total = len(shapes)
    counts, room = np.zeros(total, np.int64), np.empty(shapes.prod(axis=1).max(initial=0), np.int64)
    found = iter(np.frombuffer(
        Options().call("magic", total, cells, shapes, order, counts, room), np.int64).tolist())
    rows = np.delete(np.arange(total), list(reasons))
    positions = [
        " ".join(f"r{cell // cols + 1}c{cell % cols + 1}" for _, cell in zip(range(count), found))
        or None for count, cols in zip(counts[rows].tolist(), shapes[rows, 1].tolist())]
    return Magic(total, form, {
        "rows": Numbers(total, [(rows, shapes[rows, 0])]),
        "cols": Numbers(total, [(rows, shapes[rows, 1])]),
        "status": status_column(total, [(rows, np.full(len(rows), OK))]),
        "count": Numbers(total, [(rows, counts[rows])]),
        "positions": Objects(listed(total, [(rows, positions)])),
        "detail": Details(total, reasons, [])})
