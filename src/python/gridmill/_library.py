"""The C library's options and constants, and checks of the keywords that become them."""

import operator
import re
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core

Array: TypeAlias = NDArray[Any]
Box: TypeAlias = tuple[int, int] | str | None

UNLIMITED = 2**64 - 1
STATUSES = [_core.status_name(code) for code in range(9)]
UNIQUE, VALID, INVALID, MALFORMED, OK = map(
    STATUSES.index, ["unique", "valid", "invalid", "malformed", "ok"])
GRADES = [_core.grade_name(tenths) for tenths in range(256)]


class Options(NamedTuple):
    """The members of gm_options that Python sets."""

    box_rows: int = 3
    box_cols: int = 3
    limit: int = 2
    max_guesses: int = UNLIMITED
    threads: int = 0
    seed: int = 0
    engine: str | None = None
    rules: str | None = None
    each_rules: tuple[str, ...] | None = None

    def call(self, job: str, count: int, *arguments: object) -> bytes:
        """Runs a job of core/jobs.c."""
        return _core.call(job, self, count, *arguments)

    def lines(self, job: str, count: int, *arguments: object) -> list[str]:
        """Runs a job that writes a line for each item."""
        return self.call(job, count, *arguments).decode(errors="replace").split("\n")[:-1]

    def on(self, box: Sequence[int]) -> "Options":
        return self._replace(box_rows=box[0], box_cols=box[1])


def whole_number(name: str, value: Any, least: int = 0, most: int = UNLIMITED) -> int:
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if not least <= operator.index(value) <= most:
        limits = f"at least {least}" if value < least else f"at most {most}"
        raise ValueError(f"{name} must be {limits}, not {value}")
    return operator.index(value)


def options_for(threads: int | None, seed: int = 0) -> Options:
    return Options(threads=0 if threads is None else whole_number("threads", threads, 1, 1024),
                   seed=whole_number("seed", seed))


def seed_or_chance(seed: int | None) -> int:
    return secrets.randbits(63) if seed is None else seed


def choice(name: str, value: str, choices: Sequence[str]) -> int:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(dict.fromkeys(choices))}, "
                         f"not {value!r}")
    return choices.index(value)


def usual_box(side: int) -> tuple[int, int] | None:
    """The squarest box of a board, or None if no board has this side."""
    rows = [rows for rows in range(2, 6) if side % rows == 0 and rows * rows <= side <= 25]
    return (rows[-1], side // rows[-1]) if rows else None


def spelling_for(box: Box, alphabet: str | None = None) -> bytes:
    """A gm_spelling, whose first two bytes are its box. The board is 9x9 unless told otherwise."""
    shape: Any = box
    if isinstance(box, str) and re.fullmatch(r"\d+x\d+", box):
        shape = tuple(map(int, box.split("x")))
    elif box is None:
        shape = alphabet and usual_box(len(alphabet)) or (3, 3)
    if np.shape(shape) != (2,) or not _core.choose_spelling(
            whole_number("box", shape[0], most=99), whole_number("box", shape[1], most=99), None):
        raise ValueError(f"box must be like (3, 3) or '2x3', with 4 to 25 cells, not {box!r}")
    spelling = _core.choose_spelling(shape[0], shape[1], alphabet)
    if not spelling:
        raise ValueError(f"alphabet must be a letter or digit for each of the {np.prod(shape)} "
                         f"digits, all different, not {alphabet!r}")
    return spelling
