"""Counts that do not fit 64 bits."""

import pickle

import pytest

gridmill = pytest.importorskip("gridmill")

EMPTY_GRIDS = 6670903752021072936960
MANY = "31...9......18........3...5.....4....21.....4..6..79...4.3.8..2.......7..9...6..."


@pytest.fixture(scope="module")
def counted():
    return gridmill.count(["." * 81, MANY, "x"])


def test_they_are_exact(counted):
    assert list(counted.solutions) == [EMPTY_GRIDS, 2718, 0]
    assert list(counted.complete) == [True, True, False]
    assert pickle.loads(pickle.dumps(counted)).solutions[0] == EMPTY_GRIDS
    assert list(counted.to_pandas().solutions) == [EMPTY_GRIDS, 2718, None]
    assert gridmill.count("5" + "." * 80).solutions == EMPTY_GRIDS // 9


def test_arrow_holds_them_as_decimals(counted):
    pytest.importorskip("pyarrow")
    assert counted.to_arrow()["solutions"].to_pylist() == [EMPTY_GRIDS, 2718, None]
