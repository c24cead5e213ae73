"""Ratings, solve paths, and what puzzle hunters ask about a puzzle."""

from typing import Any

from ._forms import PuzzlesLike, adopt
from ._solving import Validated
from ._table import Box, run


class Rated(Validated):
    """Only puzzles whose `status` is unique are rated. Each has a `grade`, and plain 9x9 the rest.

    `rating` is that of the dearest step, whose name is `technique`. `bound` is exact, or lower
    with `nested=False` or for the hardest pencilmarks. `pearl` is the dearest step up to the first
    placed digit, and `diamond` the first step. `techniques`, `steps` and `effort` are on request.
    """

    rating: Any
    pearl: Any
    diamond: Any
    bound: Any
    technique: Any
    techniques: Any
    grade: Any
    effort: Any
    steps: Any


class Analyzed(Validated):
    """A column that does not apply to a puzzle has no value for it.

    Of a unique puzzle, `redundant` names the clues that could each go, as in ["r1c4", "r7c2"], and
    `minimal` tells that there are none. `backdoors` counts the sets of `backdoor_size` true
    placements after which singles finish, and `backdoor` names the cells of the first.

    Of a puzzle without a solution, `conflict` names givens that have none by themselves, and
    `suspects` those whose removal alone gives one.

    `candidates` has each digit that a cell has in some solution, as text that reads back.
    `expanded` is the puzzle with all singles placed.
    """

    clues: Any
    redundant: Any
    automorphisms: Any
    trial_depth: Any
    backdoor_size: Any
    backdoors: Any
    backdoor: Any
    minimal: Any
    conflict: Any
    suspects: Any
    candidates: Any
    expanded: Any


def rate(puzzles: PuzzlesLike, *, nested: bool = True, until: str = "rating",
         steps: bool = False, effort: bool = False, techniques: bool = False,
         max_guesses: int | None = None, box: Box = None, alphabet: str | None = None,
         threads: int | None = None, rules: str = "") -> Rated:
    """Grades any puzzle, and rates plain 9x9 on the Sudoku Explainer scale.

    Pencilmarks start from their candidates.

    nested      False gives the hardest puzzles a lower bound, which is far quicker.
    until       "pearl" or "diamond" leaves out the later figures, and with `nested` stops early.
    steps       Adds each solve path, as a list of the dicts that `gridmill rate --steps` writes.
    effort      Adds a measure of search, the same for equivalent puzzles. Pencilmarks have none.
    techniques  Adds all that each whole path used, as in ["hidden-single-in-a-box", "X-wing"].
    max_guesses For the proof of uniqueness. Where they run out, the status is gave_up.
    """
    table, form = adopt(puzzles, box, alphabet, rules)
    rated = run("rate", table, nested=nested, until=until, steps=steps, effort=effort,
                techniques=techniques, max_guesses=max_guesses, threads=threads)
    figures = {"rating": "rating bound technique grade pearl diamond",
               "pearl": "bound pearl diamond", "diamond": "bound diamond"}[until]
    asked = chosen({"techniques": techniques, "effort": effort, "steps": steps})
    return Rated(rated, form, f"puzzle status {figures} {asked} detail")


def analyze(puzzles: PuzzlesLike, *, redundant: bool = True, automorphisms: bool = True,
            trial_depth: bool = True, backdoors: bool = False, minimal: bool = False,
            conflict: bool = False, suspects: bool = False, candidates: bool = False,
            expanded: bool = False, max_guesses: int | None = None, box: Box = None,
            alphabet: str | None = None, threads: int | None = None, rules: str = "") -> Analyzed:
    """Analyzes puzzles as `gridmill analyze` does. Each switch adds or drops its columns.

    max_guesses  For each search. Where one runs out, the status is gave_up.
    """
    table, form = adopt(puzzles, box, alphabet, rules)
    topics = {"redundant": redundant, "automorphisms": automorphisms, "trial_depth": trial_depth,
              "minimal": minimal, "conflict": conflict, "suspects": suspects,
              "candidates": candidates, "expanded": expanded}
    analyzed = run("analyze", table, backdoors=backdoors, max_guesses=max_guesses,
                   threads=threads, box=None, **topics)
    asked = chosen(topics | {"backdoor_size backdoors backdoor": backdoors})
    result = Analyzed(analyzed, form, f"puzzle status clues {asked} detail")
    if minimal:  # the table's own `minimal` is the puzzle that `minimize` makes
        result._columns["minimal"] = "is_minimal"
    return result


def chosen(switches: dict[str, bool]) -> str:
    return " ".join(columns for columns, is_on in switches.items() if is_on)
