"""Puzzles come in many forms, and grids go back in the same."""

import json
import pickle

import numpy as np
import pytest
from support import CLASH, EASY, EASY_SOLVED, HARD, rows_of

gridmill = pytest.importorskip("gridmill")
pandas = pytest.importorskip("pandas")


def digits(text):
    return [int(cell) for cell in text.replace(".", "0")]


PUZZLE, SOLUTION = np.array(digits(EASY)), np.array(digits(EASY_SOLVED))


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">u2", "i4", "u4", "i8", ">i8", "u8",
                                   "f2", ">f4", "f8"])
@pytest.mark.parametrize("shape", [(81,), (9, 9), (1, 81), (9, 81), (81, 81), (9, 9, 9), (0, 81)])
def test_arrays_of_any_type_and_stride(dtype, shape):
    given = np.resize(PUZZLE, shape).astype(dtype)
    for array in given, np.asfortranarray(given), given.repeat(2, -1)[..., ::2]:
        array.flags.writeable = False
        solution = gridmill.solve(array).solution
        assert solution.dtype == dtype and np.array_equal(solution, np.resize(SOLUTION, shape))
        assert gridmill.minimize(array).minimal.shape == gridmill.canon(array).shape == shape


@pytest.mark.parametrize("value", [10, -1, 256, 259, 2**40])
def test_a_cell_out_of_range_spoils_only_its_puzzle(value):
    given = np.tile(PUZZLE, (3, 1))
    given[1, 10] = value
    solved = gridmill.solve(given)
    assert solved.status.tolist() == ["unique", "malformed", "unique"]
    assert solved.detail == [None, f"r2c2 is {value}, expected 0 to 9", None]
    assert not solved.solution[1].any() and (solved.solution[2] == SOLUTION).all()
    assert gridmill.solve(given[1]).status == "malformed"


@pytest.mark.parametrize("channels", [range(1, 10), range(10), [*range(1, 10), 0]], ids=str)
@pytest.mark.parametrize("dtype, axis", [(bool, -1), ("f4", 1)])
def test_one_hot_arrays_come_back_one_hot(channels, dtype, axis):
    def encoded(grid):
        one_hot = np.tile(grid, (3, 1)).reshape(3, 9, 9, 1) == np.array(channels)
        return np.moveaxis(one_hot, -1, axis).astype(dtype)

    np.save("in.npy", encoded(PUZZLE))
    [batch] = gridmill.read("in.npy")
    solved = gridmill.solve(encoded(PUZZLE))
    assert solved.to_pandas().puzzle.tolist() == list(batch) == [EASY] * 3
    assert solved.solution.dtype == dtype and np.array_equal(solved.solution, encoded(SOLUTION))
    assert gridmill.score(encoded(PUZZLE), solved.solution).correct.all()


def test_masked_cells_and_nan_are_blanks():
    masked = np.ma.array(np.where(PUZZLE, PUZZLE, 7), mask=PUZZLE == 0)
    assert (gridmill.solve(masked).solution == SOLUTION).all()
    assert (gridmill.solve(masked).puzzle.mask == masked.mask).all()
    assert gridmill.solve([masked, masked]).solution == [digits(EASY_SOLVED)] * 2
    assert (gridmill.solve(np.where(PUZZLE, PUZZLE, np.nan)).solution == SOLUTION).all()
    assert gridmill.solve(np.full(81, 5.5)).detail == "r1c1 is 5.5, expected 0 to 9"
    nullable = pandas.DataFrame([PUZZLE, PUZZLE]).astype("Int64").replace(0, pandas.NA)
    assert gridmill.solve(nullable).solution == [digits(EASY_SOLVED)] * 2


def test_tokens_come_back_as_tokens_and_answers_are_read_as_their_puzzles():
    assert (gridmill.solve(PUZZLE + 1).solution == SOLUTION + 1).all()
    assert gridmill.score(PUZZLE + 1, SOLUTION + 1).correct
    assert gridmill.score(PUZZLE, np.ones(81, int)).cells_right == 9


