"""gridmill.score."""

import json
from pathlib import Path

import numpy as np
import pytest
from answers import evasions, wrappings
from support import EASY, EASY_SOLVED, MANY, column, lines, run

gridmill = pytest.importorskip("gridmill")

WRONG = EASY_SOLVED.translate(str.maketrans("12", "21"))


def test_it_equals_the_command():
    texts = [*wrappings(EASY, EASY_SOLVED, WRONG).values(), *evasions(EASY, EASY_SOLVED).values(),
             *wrappings(EASY, WRONG, EASY_SOLVED).values(), EASY, "5" * 81]
    Path("model").write_text(lines(json.dumps({"prediction": text}) for text in texts))
    rows = run("dataset", "score", "--predictions", "model",
               stdin=lines([EASY] * len(texts))).rows
    scored = gridmill.score([EASY] * len(texts), texts)
    assert scored.correct[:len(wrappings(EASY, WRONG, WRONG))].all()
    assert scored.status.tolist() == column(rows, "status")
    assert scored.correct.tolist() == [row["correct"] == "1" for row in rows]
    assert scored.cells_right.tolist() == [int(row["cells_right"]) for row in rows]
    assert scored.detail == [row["detail"] or None for row in rows]


def test_bare_answers_of_every_kind():
    other = gridmill.solve(MANY, engine="naive").solution
    scored = gridmill.score([EASY, MANY, EASY, EASY, "oops", "12343412214343..", EASY],
                            [EASY_SOLVED, other, WRONG, None, EASY_SOLVED, "1234341221434321",
                             f"It is {EASY_SOLVED}"], extract=False)
    assert scored.correct.tolist() == [True, True, False, False, False, True, False]
    assert scored.cells_right.tolist() == [81, 81, 63, 0, 0, 16, 0]
    assert scored.detail[3:5] == ["no value", "the puzzle itself is malformed"]
    assert scored.to_pandas().prediction[2] == WRONG


def test_one_puzzle():
    assert gridmill.score(EASY, EASY_SOLVED).correct is True
    assert gridmill.score(EASY, [WRONG, EASY_SOLVED]).correct.tolist() == [False, True]
    with pytest.raises(ValueError, match="1 answers to 2 puzzles"):
        gridmill.score([EASY, EASY], [EASY_SOLVED])
    assert len(gridmill.score([], [])) == 0


def test_arrays():
    made = gridmill.generate(300, seed=1, dtype="int64")
    answers = made.solution.copy()
    answers[::2, 80] = answers[::2, 80] % 9 + 1
    answers[1, 0] = 10
    scored = gridmill.score(made.puzzle, answers.reshape(-1, 9, 9))
    assert scored.cells_right.tolist() == [80, 0] + [80, 81] * 149
    assert scored.detail[1] == "r1c1 is 10, expected 0 to 9"
    assert np.array_equal(scored.prediction[2:], answers[2:])
