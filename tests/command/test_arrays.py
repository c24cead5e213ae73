"""NumPy arrays as input."""

import gzip
import io
from pathlib import Path

import numpy
import pytest
from support import CASES, EASY, EASY_SOLVED, HARD, column, run
from test_archives import with_libarchive

GRIDS = numpy.array([[int(cell) for cell in grid.replace(".", "0")] for grid in (EASY, HARD)])
SOLVED = numpy.array([[int(cell) for cell in EASY_SOLVED]])


def saved(array, version=None):
    data = io.BytesIO()
    numpy.lib.format.write_array(data, array, version)
    return data.getvalue()


def saved_together(**arrays):
    data = io.BytesIO()
    numpy.savez_compressed(data, **arrays)
    return data.getvalue()


def one_hot(grids, channels=range(1, 10)):
    return grids[..., None] == numpy.array(channels)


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


@pytest.mark.parametrize("kind", [
    "u1", "i1", "<i2", ">u2", ">i4", "<u4", "<i8", "<f2", ">f2", "<f4", ">f4", "<f8", ">f8"])
def test_any_numbers_in_more_than_one_batch(kind):
    many = numpy.tile(GRIDS, (600, 1)).astype(kind)
    assert puzzles_in(stdin=saved(many)) == [EASY, HARD] * 600


@pytest.mark.parametrize("kind", ["f2", "f4", ">f8"])
def test_nan_is_a_blank(kind):
    grids = numpy.where(GRIDS, GRIDS, numpy.nan).astype(kind)
    assert puzzles_in(stdin=saved(grids)) == [EASY, HARD]


@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9), (-1, 1, 9, 9), (-1, 9, 9, 1)])
def test_fortran_order_from_a_file_or_a_pipe(shape):
    rows = numpy.random.default_rng(1).integers(2, size=2500)
    data = saved(numpy.asfortranarray(GRIDS[rows].reshape(shape), "i2"))
    Path("in").write_bytes(data)
    expected = [(EASY, HARD)[row] for row in rows]
    assert puzzles_in("in") == puzzles_in(stdin=gzip.compress(data, 1)) == expected


@pytest.mark.parametrize("channels", [range(1, 10), range(10), [*range(1, 10), 0]])
@pytest.mark.parametrize("cells", [(81,), (9, 9)])
@pytest.mark.parametrize("are_first", [False, True])
def test_one_hot(channels, cells, are_first):
    def spelled(grids, kind):
        array = one_hot(grids.reshape(*grids.shape[:-1], *cells), channels).astype(kind)
        return saved(numpy.moveaxis(array, -1, grids.ndim - 1) if are_first else array)
    assert puzzles_in(stdin=spelled(GRIDS, "f4")) == [EASY, HARD]
    assert puzzles_in(stdin=spelled(GRIDS[0], "u1")) == [EASY]
    assert puzzles_in(stdin=spelled(SOLVED, bool)) == [EASY_SOLVED]


