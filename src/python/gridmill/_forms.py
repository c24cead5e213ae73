"""Takes puzzles out of their containers, and puts grids back in the same."""

import json
import math
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ._library import Array, usual_box


@dataclass(frozen=True)
class Form:
    """How puzzles were passed. By default, as a list of strings."""

    is_one: bool = False
    dtype: np.dtype[Any] | None = None  # None for strings
    shape: tuple[int, ...] = ()  # of one grid of numbers
    as_lists: bool = False  # numbers were nested lists, not an array
    missing: tuple[int, ...] = ()  # the rows of such lists that were None
    respell: Callable[[str], Any] | None = None  # from a string to what stood for one
    wrap: Callable[[Any, Any], Any] | None = None  # from a list and an index to a container
    index: Any = None  # of a pandas Series

    def for_other_rows(self) -> "Form":
        """For a result whose rows are not those of the puzzles."""
        return replace(self, is_one=False, index=None, wrap=None if self.is_one else self.wrap)

    def restore(self, grids: Any) -> Any:
        """Takes a list with None for a missing grid, or an array."""
        if self.respell:
            grids = [grid and self.respell(grid) for grid in grids]
        grids = grids[0] if self.is_one else grids
        return self.wrap(grids, self.index) if self.wrap else grids


def library_of(value: object) -> str:
    """Tells pandas, polars and pyarrow without importing them."""
    return type(value).__module__.partition(".")[0]


def as_pandas(name: Any, dtype: Any, items: Any, index: Any) -> Any:
    import pandas
    return pandas.Series(items, index=index, name=name, dtype=dtype)


def as_polars(name: str, dtype: Any, items: Any, index: Any) -> Any:
    import polars
    return polars.Series(name, items, dtype=dtype)


def as_arrow(is_chunked: bool, kind: Any, items: Any, index: Any) -> Any:
    import pyarrow
    array = pyarrow.array(items, kind)
    return pyarrow.chunked_array(array) if is_chunked and isinstance(array, pyarrow.Array) \
        else array


def as_numpy(kind: str, items: Any, index: Any) -> Array:
    return np.array(items if kind == "O" else [item or "" for item in items], kind)


def open_column(given: Any) -> tuple[list[Any], Form] | None:
    """The items of a Series or an Arrow array. Categories are not kept, since results differ."""
    library, name = library_of(given), type(given).__name__
    if library == "pandas" and name == "Series":
        dtype = None if given.dtype == "category" else given.dtype
        return given.astype(object).where(given.notna(), None).tolist(), Form(
            wrap=partial(as_pandas, given.name, dtype), index=given.index)
    if library == "polars" and name == "Series":
        dtype = given.dtype if given.dtype.is_nested() or given.dtype.is_integer() else None
        return given.to_list(), Form(wrap=partial(as_polars, given.name, dtype))
    if library == "pyarrow" and hasattr(given, "type") and hasattr(given, "to_pylist"):
        kind = given.type.value_type if hasattr(given.type, "index_type") else given.type
        return given.to_pylist(), Form(wrap=partial(as_arrow, name == "ChunkedArray", kind))
    return None


def unwrap(given: Any, side: int | None) -> tuple[tuple[Any, ...] | Array, Form]:
    """Returns texts, or an integer array of (count, cells)."""
    if isinstance(given, str | bytes):
        return from_items([given], Form(is_one=True), side)
    if column := open_column(given):
        return from_items(*column, side)
    if hasattr(given, "__array__"):
        array = np.asarray(given)
        if array.dtype.kind in "USOT" and array.ndim == 1:
            kind = array.dtype.kind if array.dtype.kind in "US" else "O"
            return from_items(array.tolist(), Form(wrap=partial(as_numpy, kind)), side)
        return from_array(array, Form(), side)
    if not isinstance(given, Iterable) or isinstance(given, Mapping):
        advice = "; gridmill.read takes a file" if isinstance(given, os.PathLike) else ""
        raise TypeError("puzzles must be strings, nested lists, an array or a Series, "
                        f"not {type(given).__name__}{advice}")
    return from_items(given if isinstance(given, list) else list(given), Form(), side)


def is_missing(item: object) -> bool:
    return item is None or isinstance(item, float) and math.isnan(item)


def from_items(items: list[Any], form: Form,
               side: int | None) -> tuple[tuple[Any, ...] | Array, Form]:
    first = next((item for item in items if not is_missing(item)), "")
    if isinstance(first, str):
        return tuple(items), form
    if isinstance(first, bytes):
        texts = (item.decode(errors="replace") if isinstance(item, bytes) else item
                 for item in items)
        return tuple(texts), replace(form, respell=str.encode)
    missing = tuple(row for row, item in enumerate(items) if is_missing(item) and np.ndim(first))
    if missing:
        items = [np.zeros_like(first) if is_missing(item) else item for item in items]
    try:
        array = np.asarray(items)
    except ValueError as error:
        raise ValueError(f"puzzles as nested lists must all have one shape: {error}") from None
    return from_array(array, replace(form, as_lists=True, missing=missing), side)


def from_array(array: Array, form: Form, side: int | None) -> tuple[tuple[Any, ...] | Array, Form]:
    if array.dtype.kind not in "iuUO":
        raise TypeError(f"cells must be integers, not {array.dtype}; convert them with astype(int)")
    is_one, shape = split_shape(array, side)
    form = replace(form, is_one=is_one)
    grids = array.reshape(-1, math.prod(shape))
    if array.dtype.kind in "iu":
        return grids, replace(form, dtype=array.dtype, shape=shape)
    # Cells such as "5", "." and None are the parser's business, as they are in a JSON file.
    texts = tuple(json.dumps(grid, default=str) for grid in grids.tolist())
    are_strings = all(isinstance(cell, str) for cell in grids[:1].flat)
    return texts, replace(form, respell=partial(as_cells, shape, are_strings))


def as_cells(shape: tuple[int, ...], are_strings: bool, text: str) -> Any:
    cells = text.split() if " " in text else list(text)
    return np.array([cell if are_strings else int(cell) if cell.isdigit() else None
                     for cell in cells], object).reshape(shape).tolist()


def split_shape(array: Array, side: int | None) -> tuple[bool, tuple[int, ...]]:
    """Whether an array is one puzzle, and the shape of one."""
    sides = [side] if side else [side for side in range(4, 26) if usual_box(side)]
    shapes = {shape for side in sides for shape in [(side * side,), (side, side)]}
    is_one, is_many = array.shape in shapes, array.shape[1:] in shapes
    if is_one and is_many and array.dtype.kind in "iu":
        # (16, 16) is one large board or 16 of 4x4, whose digits are nearly all 4 or less.
        is_one = 4 * np.count_nonzero(array > 4) >= np.count_nonzero(array)
    if not is_one and not is_many:
        side = side or 9
        advice = ". Read puzzles as strings, not as numbers" if array.ndim == 1 else ""
        raise ValueError(f"puzzles must have a shape such as ({side * side},), ({side}, {side}), "
                         f"(N, {side * side}) or (N, {side}, {side}), not {array.shape}{advice}")
    return is_one, array.shape if is_one else array.shape[1:]
