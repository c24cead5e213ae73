"""Grades by strength of deduction: for every puzzle but plain 9x9."""

import csv
import itertools
import json
import os
import random
import re
from pathlib import Path

import pytest
from referee import KINDS, digits_of, givens_of, random_rule, referee
from strengths import Board
from support import CASES, EASY, INKALA, column, lines, run, shuffled

GRADES = ["easy", "medium", "hard", "diabolical", "extreme"]
REFEREED = ["Diagonal", "Jigsaw", "NoBoxes", "WhiteDot", "BlackDot", "GreaterThan", "X", "V",
            "Thermo", "Arrow", "Whisper", "Sandwich"]
SMALL = "123.34.22.434321"
# This rule adds nothing, but a puzzle that has it is no plain one.
UNRATED = ".AllDifferent~R1C1~R1C2"

with open(CASES / "grades.tsv") as file:
    PINNED = list(csv.DictReader(file, delimiter="\t"))


def grades(puzzles, *options):
    return column(run("rate", *options, stdin=lines(puzzles)).rows, "grade")


def one_of(family, grade):
    return next(row["puzzle"] for row in PINNED if (row["family"], row["grade"]) == (family, grade))


def random_puzzles(kinds, count, rng, box="2x3"):
    """Minimal puzzles with a few of these rules each, and their solutions."""
    made = run("generate", "--seed", rng.randrange(1000), "--box", box, "-n", count).rows
    texts = []
    for grid in column(made, "solution"):
        side = round(len(grid) ** 0.5)
        rules = [random_rule(kind, digits_of(grid), rng) for kind in rng.choices(kinds, k=12)]
        kept = [rule for rule in rules if referee(rule, side)(digits_of(grid))]
        kept = [rule for i, rule in enumerate(kept) if "Jigsaw" not in rule or not i]
        texts.append(f".Shape~{side}x{side}{''.join(kept)}{givens_of(grid, side)}")
    return (column(run("minimize", stdin=lines(texts)).rows, "minimal"), column(made, "solution"))


def refereed(puzzle):
    if not puzzle.startswith(".Shape"):
        puzzle = givens_of(puzzle, 6)
    return Board(puzzle, 6).grade()


def test_grades_never_change():
    assert grades(column(PINNED, "puzzle")) == column(PINNED, "grade")


def test_grades_are_those_of_the_referee():
    count = int(os.environ.get("GRIDMILL_CASES", 6))
    puzzles, _ = random_puzzles(REFEREED, count, random.Random(1))
    puzzles += [row["puzzle"] for row in PINNED if row["family"].startswith("6x6")]
    assert grades(puzzles) == list(map(refereed, puzzles))


def test_a_further_given_never_raises_a_grade():
    rng = random.Random(2)
    puzzles, solutions = random_puzzles(KINDS, 40, rng)
    texts = []
    for puzzle, solution in zip(puzzles, solutions):
        puzzle = puzzle if puzzle.startswith(".Shape") else ".Shape~6x6" + givens_of(puzzle, 6)
        cells = rng.sample(range(36), 36)
        texts += [puzzle + givens_of([solution[i] if i in cells[:count] else "."
                                      for i in range(36)], 6) for count in (0, 1, 2, 4, 8, 36)]
    levels = list(map(GRADES.index, grades(texts)))
    paths = [levels[i:i + 6] for i in range(0, len(levels), 6)]
    assert all(path == sorted(path, reverse=True) and not path[-1] for path in paths)
    assert len(set(levels)) >= 4


def test_equivalent_puzzles_have_one_grade():
    rng = random.Random(3)
    plain = column(run("generate", "--seed", 1, "-n", 60).rows, "puzzle")
    expected = grades(plain, "--rules", UNRATED)
    assert len(set(expected)) >= 3
    assert grades([shuffled(puzzle, rng) for puzzle in plain], "--rules", UNRATED) == expected

    def moved(killer):
        rows, columns = ([3 * band + i + 1 for band in rng.sample(range(3), 3)
                          for i in rng.sample(range(3), 3)] for _ in range(2))
        turned = re.sub(r"R(\d)C(\d)", lambda at: f"R{rows[int(at[2]) - 1]}"
                        f"C{columns[int(at[1]) - 1]}", killer).split(".")[1:]
        return "." + ".".join(rng.sample(turned, len(turned)))
    killers = [row for row in PINNED if row["family"] == "killer"] * 3
    assert grades(map(moved, column(killers, "puzzle"))) == column(killers, "grade")


