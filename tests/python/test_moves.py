"""gridmill.check_moves."""

import pickle
import random

import pytest
from support import EASY, EASY_SOLVED

gridmill = pytest.importorskip("gridmill")

EMPTY = "." * 16
FOUR = "1.....2..3.....4"


def verdicts(*arguments, **keywords):
    return gridmill.check_moves(*arguments, **keywords).status.tolist()


def test_each_verdict():
    moves = "r1c2=4 r1c2=1 r1c2=2 r1c2=2 r1c1=1 r5c1=1 r2c1=5 r2c1=0 r2"
    judged = gridmill.check_moves(FOUR, moves)
    assert judged.status.tolist() == ["wrong", "breaks_rule", "right", "filled", "filled",
                                      *["out_of_range"] * 3, "unreadable"]
    assert judged.detail[:4] == [None, "1 twice in row 1: r1c1 r1c2", None, "r1c2 already holds 2"]
    assert pickle.loads(pickle.dumps(judged)).to_pandas().move[8] == "r2"


@pytest.mark.parametrize("text", [
    "R1C1 = 1, r1c2=2.", "- **r1c1=1**\n- `r1c2: 2`\n", "<answer>r1c1=1;r1c2=2</answer>",
    '["r1c1=1", "r1c2=2"]', b"r1c1=1\r\nr1c2=2", "r1c1＝1\u00a0r01c2=2"])
def test_spellings(text):
    assert verdicts(EMPTY, text) == ["right", "right"]


def test_words_that_are_no_moves():
    assert verdicts(EMPTY, "r1c1=1.5 r1c1=12x r1c1=-1 r1c1=x r1=1 r1c1=") == ["unreadable"] * 6
    assert verdicts(EMPTY, f"r{2**32 + 1}c1=1 r1c1={2**64 + 1}") == ["out_of_range"] * 2
    assert verdicts(EMPTY, ["", None]) == ["unreadable"] * 2


def test_other_symbols():
    assert verdicts("." * 256, "r1c1=G r1c2=16 r1c2=a r1c3=11 r1c4=H r1c4=17") == [
        "right", "breaks_rule", "right", "right", "out_of_range", "out_of_range"]
    assert verdicts("." * 256, "r1c1=0 r1c2=16", alphabet="0-9A-F") == ["right", "out_of_range"]


def test_texts_and_puzzles_are_paired():
    assert verdicts(EMPTY, ["r1c1=1", "r1c1=2"]) == ["right", "right"]
    assert verdicts([EMPTY, FOUR], "r1c1=1") == ["right", "filled"]
    judged = gridmill.check_moves([EMPTY, FOUR], ["r1c1=1 r1c2=1", "r1c2=2"])
    assert judged.source.tolist() == [1, 1, 2]
    with pytest.raises(ValueError, match="1 texts of moves for 2 puzzles"):
        gridmill.check_moves([EMPTY, FOUR], ["r1c1=1"])
    with pytest.raises(gridmill.Error, match=r"puzzle\[1\]: 80 cells"):
        gridmill.check_moves([EASY, EASY[1:]], "r1c1=1")


@pytest.mark.parametrize("side, box, rules", [
    (4, "2x2", ""), (6, "2x3", "diagonal"), (5, "1x5", "latin"), (6, "2x3", ".Cage~7~R1C1~R1C2")])
def test_random_play_agrees_with_the_solver(side, box, rules):
    chance = random.Random(side)
    board, moves, expected = "." * side**2, [], []
    for _ in range(100):
        at, digit = chance.randrange(side**2), chance.randint(1, side)
        after = f"{board[:at]}{digit}{board[at + 1:]}"
        moves.append(f"r{at // side + 1}c{at % side + 1}={digit}")
        status = gridmill.solve(after, box=box, rules=rules).status
        expected.append("filled" if board[at] != "." else
                        {"invalid": "breaks_rule", "unsolvable": "wrong"}.get(status, "right"))
        board = after if expected[-1] == "right" else board
    assert verdicts("." * side**2, " ".join(moves), box=box, rules=rules) == expected


def test_pencilmarks():
    marks = "12......." + "123456789" * 80
    assert verdicts(marks, "r1c1=3 r1c2=1 r1c3=2 r1c1=2") == [
        "breaks_rule", "right", "wrong", "right"]


def test_the_budget_is_for_the_search_after_a_move():
    assert "gave_up" in verdicts("." * 81, ["r1c1=1", "r1c1=2"], max_guesses=1)
    at = EASY.index(".")
    assert verdicts(EASY, f"r1c{at + 1}={EASY_SOLVED[at]}", max_guesses=1) == ["right"]
