"""What puzzle hunters ask about a puzzle."""

from typing import Any

import numpy as np

from ._columns import Column, Numbers, Objects, clues_column, listed, verdict_columns
from ._library import Array, Box, options_for
from ._puzzles import PuzzlesLike, adopt
from ._solving import Validated

ANALYSIS = np.dtype([  # gm_analysis
    ("backdoors", "u8"), ("status", "i4"), ("known", "u4"), ("automorphisms", "u4"),
    ("trial_depth", "u4"), ("backdoor_size", "u4"), ("backdoor", "u1", 8), ("rest", "V28")])
REDUNDANT, AUTOMORPHISMS, TRIAL_DEPTH, BACKDOORS = 1, 2, 4, 8


class Analyzed(Validated):
    """All but `automorphisms` need a unique puzzle; depths and backdoors need a 9x9.

    `redundant` names the clues that could each go, as in ["r1c4", "r7c2"]. `backdoors` counts the
    sets of `backdoor_size` true placements after which singles finish, and `backdoor` names the
    cells of the first.
    """

    clues: Any
    redundant: Any
    automorphisms: Any
    trial_depth: Any
    backdoor_size: Any
    backdoors: Any
    backdoor: Any


def named(cells: Array, side: int) -> list[str]:
    return [f"r{cell // side + 1}c{cell % side + 1}" for cell in cells.tolist()]


def analyze(puzzles: PuzzlesLike, *, redundant: bool = True, automorphisms: bool = True,
            trial_depth: bool = True, backdoors: bool = False, box: Box = None,
            alphabet: str | None = None, threads: int | None = None) -> Analyzed:
    """Analyzes puzzles as `gridmill analyze` does. Each switch adds or drops its columns."""
    options, adopted = options_for(threads), adopt(puzzles, box, alphabet)
    wanted = (REDUNDANT * bool(redundant) | AUTOMORPHISMS * bool(automorphisms)
              | TRIAL_DEPTH * bool(trial_depth) | BACKDOORS * bool(backdoors))
    count, found, spare_clues = adopted.count, [], []
    for group in adopted.groups:
        analyses, spare = np.empty(len(group), ANALYSIS), np.zeros_like(group.cells)
        options.on(group.spelling).call("analyze", len(group), wanted, group.cells, spare, analyses)
        found.append((group.rows, analyses))
        known = analyses["known"] & REDUNDANT != 0
        side = group.spelling[0] * group.spelling[1]
        spare_clues.append((group.rows[known], [named(row.nonzero()[0], side)
                                                for row in spare[known]]))

    def about(topic: int) -> list[tuple[Array, Array]]:
        return [(rows[it["known"] & topic != 0], it[it["known"] & topic != 0])
                for rows, it in found]

    columns: dict[str, Column] = {"clues": clues_column(count, adopted.groups)}
    if redundant:
        columns["redundant"] = Objects(listed(count, spare_clues))
    for name, topic in (("automorphisms", AUTOMORPHISMS), ("trial_depth", TRIAL_DEPTH),
                        ("backdoor_size", BACKDOORS), ("backdoors", BACKDOORS)):
        if wanted & topic:
            columns[name] = Numbers(count, [(rows, it[name]) for rows, it in about(topic)])
    if backdoors:
        columns["backdoor"] = Objects(listed(count, [
            (rows, [named(one["backdoor"][:one["backdoor_size"]], 9) for one in it])
            for rows, it in about(BACKDOORS)]))
    statuses = [analyses["status"] for _, analyses in found]
    return Analyzed(count, adopted.form, verdict_columns(adopted, statuses, **columns))
