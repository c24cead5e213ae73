"""Solutions that leak between splits, and what `dataset export` keeps, deals and records."""

import json
import os
import random
import zlib
from collections import Counter
from pathlib import Path

import numpy
import pytest
from support import CASES, EASY, HARD, column, lines, run, shuffled, table

LEVELS = ["45.csv", "35.csv", "28.csv"]
SPLITS = ["train", "val", "test"]


@pytest.fixture
def levels(in_a_scratch_folder):
    """One seed gives the three levels the same solutions."""
    for name in LEVELS:
        run("generate", "-n", 200, "--seed", 1, "--clues", name[:2], "-o", name)
    return [row for name in LEVELS for row in table(name)]


def export(*options, **keywords):
    return run("dataset", "export", "-o", "set", "--seed", 1, *options, **keywords)


def records(split):
    return [json.loads(line) for line in Path(f"set/{split}.jsonl").read_text().splitlines()]


def test_a_curriculum_passes_the_audit_unless_it_is_split_by_puzzle(levels):
    command = [*LEVELS, "--layout", "jsonl", "--test", 0.1, "-q"]
    assert export(*command, "--split-by", "puzzle").err == ""
    trained = set(column(records("train"), "solution"))
    rows = run("dataset", "audit", "set/train.jsonl", "set/test.jsonl", status=1).rows
    assert [(row["finding"], int(row["line"])) for row in rows] == [
        ("shared_solution", line) for line, record in enumerate(records("test"), 1)
        if record["solution"] in trained]
    assert len(rows) > 40
    assert export(*command, "--val", 0.1).err == ""
    assert run("dataset", "audit", *(f"set/{split}.jsonl" for split in SPLITS)).rows == []
    assert all(len(records(split)) > 30 for split in SPLITS)


def test_equivalent_solutions_count_as_shared(levels):
    rng = random.Random(1)
    Path("other").write_text(lines(shuffled(row["puzzle"], rng) for row in table("28.csv")))
    rows = run("dataset", "audit", "45.csv", "other", status=1).rows
    assert Counter(column(rows, "finding")) == {"shared_solution": 200}
    assert rows[4]["detail"] == "the same solution as line 6 of 45.csv"
    assert run("dataset", "dedup", "--by", "solution", "other", "--against", "45.csv").out == ""
    assert run("dataset", "dedup", "--by", "solution", *LEVELS).out == Path("45.csv").read_text()


@pytest.mark.parametrize("options", [[], ["--stratify", "clues"]])
def test_a_validation_split_leaves_the_test_set_as_it_was(levels, options):
    export(*LEVELS, "--layout", "jsonl", "--test", 0.2, *options)
    before = records("test")
    export(*LEVELS, "--layout", "jsonl", "--test", 0.2, "--val", 0.1, *options)
    assert records("test") == before and 30 < len(records("val")) < 90
    assert sorted(r["id"] for split in SPLITS for r in records(split)) == list(range(1, 601))


@pytest.mark.parametrize("split_by", ["puzzle", "solution"])
def test_each_stratum_gets_its_shares(levels, split_by):
    export(*LEVELS, "--layout", "jsonl", "--test", 0.1, "--val", 0.25, "--keep", "clues",
           "--stratify", "in.clues", "--split-by", split_by)
    for split, count in ("test", 20), ("val", 50), ("train", 130):
        assert Counter(column(records(split), "clues")) == {45: count, 35: count, 28: count}
    assert len({record["id"] % 10 for record in records("test")}) > 5


def test_stratifying_keeps_equivalent_puzzles_together(levels):
    run("dataset", "augment", "28.csv", "--copies", 3, "--seed", 1, "-o", "copies.csv")
    export("copies.csv", "--layout", "jsonl", "--test", 0.2, "--stratify", "grade")
    rows = run("dataset", "audit", "set/train.jsonl", "set/test.jsonl", status=1).rows
    assert set(column(rows, "finding")) == {"duplicate"} and 105 < len(records("test")) < 135


@pytest.mark.parametrize("layout, name", [
    ("npy", "train/columns.csv"), ("hrm", "train/columns.csv"), ("extreme", "train/columns.csv"),
    ("jsonl", "train.jsonl")])
def test_kept_columns_follow_each_example(layout, name):
    text = lines(["note,puzzle", f'"a, b",{EASY}', "x,oops", f"c,{HARD}"])
    export("--layout", layout, "--keep", "rating,grade,clues,in.note", "--copies", 1, stdin=text)
    rows = records("train") if layout == "jsonl" else table(f"set/{name}")
    rated = run("rate", "--columns", "rating,grade,clues,in.note", stdin=text).rows
    assert [{key: str(row[key]) for key in rated[0]} for row in rows] == [
        rated[0], rated[0], rated[2], rated[2]]
    if layout in ("npy", "hrm"):
        assert numpy.load("set/train/ids.npy").tolist() == [1, 1, 3, 3]
        assert column(rows, "id") == ["1", "1", "3", "3"]


@pytest.mark.parametrize("layout", ["npy", "hrm", "extreme", "jsonl"])
def test_the_manifest_lists_each_file_with_its_checksum(levels, layout):
    export(*LEVELS, "--layout", layout, "--test", 0.1, "--val", 0.1, "--keep", "clues")
    manifest = json.loads(Path("set/manifest.json").read_text())
    files = {str(path.relative_to("set")): path.read_bytes() for path in Path("set").rglob("*.*")}
    del files["manifest.json"]
    assert manifest["files"] == {name: {"bytes": len(data), "crc32": f"{zlib.crc32(data):08x}"}
                                 for name, data in files.items()}
    assert sum(split["puzzles"] for split in manifest["splits"].values()) == 600
    assert (manifest["seed"], manifest["options"]["layout"]) == (1, layout)


def test_a_seed_keeps_naming_the_stored_export():
    """The files in cases/export-1 may never change."""
    stored = json.loads((CASES / "export-1" / "manifest.json").read_text())
    puzzles = run("generate", "-n", 12, "--seed", 1, "--clues", "30-31").out
    export(*(f"--{name}={value}" for name, value in stored["options"].items()), stdin=puzzles)
    made = json.loads(Path("set/manifest.json").read_text())
    del made["files"][".huggingface.yaml"]
    assert made | {"version": ""} == stored | {"version": ""}
    for name in stored["files"]:
        assert Path("set", name).read_bytes() == (CASES / "export-1" / name).read_bytes()


@pytest.mark.parametrize("options, cause", [
    (["--test", 0.6, "--val", 0.5], "more than 1"), (["--stratify", "clues"], "--test or --val"),
    (["--keep", "ratnig"], "no field 'ratnig'"),
    (["--test", 0.1, "--stratify", "clues,grade"], "one column")])
def test_refusals_leave_no_file(options, cause):
    assert cause in export(*options, stdin="puzzle\n12343412214343..\n", status=2).err
    assert not [name for _, _, names in os.walk("set") for name in names]
