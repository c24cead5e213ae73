"""Runs that 1.0.0 stored go on with the defaults that they had. cases/defaults-1 may never change.

Each run there was stopped by a limit on the size of files; `whole` has its unbroken output."""

import shutil
from pathlib import Path

import pytest
from support import CASES, run

SOLVE = "solve in.txt --columns id,status,solution"


@pytest.fixture(autouse=True)
def stored_files(in_a_scratch_folder):
    shutil.copytree(CASES / "defaults-1", ".", dirs_exist_ok=True)


@pytest.mark.parametrize("words, name", [
    ("rate in.txt", "rated.csv"), ("rate in.txt --no-nested", "rated.csv"),
    ("validate in.txt --rules diagonal", "ruled.csv"), (SOLVE, "solved.tsv"),
    (SOLVE, "solved.json"), (SOLVE, "solved.html"), (SOLVE + " --format csv", "solved.jsonl"),
    (SOLVE, "solved.jsonl"), ("dataset dedup in.txt --by text", "distinct.jsonl")])
def test_a_stopped_run_goes_on_as_it_began(words, name):
    assert "resumed after" in run(*words.split(), "-o", name, "--resume").err
    assert Path(name).read_text() == Path("whole", Path(name).stem).read_text()


def test_a_stopped_run_does_not_change_its_ratings_halfway():
    done = run("rate", "in.txt", "--nested", "-o", "rated.csv", "--resume", status=2)
    assert "--nested" in done.err


@pytest.mark.parametrize("name, words", [
    ("rated", "rate in.txt --no-nested"),
    ("ruled", "validate in.txt --rules diagonal --columns id,puzzle,status,detail")])
def test_new_shards_join_stored_ones_if_they_ask_for_the_same_rows(name, words):
    run(*words.split(), "--shard", "2/2", "-o", "new.csv")
    assert run("merge", f"{name}-1.csv", "new.csv").out == Path("whole", name).read_text()
    run(*words.split(" --no-nested")[0].split(" --columns")[0].split(), "--shard", "2/2",
        "-o", "new.csv")
    assert "options differ" in run("merge", f"{name}-1.csv", "new.csv", status=2).err
