"""What `dataset export` gets right without options: its splits, its alphabet and its folder."""

import csv
import fcntl
import itertools
import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from support import (CASES, CORPORA, EASY, EASY_SOLVED, GRIDMILL, MANY, column, lines,
                     needs_corpora, run, table, unsanitized)
from test_recovery import needs_strace

# The ids in `test` when version 1 split 40 puzzles of these boxes, with seed 1 and a share of 0.2.
SPLIT_BY_VERSION_1 = {"3x3": [5, 13, 15, 16, 18, 25, 26, 27, 28, 33, 38],
                      "2x3": [1, 2, 11, 20, 24, 38]}
LAYOUTS = ["jsonl", "npy", "hrm", "extreme"]
EXPORT = ["dataset", "export", "-q", "-o", "set"]


@pytest.fixture(autouse=True)
def some_puzzles(in_a_scratch_folder):
    run("generate", "-n", 40, "--seed", 1, "-o", "in.csv")


def export(layout, *options, **keywords):
    return run(*EXPORT, "--layout", layout, *options, **keywords)


def records(split):
    return [json.loads(line) for line in Path(f"set/{split}.jsonl").read_text().splitlines()]


def contents(folder="set"):
    """A folder that is empty counts as a file."""
    return {str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None
            for path in Path(folder).rglob("*") if not path.is_dir() or not os.listdir(path)}


def fresh(*arguments):
    """What an export writes into a new folder."""
    run("dataset", "export", "-o", "fresh", "--layout", *arguments)
    written = contents("fresh")
    shutil.rmtree("fresh")
    return written


def assert_refused(cause, *arguments):
    before = contents()
    assert cause in export(*arguments, status=2).err
    assert contents() == before


@needs_corpora
def test_a_default_export_of_hard_puzzles_passes_the_audit():
    export("jsonl", CORPORA / "hardest-11.txt.gz", "--test", 0.1, "--seed", 1)
    assert run("dataset", "audit", "set/train.jsonl", "set/test.jsonl").rows == []
    assert len(records("test")) > 4000


@pytest.mark.parametrize("box, clues", [("2x3", 24), ("2x4", 44), ("4x4", 200)])
def test_no_board_shares_solutions_between_splits(box, clues):
    for name, count in ("more", clues), ("fewer", clues - 4):
        run("generate", "-n", 30, "--seed", 1, "--box", box, "--clues", count, "-o", name)
    run("dataset", "augment", "fewer", "--box", box, "--seed", 1, "-o", "forms")
    export("jsonl", "more", "forms", "--box", box, "--test", 0.5, "--seed", 1)
    tested = set(column(records("test"), "id"))
    assert 0 < len(tested) < 60
    assert {n + 30 for n in tested if n <= 30} == {n for n in tested if n > 30}


@pytest.mark.parametrize("box", SPLIT_BY_VERSION_1)
def test_splitting_by_puzzle_gives_the_splits_of_version_1(box):
    puzzles = run("generate", "-n", 40, "--seed", 1, "--box", box).out
    export("jsonl", "--test", 0.2, "--seed", 1, "--split-by", "puzzle", stdin=puzzles)
    assert column(records("test"), "id") == SPLIT_BY_VERSION_1[box]


def test_the_manifest_says_what_was_split_by():
    export("jsonl", "in.csv", "--test", 0.2)
    assert json.loads(Path("set/manifest.json").read_text())["options"]["split-by"] == "solution"


@pytest.mark.parametrize("layout", ["jsonl", "extreme"])
def test_a_table_without_rows_is_not_written(layout):
    export(layout, "in.csv", "--test", 0.5, "--val", 0.2, "--seed", 1)
    done = export(layout, "--test", 0.3, "--val", 0.3, "--seed", 1, stdin=lines([EASY] * 9))
    assert done.err.count("is empty") == 2
    assert len(contents()) == 3  # one split, the card and the manifest
    assert export(layout, "in.csv").err == ""
    assert {Path(name).stem for name in contents()} == {"train", "manifest", ".huggingface"}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_spelling_of_the_inputs_leaves_no_trace(layout):
    puzzles = column(table("in.csv"), "puzzle")

    def exported(*alphabets):
        for name, digits, some in zip("ab", alphabets, (puzzles[:20], puzzles[20:])):
            Path(name).write_text(lines(some).translate(str.maketrans("123456789", digits)))
        return fresh(layout, "a", "b", "--keep", "puzzle,solution", "--copies", 1, "--seed", 1)
    plain = exported("123456789", "123456789")
    assert exported("012345678", "123456789") == exported("123456789", "012345678") == plain


def test_large_boards_get_one_alphabet_too():
    command = ["generate", "--box", "4x4", "--clues", 220, "--seed", 1]
    usual, = run(*command).rows
    run(*command, "--alphabet", "0-9a-f", "-o", "hex.csv")
    export("jsonl", "hex.csv")
    assert records("train") == [{"id": 1, "puzzle": usual["puzzle"], "solution": usual["solution"]}]


def test_extreme_has_four_columns_whatever_is_kept():
    export("extreme", "--keep", "rating,clues,source", stdin=lines(["source,quiz", f"x,{EASY}"]))
    _, (_, question, answer, rating) = csv.reader(Path("set/train.csv").read_text().splitlines())
    assert (question, answer) == (EASY, EASY_SOLVED) and rating.isdigit()
    assert table("set/train/columns.csv") == [
        {"id": "1", "rating": "1.2", "clues": "32", "source": "x"}]


