"""TSV, JSON and JSON Lines, and what the name of an output promises."""

import csv
import gzip
import io
import json
import os
from pathlib import Path

import pytest
from support import EASY, EASY_SOLVED, HARD, UNTIMED, lines, mixed_corpus, parse, run, size_limit

NUMBERS = set("""id line source clues solutions complete guesses rows cols count rating effort index
    correct cells_right puzzles runs no_guess ratio shuffle backtracks depth propagations
    time_ns""".split())
SOLVE = ["solve", "in.txt", "--columns", UNTIMED]


@pytest.fixture(autouse=True)
def inputs(in_a_scratch_folder):
    Path("in.txt").write_text(lines(mixed_corpus(120)))
    Path("answers.txt").write_text(lines([EASY_SOLVED] * 120))
    Path("grids.txt").write_text("[[4,3,8],[9,5,1],[2,7,6]]\n[[1,2],[3,4]]\n[[1,2],[3]]\n")


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


def typed(text):
    """What a CSV table should be as JSON Lines."""
    def value_of(row, name, value):
        if not value and name != "detail" and not (name == "positions" and row["rows"]):
            return None
        return json.loads(value) if name in NUMBERS else value
    return [{name: value_of(row, name, row[name]) for name in row} for row in parse(text)]


def stop(*arguments):
    run(*arguments, "-j1", status=2, env={"GRIDMILL_CHUNK": "7"}, preexec_fn=size_limit(5000))


@pytest.mark.parametrize("words", [
    f"solve in.txt --columns file,line,clues,{UNTIMED}",
    f"solve in.txt --all --limit 3 --columns {UNTIMED}",
    "validate in.txt", "canon in.txt", "minimize in.txt", "magic grids.txt",
    "rate in.txt --columns id,rating,bound,technique,grade,effort",
    "generate -n 5 --seed 1", "dataset audit in.txt", "dataset augment in.txt --seed 1",
    "dataset score in.txt --predictions answers.txt",
    "bench in.txt --seed 1 --strategy norvig --columns corpus,strategy,puzzles,runs,no_guess",
])
def test_json_lines_hold_the_typed_values_of_csv(words):
    status = 1 if "audit" in words else 0
    expected = typed(run(*words.split(), status=status).out)
    assert expected
    assert objects(run(*words.split(), "--format", "jsonl", status=status).out) == expected
    assert json.loads(run(*words.split(), "--format", "json", status=status).out) == expected
    tabbed = run(*words.split(), "--format", "tsv", status=status).out
    assert list(csv.DictReader(io.StringIO(tabbed), delimiter="\t")) == parse(
        run(*words.split(), status=status).out)


def test_fields_of_a_csv_stay_text():
    text = f'puzzle,n,"a b",z,empty\n{EASY},1152e4859776,"=x,""y""\\",007,\n'
    done = run("solve", "--format=jsonl", "--columns=in.n,in.a b,in.z,in.empty", stdin=text)
    assert objects(done.out) == [
        {"in.n": "1152e4859776", "in.a b": '=x,"y"\\', "in.z": "007", "in.empty": ""}]


def text_of(name):
    with (gzip.open if name.endswith("gz") else open)(name, "rt") as file:
        return file.read()


@pytest.mark.parametrize("name, form", [
    ("out.jsonl", "jsonl"), ("out.NDJSON", "jsonl"), ("out.JsonL.gz", "jsonl"), ("out.tsv", "tsv"),
    ("out.json", "json"), ("out.json.gz", "json")])
def test_a_name_selects_its_format(name, form):
    run(*SOLVE, "-o", name, env={"GRIDMILL_CHUNK": "7"})
    assert text_of(name) == run(*SOLVE, "--format", form).out


def test_a_name_selects_pages():
    run("solve", "-o", "out.html", stdin=EASY)
    assert text_of("out.html") == run("solve", "--format", "html", stdin=EASY).out


def test_json_without_rows_is_an_empty_array():
    assert json.loads(run("dataset", "audit", "--format", "json", stdin=EASY).out) == []


def test_json_holds_more_rows_than_fit_in_memory_at_once():
    run("solve", "--all", "--limit", 9000, "-o", "all.json", stdin=lines(["." * 81] * 2))
    assert len(json.loads(text_of("all.json"))) == 18000


@pytest.mark.parametrize("name", ["out.json", "out.json.gz", "out.tsv"])
def test_json_and_tsv_resume_and_merge(name):
    whole = run(*SOLVE, "--format", name.split(".")[1]).out
    stop(*SOLVE, "-o", name)
    assert "resumed after" in run(*SOLVE, "-o", name, "--resume").err
    assert text_of(name) == whole
    for k in 1, 2, 3:
        run(*SOLVE, "--shard", f"{k}/3", "-o", f"{k}{name}")
    run("merge", *(f"{k}{name}" for k in (1, 2, 3)), "-o", name)
    assert text_of(name) == whole


@pytest.mark.parametrize("words", ["out.txt", "jsonl", "out.jsonl --format csv"])
def test_otherwise_it_is_csv(words):
    run(*SOLVE, "-o", *words.split())
    assert Path(words.split()[0]).read_text() == run(*SOLVE).out


