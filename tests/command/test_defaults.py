"""With no option, nothing is lost: no rule, no part of a list, no rating and no finished work."""

import json
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import (EASTER, EASY, GRIDMILL, INKALA, UNTIMED, column, lines, mixed_corpus, run,
                     size_limit)


@pytest.mark.parametrize("form", ["csv", "tsv", "json", "jsonl"])
@pytest.mark.parametrize("rules", ["diagonal", "diagonal,antiking", "killer", "jigsaw,diagonal"])
def test_generated_rules_read_back(rules, form):
    made = ["generate", "-n", 3, "--seed", 1, "--rules", rules]
    solved = run("solve", "--strict", stdin=run(*made, "--format", form).out).rows
    assert column(solved, "solution") == column(run(*made).rows, "solution")


@pytest.mark.parametrize("command", ["solve", "validate", "minimize"])
def test_rules_of_the_command_line_read_back(command):
    plain = run("generate", "--seed", 1, "--rules", "windoku", "--format", "line").out
    assert column(run("solve", stdin=plain).rows, "status") == ["multiple"]
    run("solve", "--strict", stdin=run(command, "--rules", "windoku", stdin=plain).out)


@pytest.mark.parametrize("parts", [
    ["diagonal", "antiking"], [".Diagonal~1.Diagonal~-1", "antiking"],
    ["diagonal", ".AntiKing", "diagonal"]])
def test_repeated_rules_add_up(parts):
    repeated = [word for part in parts for word in ("--rules", part)]
    assert run("generate", "--seed", 1, *repeated).out == run(
        "generate", "--seed", 1, "--rules", "diagonal,antiking").out


def test_a_comma_may_label_a_region_in_a_list_of_rules():
    rules = ".Shape~4x4.NoBoxes.Jigsaw~,,,1,11122223333,antiking"
    assert "AntiKing" in run("validate", "--rules", rules, "-p", "." * 16).rows[0]["rules"]


def test_repeated_columns_add_up():
    assert list(run("solve", "--columns", "id,clues", "--columns", "status", "-p", EASY).rows[0]) \
        == ["id", "clues", "status"]


def test_ratings_are_nested_wherever_they_are_used():
    row = run("rate", "-p", EASTER).rows[0]
    assert (row["rating"], row["bound"]) == ("11.6", "exact")
    assert run("rate", "--no-nested", "-p", EASTER).rows[0]["bound"] == "lower"
    run("dataset", "export", "--layout", "jsonl", "--keep", "rating", "-o", "set", stdin=INKALA)
    exported = json.loads(Path("set/train.jsonl").read_text())["rating"]
    assert exported == float(run("rate", "-p", INKALA).rows[0]["rating"]) > 10


@pytest.mark.parametrize("again", ["solve", "validate", "bench"])
def test_a_forgotten_resume_destroys_nothing(again):
    Path("in").write_text(lines(mixed_corpus(120)))
    first = ["solve", "in", "--columns", UNTIMED, "-o", "out"]
    run(*first, "-j1", status=2, env={"GRIDMILL_CHUNK": "7"}, preexec_fn=size_limit(5000))
    before = {path: path.read_bytes() for path in Path().iterdir()}
    said = run(again, "in", "-o", "out", status=2).err
    assert "--resume" in said and "--overwrite" in said
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
    assert "resumed" not in run(*first, "--overwrite").err
    assert Path("out").read_text() == run(*first[:-2]).out


def test_a_run_that_saved_nothing_needs_no_option():
    with subprocess.Popen([GRIDMILL, "solve", "-o", "out"], stdin=subprocess.PIPE) as waiting:
        while not Path("out.state").exists():
            time.sleep(0.01)
        waiting.send_signal(signal.SIGKILL)
    run("solve", "-o", "out", stdin=EASY)


def test_a_saved_search_is_not_replaced():
    Path("out.search").write_text("saved")
    search = ["mine", "--goal", "few-clues", "--rounds", 1, "-o", "out"]
    said = run(*search, status=2).err
    assert "--resume" in said and "--overwrite" in said
    assert Path("out.search").read_text() == "saved"
    run(*search, "--overwrite")