def test_nested_lists_as_pandas_has_them_from_parquet():
    rows = np.empty(9, object)
    rows[:] = list(PUZZLE.reshape(9, 9))
    solution = gridmill.solve(pandas.Series([rows, None, rows])).solution
    assert solution.tolist() == [rows_of(digits(EASY_SOLVED)), None, rows_of(digits(EASY_SOLVED))]


def test_nested_lists():
    puzzle, solution = rows_of(digits(EASY)), rows_of(digits(EASY_SOLVED))
    assert gridmill.solve(puzzle).solution == solution
    assert gridmill.solve(digits(EASY)).solution == digits(EASY_SOLVED)
    assert gridmill.solve([None, puzzle, rows_of(digits(CLASH))]).solution == [None, solution, None]
    assert gridmill.solve(rows_of(list(EASY))).solution == rows_of(list(EASY_SOLVED))
    assert gridmill.solve([[d or None for d in row] for row in puzzle]).solution == solution


@pytest.mark.parametrize("text", [
    EASY.replace(".", "0"), EASY.replace(".", "_"), f" {EASY}\r\n", "\n".join(rows_of(EASY)),
    " ".join(EASY), ",".join(map(str, digits(EASY))), json.dumps(rows_of(digits(EASY))),
    "\n".join("|".join(rows_of(row, 3)) for row in rows_of(EASY))])
def test_spellings_alone_and_among_others(text):
    assert gridmill.solve(text).solution == EASY_SOLVED
    assert gridmill.solve([HARD, text, text]).solution[1:] == [EASY_SOLVED] * 2


def test_bad_items_get_their_status():
    solved = gridmill.solve([EASY, None, "", float("nan"), 7, "\ud800", f"{EASY}\n{EASY}", EASY])
    assert solved.status.tolist() == ["unique", *["malformed"] * 6, "unique"]
    assert all(solved.detail[1:-1]) and solved.solution[-1] == EASY_SOLVED
    assert len(gridmill.solve([])) == len(gridmill.rate([]).to_pandas()) == 0


def test_sizes_mix_and_boxes_are_detected():
    tall, large = (gridmill.generate(16, seed=1, box=box, clues=clues)
                   for box, clues in [("3x2", None), ("4x4", 200)])
    solved = gridmill.solve([EASY, *tall.puzzle, large.puzzle[0], EASY])
    assert solved.solution == [EASY_SOLVED, *tall.solution, large.solution[0], EASY_SOLVED]
    for box in "3x2", "2x3", "2x2":  # the last is (16, 16), like one large board
        made = gridmill.generate(16, seed=1, box=box, dtype="u1")
        assert np.array_equal(gridmill.solve(made.puzzle).solution, made.solution)
    one = gridmill.generate(seed=1, box="4x4", clues=200, dtype="u1").puzzle.reshape(16, 16)
    assert gridmill.solve(one).status == "unique"


def test_other_containers():
    class Tensor:
        def __array__(self, dtype=None, copy=None):
            return np.tile(PUZZLE, (2, 1))
    assert (gridmill.solve(Tensor()).solution == SOLUTION).all()
    assert gridmill.solve(iter([EASY])).solution == gridmill.solve((EASY,)).solution
    assert gridmill.solve(EASY.encode()).solution == EASY_SOLVED.encode()
    for kind in "U", "S", "O":
        solution = gridmill.solve(np.array([EASY, CLASH], kind)).solution
        assert solution.dtype.kind == kind and not solution[1]
        assert solution.astype(str)[0] == EASY_SOLVED


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_a_pandas_series_keeps_its_index(dtype):
    solved = gridmill.solve(pandas.Series([EASY, None, CLASH], [7, 3, 5], dtype, "quiz"))
    assert solved.solution[7] == EASY_SOLVED and solved.solution.isna().tolist()[1:] == [True] * 2
    frame = solved.to_pandas()
    assert frame.status.to_dict() == {7: "unique", 3: "malformed", 5: "invalid"}
    assert frame.solutions.isna().tolist() == [False, True, True]
    lists = gridmill.solve(pandas.Series([PUZZLE, PUZZLE], ["a", "b"])).solution
    assert lists["b"] == digits(EASY_SOLVED)


