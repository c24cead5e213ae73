"""Large batches, which are read and written on several threads, give what small ones give."""

import numpy as np
import pytest
from support import CLASH, EASY, HARD, STUCK, column, lines, run

gridmill = pytest.importorskip("gridmill")

COUNT = 70_000  # more than two slices
SMALL = gridmill.generate(2, seed=1, box="2x2").puzzle
FORMS = gridmill.augment(EASY, COUNT, seed=1, threads=2)


@pytest.mark.parametrize("odd", ["oops", None, CLASH, SMALL[0], " ".join(EASY)])
@pytest.mark.parametrize("at", [0, 40_000])
def test_an_odd_string_among_plain_ones(odd, at):
    puzzles, solutions = list(FORMS.puzzle), list(FORMS.solution)
    few = gridmill.solve([EASY, odd])
    puzzles[at], solutions[at] = odd, few.solution[1]
    solved = gridmill.solve(puzzles, threads=2)
    assert solved.solution == solutions
    assert solved.status[at] == few.status[1] and (np.delete(solved.status, at) == "unique").all()


@pytest.mark.parametrize("at", [0, 40_001, COUNT - 1])
def test_a_bad_cell_in_an_array(at):
    puzzles, solutions = (
        np.frombuffer("".join(grids).replace(".", "0").encode(), "u1").reshape(-1, 81) - 48
        for grids in (FORMS.puzzle, FORMS.solution))
    puzzles[at, 5], solutions[at] = 77, 0
    solved = gridmill.solve(puzzles, threads=2)
    assert (solved.solution == solutions).all()
    assert np.flatnonzero(solved.status == "malformed").tolist() == [at]
    assert np.flatnonzero(solved.solutions != 1).tolist() == [at]


def test_forms_keep_their_order_among_other_rows():
    puzzles = [EASY, HARD, "oops", EASY, *SMALL, HARD, STUCK, CLASH, HARD, EASY]
    forms = gridmill.augment(puzzles, 3, seed=5)
    rows = run("dataset", "augment", "--copies", 3, "--seed", 5, "--columns",
               "source,status,puzzle,solution", stdin=lines(puzzles)).rows
    for name in "source", "status", "solution":
        assert [str(value or "") for value in getattr(forms, name)] == column(rows, name)
    assert all(form == row["puzzle"] for form, row in zip(forms.puzzle, rows) if row["solution"])
