"""The public corpora, against their published answers."""

import gzip
import hashlib

import pytest
from support import CORPORA, column, is_solution, needs_corpora, run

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


@pytest.mark.parametrize("name", DIGESTS)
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
