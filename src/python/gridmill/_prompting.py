"""Puzzles in words, for language models."""

from typing import Any

from ._forms import PuzzlesLike, adopt
from ._result import Result
from ._table import Box, run


def prompt(puzzles: PuzzlesLike, *, box: Box = None, alphabet: str | None = None,
           threads: int | None = None, rules: str = "") -> Any:
    """States the grid, every rule and the form of the answer in plain English.

    It returns a string for one puzzle, and a list for many. Every function reads a prompt back as
    its puzzle. A malformed puzzle gets None; `validate` tells why. Rules that would take more than
    65,536 characters raise an Error.
    """
    table, form = adopt(puzzles, box, alphabet, rules, threads)
    return Result(run("prompt", table), form, "prompt")._value("prompt", form)
