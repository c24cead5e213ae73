"""Small files of the kinds that people really keep, against cases/reading/expected.tsv."""

import csv
import random
import shutil

import pytest
from support import CASES, EASY, EASY_SOLVED, column, lines, run
from test_archives import HAS_LIBARCHIVE

with open(CASES / "reading" / "expected.tsv", newline="") as file:
    ROWS = [row for row in csv.DictReader(file, delimiter="\t") if row["command"] == "solve"]

# What the refusal of each file that is not read must name.
CAUSES = {
    "rules-as-objects.json": "Rules: ", "rules-in-prose.jsonl": "--rules none",
    "jigsaw-two-blocks.txt": "jigsaw", "solo-killer-id.txt": "Solo id of a killer",
    "odd-size-in-text.jsonl": "5 or 7", "killer-stacked.json": "killer's cages",
    "jigsaw-stacked.json": "jigsaw's regions", "prompt-with-example.jsonl": "example",
    "sumocue-jigsaw.txt": "SumoCue", "jigsaw-drawn.txt": "jigsaw", "ksudoku.xml": "KSudoku",
    "workbook.xlsx": "save it as CSV" if HAS_LIBARCHIVE else "libarchive",
}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_it_is_read_or_refused_by_name(row):
    shutil.copy(CASES / "reading" / row["file"], "in")
    if row["file"] in CAUSES:
        done = run("solve", "in", status=2)
        assert row["must"] != "read" and CAUSES[row["file"]] in done.err
        assert set(column(done.rows, "status")) <= {"malformed"}
    else:
        assert row["must"] != "refuse"
        assert column(run("solve", "in", "--strict").rows, "solution") == row["expected"].split()


KILLERS = [line.split() for line in (CASES / "short-killers.tsv").read_text().splitlines()[1:]]


@pytest.mark.parametrize("before, after", [(0, 0), (0, 40), (40, 0), (700, 1)])
def test_short_killers_alone_and_in_company(before, after):
    for group in [[killer] for killer in KILLERS] + [KILLERS]:
        puzzles, solutions = zip(*group)
        text = lines([EASY] * before + list(puzzles) + [EASY] * after)
        assert run("solve", "--format", "line", stdin=text).out.split() == (
            [EASY_SOLVED] * before + list(solutions) + [EASY_SOLVED] * after)


def test_a_short_killer_is_read_whichever_arrows_it_has():
    """Cages of the main diagonal's direction and the other's, whose arrows are `.` and `,`."""
    for seed in range(40):
        rng, head = random.Random(seed), list(range(81))
        text = [None] * 81
        for cell in range(71, -1, -1):
            col = cell % 9
            arrow, step = rng.choice([(".", 1), (",", -1), ("v", 0), ("v", 0), ("^", None)])
            if step is not None and 0 <= col + step < 9:
                target = head[cell + 9 + step]
                digits = [EASY_SOLVED[i] for i in range(81) if head[i] == target]
                if EASY_SOLVED[cell] not in digits and len(digits) < 5:
                    text[cell], head[cell] = arrow, target
        for cell in range(81):
            total = sum(int(EASY_SOLVED[i]) for i in range(81) if head[i] == cell)
            text[cell] = text[cell] or "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"[total]
        [row] = run("validate", stdin="".join(text)).rows
        assert row["puzzle"].count(".Cage") == len(set(head)), seed
