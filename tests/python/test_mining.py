"""Patterns, neighbours and mining give what the command gives."""

from pathlib import Path

import numpy as np
import pytest
from support import CLASH, EASTER, HARD, INKALA, MANY, column, lines, run

gridmill = pytest.importorskip("gridmill")


def test_patterns():
    expected = column(run("generate", "--pattern", HARD, "-n", 3, "--seed", 1).rows, "puzzle")
    for pattern in HARD, np.array([c != "." for c in HARD]).reshape(9, 9):
        assert gridmill.generate(3, seed=1, pattern=pattern).puzzle == expected
    crosses = HARD.replace(".", "x")  # with no other blank, an x is one
    assert gridmill.generate(3, seed=1, pattern=crosses).puzzle == expected
    assert len(gridmill.generate(pattern="x....x...x.x....").puzzle[0]) == 16
    with pytest.raises(gridmill.Error, match="pattern"):
        gridmill.generate(pattern="x" * 9 + "." * 72)
    with pytest.raises(gridmill.Error, match="gridmill.mine"):
        gridmill.generate(grade="extreme")


@pytest.mark.parametrize("keywords", [
    {"clues": 16, "seed": 1}, {"clues": 99}, {"grade": "extreme"}, {"rating": 3, "box": "2x3"},
    {"pattern": HARD, "clues": 30}, {"pattern": HARD, "box": "2x2"},
    {"rules": "killer", "clues": 9}, {"rules": "jigsaw", "box": "3x2"},
    {"rules": "antiking", "box": "2x2"}], ids=str)
def test_generate_refuses_in_the_words_of_the_command(keywords):
    said = run("generate", *(f"--{key}={value}" for key, value in keywords.items()), status=2).err
    with pytest.raises(gridmill.Error) as refusal:
        gridmill.generate(**keywords)
    assert f"gridmill: {refusal.value}\n" in said


def test_neighbours():
    puzzles, known = [HARD, MANY, HARD, EASTER], gridmill.neighbours(EASTER).puzzle[:5]
    Path("known").write_text(lines(known))
    rows = run("neighbours", "--against", "known", stdin=lines(puzzles)).rows
    found = gridmill.neighbours(puzzles, against=known)
    assert found.puzzle == column(rows, "puzzle")
    assert list(map(str, found.source)) == column(rows, "source")
    assert len(gridmill.neighbours(EASTER, 1, 0)) == 0
    with pytest.raises(ValueError, match=r"puzzles\[1\]: invalid"):
        gridmill.neighbours([HARD, CLASH])


@pytest.mark.parametrize("keywords, options", [
    ({"goal": "few-clues"}, ["--goal", "few-clues"]),
    ({"starts": INKALA, "against": [INKALA]}, ["known", "--against", "known"]),
    ({"starts": [INKALA], "pattern": INKALA}, ["known", "--pattern", INKALA])])
def test_mine(keywords, options):
    Path("known").write_text(INKALA)
    rows = run("mine", "--rounds", 2, "--seed", 1, "-n", 9, *options).rows
    mined = gridmill.mine(rounds=2, seed=1, count=9, **keywords)
    for name in "id", "puzzle", "solution", "clues", "score":
        assert rows and list(map(str, getattr(mined, name))) == column(rows, name)


def test_mine_names_a_start_that_will_not_do():
    with pytest.raises(ValueError, match=r"starts\[1\]: multiple"):
        gridmill.mine([HARD, MANY])
    with pytest.raises(ValueError, match="pattern"):
        gridmill.mine(HARD, pattern=EASTER)
