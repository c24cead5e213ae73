"""dedup, audit and split give what the command gives."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from support import CLASH, EASY, EASY_SOLVED, HARD, MANY, STUCK, column, lines, run

gridmill = pytest.importorskip("gridmill")

MADE = gridmill.generate(60, seed=1, clues=30)
FORMS = gridmill.augment(MADE.puzzle[:20], seed=2).puzzle
SMALL = gridmill.generate(6, seed=1, box="2x2").puzzle
TRAIN = [*MADE.puzzle[:40], "oops", CLASH, SMALL[0], MANY, STUCK, *FORMS[:5], *SMALL, MANY]
TEST = [*FORMS[5:], *gridmill.minimize(MADE.puzzle[30:]).minimal, "oops", EASY, EASY]


@pytest.fixture(autouse=True)
def files():
    Path("train").write_text(lines(TRAIN))
    Path("test").write_text(lines(TEST))


@pytest.mark.parametrize("by", ["class", "text", "solution"])
def test_dedup(by):
    for given, keywords, words in [(TRAIN, {}, ["train"]),
                                   (TEST, {"against": TRAIN}, ["test", "--against", "train"])]:
        expected = run("dataset", "dedup", "--by", by, *words).out.split()
        kept = gridmill.dedup(given, by=by, **keywords)
        assert [given[number - 1] for number in kept.source] == expected != given
        assert kept.puzzle == [None if text == "oops" else text for text in expected]
    batches = gridmill.read("train", batch_size=7)
    assert gridmill.dedup(batches, by=by).puzzle == gridmill.dedup(TRAIN, by=by).puzzle


def test_dedup_keeps_the_form_of_its_puzzles():
    pandas = pytest.importorskip("pandas")
    kept = gridmill.dedup(pandas.Series([EASY, EASY, HARD], ["a", "b", "c"]))
    assert kept.puzzle.to_dict() == {"a": EASY, "c": HARD}
    grids = gridmill.generate(3, seed=1, dtype="i2").puzzle.reshape(3, 9, 9)
    assert np.array_equal(gridmill.dedup(grids[[0, 1, 0, 2]]).puzzle, grids)


def test_variants_are_copied_compared_and_split_as_by_the_command():
    puzzles = [puzzle for rules in ("killer", "jigsaw", "none") for box in ("2x3", "3x3")
               for puzzle in gridmill.generate(3, seed=1, box=box, rules=rules).puzzle]
    copies = gridmill.augment(puzzles, 3, seed=1)
    rows = run("dataset", "augment", "--copies", 3, "--seed", 1, stdin=lines(puzzles)).rows
    assert (copies.puzzle, copies.solution) == (column(rows, "puzzle"), column(rows, "solution"))
    assert gridmill.dedup(puzzles + copies.puzzle).puzzle == puzzles
    assert set(gridmill.audit(puzzles, copies.puzzle).finding) == {"leak"}

    run("dataset", "export", "-o", "set", "--layout", "jsonl", "--test", 0.5, "--seed", 1,
        stdin=lines(puzzles))
    splits = gridmill.split(puzzles, test=0.5, seed=1).split
    assert [puzzle for puzzle, split in zip(puzzles, splits) if split == "test"] == [
        json.loads(line)["puzzle"] for line in Path("set/test.jsonl").read_text().splitlines()]


def test_copies_of_arrays_keep_the_rules_that_were_given():
    grids = gridmill.generate(3, seed=1, rules="diagonal", dtype="u1").puzzle
    copies = gridmill.augment(grids, 4, seed=1, rules="diagonal")
    assert np.array_equal(gridmill.solve(copies.puzzle, rules="diagonal").solution, copies.solution)
    assert len(set(gridmill.split(copies.puzzle[:4], test=0.5, rules="diagonal").split)) == 1
    with pytest.raises(gridmill.Error, match="array cannot hold"):
        gridmill.augment(np.zeros((1, 81), "u1"), rules=".Cage~4~R1C1~R1C2")


def findings(result):
    return [{name: str(getattr(result, name)[row]) for name in result.columns}
            for row in range(len(result))]


def test_audit():
    rows = run("dataset", "audit", "train", "test", status=1).rows
    assert findings(gridmill.audit(TRAIN, TEST)) == rows
    assert len(set(column(rows, "finding"))) == 7
    assert len(gridmill.audit(MADE.puzzle).to_pandas()) == 0


def test_audit_checks_the_answers_that_are_there():
    puzzles = [*MADE.puzzle[:3], EASY]
    answers = [MADE.solution[0], None, EASY_SOLVED, EASY_SOLVED]
    Path("train").write_text(lines(["puzzle,solution", *(
        f"{puzzle},{answer or ''}" for puzzle, answer in zip(puzzles, answers))]))
    rows = run("dataset", "audit", "train", status=1).rows
    assert column(rows, "line") == ["4"]  # under the header
    assert findings(gridmill.audit(puzzles, answers=[answers])) == [rows[0] | {"line": "3"}]


@pytest.mark.parametrize("keywords, options", [
    ({}, []), ({"split_by": "puzzle"}, ["--split-by", "puzzle"]),
    ({"stratify": [81 - text.count(".") for text in TEST]}, ["--stratify", "clues"])])
def test_split(keywords, options):
    run("dataset", "export", "test", "-o", "set", "--layout", "jsonl", "--test", 0.3, "--val", 0.2,
        "--seed", 1, *options)
    made = gridmill.split(TEST, test=0.3, val=0.2, seed=1, **keywords)
    for name in "train", "val", "test":
        rows = map(json.loads, Path(f"set/{name}.jsonl").read_text().splitlines())
        chosen = [text for text, split in zip(TEST, made.split) if split == name]
        assert chosen and chosen == [row["puzzle"] for row in rows]


def test_split_leaves_out_what_is_not_unique():
    assert gridmill.split([EASY, MANY, "oops"]).split.tolist() == ["train", None, None]
    with pytest.raises(gridmill.Error, match="test"):
        gridmill.split([], test=0.7, val=0.7)
    with pytest.raises(gridmill.Error, match="a value for each"):
        gridmill.split([EASY], test=0.5, stratify="ab")


def test_split_leaves_out_the_quarter_turns_that_export_does():
    made = gridmill.generate(100, seed=1, side=6, rules="jigsaw").puzzle
    turned = []
    for puzzle in made:
        labels = puzzle.split("Jigsaw~")[1][:36]
        puzzle = puzzle.replace(labels, "".join(labels[at::6] for at in range(6)))
        turned.append(re.sub(r"R(.)C(.)", r"R\2C\1", puzzle))
    run("dataset", "export", "-o", "set", "--layout", "jsonl", "--test", 0.5, "--seed", 1,
        stdin=lines(made + turned))
    exported = {json.loads(line)["id"]: path.stem for path in Path("set").glob("*.jsonl")
                for line in path.read_text().splitlines()}
    found = gridmill.split(made + turned, test=0.5, seed=1)
    assert {at: split for at, split in enumerate(found.split, 1) if split} == exported
    assert set(found.detail) == {
        None, "it repeats an earlier puzzle, which may be in another split"}
