"""Canonical forms, and random equivalent ones."""

from typing import Any

import numpy as np

from ._columns import Details, Grids, Numbers, status_column
from ._library import INVALID, VALID, Box, options_for, seed_or_chance, whole_number
from ._puzzles import Group, PuzzlesLike, adopt
from ._result import Result
from ._solving import solve_group


class Augmented(Result):
    """Equivalent forms. `source` is the number of each one's puzzle, from 1.

    A puzzle without a solution gets a single row, whose `status` says why.
    """

    seed: int
    source: Any
    puzzle: Any
    solution: Any
    status: Any
    detail: Any


def canon(puzzles: PuzzlesLike, *, box: Box = None, alphabet: str | None = None,
          threads: int | None = None) -> Any:
    """Returns the canonical forms, which are equal exactly where puzzles are equivalent.

    It takes 4x4, 6x6 and 9x9. A malformed or invalid puzzle gets None, or zeros in an integer
    array; `validate` tells why.
    """
    options, adopted, forms = options_for(threads), adopt(puzzles, box, alphabet), []
    for group in adopted.groups:
        side = group.spelling[0] * group.spelling[1]
        if side not in (4, 6, 9):
            raise ValueError(f"only 4x4, 6x6 and 9x9 have a canonical form, not {side}x{side}")
        cells, statuses = np.empty_like(group.cells), np.empty(len(group), np.int32)
        options.on(group.spelling).call("canon", len(group), group.cells, cells, statuses)
        forms.append(group.holding(cells).where(statuses == VALID))
    return Grids(adopted.count, forms).natural(adopted.form)


def augment(puzzles: PuzzlesLike, copies: int = 1, *, seed: int | None = None, box: Box = None,
            alphabet: str | None = None, threads: int | None = None) -> Augmented:
    """Makes `copies` random equivalent forms of each puzzle, with their solutions.

    They are those of `gridmill dataset augment` for the seed.
    """
    options, copies = options_for(threads, seed_or_chance(seed)), whole_number("copies", copies, 1)
    adopted = adopt(puzzles, box, alphabet)
    solved = [(group, *solve_group(group, options)) for group in adopted.groups]
    rows_each = np.ones(adopted.count, np.int64)
    for group, _, results in solved:
        rows_each[group.rows[results["solutions"] > 0]] = copies
    first_row, total = np.cumsum(rows_each) - rows_each, int(rows_each.sum())

    def forms_of(group: Group) -> Group:
        cells = np.empty((len(group) * copies, group.cells.shape[1]), np.uint8)
        options.on(group.spelling).call("augment", len(group), group.rows + 1, group.cells, copies,
                                        cells)
        rows = first_row[group.rows, None] + np.arange(copies)
        return Group(group.spelling, rows.ravel(), cells)

    forms, solutions, statuses, invalid = [], [], [], []
    for group, solution, results in solved:
        has_one = results["solutions"] > 0
        moved = Group(group.spelling, first_row[group.rows], group.cells)
        forms += [forms_of(group.where(has_one)), moved.where(~has_one)]
        solutions.append(forms_of(solution.where(has_one)))
        statuses += [(forms[-2].rows, results["status"][has_one].repeat(copies)),
                     (forms[-1].rows, results["status"][~has_one])]
        invalid.append(moved.where(results["status"] == INVALID))
    sources = np.arange(1, adopted.count + 1).repeat(rows_each)
    reasons = {int(first_row[row]): reason for row, reason in adopted.reasons.items()}
    made = Augmented(total, adopted.form.for_other_rows(), {
        "source": Numbers(total, [(np.arange(total), sources)]), "puzzle": Grids(total, forms),
        "solution": Grids(total, solutions), "status": status_column(total, statuses),
        "detail": Details(total, reasons, invalid)})
    made.seed = options.seed
    return made
