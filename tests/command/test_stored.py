"""What a release stored still opens. The files in cases/format-1 may never change."""

import shutil
from pathlib import Path

import pytest
from support import CASES, column, run, table

COMMAND = ["solve", "--columns", "id,status,solution"]


@pytest.fixture(autouse=True)
def stored_files(in_a_scratch_folder):
    shutil.copytree(CASES / "format-1", ".", dirs_exist_ok=True)


def test_a_partial_run_resumes():
    done = run(*COMMAND, "-o", "stopped.csv", "--invalid", "stopped-bad.csv", "--resume",
               stdin=Path("in.txt").read_bytes())
    assert "resumed after record" in done.err and "10 unique" in done.err
    assert Path("stopped.csv").read_text() == run(*COMMAND, "in.txt").out
    assert set(column(table("stopped-bad.csv"), "id")) == {"3", "4"}


def test_stored_shards_merge_with_new_ones():
    run(*COMMAND, "in.txt", "--shard", "2/3", "-o", "new.csv")
    assert run("merge", "shard-1.csv", "new.csv", "shard-3.csv").out == run(*COMMAND, "in.txt").out
