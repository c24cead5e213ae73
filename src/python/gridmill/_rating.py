"""Ratings and solve paths."""

import json
from typing import Any

import numpy as np

from ._columns import Column, Numbers, Objects, Words, listed, verdict_columns
from ._library import GRADES, UNIQUE, choice, options_for
from ._puzzles import PuzzlesLike, adopt
from ._solving import Validated

RATING = np.dtype([  # gm_rating
    ("technique", "u8"), ("status", "i4"), ("tenths", "u4"), ("is_exact", "i4"), ("pearl", "u4"),
    ("diamond", "u4"), ("rest", "V4")])
GOALS = ["rating", "pearl", "diamond"]  # gm_rating_goal


class Rated(Validated):
    """Only puzzles whose `status` is unique are rated.

    `rating` is that of the dearest step, whose name is `technique`. `bound` is exact, or lower
    where `nested=False` fell short. `pearl` is the dearest step up to the first placed digit, and
    `diamond` the first step. `steps` and `effort` are there on request.
    """

    rating: Any
    pearl: Any
    diamond: Any
    bound: Any
    technique: Any
    grade: Any
    effort: Any
    steps: Any


def rate(puzzles: PuzzlesLike, *, nested: bool = True, until: str = "rating",
         steps: bool = False, effort: bool = False, alphabet: str | None = None,
         threads: int | None = None) -> Rated:
    """Rates 9x9 puzzles on the Sudoku Explainer scale.

    nested  False gives the hardest puzzles a lower bound, which is far quicker.
    until   "pearl" or "diamond" leaves out the later figures, and with `nested` stops early.
    steps   Adds each solve path, as a list of the dicts that `gridmill rate --steps` writes.
    effort  Adds a measure of search that is the same for equivalent puzzles.
    """
    goal = choice("until", until, GOALS)
    options, adopted = options_for(threads), adopt(puzzles, (3, 3), alphabet)
    count, statuses, rated = adopted.count, [], []
    techniques: dict[str, int] = {}
    for group in adopted.groups:
        ratings = np.empty(len(group), RATING)
        names = options.lines("rate", len(group), group.cells, ratings, int(nested), goal)
        ratings["technique"] = [techniques.setdefault(name, len(techniques)) for name in names]
        statuses.append(ratings["status"])
        rated.append((group.where(statuses[-1] == UNIQUE), ratings[statuses[-1] == UNIQUE]))

    def member(name: str) -> list[tuple[Any, Any]]:
        return [(group.rows, ratings[name]) for group, ratings in rated]

    def on_the_scale(name: str) -> Numbers:
        return Numbers(count, [(rows, tenths / 10) for rows, tenths in member(name)], np.float64)

    columns: dict[str, Column] = {
        "rating": on_the_scale("tenths"),
        "bound": Words(count, member("is_exact"), ["lower", "exact"]),
        "technique": Words(count, member("technique"), list(techniques)),
        "grade": Words(count, member("tenths"), GRADES),
        "pearl": on_the_scale("pearl"),
        "diamond": on_the_scale("diamond"),
    }
    if until != "rating":
        del columns["rating"], columns["technique"], columns["grade"]
    if until == "diamond":
        del columns["pearl"]
    if effort:
        efforts = [(group.rows, np.empty(len(group))) for group, _ in rated]
        for (group, _), (_, values) in zip(rated, efforts):
            options.call("effort", len(group), group.cells, values)
        columns["effort"] = Numbers(count, efforts, np.float64)
    if steps:
        columns["steps"] = Objects(listed(count, [
            (group.rows, list(map(json.loads, options.lines("steps", len(group), group.cells,
                                                            int(nested)))))
            for group, _ in rated]))
    return Rated(count, adopted.form, verdict_columns(adopted, statuses, **columns))
