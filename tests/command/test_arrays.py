"""NumPy arrays as input."""

import gzip
import io

import numpy
import pytest
from support import EASY, HARD, column, run

GRIDS = numpy.array([[int(cell) for cell in grid.replace(".", "0")] for grid in (EASY, HARD)])


def saved(array, version=None):
    data = io.BytesIO()
    numpy.lib.format.write_array(data, array, version)
    return data.getvalue()


def puzzles_in(*arguments, **options):
    return column(run("validate", "--columns", "puzzle", *arguments, **options).rows, "puzzle")


@pytest.mark.parametrize("box, count", [("3x3", 5), ("2x2", 16), ("2x3", 1), ("2x6", 2)])
@pytest.mark.parametrize("layout, puzzles, solutions", [
    ("npy", "puzzles", "solutions"), ("hrm", "all__inputs", "all__labels")])
def test_exports_are_read_back(box, count, layout, puzzles, solutions):
    made = run("generate", "-n", count, "--seed", 1, "--box", box)
    run("dataset", "export", "--layout", layout, "--test", 0, "-o", "set", stdin=made.out)
    assert puzzles_in(f"set/train/{puzzles}.npy") == column(made.rows, "puzzle")
    assert puzzles_in(f"set/train/{solutions}.npy") == column(made.rows, "solution")
    assert puzzles_in(f"set/test/{puzzles}.npy") == []


@pytest.mark.parametrize("kind", ["u1", "i1", "<i2", ">u2", ">i4", "<i8"])
def test_any_integers_in_more_than_one_batch(kind):
    many = numpy.tile(GRIDS, (500, 1)).astype(kind)
    assert puzzles_in(stdin=saved(many)) == [EASY, HARD] * 500


def test_shapes_versions_and_compression():
    assert puzzles_in(stdin=saved(GRIDS.reshape(2, 9, 9), (2, 0))) == [EASY, HARD]
    assert puzzles_in(stdin=gzip.compress(saved(GRIDS[0].reshape(9, 9)))) == [EASY]
    large = numpy.diag(range(1, 17))
    assert [grid[::17] for grid in puzzles_in(stdin=saved(large))] == ["123456789ABCDEFG"]


@pytest.mark.parametrize("value", [-1, 10, 256 + 4])
def test_a_value_out_of_range_costs_its_grid(value):
    grids = GRIDS.copy()
    grids[0, 0] = value
    rows = run("solve", stdin=saved(grids)).rows
    assert column(rows, "status") == ["malformed", "unique"] and "r1c1" in rows[0]["detail"]


@pytest.mark.parametrize("data, whole_grids, cause", [
    (saved(GRIDS)[:7], 0, "cut short"), (saved(GRIDS)[:50], 0, "cut short"),
    (saved(GRIDS)[:128], 0, "after 0 of 2"), (saved(GRIDS)[:-1], 1, "after 1 of 2"),
    (saved(GRIDS) * 2, 2, "other bytes follow"), (saved(GRIDS.astype(float)), 0, "astype"),
    (saved(numpy.asfortranarray(GRIDS)), 0, "ascontiguousarray"),
    (saved(GRIDS[0]), 0, "shape"), (saved(GRIDS[:, :80]), 0, "shape"),
    (saved(GRIDS.reshape(2, 1, 9, 9)), 0, "shape")], ids=range(10))
def test_what_is_wrong_is_named(data, whole_grids, cause):
    done = run("solve", stdin=data, status=2)
    assert cause in done.err and column(done.rows, "puzzle") == [EASY, HARD][:whole_grids]
