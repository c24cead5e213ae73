"""Exports of variants and mixed sizes; --distinct, --shuffle and the layout chat."""

import json
import shutil
from pathlib import Path

import pytest
from referee import givens_of
from support import CASES, EASY, EASY_SOLVED, column, lines, run, table

SHARES = "--test", 0.3, "--val", 0.2


def export(layout, *options, folder="set", **keywords):
    return run("dataset", "export", "-o", folder, "--layout", layout, "--seed", 1, *options,
               **keywords)


def records(split, folder="set"):
    return list(map(json.loads, Path(folder, f"{split}.jsonl").read_text().splitlines()))


def contents(folder="set"):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in Path(folder).rglob("*") if path.is_file()}


def make(name, count, *options):
    run("generate", "-n", count, "--seed", 1, "-o", name, *options)
    return name


def findings(*files):
    done = run("dataset", "audit", *files, "--columns", "finding", status=1)
    return set(column(done.rows, "finding"))


def test_every_kind_and_size_in_one_export_reads_back_without_a_leak():
    kinds = [(side, rules) for side in (4, 6) for rules in ("none", "killer", "jigsaw", "latin")]
    kinds += [(5, "latin"), (7, "jigsaw"), (9, "diagonal"), (12, "none"), (11, "latin")]
    files = [make(f"{side}-{rules}.csv", 40 if side < 7 else 3, "--side", side, "--rules", rules)
             for side, rules in kinds]
    export("chat", *files, *SHARES, "--distinct")
    splits = [f"set/{split}.jsonl" for split in ("train", "val", "test")]
    total = sum(len(records(split)) for split in ("train", "val", "test"))
    assert f"stored answers checked: {total}" in run("dataset", "audit", *splits).err
    export("jsonl", *files, *SHARES, "--copies", 3, "--shuffle")
    assert findings(*splits) == {"duplicate"}


@pytest.mark.parametrize("side", [4, 6, 9])
def test_a_grid_has_one_split_whatever_the_kind_of_its_puzzle(side):
    made = [row for rules in ("killer", "jigsaw")
            for row in table(make(f"{rules}.csv", 160 if side == 6 else 10, "--side", side,
                                  "--rules", rules))]
    grids = column(made, "solution")
    latin = [f".Shape~{side}x{side}.NoBoxes" + givens_of(grid, side) for grid in grids]
    export("jsonl", *SHARES, stdin=lines(grids + column(made, "puzzle") + latin * (side != 6)))
    splits = [set(column(records(path.stem), "solution")) for path in Path("set").glob("*.jsonl")]
    assert sum(map(len, splits)) == len(set(grids))


def test_a_jigsaw_and_its_quarter_turn_never_leak():
    def turned(grid):
        return "".join(grid[column::6] for column in range(6))
    made = table(make("in.csv", 100, "--side", 6, "--rules", "jigsaw"))
    regions = [row["puzzle"].split("Jigsaw~")[1][:36] for row in made]
    puzzles = [f".Shape~6x6.NoBoxes.Jigsaw~{turn(labels)}" + givens_of(turn(row["solution"]), 6)
               for turn in (str, turned) for row, labels in zip(made, regions)]
    assert "as repeats" in export("jsonl", "--test", 0.5, stdin=lines(puzzles)).err
    assert findings("set/train.jsonl", "set/test.jsonl") == {"duplicate"}


def test_audit_finds_a_solution_that_two_kinds_share():
    Path("train").write_text(EASY)
    for rules in ".Cage~12~R1C1~R1C2.AllDifferent~R1C1~R2C4", ".NoBoxes":
        Path("test").write_text(rules + givens_of(EASY_SOLVED[:80], 9))
        assert findings("train", "test") == {"shared_solution"}


def test_a_split_that_lacks_a_small_board_is_named():
    files = make("4.csv", 50, "--side", 4), make("9.csv", 50)
    assert "has no 4x4 puzzle" in export("jsonl", *files, *SHARES).err


@pytest.mark.parametrize("layout", ["npy", "hrm", "extreme"])
def test_a_layout_refuses_what_it_cannot_hold_and_spares_the_earlier_export(layout):
    export(layout, make("in.csv", 3))
    before = contents()
    for options, cause in (["--rules", "diagonal"], "rules"), (["--side", 6], "second size"):
        error = export(layout, "in.csv", make(f"{cause}.csv", 1, *options), status=2).err
        assert f"{cause}.csv, line 2" in error and "--layout jsonl or --layout chat" in error
        assert contents() == before


def test_rules_that_add_nothing_are_plain():
    options = make("in.csv", 10), "--copies", 2, *SHARES
    export("hrm", *options)
    before = contents()
    export("hrm", *options, "--rules", ".AllDifferent~R1C1~R2C2")
    assert {**contents(), "manifest.json": b""} == {**before, "manifest.json": b""}


@pytest.mark.parametrize("layout, rules", [("chat", "none"), ("jsonl", "diagonal"),
                                           ("chat", "disjoint")])
def test_unusual_boxes_are_in_the_puzzle(layout, rules):
    export(layout, make("in.csv", 5, "--box", "3x2", "--rules", rules), "--box", "3x2",
           "--copies", 2)
    alone = run("solve", stdin=lines(column(records("train"), "puzzle"))).rows
    assert [(row["status"], row["solution"]) for row in alone] == [
        ("unique", record["solution"]) for record in records("train")]
    assert findings("set/train.jsonl") == {"duplicate"}


