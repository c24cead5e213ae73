"""Boards other than 9x9, alphabets, and pencilmarks."""

import random
import resource

import pytest
from support import (CASES, EASY, EASY_SOLVED, MANY, column, is_solution, lines, rows_of, run,
                     table, unsanitized)

USUAL = "123456789ABCDEFGHIJKLMNOP"


def board(box, symbols=USUAL, blank=".", seed=1):
    """A puzzle with a third of its cells blank, as a list."""
    (height, width), rng = box, random.Random(seed)
    side = height * width
    return [symbols[(r % height * width + r // height + c) % side] if rng.random() > 0.3 else blank
            for r in range(side) for c in range(side)]


def test_large_hard_cases():
    rows = run("solve", CASES / "large-hard.csv").rows
    assert column(rows, "status") == column(table(CASES / "large-hard.csv"), "status")


@pytest.mark.parametrize("name", ["verdicts.csv", "heavy-tails.csv"])
def test_the_general_engine_on_9x9(name):
    rows = run("solve", CASES / name, "--engine", "general", "--max-guesses", 5000).rows
    assert column(rows, "status") == column(table(CASES / name), "status")


def test_a_count_that_outlasts_the_arena_is_the_same_in_each_orientation():
    puzzle = table(CASES / "large-hard.csv")[-1]["puzzle"]
    loosened = puzzle.replace("K", ".", 1)
    forms = [loosened, loosened[::-1], "".join(loosened[i::25] for i in range(25))]
    rows = run("solve", "--limit", 0, stdin=lines(forms)).rows
    assert len(set(column(rows, "solutions"))) == 1 and int(rows[0]["solutions"]) > 2
    assert min(map(int, column(rows, "guesses"))) > 10000


def test_one_file_may_mix_sizes():
    boxes = [(2, 2), (3, 3), (2, 3), (2, 4), (2, 5), (3, 3), (3, 4), (3, 5), (4, 4), (4, 5), (5, 5)]
    rows = run("solve", stdin=lines("".join(board(box)) for box in boxes)).rows
    assert [is_solution(r["puzzle"], r["solution"], b) for r, b in zip(rows, boxes)] == [True] * 11


@pytest.mark.parametrize("box, symbols, blank, separator", [
    ((4, 4), USUAL, "0", ""), ((4, 4), USUAL.lower(), ".", ""), ((4, 4), "0" + USUAL, ".", ""),
    ((4, 4), "ABCDEFGHIJKLMNOP", "-", ""), ((5, 5), "ABCDEFGHIJKLMNOPQRSTUVWXY", ".", ""),
    ((5, 5), [str(n) for n in range(1, 26)], "-1", " "),
    ((4, 4), [str(n) for n in range(1, 17)], "0", ","), ((3, 2), USUAL, ".", "")])
@pytest.mark.parametrize("on_lines", [False, True])
def test_output_keeps_the_alphabet(box, symbols, blank, separator, on_lines):
    cells = board(box, symbols, blank)
    length = box[0] * box[1] if on_lines else len(cells)
    text = lines(separator.join(row) for row in rows_of(cells, length))
    [row] = run("solve", stdin=text).rows
    solution = row["solution"].split() if separator else row["solution"]
    assert is_solution(["." if cell == blank else cell for cell in cells], solution, box)
    assert run("validate", stdin=row["solution"]).rows[0]["puzzle"] == row["solution"]


def test_an_alphabet_of_ones_own():
    puzzle = "".join(board((2, 2), "WORD"))
    assert "--alphabet" in run("solve", stdin=puzzle, status=2).err
    solution = run("solve", "--alphabet", "WORD", stdin=puzzle).rows[0]["solution"]
    assert is_solution(puzzle, solution, (2, 2))


def test_doubts_name_the_option_that_settles_them():
    wide, tall = "".join(board((2, 3))), "".join(board((3, 2)))
    *shown, empty = run("solve", stdin=lines([wide, tall, "." * 36])).rows
    assert column(shown, "status") == ["unique"] * 2 and "--box" in empty["detail"]
    odd = run("solve", stdin=lines([wide] * 9 + [tall])).rows[-1]
    assert odd["status"] == "malformed" and "--box" in odd["detail"]
    rows = run("validate", "--box", "3x2", stdin=lines([wide, tall, EASY])).rows
    assert column(rows, "status") == ["invalid", "valid", "malformed"]
    good = "".join(board((4, 4)))
    rows = run("solve", stdin=lines([good, "H" + good[1:], good[:200]])).rows
    assert "'H' at r1c1" in rows[1]["detail"] and "--alphabet" in rows[1]["detail"]
    assert rows[2]["detail"] == "200 cells, expected 256"


@pytest.mark.parametrize("box", ["3x2", "4x2", "4x3", "2x3"])
def test_boxes_are_told_by_which_way_sparse_grids_can_be_solved(box):
    made = run("generate", "-n", 3, "--seed", 1, "--box", box)
    assert column(run("solve", stdin=made.out).rows, "solution") == column(made.rows, "solution")


def marks(puzzle):
    return "".join(d if cell in (".", d) else "." for cell in puzzle for d in "123456789")


@pytest.mark.parametrize("engine", ["lanes", "general"])
def test_pencilmarks(engine):
    first = marks(EASY)
    records = [first, EASY, marks(MANY), "123.56789" + first[9:], marks("11" + "." * 79),
               "2" + first[1:], "." * 9 + first[9:]]
    rows = run("solve", "--limit", 0, "--engine", engine, stdin=lines(records)).rows
    assert column(rows, "status") == [
        "unique", "unique", "multiple", "unsolvable", "invalid", "malformed", "unsolvable"]
    assert (rows[0]["puzzle"], rows[0]["solution"]) == (first, EASY_SOLVED)
    assert rows[2]["solutions"] == "2718" and "r1c1" in rows[5]["detail"]
    assert len(run("solve", "--all", "--engine", engine, stdin=marks(MANY)).rows) == 2718


@unsanitized
@pytest.mark.parametrize("kibibytes, env, status", [
    (2048, {}, 0), (512, {}, 2), (96, {}, 2), (8192, {"OMP_STACKSIZE": "64K"}, 2)])
def test_a_small_stack_gets_advice(kibibytes, env, status):
    def limit():
        resource.setrlimit(resource.RLIMIT_STACK, (kibibytes << 10, kibibytes << 10))
    done = run("solve", "-j", 2, stdin=lines(["." * 625] * 3), status=status, env=env,
               preexec_fn=limit)
    assert ("ulimit -s" in done.err) == (status == 2)