@pytest.mark.parametrize("words, is_json", [
    ("bad.jsonl", True), ("bad.jsonl --format line", True), ("bad.txt --format jsonl", True),
    ("bad.csv --format jsonl", False), ("bad.jsonl --format csv", True),
])
def test_the_report_goes_by_its_name_and_the_format(words, is_json):
    run("solve", "in.txt", "--invalid", "plain.csv")
    run("solve", "in.txt", "--invalid", *words.split())
    plain, report = Path("plain.csv").read_text(), Path(words.split()[0]).read_text()
    assert objects(report) == typed(plain) if is_json else report == plain


def test_the_runs_of_bench_go_by_their_name():
    run("bench", "--strategy", "norvig", "--shuffles", 2, "--runs", "runs.jsonl", stdin=HARD)
    assert [row["shuffle"] for row in objects(Path("runs.jsonl").read_text())] == [1, 2]


@pytest.mark.parametrize("name, text", [
    ("out.jsonl", EASY), ("out.json", f"id,puzzle\n1,{EASY}"), ("out.tsv", f"id,puzzle\n1,{EASY}"),
    ("out.csv", json.dumps({"puzzle": EASY})), ("out.csv", f"id\tpuzzle\n1\t{EASY}"),
    ("out.html", EASY)])
def test_dedup_refuses_a_name_that_its_records_do_not_suit(name, text):
    assert name in run("dataset", "dedup", "-o", name, stdin=text, status=2).err
    assert not list(Path().glob("out*"))


@pytest.mark.parametrize("indent", [None, 2])
def test_dedup_writes_json_as_its_name_says(indent):
    records = [{"puzzle": puzzle, "n": [1, 2]} for puzzle in (EASY, HARD, EASY)]
    for name, load in ("out.json", json.loads), ("out.jsonl", objects):
        run("dataset", "dedup", "-o", name, stdin=json.dumps(records, indent=indent))
        assert load(text_of(name)) == records[:2]


@pytest.mark.parametrize("words, advice", [
    ("solve -o out.parquet", "convert"), ("solve -o out.XLSX", "spreadsheets"),
    ("solve -o out.csv.zst", ".gz"), ("solve --invalid bad.arrow.gz", "convert"),
    ("solve --summary all.zip", ".gz"), ("bench --report page.pdf", "print"),
    ("rate --steps steps.xz", ".gz"), ("dataset dedup -o out.npy", "dataset export"),
    ("validate -o out.html", ".csv"), ("solve --invalid bad.html", ".csv"),
    ("solve --summary all.csv", ".json"), ("rate --steps steps.csv", ".jsonl"),
    ("bench --report page.json", ".html"), ("solve -o out.xml", "convert"),
])
def test_a_name_that_promises_another_format_is_refused(words, advice):
    before = os.listdir()
    done = run(*words.split(), "in.txt", status=2)
    assert words.split()[-1] in done.err and advice in done.err
    assert not done.out and os.listdir() == before


def test_the_folder_of_an_export_may_have_any_name():
    run("dataset", "export", "-o", "set.zip", stdin=EASY)
    assert Path("set.zip/train/puzzles.npy").exists()


def test_a_run_does_not_resume_in_another_format():
    stop(*SOLVE, "-o", "out.jsonl")
    done = run(*SOLVE, "-o", "out.jsonl", "--format", "csv", "--resume", status=2)
    assert "--format=jsonl" in done.err


@pytest.mark.parametrize("more", [[], ["--all", "--limit", 3]])
def test_shards_of_json_lines_merge(more):
    for k in 1, 2:
        run(*SOLVE, *more, "--shard", f"{k}/2", "-o", f"{k}.jsonl.gz", "--invalid", f"{k}.jsonl")
    whole = run(*SOLVE, *more, "--format", "jsonl", "--invalid", "whole")
    assert run("merge", "1.jsonl.gz", "2.jsonl.gz").out == whole.out
    assert run("merge", "1.jsonl", "2.jsonl").out == Path("whole").read_text()
    assert "in .jsonl" in run("merge", "1.jsonl", "2.jsonl", "-o", "all.csv", status=2).err


def test_merge_neither_mixes_nor_misnames_formats():
    for k in 1, 2:
        run(*SOLVE, "--shard", f"{k}/2", "-o", f"{k}.jsonl", "--format", "csv")
    run(*SOLVE, "--shard", "2/2", "-o", "new.jsonl")
    assert run("merge", "1.jsonl", "2.jsonl").out == run(*SOLVE).out
    assert "same --format" in run("merge", "1.jsonl", "new.jsonl", status=2).err
    assert "in .csv" in run("merge", "1.jsonl", "2.jsonl", "-o", "all.jsonl", status=2).err


def test_steps_merge():
    puzzles = lines([EASY] * 3)
    run("rate", "--steps", "whole", stdin=puzzles)
    for k in 1, 2:
        run("rate", "--shard", f"{k}/2", "-o", f"r{k}", "--steps", f"s{k}", stdin=puzzles)
    assert run("merge", "s1", "s2").out == Path("whole").read_text()
