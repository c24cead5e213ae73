"""The public corpora, against their published answers."""

import gzip
import hashlib
import os

import pytest
from support import CORPORA, bulky, column, is_solution, lines, needs_corpora, run

pytestmark = needs_corpora

DIGESTS = {
    "kaggle.csv.gz": "2f3852798fcd7e44",
    "random-minimal.txt.gz": "e13ad7edec84c224",
    "17-clue.txt.gz": "76cb808d41d47abe",
    "top1465.txt.gz": "7eac397659b821c0",
    "hardest-11.txt.gz": "12838589d9b0432a",
    "hardest-1106.txt.gz": "6e7910b72a0d7e5a",
    "hardest-database.txt": "6e7910b72a0d7e5a",
    "exchange-diabolical.txt.gz": "e790d2e3742550a6",
}


def corpus_lines(name):
    opened = gzip.open if name.endswith(".gz") else open
    with opened(CORPORA / name, "rt") as file:
        return [line.strip() for line in file if line.strip() and not line.startswith("#")]


@pytest.mark.parametrize("name", [
    pytest.param(name, marks=[bulky] * (name == "hardest-11.txt.gz")) for name in DIGESTS])
def test_digest(name):
    solutions = run("solve", CORPORA / name, "--format", "line", "--strict").stdout
    assert hashlib.sha256(solutions).hexdigest()[:16] == DIGESTS[name]


def test_multi_solution():
    rows = run("solve", CORPORA / "multi-solution.txt.gz").rows
    assert column(rows, "status") == ["multiple"] * 10000
    assert all(is_solution(row["puzzle"], row["solution"]) for row in rows)


def test_counts():
    rows = run("solve", CORPORA / "counts.txt", "--limit", 0).rows
    assert column(rows, "solutions") == [line.split(":")[1] for line in corpus_lines("counts.txt")]


def test_a_spreadsheets_damage_is_named():
    assert "spreadsheet" in run("solve", CORPORA / "spreadsheet-damaged.csv", status=2).err


@pytest.mark.parametrize("name", [*DIGESTS, "multi-solution.txt.gz", "counts.txt"])
def test_the_two_engines_agree(name):
    puzzles = lines(column(run("validate", CORPORA / name).rows, "puzzle")[::every(name)])
    options = ["--columns", "status,solutions" + ",solution" * (name in DIGESTS),
               "--limit", 0 if name == "counts.txt" else 2]
    assert (run("solve", *options, stdin=puzzles).out
            == run("solve", *options, "--engine", "general", stdin=puzzles).out)


def every(name):
    """GRIDMILL_CASES=all takes the whole of the largest corpora too."""
    return 10 if name.startswith(("hardest-11.", "17", "exchange")) and (
        os.environ.get("GRIDMILL_CASES") != "all") else 1


@pytest.mark.parametrize("name, count", [
    ("top44-16x16.txt", 44), ("random-16x16.txt", 60), ("random-25x25.txt", 60), ("4x4.txt", 100),
    ("one-25x25-tabs.txt", 1), ("mixed-sizes.txt", 11), ("one-12x12-commas.txt", 1)])
def test_other_sizes(name, count):
    rows = run("solve", CORPORA / name).rows
    assert len(rows) == count
    for row in rows:
        puzzle, solution = (row[n].split() if " " in row[n] else row[n]
                            for n in ("puzzle", "solution"))
        box = {16: (2, 2), 36: (2, 3), 144: (3, 4), 256: (4, 4), 625: (5, 5)}[len(puzzle)]
        assert is_solution(puzzle, solution, box)
        assert row["status"] == "unique" or not name.startswith("top44")
