"""What the functions return."""

import json
from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._forms import Array, Form
from ._table import Table


class Result:
    """A table with the command's columns as attributes.

    For one puzzle each is a plain value, or None. For many, grids have the form that the puzzles
    had, `detail` is a list, and the others are NumPy arrays. Where `rules` were given, a table
    of puzzles ends with the column `rules`, which reads back.
    """

    rules: Any

    def __init__(self, table: Table, form: Form, columns: str, **attributes: Any) -> None:
        self._table, self._form = table, form
        self._columns = {name: name for name in columns.split()}  # and what the table calls each
        if table.has_given_rules and "puzzle" in self._columns:
            self._columns["rules"] = "rules"
        self.__dict__.update(attributes)

    def _fetch(self, key: str, cells: int) -> Any:
        """Grids are buffers with so many cells each, or strings for 0."""
        handle = self._table.handle
        return handle[key, cells] if isinstance(handle, dict) else _core.column(handle, key, cells)

    def __getstate__(self) -> dict[str, Any]:
        """A copy has all the columns, in place of the table in C."""
        fetched = {(key, cells): self._fetch(key, cells) for key in self._columns.values()
                   for cells in {0, self._form.side**2}}
        kept = {name: value for name, value in vars(self).items() if name not in self._columns}
        return kept | {"_table": self._table._replace(handle=fetched)}

    def _column(self, name: str, cells: int = 0) -> tuple[str, Any, Array | None]:
        """The type; and numbers with where they are empty, or objects with None and no mask."""
        kind, values, is_empty = self._fetch(self._columns[name], cells)
        if kind == "FIELD":
            return kind, json.loads(f"[{values[1:]}]"), None
        if kind in ("NAMES", "JSON"):
            parse: Any = json.loads if kind == "JSON" else str.split
            return kind, [None if text is None else parse(text) for text in values], None
        if kind == "WORD":  # the words, and the index of each row's
            return kind, np.array(values, object).take(np.frombuffer(is_empty, np.int64)), None
        if kind == "WIDE":  # counts past int64, as two columns: the low bits and the high
            low, high = (np.frombuffer(part[1], np.int64).astype(object)
                         for part in (values, is_empty))
            return kind, low + (high << 63), np.frombuffer(values[2], bool)
        if is_empty is None:
            return kind, values, None
        is_empty = np.frombuffer(is_empty, bool)
        if kind in ("PUZZLE", "GRID"):
            return kind, np.frombuffer(values, np.uint8).reshape(-1, cells), is_empty
        if kind == "REAL":
            return kind, np.where(is_empty, np.nan, np.frombuffer(values, np.float64)), is_empty
        counts = np.frombuffer(values, np.int64)
        return kind, counts != 0 if kind == "FLAG" else counts, is_empty

    def _value(self, name: str, form: Form) -> Any:
        kind, values, is_empty = self._column(name, form.side**2)
        if kind in ("PUZZLE", "GRID"):
            return form.restore(values if is_empty is None else form.encode(values, is_empty))
        if form.is_one:
            return values[0] if is_empty is None else None if is_empty[0] else values.item(0)
        return values

    if not TYPE_CHECKING:  # which would then allow any attribute
        def __getattr__(self, name: str) -> Any:
            if name.startswith("_") or name not in self._columns:
                raise AttributeError(f"{type(self).__name__} has no column {name!r}")
            self.__dict__[name] = self._value(name, self._form)
            return self.__dict__[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self.columns})

    def __len__(self) -> int:
        return self._table.length

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return list(self._columns)

    def to_pandas(self) -> Any:
        """A DataFrame with grids as strings. It has the index of a Series of puzzles."""
        import pandas
        data = {}
        for name in self._columns:
            kind, values, is_empty = self._column(name)
            if kind == "WIDE":
                values = np.where(np.asarray(is_empty), np.array(None), values)
            elif is_empty is not None and is_empty.any() and kind != "REAL":
                values = pandas.array(values)  # of a type that has a missing value
                values[is_empty] = None
            data[name] = values
        return pandas.DataFrame(data, index=self._form.index)

    def to_arrow(self) -> Any:
        """A pyarrow Table with grids as strings, and null where a row has no value."""
        import pyarrow
        data = {}
        for name in self._columns:
            kind, values, is_empty = self._column(name)
            array = pyarrow.array(values, pyarrow.decimal128(38) if kind == "WIDE" else None,
                                  mask=is_empty)
            # Batches must agree on their types, even one in which a column is all empty.
            data[name] = array.cast("string") if array.type == "null" else array
        return pyarrow.table(data)

    def __repr__(self) -> str:
        name = type(self).__name__
        if self._form.is_one:
            shown = ((key, self._value(key, Form(is_one=True)))
                     for key in self._columns if key not in ("puzzle", "rules", "steps"))
            return f"{name}({', '.join(f'{k}={v!r}' for k, v in shown if v is not None)})"
        statuses = self._column("status")[1] if "status" in self._columns else []
        tally = "".join(f", {n:,} {status}" for status, n in Counter(statuses).most_common())
        return f"<{name}: {len(self):,} rows{tally}; {', '.join(self.columns)}>"
