"""magic: its spellings, its rows and its refusals."""

import gzip
import json
import random

import numpy
import pytest
from support import (CASES, CORPORA, EASY, EASY_SOLVED, STUCK, column, lines, needs_corpora, run,
                     table)

GRIDS = [
    [[4, 3, 8, 4], [9, 5, 1, 9], [2, 7, 6, 2]],
    [[-2147483648, 2147483647], [100, 0]],
    [[15, 15, 15, 15], [15, 2, 7, 6], [15, 9, 5, 1], [15, 4, 3, 8]],
]
EXPECTED = ("id,rows,cols,status,count,positions,detail\n"
            "1,3,4,ok,1,r1c1,\n2,2,2,ok,0,,\n3,4,4,ok,1,r2c2,\n")


def paragraphs(separator, end=""):
    return "\n".join(lines(separator.join(map(str, row)) + end for row in g) for g in GRIDS)


SPELLINGS = {
    "lists": lines(GRIDS),
    "tight lists": lines(GRIDS).replace(" ", ""),
    "assigned": lines(f"grid = {g}" for g in GRIDS),
    "braces": lines(GRIDS).replace("[", "{").replace("]", "}"),
    "csv": "id,grid,note\n" + lines(f'7,"{g}",x' for g in GRIDS),
    "tsv": lines(f"7\t{g}" for g in GRIDS),
    "objects": lines(json.dumps({"tags": [1, 2], "grid": g}) for g in GRIDS),
    "document": json.dumps(GRIDS),
    "indented document": json.dumps({"items": [{"matrix": g} for g in GRIDS]}, indent=1),
    "numpy": lines(numpy.array(g) for g in GRIDS),
    "numpy repr": lines(repr(numpy.array(g)) for g in GRIDS),
    "spaces": paragraphs(" "),
    "aligned": "# three grids\n\n" + paragraphs("   ", " ").replace("\n\n", "\n \n\n"),
    "tabs, CRLF": paragraphs("\t").replace("\n", "\r\n"),
    "commas": paragraphs(", "),
    "spreadsheet": paragraphs(";", ";;").replace("\n\n", "\n;;;\n").encode("utf-16"),
    "matlab": lines("[" + "; ".join(" ".join(map(str, r)) for r in g) + "]\n" for g in GRIDS),
    "floats": paragraphs(".0,", ".0"),
}


def test_known_answers():
    rows, known = run("magic", CASES / "magic.csv").rows, table(CASES / "magic.csv")
    for name in "count", "positions":
        assert column(rows, name) == column(known, name)


@pytest.mark.parametrize("name", SPELLINGS)
def test_spelling(name):
    assert run("magic", stdin=SPELLINGS[name]).out == EXPECTED


@pytest.mark.parametrize("good, bad, detail", [
    ("[[1]]", "[[1,2],[3]]", "row 2 has 1 cell, expected 2"),
    ("[[1]]", "[[1,2],[3,x]]", "r2c2 is not a whole number"),
    ("[[1]]", "[[1,2.5]]", "r1c2 is not a whole number"),
    ("[[1]]", "[[1,2147483648]]", "r1c2 does not fit 32 bits"),
    ("[[1]]", "[[1,,2]]", "r1c2 is empty"),
    ("[[1]]", "[[1,2],[3,4]", "a bracket is missing after row 2"),
    ("[[1]]", "[[1,2],[3,4", "row 2 is never closed"),
    ("[[1]]", "[[1,[2]]]", "r1c2 is not a whole number"),
    ("[[1]]", "[1,2,3]", "list of lists"),
    ("1 2\n", "1 2\n3\n", "row 2 has 1 cell, expected 2"),
    ("1 2\n", "1 2\n3 four\n", "r2c2 is not a whole number"),
    ("1 2\n", "1 -" + "9" * 30 + "\n", "r1c2 does not fit 32 bits"),
    ("1\t2\n", "1\t\t2\n3\t\t4\n", "r1c2 is empty"),
    (EASY_SOLVED, EASY, "r1c1 is blank"),
])
def test_a_malformed_grid_says_where(good, bad, detail):
    rows = run("magic", "--invalid", "bad", stdin=lines([bad, good, bad, good])).rows
    assert column(rows, "status") == ["malformed", "ok"] * 2
    assert detail in rows[0]["detail"] and column(table("bad"), "id") == ["1", "3"]


@pytest.mark.parametrize("options", [["--format", "line"], [], ["--format", "grid"]])
def test_solutions_pipe_in(options):
    holds_one = "438......951......276" + "." * 60
    solved = run("solve", *options, stdin=lines([holds_one, EASY])).out
    assert column(run("magic", stdin=solved).rows, "positions")[0].startswith("r1c1")


def test_a_solution_with_separated_cells_is_a_square():
    rows = run("magic", stdin=lines([" ".join(EASY_SOLVED)] * 2)).rows
    assert [(row["rows"], row["cols"]) for row in rows] == [("9", "9")] * 2
    assert len(run("magic", stdin="[]\n[[1]]\n").rows) == 2


def test_an_unsolved_puzzle_keeps_its_place():
    solved = run("solve", "--format", "line", stdin=lines([STUCK, EASY])).out
    assert run("magic", "--format", "line", stdin=solved).out == "malformed\n0\n"


def test_drawing():
    assert run("magic", "--format", "grid", "-p", "4 3 8 4", "9 5 1 9", "2 7 6 12").out == (
        "# 1: ok: 1 magic at r1c1\n"
        "[ 4][ 3][ 8]  4\n[ 9][ 5][ 1]  9\n[ 2][ 7][ 6] 12\n\n")


@pytest.mark.parametrize("spell", [
    json.dumps, lambda g: json.dumps({"id": 1, "grid": g}), lambda g: f'id,grid\n1,"{g}"',
    lambda g: lines(" ".join(map(str, row)) for row in g)], ids=["list", "json", "csv", "rows"])
def test_a_grid_far_larger_than_the_sample(spell):
    tile = [[4, 3, 8, 0], [9, 5, 1, 0], [2, 7, 6, 0], [0] * 4]
    [row] = run("magic", stdin=spell([row * 250 for row in tile] * 200)).rows
    assert (row["rows"], row["cols"], row["count"]) == ("800", "1000", "50000")
    assert row["positions"].endswith(" r797c997")


@needs_corpora
def test_all_squares_of_order_4():
    path, rng = CORPORA / "magic-order4.jsonl.gz", random.Random(1)
    assert run("magic", path, "--order", 4, "--format", "line").out == "1\n" * 7040
    spoiled = []
    for line in gzip.open(path):
        cells = numpy.array(json.loads(line)).ravel()
        pair = rng.sample(range(16), 2)
        cells[pair] = cells[pair[::-1]]
        spoiled.append(cells.reshape(4, 4).tolist())
    assert run("magic", "--order", 4, "--format", "line", stdin=lines(spoiled)).out == "0\n" * 7040
