"""Streams files through the library's reader."""

import json
import os
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from . import _core
from ._forms import Form, Keywords
from ._result import Result
from ._table import Box, Table, box_text, run


class Batch(Result):
    """Records of a file. Pass it to any function as puzzles, or use it as a list of strings.

    `id` counts the file's records from 1, and `status` is valid, invalid or malformed. A column
    that was asked for is `batch["name"]`.
    """

    id: Any
    puzzle: Any
    status: Any
    detail: Any

    def __init__(self, table: Table, fields: Sequence[str], rules: str) -> None:
        super().__init__(table, Form(), "id puzzle status detail")
        self._rules = "" if rules == "none" else rules
        for number, name in enumerate(fields):
            self._columns[f"in.{name}" if name in self._columns else name] = str(number)

    def __iter__(self) -> Iterator[str | None]:
        return iter(self.puzzle)

    def __getitem__(self, key: int | slice | str) -> Any:
        return self._value(key, self._form) if isinstance(key, str) else self.puzzle[key]

    def _fetch(self, key: str, cells: int) -> Any:
        if key in ("status", "detail") and not isinstance(self._table.handle, dict):
            return _core.column(run("validate", self._table).handle, key, cells)
        return super()._fetch(key, cells)

    def _given_rules(self) -> Any:
        """For each record, a constraint string or None."""
        return self.rules if self._table.has_given_rules else [None] * len(self)

    def _as_table(self, box: Box, alphabet: str | None, rules: str | None) -> Table:
        """Its puzzles are parsed again only in a copy, or if the caller says more about them."""
        own = self._table
        more = "" if rules in ("none", self._rules) else rules
        if (box_text(box) in (None, own.box) and alphabet in (None, own.alphabet) and not more
                and not isinstance(own.handle, dict)):
            return own
        reasons = (None if text else detail for text, detail in zip(self.puzzle, self.detail))
        return run("parse", texts=tuple(self.puzzle), reasons=tuple(reasons),
                   box=box or (None if alphabet else own.box),
                   alphabet=alphabet or (None if box else own.alphabet),
                   rules=",".join(filter(None, [self._rules, more])))


def batches_of(path: bytes, keywords: Keywords) -> Iterator[Batch]:
    reader = _core.new_reader()
    try:
        while (table := run("read", reader=reader, path=path, **keywords)).length:
            yield Batch(table, keywords["names"], keywords["rules"])
    finally:
        _core.close_reader(reader)


def is_parquet(path: str) -> bool:
    if not os.path.isfile(path):  # a pipe must not lose its first bytes
        return False
    with open(path, "rb") as file:
        return file.read(4) == b"PAR1"


def write_json_lines(path: str, pipe: int, errors: list[Exception]) -> None:
    """JSON keeps the nested columns of a Parquet file, and the types of the others."""
    try:
        with open(pipe, "wb") as lines:
            import pyarrow.parquet
            for batch in pyarrow.parquet.ParquetFile(path).iter_batches(4096):
                lines.write("".join(json.dumps(row, default=as_text) + "\n"
                                    for row in batch.to_pylist()).encode())
    except BrokenPipeError:
        pass  # the reader has been closed
    except Exception as error:
        errors.append(error)


def as_text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def batches_of_parquet(path: str, keywords: Keywords) -> Iterator[Batch]:
    errors: list[Exception] = []
    source, sink = os.pipe()
    name = f"/proc/self/fd/{source}"
    writer = threading.Thread(target=write_json_lines, args=(path, sink, errors), daemon=True)
    writer.start()
    try:
        yield from batches_of(name.encode(), keywords)
    except _core.Error as error:
        errors.append(_core.Error(str(error).replace(name, path)))
    finally:
        os.close(source)
    writer.join()
    if errors:
        raise errors[0]


def read(path: str | os.PathLike[str], *, batch_size: int = 65536, field: str | int | None = None,
         columns: Sequence[str] = (), box: Box = None, alphabet: str | None = None,
         rules: str = "") -> Iterator[Batch]:
    """Streams any file that the command reads, or Parquet through pyarrow, in batches.

    field    The name or number of the puzzles' field. Without it, that is detected.
    columns  Further fields of the file to keep, by name.
    rules    Those of all the puzzles, which the batches keep. "none" says that the file's own
             fields of rules add nothing.

    A damaged file raises `Error`, after the batches before the damage.
    """
    name = os.fsdecode(path)
    if name != "-":
        os.stat(name)
    keywords: Keywords = {
        "batch_size": batch_size, "field": None if field is None else str(field), "box": box,
        "names": (columns,) if isinstance(columns, str) else tuple(map(str, columns)),
        "alphabet": alphabet, "rules": rules}
    run("check", **keywords)
    return batches_of_parquet(name, keywords) if is_parquet(name) \
        else batches_of(os.fsencode(name), keywords)
