"""Streams files through the command, which has the readers for them."""

import itertools
import json
import os
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import numpy as np

from ._columns import Column, Numbers, Objects
from ._core import Error
from ._forms import Form
from ._library import Box, spelling_for, whole_number
from ._puzzles import Puzzles, parse
from ._result import Result

COMMAND = Path(__file__).parent / "bin" / "gridmill"
OWN_COLUMNS = ["id", "puzzle", "status", "detail"]


class Batch(Result):
    """Records of a file. Pass it to any function as puzzles, or use it as a list of strings.

    `id` counts the file's records from 1, and `status` is valid, invalid or malformed. A column
    that was asked for is `batch["name"]`.
    """

    id: Any
    puzzle: Any
    status: Any
    detail: Any

    def __init__(self, records: list[dict[str, Any]], names: dict[str, str]) -> None:
        columns: dict[str, Column] = {
            name: Objects([record[key] for record in records]) for name, key in names.items()}
        columns["detail"] = Objects([record["detail"] or None for record in records])
        columns["id"] = Numbers(len(records), [(np.arange(len(records)),
                                                np.array(columns["id"].plain()[0]))])
        super().__init__(len(records), Form(), columns)
        self._boards = [(record["box"], record["alphabet"]) for record in records]

    def __iter__(self) -> Iterator[str | None]:
        return iter(self.puzzle)

    def __getitem__(self, key: int | slice | str) -> Any:
        return self._columns[key].natural(self._form) if isinstance(key, str) else self.puzzle[key]

    def _as_puzzles(self, box: tuple[int, int] | None, alphabet: str | None,
                    rules: str | None) -> Puzzles:
        """Keeps the boards that were detected in the whole file, unless the caller names one."""
        rows_of: dict[tuple[Any, Any], list[int]] = {}
        for row, board in enumerate(self._boards):
            rows_of.setdefault(board, []).append(row)
        reasons = {row: self.detail[row] for row in rows_of.pop((None, None), [])}
        groups = []
        for (own_box, own_alphabet), rows in rows_of.items():
            shape = spelling_for(own_box)
            part = parse(tuple(self.puzzle[row] for row in rows), self._form,
                         box or (shape[0], shape[1]), alphabet or own_alphabet, rules)
            groups += [replace(group, rows=np.array(rows)[group.rows]) for group in part.groups]
            reasons |= {rows[row]: reason for row, reason in part.reasons.items()}
        return Puzzles(len(self), groups, reasons, self._form)


def is_parquet(path: str) -> bool:
    if not os.path.isfile(path):  # a pipe must not lose its first bytes
        return False
    with open(path, "rb") as file:
        return file.read(4) == b"PAR1"


def feed_parquet(path: str, pipe: IO[bytes], errors: list[Exception]) -> None:
    """As JSON Lines, which keeps nested columns, and the types of the others."""
    try:
        with pipe:
            import pyarrow.parquet
            for batch in pyarrow.parquet.ParquetFile(path).iter_batches(4096):
                pipe.write("".join(json.dumps(row, default=as_text) + "\n"
                                   for row in batch.to_pylist()).encode())
    except BrokenPipeError:
        pass  # the command has ended, and says why
    except Exception as error:
        errors.append(error)


def as_text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def lines_from(arguments: list[str], path: str) -> Iterator[bytes]:
    """The command's output for one file. Closing this early ends the command."""
    errors: list[Exception] = []
    piped = is_parquet(path)
    with tempfile.TemporaryFile() as messages, subprocess.Popen(
            [COMMAND, *arguments, "--", "-" if piped else path], stdout=subprocess.PIPE,
            stdin=subprocess.PIPE if piped else None, stderr=messages) as process:
        feeder = threading.Thread(target=feed_parquet, args=(path, process.stdin, errors),
                                  daemon=True)
        if piped:
            feeder.start()
        try:
            yield from process.stdout or ()
            process.wait()
        finally:
            process.kill()
            if piped:
                feeder.join()
        if errors:
            raise errors[0]
        if process.returncode:
            messages.seek(0)
            raise Error(messages.read().decode(errors="replace").strip().removeprefix("gridmill: ")
                        or f"reading {path} was stopped by signal {-process.returncode}")


def read(path: str | os.PathLike[str], *, batch_size: int = 65536, field: str | int | None = None,
         columns: Sequence[str] = (), box: Box = None,
         alphabet: str | None = None) -> Iterator[Batch]:
    """Streams any file that the command reads, or Parquet through pyarrow, in batches.

    field    The name or number of the puzzles' field. Without it, that is detected.
    columns  Further fields of the file to keep, by name.

    A damaged file raises `Error`, after the batches before the damage.
    """
    name, size = os.fspath(path), whole_number("batch_size", batch_size, 1, 2**62)
    if name != "-":
        os.stat(name)
    spelling = spelling_for(box, alphabet)
    names = {column: column for column in OWN_COLUMNS}
    for column in [columns] if isinstance(columns, str) else columns:
        names[f"in.{column}" if column in names else column] = f"in.{column}"
    options = {"format": "jsonl", "columns": ",".join([*names.values(), "box", "alphabet"]),
               "field": field, "box": box and f"{spelling[0]}x{spelling[1]}", "alphabet": alphabet}
    arguments = [f"--{key}={value}" for key, value in options.items() if value is not None]
    return in_batches(lines_from(["validate", "--quiet", *arguments], name), size, names)


def in_batches(lines: Iterator[bytes], size: int, names: dict[str, str]) -> Iterator[Batch]:
    def batch_of(records: list[bytes]) -> Batch:
        return Batch(json.loads(b"[" + b",".join(records) + b"]"), names)

    while True:
        records: list[bytes] = []
        try:
            records.extend(itertools.islice(lines, size))
        except Error:
            if records and records[-1].endswith(b"\n"):
                yield batch_of(records)
            raise
        if not records:
            return
        yield batch_of(records)
