"""Takes puzzles out of their containers, and puts grids back in the same."""

import json
import math
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._table import Box, Table, run

Array: TypeAlias = NDArray[Any]
PuzzlesLike: TypeAlias = Any
Keywords: TypeAlias = dict[str, Any]
ma: Any = np.ma  # which older releases of NumPy leave untyped


@dataclass(frozen=True)
class Form:
    """How puzzles were passed. By default, as a list of strings."""

    is_one: bool = False
    dtype: np.dtype[Any] | None = None  # None for strings
    shape: tuple[int, ...] = ()  # of one grid of numbers
    side: int = 0
    coding: str = "digits"
    has_channels_first: bool = False
    is_masked: bool = False
    as_lists: bool = False  # numbers were nested lists, not an array
    respell: Callable[[str], Any] | None = None  # from a string to what stood for one
    wrap: Callable[[Any, Any], Any] | None = None  # from a list and an index to a container
    index: Any = None  # of a pandas Series

    def for_other_rows(self) -> "Form":
        """For a result whose rows are not those of the puzzles."""
        return replace(self, is_one=False, index=None, wrap=None if self.is_one else self.wrap)

    def encode(self, cells: Array, is_empty: Array) -> Any:
        """From the digits of each grid to an array like the one that was passed, or its lists."""
        digits = list(range(1, self.side + 1))
        channels = {"one-hot": digits, "blank first": [0, *digits], "blank last": [*digits, 0]}
        values = cells + 1 if self.coding == "tokens" else cells
        if self.coding in channels:
            values = cells[:, :, None] == np.array(channels[self.coding], np.uint8)
            values = values.swapaxes(1, 2) if self.has_channels_first else values
        values[is_empty] = 0
        grids = values.astype(self.dtype, order="C", copy=False).reshape(len(cells), *self.shape)
        if self.as_lists:
            return [None if empty else grid for grid, empty in zip(grids.tolist(), is_empty)]
        return ma.masked_equal(grids, 0) if self.is_masked and self.coding == "digits" else grids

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


def unwrap(given: Any) -> tuple[Keywords, Form]:
    """Returns the keywords that hand a job the texts, or the array."""
    if isinstance(given, str | bytes):
        return from_items([given], Form(is_one=True))
    if column := open_column(given):
        return from_items(*column)
    if hasattr(given, "__array__"):
        array = given if isinstance(given, ma.MaskedArray) else np.asarray(given)
        if array.ndim == 2 and array.size and is_message(array[0, 0]):
            return from_items(array.tolist(), Form())
        if array.dtype.kind in "USOT" and array.ndim == 1:
            kind = array.dtype.kind if array.dtype.kind in "US" else "O"
            return from_items(array.tolist(), Form(wrap=partial(as_numpy, kind)))
        return from_array(array, Form())
    if not isinstance(given, Iterable) or isinstance(given, Mapping):
        advice = "; gridmill.read takes a file" if isinstance(given, os.PathLike) else ""
        raise TypeError("puzzles must be strings, nested lists, an array or a Series, "
                        f"not {type(given).__name__}{advice}")
    return from_items(given if isinstance(given, list) else list(given), Form())


def is_missing(item: object) -> bool:
    return item is None or isinstance(item, float) and math.isnan(item)


def unnested(item: Any) -> Any:
    """pandas gives Parquet's nested lists as arrays of objects that are arrays."""
    is_nested = isinstance(item, np.ndarray) and item.dtype == object
    return [unnested(inner) for inner in item] if is_nested else item


def is_message(item: object) -> bool:
    return isinstance(item, dict) and ("role" in item or "from" in item)


def is_chat(item: Any) -> bool:
    """A list of messages, whose prompt has the puzzle."""
    is_list = isinstance(item, list | tuple) or isinstance(item, np.ndarray) and item.ndim == 1
    return is_list and len(item) > 0 and is_message(item[0])