def test_each_export_replaces_the_last_whole_and_spares_other_files():
    os.makedirs("set/train")
    own = {"README.md": b"mine", "notes.jsonl": b"{}", "train/notes": b"mine"}
    for name, text in own.items():
        Path("set", name).write_bytes(text)
    for first, second in zip(LAYOUTS * 2, LAYOUTS + LAYOUTS[1:] + LAYOUTS[:1]):
        export(first, "in.csv", "--test", 0.2, "--val", 0.2, "--keep", "clues", "--seed", 2)
        export(second, "in.csv")
        assert contents() == fresh(second, "in.csv") | own


@pytest.mark.parametrize("text", ["", lines([MANY])])
def test_an_export_of_nothing_replaces_nothing(text):
    export("jsonl", "in.csv")
    Path("other").write_text(text)
    assert_refused("no puzzle with a unique solution", "npy", "other")


def test_a_stored_export_is_replaced_whole():
    shutil.copytree(CASES / "export-1", "set")
    export("npy", "in.csv")
    assert contents() == fresh("npy", "in.csv")


def test_an_export_from_before_manifests_is_replaced_by_one_with_the_same_files():
    os.mkdir("set")
    for name in "train.csv", "test.csv":
        Path("set", name).write_text("source,question,answer,rating\n")
    assert_refused("set/train.csv", "jsonl", "in.csv", "--test", 0.2)
    arguments = ["extreme", "in.csv", "--test", 0.2, "--seed", 1]
    export(*arguments)
    assert contents() == fresh(*arguments)


@pytest.mark.parametrize("name", ["val.jsonl", "test.jsonl", "test.csv", "val/puzzles.npy"])
def test_an_unlisted_file_that_would_pass_for_a_split_is_refused_before_any_work(name):
    export("jsonl", "in.csv")
    Path("set", name).parent.mkdir(exist_ok=True)
    Path("set", name).write_text("mine")
    assert_refused(f"set/{name} would pass for", "jsonl", "no such input")


def test_an_unlisted_file_is_not_lost_to_a_split_that_turns_out_empty():
    os.mkdir("set")
    Path("set/test.jsonl").write_text("mine")
    assert_refused("set/test.jsonl", "jsonl", "in.csv", "--test", 1e-9, "--seed", 1)


@pytest.mark.parametrize("text, cause", [
    ('{"name": "mine"}', "not the manifest"), ("", "not the manifest"),
    ('{"format": 1, "splits": {}, "files": {"val.js', "not the manifest"),
    ('{"format": 2, "splits": {}, "files": {}}', "format 2")])
def test_a_manifest_that_is_not_understood_stays(text, cause):
    os.mkdir("set")
    Path("set/manifest.json").write_text(text)
    assert_refused(cause, "jsonl", "in.csv")


def test_a_manifest_cannot_have_other_files_removed():
    export("jsonl", "in.csv")
    manifest = json.loads(Path("set/manifest.json").read_text())
    others = ["../val.jsonl", os.path.abspath("test.jsonl"), "notes"]
    for name in others:
        Path("set", name).write_text("mine")
        manifest["files"][name] = {}
    Path("set/manifest.json").write_text(json.dumps(manifest, indent=2))
    export("npy", "in.csv")
    assert all(Path("set", name).exists() for name in others) and "train.jsonl" not in contents()


def test_nothing_is_removed_through_a_link():
    export("npy", "in.csv", "--val", 0.2)
    os.rename("set/val", "elsewhere")
    os.symlink("../elsewhere", "set/val")
    assert_refused("behind a link", "npy", "in.csv")
    assert len(os.listdir("elsewhere")) == 3


def test_an_input_is_not_removed():
    export("jsonl", "in.csv", "--val", 0.5, "--seed", 1)
    assert_refused("the input set/val.jsonl", "npy", "set/val.jsonl")


def test_one_export_at_a_time():
    export("jsonl", "in.csv")
    folder = os.open("set", os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    assert_refused("another run", "npy", "in.csv")
    os.close(folder)


def is_killed(call, count, *arguments):
    """Kills an export as it is about to make a system call for the count-th time."""
    status = subprocess.call(
        ["strace", "-o", "/dev/null", "-e", f"trace=/^{call}", "-e",
         f"inject=/^{call}:signal=KILL:when={count}", GRIDMILL, *EXPORT, "-j1", "--layout",
         *map(str, arguments)])
    assert status in (0, -9)
    return status != 0


@unsanitized
@needs_strace
@pytest.mark.parametrize("call", ["rename", "unlink"])
@pytest.mark.parametrize("layouts", ["jsonl jsonl extreme", "jsonl npy hrm"])
def test_a_kill_at_any_step_leaves_one_export_or_an_unfinished_folder(call, layouts):
    first, second, third = layouts.split()
    old_run = [first, "in.csv", "--test", 0.3, "--val", 0.2, "--seed", 1]
    new_run = [second, "in.csv", "--test", 0.3, "--seed", 2]
    old, new, last = fresh(*old_run), fresh(*new_run), fresh(third, "in.csv")
    for count in itertools.count(1):
        export(*old_run)
        if not is_killed(call, count, *new_run):
            break
        named = {name: data for name, data in contents().items() if not name.endswith(".partial")}
        if "manifest.json" in named:
            assert named == old
        else:
            assert named.pop("manifest.unfinished")
            assert named.items() <= old.items() or named.items() <= new.items()
        is_killed(random.Random(count).choice(["rename", "unlink"]), count, "npy", "in.csv")
        export(third, "in.csv")
        assert contents() == last
    assert count > 4 and contents() == new
