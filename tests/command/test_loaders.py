"""Other people's loaders read what we write. scripts/check-loaders installs them."""

import json
import os
from pathlib import Path

import pytest
from support import CLASH, EASY, EASY_SOLVED, column, lines, run, table

os.environ.update(HF_HUB_OFFLINE="1", HF_DATASETS_OFFLINE="1")

# `datasets` fixes the types from this much of a file.
FIRST_BLOCK = 10 << 20
TABLES = [("jsonl", "jsonl", "solution"), ("chat", "jsonl", "solution"),
          ("extreme", "csv", "answer")]


def export(layout, *options, **keywords):
    run("dataset", "export", "-o", "set", "--layout", layout, "--seed", 1, *options, **keywords)


def loader(name):
    return pytest.importorskip(name, reason=f"{name} is absent; scripts/check-loaders runs this")


def load(*arguments, **keywords):
    return loader("datasets").load_dataset(*arguments, cache_dir="cache", **keywords)


@pytest.fixture(autouse=True)
def needs_datasets():
    loader("datasets")


@pytest.fixture
def solutions(in_a_scratch_folder):
    run("generate", "-n", 50, "--seed", 1, "-o", "in.csv")
    return column(table("in.csv"), "solution")


@pytest.mark.parametrize("layout, suffix, answer", TABLES)
def test_a_default_export(solutions, layout, suffix, answer):
    export(layout, "in.csv")
    for loaded in load("set"), load("set", data_files=f"train.{suffix}"):
        assert list(loaded) == ["train"] and list(loaded["train"][answer]) == solutions


def test_json_lines_need_no_card(solutions):
    export("jsonl", "in.csv")
    assert list(load("json", data_files="set/*.jsonl")["train"]["solution"]) == solutions
    assert loader("polars").read_ndjson("set/train.jsonl")["solution"].to_list() == solutions


@pytest.mark.parametrize("layout, suffix, answer", TABLES)
def test_three_splits_with_kept_columns_among_other_files(solutions, layout, suffix, answer):
    os.mkdir("set")
    Path("set/README.md").write_text("---\nlicense: mit\n---\n# Mine\n")
    Path(f"set/test-answers.{suffix}").write_text("mine")
    export(layout, "in.csv", "--test", 0.2, "--val", 0.2, "--keep",
           "clues,rating,grade,effort,file,in.id")
    loaded = load("set")
    assert set(loaded) == {"train", "validation", "test"}
    assert sorted(s for split in loaded.values() for s in split[answer]) == sorted(solutions)


@pytest.mark.parametrize("layout", ["jsonl", "chat"])
def test_variants_and_other_sizes_that_come_late(layout):
    late = [run("generate", "--seed", 1, "--format", "line", *options).out.strip()
            for options in (["--box", "2x3"], ["--rules", "killer"])]
    count = FIRST_BLOCK // (180 if layout == "jsonl" else 900)
    export(layout, "--keep", "side,rules", stdin=lines([EASY] * count + late))
    assert Path("set/train.jsonl").read_text().index(late[0]) > FIRST_BLOCK
    written = [json.loads(line) for line in Path("set/train.jsonl").read_text().splitlines()[-3:]]
    assert column(written, "puzzle") == [EASY, *late]
    for loaded in load("set"), load("json", data_files="set/train.jsonl"):
        assert [loaded["train"][i] for i in (-3, -2, -1)] == written
    assert loader("polars").read_ndjson("set/train.jsonl")[-3:].to_dicts() == written


def test_an_unfinished_export_does_not_load(solutions):
    export("jsonl", "in.csv", "--test", 0.2)
    os.rename("set/train.jsonl", "set/train.jsonl.partial")
    with pytest.raises(FileNotFoundError):
        load("set")


def test_a_kept_field_of_csv_whose_first_value_comes_late():
    count = FIRST_BLOCK // 150
    export("jsonl", "--keep", "note",
           stdin=lines(["puzzle,note", *[f"{EASY},"] * count, f"{EASY},01", f"{EASY},2"]))
    for loaded in load("set"), load("json", data_files="set/train.jsonl"):
        assert loaded["train"][-2:]["note"] == ["01", "2"]
    assert loader("polars").read_ndjson("set/train.jsonl")["note"][-2:].to_list() == ["01", "2"]


def test_kept_members_of_json_whose_first_values_come_late():
    late = [{"text": "a", "count": 1, "real": 1, "flag": True, "list": [1], "mixed": "a"},
            {"text": "b", "count": -2, "real": 0.5, "flag": False, "list": [2, 3], "mixed": 2}]
    records = [dict.fromkeys(late[0])] * (FIRST_BLOCK // 200) + late
    export("jsonl", "--keep", ",".join(late[0]),
           stdin=lines(json.dumps({"puzzle": EASY} | record) for record in records))
    loaded = load("set")["train"].select_columns(list(late[0]))
    assert [loaded[0], loaded[-2], loaded[-1]] == [records[0], *late]


def test_results_whose_first_detail_comes_late():
    run("solve", "-o", "r.jsonl", stdin=lines([EASY] * (FIRST_BLOCK // 200) + [CLASH]))
    assert Path("r.jsonl").read_text().index('"invalid"') > FIRST_BLOCK
    loaded = load("json", data_files="r.jsonl")["train"]
    assert loaded[0]["solution"] == EASY_SOLVED and "twice" in loaded[-1]["detail"]
    assert "twice" in loader("polars").read_ndjson("r.jsonl")["detail"][-1]
    assert "twice" in loader("pyarrow.json").read_json("r.jsonl")["detail"][-1].as_py()