def from_items(items: list[Any], form: Form) -> tuple[Keywords, Form]:
    first = next((item for item in items if not is_missing(item)), "")
    if isinstance(first, str):
        return {"texts": tuple(items)}, form
    if isinstance(first, bytes):
        texts = (item.decode(errors="replace") if isinstance(item, bytes) else item
                 for item in items)
        return {"texts": tuple(texts)}, replace(form, respell=str.encode)
    if is_message(first):
        return from_items([items], Form(is_one=True))
    if is_chat(first):
        chats = (json.dumps(list(item), default=str) if is_chat(item) else item for item in items)
        return {"texts": tuple(chats)}, Form(is_one=form.is_one, index=form.index)
    if hasattr(first, "_as_table"):
        return {"batches": items}, form
    try:
        blank = np.zeros_like(unnested(first))
        reasons = tuple("no value" if blank.ndim and is_missing(item) else None for item in items)
        grids = [blank if reason else unnested(item) for item, reason in zip(items, reasons)]
        is_masked = any(isinstance(grid, ma.MaskedArray) for grid in grids)
        array = ma.array(grids) if is_masked else np.asarray(grids)
    except ValueError as error:
        raise ValueError(f"puzzles as nested lists must all have one shape: {error}") from None
    return from_array(array, replace(form, as_lists=True), reasons if any(reasons) else None)


def from_array(array: Array, form: Form,
               reasons: tuple[str | None, ...] | None = None) -> tuple[Keywords, Form]:
    if array.dtype.kind in "UO":
        return from_objects(array, form, reasons)
    is_masked = isinstance(array, ma.MaskedArray)
    keywords = {"array": np.asarray(array), "kind": array.dtype.kind, "reasons": reasons,
                "mask": ma.getmaskarray(array) if is_masked else None,
                "is_big_endian": array.dtype.str[0] == ">"}
    return keywords, replace(form, dtype=array.dtype, shape=array.shape, is_masked=is_masked)


def from_objects(array: Array, form: Form,
                 reasons: tuple[str | None, ...] | None) -> tuple[Keywords, Form]:
    """Cells such as "5", "." and None are the parser's business, as they are in a JSON file."""
    found = run("interpret", array=np.broadcast_to(np.uint8(9), array.shape), kind="u")
    shape = array.shape if found.is_one else array.shape[1:]
    grids = array.reshape(-1, math.prod(shape))
    texts = tuple(None if reasons and reasons[row] else json.dumps(grid, default=as_json)
                  for row, grid in enumerate(grids.tolist()))
    are_strings = all(isinstance(cell, str) for cell in grids[:1].flat)
    return {"texts": texts}, replace(form, is_one=found.is_one,
                                     respell=partial(as_cells, shape, are_strings))


def as_json(cell: Any) -> Any:
    is_blank = type(cell).__name__ in ("NAType", "MaskedConstant")
    return None if is_blank else cell.item() if isinstance(cell, np.number) else str(cell)


def as_cells(shape: tuple[int, ...], are_strings: bool, text: str) -> Any:
    cells = text.split() if " " in text else list(text)
    return np.array([cell if are_strings else int(cell) if cell.isdigit() else None
                     for cell in cells], object).reshape(shape).tolist()


def adopt(given: PuzzlesLike, box: Box = None, alphabet: str | None = None,
          rules: str | None = None, threads: int | None = 1) -> tuple[Table, Form]:
    """Has the library read the puzzles, unless they are a file's, which it has read already."""
    keywords, form = ({"batches": [given]}, Form()) if hasattr(given, "_as_table") \
        else unwrap(given)
    if "batches" in keywords:
        tables = [batch._as_table(box, alphabet, rules) for batch in keywords["batches"]]
        return tables[0] if len(tables) == 1 else run("join", *tables), form
    job = "parse" if "texts" in keywords else "convert"
    table = run(job, box=box, alphabet=alphabet, rules=rules, threads=threads, **keywords)
    if form.dtype is None:
        return table, form
    return table, replace(form, is_one=table.is_one, shape=form.shape[not table.is_one:],
                          side=table.side, coding=table.coding,
                          has_channels_first=table.has_channels_first)
