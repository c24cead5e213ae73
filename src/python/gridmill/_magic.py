"""Magic squares in grids of integers."""

from typing import Any

import numpy as np

from ._forms import Array, Form, Keywords, is_missing, open_column
from ._result import Result
from ._table import run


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
    return np.where((array < 0) | (array >= 2**31), 0, array).astype(np.int32, order="C")


def from_items(items: list[Any]) -> Keywords:
    if all(isinstance(item, str) or is_missing(item) for item in items):
        return {"texts": tuple(items)}
    matrices = [as_matrices(np.empty((0, 0)) if is_missing(item) else item, 2) for item in items]
    return {"array": np.concatenate([matrix.ravel() for matrix in matrices]),
            "shapes": np.array([matrix.shape for matrix in matrices], np.uintp)}


def unwrap(grids: Any) -> tuple[Form, Keywords]:
    if isinstance(grids, np.ndarray) and grids.ndim == 3:
        shapes = np.tile(np.array(grids.shape[1:], np.uintp), (len(grids), 1))
        return Form(), {"array": as_matrices(grids, 3), "shapes": shapes}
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
    form, keywords = unwrap(grids)
    return Magic(run("magic", order=order, **keywords), form,
                 "rows cols status count positions detail")
