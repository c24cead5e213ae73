"""Boxes of every shape, and how a file's shape is told."""

import pytest
from support import CASES, column, is_solution, lines, rows_of, run

NARROW = [(rows, cols) for rows in range(2, 13) for cols in range(2, 13)
          if rows * cols <= 25 and max(rows, cols) > 5]


def made(box, count=1):
    return run("generate", "-n", count, "--seed", 1, "--box", box).rows


@pytest.mark.parametrize("box", NARROW, ids=str)
def test_each_shape_is_generated_detected_and_solved(box):
    [row] = made("%dx%d" % box)
    assert is_solution(row["puzzle"], row["solution"], box)
    on_lines = lines(rows_of(row["puzzle"], box[0] * box[1]))
    for engine, text in ("lanes", row["puzzle"]), ("general", on_lines):
        done = run("solve", "--engine", engine, stdin=text)
        assert [(r["status"], r["solution"]) for r in done.rows] == [("unique", row["solution"])]
        assert "with %dx%d boxes" % box in done.err


@pytest.mark.parametrize("options", [(), ("--box", "2x6")])
def test_a_12x12_with_2x6_boxes(options):
    [row] = run("solve", CASES / "boxes-2x6.txt", *options).rows
    assert row["status"] == "unique" and is_solution(row["puzzle"], row["solution"], (2, 6))


def test_the_puzzle_is_told_from_its_solution():
    rows = made("2x6", 3)
    text = lines(f"{row['solution']},{row['puzzle']}" for row in rows)
    assert column(run("solve", stdin=text).rows, "puzzle") == column(rows, "puzzle")


@pytest.mark.parametrize("usual, narrow", [(1, 1), (3, 1), (1, 3)])
def test_in_a_file_with_two_shapes_each_grid_shows_its_own_or_asks(usual, narrow):
    rows = made("3x4", usual) + made("2x6", narrow)
    *shown, empty = run("solve", stdin=lines(column(rows, "puzzle") + ["." * 144])).rows
    assert column(shown, "solution") == column(rows, "solution")
    assert empty["status"] == "malformed" and "--box" in empty["detail"]


@pytest.mark.parametrize("box", ["2x13", "1x9", "6x5", "2x", "258x2"])
def test_other_shapes_are_refused(box):
    assert "at most 25" in run("solve", "--box", box, status=2).err
