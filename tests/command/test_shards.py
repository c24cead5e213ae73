"""--shard and merge."""

import gzip
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support import (CASES, EASY, GRIDMILL, HARD, UNTIMED, column, lines, mixed_corpus, run,
                     size_limit, table)


@pytest.fixture(autouse=True)
def a_corpus(in_a_scratch_folder):
    notes = (f'{line},"a ""note""\non {i}"' for i, line in enumerate(mixed_corpus(500)))
    Path("in").write_text(lines(["puzzle,note", *notes]))


def shards(*command, count=3, name="part-{shard}"):
    for k in range(1, count + 1):
        run(*command, "--shard", f"{k}/{count}", "-o", name)
    return [name.format(shard=k) for k in range(count, 0, -1)]


@pytest.mark.parametrize("command", [
    ["solve", "in", "--columns", UNTIMED], ["solve", "in", "in", "--columns", "in.note"],
    ["solve", "in", "--all", "--limit", 3, "--columns", UNTIMED], ["solve", "in", "--format=grid"],
    ["validate", "in"], ["canon", "in", "--format=line"], ["rate", "in", "--format=grid"],
    ["magic", CASES / "magic.csv"], ["generate", "-n", 100, "--seed", 5], ["solve", "/dev/null"],
    ["generate", "-n", 2, "--seed", 5]], ids=lambda command: command[0])
def test_merging_gives_the_single_runs_output(command):
    assert run("merge", *shards(*command)).out == run(*command).out


def test_reports_steps_counts_and_compressed_shards():
    def outputs(name):
        return ["rate", "in", "--invalid", f"bad{name}", "--steps", f"steps{name}.gz"]
    whole = run(*outputs(""), "--summary", "whole").stdout
    parts = shards(*outputs("-{shard}"), name="part-{shard}.gz")
    run("merge", *parts, "-o", "all.gz", "--summary", "merged")
    assert gzip.decompress(Path("all.gz").read_bytes()) == whole
    assert len({str(json.loads(Path(n).read_text())["statuses"]) for n in ("whole", "merged")}) == 1
    assert run("merge", *Path().glob("bad-*")).stdout == Path("bad").read_bytes()
    assert run("merge", *Path().glob("steps-*")).stdout == gzip.open("steps.gz").read()
    assert "another kind" in run("merge", "bad-1", *parts[:2], status=2).err


@pytest.mark.parametrize("period", [2, 4, 400])
def test_a_skewed_corpus_splits_evenly(period):
    Path("in").write_text(lines(HARD if i % period < period / 2 else EASY for i in range(2000)))
    for part in shards("validate", "in", count=4):
        assert len(table(part)) == 500 and 210 < column(table(part), "puzzle").count(HARD) < 290


@pytest.mark.parametrize("redo, cause", [
    (["in", "--limit", 3, "--shard", "2/3"], "options differ"),
    (["in", "--shard", "2/4"], "number of shards"), (["other", "--shard", "2/3"], "input differs"),
    (["in", "--shard", "1/3"], "repeated"), (["in"], "no shard")])
def test_a_foreign_or_repeated_shard_is_refused(redo, cause):
    Path("other").write_text(Path("in").read_text().replace("on 499", "on 500"))
    parts = shards("solve", "in")
    run("solve", *redo, "-o", "part-2", "--overwrite")
    assert cause in run("merge", *parts, "-o", "all", status=2).err
    assert not os.path.exists("all")


def test_a_missing_changed_or_unfinished_shard_is_refused_until_it_is_mended():
    parts = shards("solve", "in")
    assert "shard 1 of 3 is missing" in run("merge", *parts[:2], status=2).err
    assert "overwrite" in run("merge", *parts, "-o", "part-1", status=2).err
    Path("part-2").write_text(Path("part-2").read_text().replace("unique", "UNIQUE"))
    assert "has changed" in run("merge", *parts, status=2).err
    second = ["solve", "in", "--shard", "2/3", "-o", "part-2"]
    run(*second, status=2, preexec_fn=size_limit(20000))
    assert "unfinished" in run("merge", *parts, status=2).err
    run(*second, "--resume")
    assert len(run("merge", *parts).rows) == 500
    written = os.stat("part-2").st_mtime_ns
    run(*second, "--resume")
    assert os.stat("part-2").st_mtime_ns == written


@pytest.mark.parametrize("words, cause", [
    ("generate --shard 1/2", "--seed"), ("generate --shard 1/2 --seed 1 --distinct", "--distinct"),
    ("solve --shard 0/2", "K/N"), ("solve --shard 3/2", "K/N"), ("solve --shard auto", "no Slurm"),
    ("solve --shard 1/2 --all --format line", "first column")])
def test_what_cannot_be_sharded(words, cause):
    assert cause in run(*words.split(), status=2).err


@pytest.mark.skipif(not shutil.which("mpirun.openmpi"), reason="Open MPI is not installed")
def test_under_open_mpi():
    subprocess.run(["mpirun.openmpi", "--allow-run-as-root", "--oversubscribe", "-n", "3",
                    "--mca", "oob_tcp_if_include", "lo", GRIDMILL, "validate", "in",
                    "--shard", "auto", "-o", "part-{shard}"], check=True, timeout=100)
    assert run("merge", "part-1", "part-2", "part-3").out == run("validate", "in").out