def test_distinct_keeps_the_first_of_each_class_before_it_stratifies():
    killers = make("in.csv", 10, "--rules", "killer", "--side", 6)
    run("dataset", "augment", killers, "--seed", 2, "-o", "again.csv")
    done = export("jsonl", killers, "again.csv", "--distinct", "--test", 0.3, "--stratify", "side",
                  "--split-by", "puzzle")
    assert "as repeats: 10" in done.err and len(records("test")) == 3
    assert sorted(column(records("train") + records("test"), "id")) == list(range(1, 11))
    assert json.loads(contents()["manifest.json"])["options"]["distinct"] is True


def examples(layout, folder):
    """All that the files of train say of each example."""
    if layout in ("jsonl", "chat"):
        return Path(folder, "train.jsonl").read_text().splitlines()
    parts = [Path(folder, "train/columns.csv").read_text().splitlines()[1:]]
    if layout == "extreme":
        parts.append(Path(folder, "train.csv").read_text().splitlines()[1:])
    for path in sorted(Path(folder).glob("train/*.npy")):
        data = path.read_bytes()[128:]
        size = len(data) // len(parts[0])
        if "indices" not in path.name:
            parts.append([data[at:at + size] for at in range(0, len(data), size)])
    return list(zip(*parts, strict=True))


@pytest.mark.parametrize("layout", ["npy", "hrm", "extreme", "jsonl", "chat"])
def test_shuffling_only_reorders_and_is_the_same_on_any_threads(layout):
    options = (make("a.csv", 100, "--clues", 40), make("b.csv", 100, "--clues", 30), "--test", 0.2,
               "--copies", 2, "--keep", "clues,in.id", "--stratify", "clues")
    export(layout, *options, folder="plain")
    export(layout, *options, "--shuffle", "--threads", 1, folder="one")
    export(layout, *options, "--shuffle", "--threads", 3)
    assert contents() == contents("one") and contents().keys() == contents("plain").keys()
    assert json.loads(contents()["manifest.json"])["options"]["shuffle"] is True

    before, after = examples(layout, "plain"), examples(layout, "set")
    assert sorted(after) == sorted(before)
    places = [before.index(example) for example in after]
    assert 60 < sum(place < 240 for place in places[:240]) < 180
    assert all(places[i + 1:i + 3] == [places[i] + 1, places[i] + 2]
               for i in range(0, 480, 3)) == (layout == "hrm")
    for name in [name for name in contents() if "indices" in name]:
        assert contents()[name] == contents("plain")[name]


def test_grades_of_every_kind_are_kept_stratified_and_hold_for_the_copies():
    files = [make(f"{rules}.csv", 10, "--side", 6, "--rules", rules)
             for rules in ("none", "killer", "jigsaw")]
    export("chat", *files, "--keep", "grade", "--stratify", "grade", "--test", 0.5, "--split-by",
           "puzzle", "--copies", 1)
    train, test = (column(records(split), "grade") for split in ("train", "test"))
    assert train == column(run("rate", "set/train.jsonl", "--columns", "grade").rows, "grade")
    assert len(set(train)) > 1
    assert all(abs(train.count(grade) / 2 - test.count(grade)) <= 1 for grade in train + test)


def test_a_kept_field_does_not_replace_the_prompt():
    made = json.dumps({"puzzle": EASY, "prompt": "mine"})
    assert "in.prompt" in export("chat", "--keep", "prompt", stdin=made, status=2).err
    export("chat", "--keep", "in.prompt", stdin=made)
    (message,), mine = (records("train")[0][name] for name in ("prompt", "in.prompt"))
    assert message["role"] == "user" and ". . 3 . 2 . 6 . ." in message["content"]
    assert mine == "mine"


def test_kept_rules_are_those_of_each_copy():
    options = make("in.csv", 3, "--rules", ".Diagonal~1"), "--copies", 7, "--keep"
    assert "in.rules does not hold" in export("jsonl", *options, "in.rules", status=2).err
    export("jsonl", *options, "rules")
    assert set(column(records("train"), "rules")) == {".Diagonal~1", ".Diagonal~-1"}
    assert findings("set/train.jsonl") == {"duplicate"}


def test_a_kept_prompt_does_not_go_with_copies():
    export("chat", make("in.csv", 3))
    shutil.copy("set/train.jsonl", "chats.jsonl")
    options = "chats.jsonl", "--keep", "in.prompt"
    assert "in.prompt does not hold" in export("jsonl", *options, "--copies", 1, status=2).err
    export("jsonl", *options)


def test_a_seed_keeps_naming_the_stored_chat_export():
    """All but the wording of its prompts."""
    stored = CASES / "export-chat-1"
    options = json.loads((stored / "manifest.json").read_text())["options"]
    shutil.copytree(stored, "set")
    assert findings("set/train.jsonl", "set/test.jsonl") == {"duplicate"}
    run("dataset", "export", "-o", "set", "--seed", 1, stdin=(stored / "input.txt").read_bytes(),
        *(f"--{name}" + f"={value}" * (value is not True) for name, value in options.items()))
    for split in "train", "test":
        assert [record | {"prompt": ""} for record in records(split)] == [
            record | {"prompt": ""} for record in records(split, stored)]
    assert contents()[".huggingface.yaml"] == contents(stored)[".huggingface.yaml"]
