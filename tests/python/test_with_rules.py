"""Variants give what the command gives."""

from pathlib import Path

import pytest
from support import EASY, EASY_SOLVED, column, lines, run

gridmill = pytest.importorskip("gridmill")


@pytest.mark.parametrize("rules", ["diagonal", "killer", "jigsaw,antiking"])
def test_generate_solve_minimize_and_score(rules):
    rows = run("generate", "-n", 4, "--seed", 1, "--rules", rules).rows
    made = gridmill.generate(4, seed=1, rules=rules)
    assert (made.puzzle, made.solution) == (column(rows, "puzzle"), column(rows, "solution"))
    shared = {"rules": rules} if rules == "diagonal" else {}
    solved = gridmill.solve(made.puzzle, **shared)
    assert solved.solution == made.solution and solved.puzzle == made.puzzle
    assert gridmill.solve(made.puzzle[0], **shared).status == "unique"
    assert gridmill.minimize(made.puzzle, **shared).minimal == made.puzzle
    answers = [made.solution[0], EASY_SOLVED]
    assert gridmill.score(made.puzzle[0], answers, **shared).correct.tolist() == [True, False]


def test_mixed_texts_and_files():
    texts = [EASY, ".Cage~4~R1C1~R1C2.~R1C1_1~R1C2_2", ".Fog~R1C1", ".Shape~4x4.NoBoxes"]
    Path("in").write_text(lines(texts))
    rows = run("solve", "--limit", 0, "in").rows
    for given in texts, next(gridmill.read("in")):
        counted = gridmill.count(given)
        assert counted.status.tolist() == column(rows, "status") and counted.solutions[3] == 576
        assert [detail or "" for detail in counted.detail] == column(rows, "detail")
    assert gridmill.validate(texts[1]).detail == rows[1]["detail"]


def test_arrays_take_rules():
    made = gridmill.generate(3, seed=1, rules="windoku", dtype="int8")
    assert (gridmill.solve(made.puzzle, rules="windoku").solution == made.solution).all()
    assert gridmill.rate(made.puzzle, rules="windoku").status.tolist() == ["unique"] * 3
    with pytest.raises(ValueError, match="unknown rule 'diag'"):
        gridmill.solve(EASY, rules="diag")


def test_strategies_take_rules():
    made = gridmill.generate(2, seed=1, rules="windoku", dtype="int8")
    for engine in "norvig", "dlx":
        solved = gridmill.solve(made.puzzle, rules="windoku", engine=engine)
        assert (solved.solution == made.solution).all()
    with pytest.raises(ValueError, match="dlx cannot honour the rule Cage"):
        gridmill.solve(".Cage~3~R1C1~R1C2", engine="dlx")


def test_none_is_plain_sudoku_everywhere():
    Path("in.csv").write_text(f"puzzle,rules\n{EASY},antiking\n")
    assert next(gridmill.read("in.csv")).status[0] == "invalid"
    [batch] = gridmill.read("in.csv", rules="none")
    assert gridmill.rate(batch).status[0] == "unique"
    made = gridmill.generate(2, seed=1, rules="none", dtype="u1")
    assert (made.puzzle == gridmill.generate(2, seed=1, dtype="u1").puzzle).all()
    for given in batch, [EASY], made.puzzle:
        assert gridmill.solve(given, rules="none", engine="norvig").status[0] == "unique"
        assert gridmill.dedup(given, rules="none").detail[0] is None


@pytest.mark.parametrize("side, rules", [(6, "diagonal"), (5, "latin")])
def test_given_rules_are_a_column_that_reads_back(side, rules, tmp_path):
    made = gridmill.generate(2, seed=1, side=side, rules=rules)
    path = tmp_path / "made.csv"
    path.write_text("puzzle,rules\n" + "".join(map("{},{}\n".format, made.puzzle, made.rules)))
    solved = gridmill.solve(gridmill.read(path))
    assert solved.solution == made.solution and set(solved.status) == {"unique"}
    assert made.columns[-1] == "rules" and "rules" not in solved.columns
    assert gridmill.minimize(made.puzzle, rules=rules).rules == made.rules


def test_against_may_have_the_given_alphabet():
    options = {"seed": 1, "side": 6, "alphabet": "uvwxyz"}
    spelled, usual = gridmill.generate(**options), gridmill.generate(seed=1, side=6)
    assert gridmill.generate(against=iter(spelled.puzzle), **options).puzzle == \
        gridmill.generate(against=usual.puzzle, **options).puzzle != spelled.puzzle
