"""max_guesses: a puzzle gets the row that it would get without a budget, or else gives up."""

import pytest
from support import EASY, EASY_SOLVED, HARD, INKALA, MANY, column, lines, run

gridmill = pytest.importorskip("gridmill")

PUZZLES = [*gridmill.generate(20, seed=1, clues=(25, 30)).puzzle, EASY, HARD, INKALA]


def texts(values):
    return ["" if value is None else str(value) for value in values]


def assert_like_the_command(result, names, *words, **keywords):
    rows = run(*words, "--columns", ",".join(names), **keywords).rows
    for name in names:
        assert texts(getattr(result, name)) == column(rows, name)
    assert {"gave_up", "unique"} <= set(result.status)


def test_minimize():
    assert_like_the_command(gridmill.minimize(PUZZLES, seed=1, max_guesses=8),
                            ["status", "minimal"], "minimize", "--seed", 1, "--max-guesses", 8,
                            stdin=lines(PUZZLES))


def test_augment():
    assert_like_the_command(gridmill.augment(PUZZLES, 2, seed=1, max_guesses=1),
                            ["status", "puzzle", "solution"], "dataset", "augment", "--copies", 2,
                            "--seed", 1, "--max-guesses", 1, stdin=lines(PUZZLES))


@pytest.mark.parametrize("rules, budget", [("", 8), ("diagonal", 60)])
def test_generate(rules, budget):
    made = gridmill.generate(20, seed=1, rules=rules, max_guesses=budget)
    assert_like_the_command(made, ["id", "status", "puzzle", "solution"], "generate", "-n", 20,
                            "--seed", 1, "--max-guesses", budget, *["--rules", rules] * bool(rules))
    cells = gridmill.generate(20, seed=1, rules=rules, max_guesses=budget, dtype="uint8").puzzle
    assert (cells.any(axis=1) == (made.status == "unique")).all()
    assert "status" not in gridmill.generate(1).columns


def test_neighbours_of_a_puzzle_that_gave_up_are_not_listed():
    full = "." + EASY_SOLVED[1:]
    found = gridmill.neighbours([INKALA, full], max_guesses=2)
    expected = gridmill.neighbours([full]).puzzle
    assert expected and found.puzzle == [None, *expected]
    assert found.status.tolist() == ["gave_up"] + ["unique"] * len(expected)
    assert found.source.tolist() == [1] + [2] * len(expected)


def test_score():
    right = gridmill.solve(INKALA).solution
    scored = gridmill.score([INKALA] * 3 + [EASY], [right, EASY_SOLVED, "no idea", right],
                            max_guesses=0)
    assert scored.status.tolist() == ["ok", "gave_up", "malformed", "ok"]
    assert scored.correct.tolist() == [True, False, False, False]
    assert scored.cells_right[3] == gridmill.score(EASY, right).cells_right
    assert gridmill.score(INKALA, EASY_SOLVED, max_guesses=0).cells_right is None


def test_audit():
    found = gridmill.audit([EASY, INKALA, INKALA], max_guesses=0)
    assert list(zip(found.line, found.finding)) == [
        (2, "gave_up"), (3, "gave_up"), (3, "duplicate")]


def test_dedup():
    solution = gridmill.solve(INKALA).solution
    puzzles = ["oops", solution, INKALA, INKALA]
    assert gridmill.dedup(puzzles, by="solution").source.tolist() == [1, 2]
    kept = gridmill.dedup(puzzles, by="solution", max_guesses=0)
    assert kept.source.tolist() == [1, 2, 3]
    assert kept.detail[1] is None and "the guesses ran out" in kept.detail[2]
    with pytest.raises(gridmill.Error, match="against: puzzle 2 gave up"):
        gridmill.dedup([solution], by="solution", against=[EASY, INKALA], max_guesses=0)


def test_split():
    parts = gridmill.split([EASY, INKALA, MANY], seed=1, max_guesses=0)
    assert parts.split.tolist() == ["train", None, None]
    assert parts.detail[:2] == [None, "the guesses ran out before a verdict"]