def test_polars():
    polars = pytest.importorskip("polars")
    for dtype in polars.String, polars.Categorical:
        solution = gridmill.solve(polars.Series("quiz", [EASY, None], dtype)).solution
        assert solution.name == "quiz" and solution.to_list() == [EASY_SOLVED, None]
    for dtype in polars.List(polars.UInt8), polars.Array(polars.Int16, 81):
        solution = gridmill.solve(polars.Series([digits(EASY), None], dtype=dtype)).solution
        assert solution.dtype == dtype and solution.to_list() == [digits(EASY_SOLVED), None]


def test_arrow():
    pa = pytest.importorskip("pyarrow")
    texts = pa.array([HARD, EASY, None])
    for given in (texts, texts.cast(pa.large_string()), texts.dictionary_encode(),
                  pa.chunked_array([texts[:1], texts[1:]])):
        solution = gridmill.solve(given[1:]).solution
        assert solution.to_pylist() == [EASY_SOLVED, None]
        assert isinstance(solution, pa.ChunkedArray) == isinstance(given, pa.ChunkedArray)
    for kind in pa.list_(pa.uint8()), pa.list_(pa.int64(), 81):
        solution = gridmill.solve(pa.array([digits(EASY), digits(CLASH)], kind)).solution
        assert solution.type == kind and solution.to_pylist() == [digits(EASY_SOLVED), None]
    assert gridmill.solve(PUZZLE).to_arrow()["solution"].to_pylist() == [EASY_SOLVED]
    assert gridmill.solve([EASY]).to_arrow().schema == gridmill.solve([""]).to_arrow().schema


@pytest.mark.parametrize("given, keywords, error, words", [
    (np.zeros((5, 80), int), {}, ValueError, r"not \(5, 80\)"),
    (np.zeros((2, 3, 9, 9), int), {}, ValueError, r"not \(2, 3, 9, 9\)"),
    (np.zeros((5, 81), int), {"box": "2x3"}, ValueError, r"\(N, 36\)"),
    (np.zeros((5, 81), complex), {}, TypeError, "integers"),
    (np.zeros(81, bool), {}, TypeError, "one-hot"),
    ([[0] * 81, [0] * 80], {}, ValueError, "one shape"),
    ([int(EASY_SOLVED)] * 2, {}, ValueError, "as strings"),
    (7, {}, TypeError, "not int"), (None, {}, TypeError, "NoneType"), ({}, {}, TypeError, "dict"),
    (EASY, {"box": "7x7"}, ValueError, "7x7"), (EASY, {"alphabet": "AAB"}, ValueError, "AAB"),
    (EASY, {"limit": -1}, ValueError, "limit"), (EASY, {"limit": 1.5}, TypeError, "limit"),
    (EASY, {"engine": "steam"}, ValueError, "steam"), ([], {"threads": 0}, ValueError, "threads")])
def test_a_wrong_shape_or_type_is_named(given, keywords, error, words):
    with pytest.raises(error, match=words):
        gridmill.solve(given, **keywords)


def test_results_read_well_and_pickle():
    one, many = gridmill.solve(EASY), gridmill.solve(pandas.Series([EASY, EASY, CLASH]))
    assert repr(one).startswith(f"Solved(status='unique', solution='{EASY_SOLVED}', solutions=1")
    assert repr(many).startswith("<Solved: 3 rows, 2 unique, 1 invalid; puzzle, status, ")
    for result in one, many:
        assert pickle.loads(pickle.dumps(result)).to_pandas().equals(result.to_pandas())
        assert not hasattr(result, "rating")


def test_a_result_does_not_change_with_its_input():
    given = np.tile(PUZZLE, (2, 1)).astype("u1")
    given[1, 0] = 3
    solved = gridmill.solve(given)
    given[:] = 0
    assert (solved.puzzle[0] == PUZZLE).all() and solved.detail[1].startswith("3 twice")
