"""rate, and generating to order."""

import gzip
import json
import random
from pathlib import Path

import pytest
from support import (CLASH, CORPORA, EASY, EASY_SOLVED, HARD, MANY, column, lines, needs_corpora,
                     run, shuffled)

POINTING = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......"


def test_rows():
    rows = run("rate", stdin=lines([EASY, POINTING, "." + EASY_SOLVED[1:], MANY, CLASH])).rows
    assert [tuple(row.values())[2:7] for row in rows] == [
        ("unique", "1.2", "exact", "hidden single in a box", "easy"),
        ("unique", "2.6", "exact", "pointing", "hard"),
        ("unique", "1.0", "exact", "last cell", "easy"),
        ("multiple", "", "", "", ""), ("invalid", "", "", "", "")]


def test_effort_is_the_same_for_equivalent_puzzles_and_in_every_release():
    rng = random.Random(1)
    forms = [shuffled(POINTING, rng) for _ in range(5)] + [EASY]
    rows = run("rate", "--columns", "effort", stdin=lines(forms)).rows
    assert column(rows, "effort") == ["155.56"] * 5 + ["0.00"]


def test_replaying_the_steps_solves_each_puzzle():
    made = run("generate", "-n", 60, "--seed", 1)
    rated = run("rate", "--steps", "steps.gz", stdin=made.out).rows
    steps = [json.loads(line) for line in gzip.open("steps.gz")]
    for puzzle, rating in zip(made.rows, rated):
        path = [step for step in steps if step["id"] == int(puzzle["id"])]
        grid = list(puzzle["puzzle"])
        for step in path:
            assert step["cells"] and step["technique"]
            for kind in "placements", "eliminations":
                for item in step[kind]:
                    cell = 9 * int(item["cell"][1]) + int(item["cell"][3]) - 10
                    is_true = puzzle["solution"][cell] == str(item["digit"])
                    assert is_true == (kind == "placements")
                    grid[cell] = str(item["digit"]) if is_true else grid[cell]
        assert "".join(grid) == puzzle["solution"]
        assert max(step["rating"] for step in path) == float(rating["rating"])


def test_one_puzzle_in_words():
    words = run("rate", "--format", "grid", "-p", POINTING).out
    assert "pointing (2.6) at r" in words and " is not " in words
    assert words.endswith("# rating 2.6 (pointing): hard\n\n")


@pytest.mark.parametrize("option, value, low, high", [
    ("--grade", "easy", 1, 1.4), ("--grade", "hard", 2.5, 4.9), ("--rating", "5.6-6.6", 5.6, 6.6)])
def test_generating_to_order(option, value, low, high):
    command = ["generate", "-n", 20, "--seed", 1, option, value, "--columns", "puzzle,rating"]
    made = run(*command, "--summary", "s")
    ratings = run("rate", "--format", "line", stdin=made.out).out.split()
    assert ratings == column(made.rows, "rating") and all(low <= float(r) <= high for r in ratings)
    assert json.loads(Path("s").read_text())["rater_version"] == 1
    assert run(*command, "-j", 3, env={"GRIDMILL_CHUNK": "3"}).out == made.out


@needs_corpora
def test_agreement_with_sudoku_explainer():
    known = gzip.open(CORPORA / "random-minimal-ratings.txt.gz", "rt").read().split()[::7]
    puzzles = gzip.open(CORPORA / "random-minimal.txt.gz", "rt").readlines()[::7]
    ours = run("rate", "--format", "line", stdin="".join(puzzles)).out.split()
    pairs = [(float(a), float(b)) for a, b in zip(known, ours, strict=True)]
    assert all(a == b for a, b in pairs if a <= 6.2)
    above = [abs(a - b) < 0.25 for a, b in pairs if a > 6.2]
    assert sum(above) > 0.99 * len(above)


@needs_corpora
def test_without_nested_chains_the_hardest_get_a_lower_bound():
    hardest = gzip.open(CORPORA / "hardest-11.txt.gz", "rt").readlines()[:20]
    rows = run("rate", "--no-nested", stdin="".join(hardest) + HARD).rows
    assert [(r["bound"], r["grade"] == "extreme") for r in rows] == (
        [("lower", True)] * 20 + [("exact", False)])
    assert max(map(float, column(rows, "rating"))) <= 11