def test_plain_9x9_is_easy_by_strength_just_if_it_is_by_rating():
    plain = column(run("generate", "--seed", 1, "-n", 200, "--clues", "24-34").rows, "puzzle")
    pairs = list(zip(grades(plain), grades(plain, "--rules", UNRATED)))
    assert all((rated == "easy") == (deduced == "easy") for rated, deduced in pairs)
    assert sum(rated == deduced for rated, deduced in pairs) > 170


@pytest.mark.parametrize("rules, grids", [("none", ["1234341221434321", "1234341223414123"]),
                                          ("latin", ["1234214334124321", "1234234134124123"])])
def test_all_4x4_puzzles_are_easy(rules, grids):
    """These grids stand for all. Further givens raise no grade, and minimal puzzles have few."""
    puzzles = ["".join(digit if cell in cells else "." for cell, digit in enumerate(grid))
               for grid in grids for count in range(4, 8)
               for cells in itertools.combinations(range(16), count)]
    found = run("rate", "--rules", rules, "--format", "line", stdin=lines(puzzles)).out
    assert set(found.split()) == {"easy", "multiple"}


def test_only_plain_9x9_has_a_rating():
    text = lines([EASY, SMALL, one_of("killer", "hard"), "." * 16])
    done = run("rate", "--columns", "status,rating,technique,effort,grade", "--summary", "s.json",
               stdin=text)
    assert [list(row.values()) for row in done.rows[1:]] == [
        ["unique", "", "", "", "easy"], ["unique", "", "", "", "hard"],
        ["multiple", "", "", "", ""]]
    assert json.loads(Path("s.json").read_text())["grades"] == dict(zip(GRADES, [2, 0, 1, 0, 0]))
    assert run("rate", "--format", "line", stdin=text).out == "1.2\neasy\nhard\nmultiple\n"
    assert "# grade hard;" in run("rate", "--format", "grid", stdin=text).out
    for option in ["--steps", "steps.jsonl"], ["--format", "se"]:
        said = run("rate", *option, stdin=text, status=2).err
        assert "line 2 is no plain 9x9" in said and option[0] in said
    assert run("rate", "--interactive", "--format", "se", stdin=lines([SMALL, EASY])).out == (
        f"malformed\n{EASY} ED=1.2/1.2/1.2\n")


@pytest.mark.parametrize("test, kept", [
    ("grade = hard", GRADES[2:3]), ("grade >= hard", GRADES[2:]), ("grade < medium", GRADES[:1]),
    ("grade != medium", GRADES[:1] + GRADES[2:]), ("grade > diabolical", GRADES[4:]),
    ("rating < 9", [])])
def test_any_command_keeps_rows_by_grade(test, kept):
    rows = [row for row in PINNED if row["family"] in ("jigsaw", "killer")]
    found = run("validate", "--where", test, stdin=lines(column(rows, "puzzle"))).rows
    assert column(found, "id") == [str(i + 1) for i, row in enumerate(rows) if row["grade"] in kept]


def test_pages_show_the_whole_grade_of_a_row_that_was_kept():
    text = lines([one_of("killer", "medium"), one_of("killer", "diabolical")])
    page = run("solve", "--format", "html", "--where", "grade >= hard", stdin=text).out
    assert set(re.findall(r"(\w+), killer", page)) == {"diabolical"}


def test_stats_count_mixed_puzzles_by_grade():
    text = lines([EASY, SMALL, INKALA, one_of("killer", "hard"), one_of("16x16", "extreme")])
    rows = run("stats", "--by", "grade", "--format", "csv", stdin=text).rows
    assert {row["grade"]: row["count"] for row in rows} == {
        "easy": "2", "hard": "1", "extreme": "2"}


def test_python_grades_as_the_command_does():
    gridmill = pytest.importorskip("gridmill")
    rated = gridmill.rate([EASY, *column(PINNED, "puzzle"), "." * 16], steps=True)
    assert rated.grade.tolist() == ["easy", *column(PINNED, "grade"), None]
    assert rated.rating[0] == 1.2 and rated.steps[0] and rated.technique[1] is None
    assert "only plain 9x9" in rated.detail[1]
    assert gridmill.rate(INKALA, rules=UNRATED).grade == "extreme"
    assert gridmill.rate(one_of("16x16", "extreme"), max_guesses=0).status == "gave_up"
