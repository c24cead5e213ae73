"""What the functions return."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ._columns import Column
from ._forms import Form


class Result:
    """A table with the command's columns as attributes.

    For one puzzle each is a plain value, or None. For many, grids have the form that the puzzles
    had, `detail` is a list, and the others are NumPy arrays.
    """

    def __init__(self, count: int, form: Form, columns: Mapping[str, Column]) -> None:
        self._count, self._form, self._columns = count, form, columns

    if not TYPE_CHECKING:  # which would then allow any attribute
        def __getattr__(self, name: str) -> Any:
            if name.startswith("_") or name not in self._columns:
                raise AttributeError(f"{type(self).__name__} has no column {name!r}")
            self.__dict__[name] = self._columns[name].natural(self._form)
            return self.__dict__[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self.columns})

    def __len__(self) -> int:
        return self._count

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return list(self._columns)

    def to_pandas(self) -> Any:
        """A DataFrame with grids as strings. It has the index of a Series of puzzles."""
        import pandas
        data = {}
        for name, column in self._columns.items():
            values, is_empty = column.plain()
            if is_empty is not None and is_empty.any() and np.asarray(values).dtype.kind != "f":
                values = pandas.array(values)  # of a type that has a missing value
                values[is_empty] = None
            data[name] = values
        return pandas.DataFrame(data, index=self._form.index)

    def to_arrow(self) -> Any:
        """A pyarrow Table with grids as strings, and null where a row has no value."""
        import pyarrow
        data = {}
        for name, column in self._columns.items():
            values, is_empty = column.plain()
            array = pyarrow.array(values, mask=is_empty)
            # Batches must agree on their types, even one in which a column is all empty.
            data[name] = array.cast("string") if array.type == "null" else array
        return pyarrow.table(data)

    def __repr__(self) -> str:
        name = type(self).__name__
        if self._form.is_one:
            shown = ((key, column.natural(Form(is_one=True)))
                     for key, column in self._columns.items() if key not in ("puzzle", "steps"))
            return f"{name}({', '.join(f'{k}={v!r}' for k, v in shown if v is not None)})"
        statuses = self._columns["status"].plain()[0] if "status" in self._columns else []
        tally = "".join(f", {n:,} {status}" for status, n in Counter(statuses).most_common())
        return f"<{name}: {self._count:,} rows{tally}; {', '.join(self.columns)}>"
