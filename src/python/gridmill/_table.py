"""Runs the library's jobs, which leave their results in C."""

import secrets
from typing import Any, NamedTuple, TypeAlias

from . import _core

Box: TypeAlias = tuple[int, int] | str | None


class Table(NamedTuple):
    handle: object
    length: int
    # What all its puzzles share, or None.
    box: str | None
    alphabet: str | None
    # What the job found in its array, if it had one. Puzzles that were made have a side too.
    is_one: bool
    side: int
    coding: str
    has_channels_first: bool
    # Whether `rules` were given for it, or for a table that it comes from.
    has_given_rules: bool = False


def box_text(box: Any) -> str | None:
    return "x".join(map(str, box)) if hasattr(box, "__iter__") and not isinstance(box, str) \
        else None if box is None else str(box)


def run(job: str, *tables: Table, box: Box = None, **keywords: Any) -> Table:
    """core/job.h lists the jobs, and core/keywords.c the keywords."""
    keywords.update(tables=tuple(table.handle for table in tables), box=box_text(box))
    has_given_rules = (keywords.get("rules") or "none") != "none" or \
        any(table.has_given_rules for table in tables)
    return Table(*_core.run(job, keywords))._replace(has_given_rules=has_given_rules)


def seed_or_chance(seed: int | None) -> int:
    return secrets.randbits(63) if seed is None else seed