@pytest.mark.parametrize("box, side", [("2x2", 4), ("3x2", 6), ("4x4", 16)])
def test_one_hot_of_other_sizes(box, side):
    made = column(run("generate", "-n", 3, "--seed", 1, "--box", box, "--clues",
                      side * side * 3 // 4).rows, "puzzle")
    grids = numpy.array([[int(cell, 36) for cell in grid.replace(".", "0")] for grid in made])
    array = one_hot(grids.reshape(3, side, side), range(1, side + 1))
    assert puzzles_in(stdin=saved(array)) == made


@pytest.mark.parametrize("count", [9, 10])
@pytest.mark.parametrize("shape", [(81,), (9, 9)])
@pytest.mark.parametrize("blank", [0, 1])
def test_nine_or_ten_grids_are_not_one_hot(count, shape, blank):
    grids = numpy.tile(GRIDS[0] + blank, (count, 1)).reshape(count, *shape)
    assert puzzles_in(stdin=saved(grids)) == [EASY] * count


def test_pencilmarks_are_not_read_as_one_hot():
    array = one_hot(GRIDS.reshape(2, 9, 9))
    array[0, 0, 0, [3, 4]] = True
    assert column(run("solve", stdin=saved(array)).rows, "status") == ["malformed", "unique"]
    assert "r1c1 has several" in run("solve", stdin=saved(array[0]), status=2).err


def test_a_wrong_solution_does_not_pass_for_tokens():
    wrong = SOLVED.copy()
    wrong[0, 0] = 1
    assert puzzles_in(stdin=saved(wrong)) == ["1" + EASY_SOLVED[1:]]
    wrong[0, 0] = 10
    assert "r1c1 is 10, expected 0 to 9" in run("solve", stdin=saved(wrong), status=2).err


def test_sixteen_by_sixteen():
    small = numpy.tile([1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 0], (16, 1))
    small[1, 0] = 9
    statuses = column(run("solve", stdin=saved(small)).rows, "status")
    assert statuses == ["unique", "malformed"] + ["unique"] * 14
    sparse = numpy.diag([1, 2, 3, 4] * 3 + [1, 2, 3, 5])
    assert [len(grid) for grid in puzzles_in(stdin=saved(sparse))] == [256]
    assert len(puzzles_in("--box", "2x2", stdin=saved(numpy.zeros((16, 16))))) == 16


@pytest.mark.parametrize("name, solutions", [
    ("one-hot-single.npy", [
        "835419627621378459947652813462835791358197246179264385786941532594723168213586974"]),
    ("one-hot-batch.npy", [
        "243781596876945231591623784729836145138574962654219873917362458382457619465198327",
        "395421867724685193681793452563912784819374526247568931952146378138257649476839215"]),
    ("float-array.npy", [
        "965813427241597386738264159512976834396458271874132695153629748687345912429781563",
        "948162573273584619561973428395841267624739185187625934739256841452318796816497352"])])
def test_files_that_people_keep(name, solutions):
    assert column(run("solve", CASES / "reading" / name).rows, "solution") == solutions


@with_libarchive
def test_arrays_beside_the_grids_are_named():
    count = 81  # so that each of the others has as many items as a grid
    done = run("solve", stdin=saved_together(
        ids=numpy.arange(count), x=numpy.asfortranarray(numpy.tile(GRIDS[0], (count, 1))),
        labels=numpy.ones(count, int), names=numpy.array(["a"] * count), seed=7,
        scores=numpy.full((count, 81), 0.5), mask=numpy.ones((count, 81), bool), solutions=SOLVED))
    assert column(done.rows, "puzzle") == [EASY] * count + [EASY_SOLVED]
    assert "not read: ids.npy, labels.npy, names.npy, seed.npy, scores.npy, mask.npy" in done.err


@with_libarchive
@pytest.mark.parametrize("arrays, cause", [
    ({"puzzles": GRIDS[:, :80], "solutions": SOLVED}, "not (2, 80)"),
    ({"train": GRIDS - 1, "solutions": SOLVED}, "is -1, expected 0 to 9"),
    ({"ids": numpy.arange(5)}, "no file of puzzles; not read: ids.npy"),
    ({"puzzles": GRIDS, "regions": numpy.tile(numpy.arange(81) // 9, (2, 1))}, "--rules none"),
    ({"cages": numpy.zeros((2, 30, 5), int), "puzzles": GRIDS}, "cages.npy")])
def test_puzzles_and_rules_are_never_passed_over(arrays, cause):
    assert cause in run("solve", stdin=saved_together(**arrays), status=2).err


def test_shapes_versions_and_compression():
    assert puzzles_in(stdin=saved(GRIDS.reshape(2, 9, 9), (2, 0))) == [EASY, HARD]
    assert puzzles_in(stdin=gzip.compress(saved(GRIDS[0].reshape(9, 9)))) == [EASY]
    large = numpy.diag(range(1, 17))
    assert [grid[::17] for grid in puzzles_in(stdin=saved(large))] == ["123456789ABCDEFG"]


@pytest.mark.parametrize("value", [-1, 10, 256 + 4, 2.5, numpy.inf])
def test_a_value_that_is_no_digit_costs_its_grid_in_any_row(value):
    grids = numpy.tile(GRIDS[0], (3000, 1)).astype(type(value))
    grids[[0, -2], 0] = value
    grids[[1, -1]] = value
    rows = run("solve", stdin=saved(grids)).rows
    assert column(rows, "status") == ["malformed"] * 2 + ["unique"] * 2996 + ["malformed"] * 2
    assert column(rows[:2], "detail") == column(rows[-2:], "detail") and "r1c1" in rows[0]["detail"]


@pytest.mark.parametrize("data, whole_grids, cause", [
    (saved(GRIDS)[:7], 0, "cut short"), (saved(GRIDS)[:50], 0, "cut short"),
    (saved(GRIDS)[:128], 0, "after 0 of 2"), (saved(GRIDS)[:-1], 1, "after 1 of 2"),
    (saved(GRIDS) * 2, 2, "other bytes follow"), (saved(GRIDS.astype(complex)), 0, "astype"),
    (saved(GRIDS > 0), 0, "not bool"), (saved(GRIDS / 8), 0, "r1c3 is 0.375"),
    (saved(numpy.asfortranarray(GRIDS))[:-1], 0, "after 0 of 2"),
    (saved(numpy.asfortranarray(GRIDS)) * 2, 2, "other bytes follow"),
    (saved(GRIDS[0].reshape(9, 9))[:-1], 0, "after 0 of 1"), (saved(GRIDS[:, :80]), 0, "(2, 80)"),
    (saved(GRIDS.reshape(2, 3, 3, 9)), 0, "shape")], ids=range(13))
def test_what_is_wrong_is_named(data, whole_grids, cause):
    done = run("solve", stdin=data, status=2)
    assert cause in done.err and column(done.rows, "puzzle") == [EASY, HARD][:whole_grids]
