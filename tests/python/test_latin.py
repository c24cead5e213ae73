"""Boards of a prime side, which have no boxes."""

import numpy as np
import pytest

gridmill = pytest.importorskip("gridmill")


def test_strings_and_arrays_are_latin_squares_on_request():
    made = gridmill.generate(2, seed=1, box=(1, 5), rules="latin")
    assert list(gridmill.solve(list(made.puzzle), rules="latin").solution) == list(made.solution)
    for shape in [(1, 25), (1, 5, 5)]:
        empty = np.zeros(shape, dtype=np.uint8)
        assert gridmill.solve(empty, rules="latin", limit=0).solutions[0] == 161280
        assert "no boxes" in gridmill.solve(empty, box=(1, 5)).detail[0]


def test_made_arrays_go_back_in_with_the_same_rules():
    made = gridmill.generate(3, seed=1, side=7, rules="latin", dtype="uint8")
    assert (gridmill.solve(made.puzzle, rules="latin").solution == made.solution).all()
    assert gridmill.score(made.puzzle, made.solution, rules="latin").correct.all()


def test_generating_needs_the_rules():
    with pytest.raises(gridmill.Error, match="no boxes"):
        gridmill.generate(box=(1, 5))
