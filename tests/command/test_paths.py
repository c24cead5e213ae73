"""No file of a run overwrites another, whichever option names it."""

import itertools
import os
import re
from pathlib import Path

import pytest
from support import EASY, lines, run, table


@pytest.fixture(autouse=True)
def an_input(in_a_scratch_folder):
    Path("in").write_text(lines([EASY] * 3))


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(*words):
    before = files()
    assert "overwrite" in run(*words, status=2).err, words
    assert files() == before, words


COMMANDS = ["solve", "validate", "rate", "canon", "minimize", "magic", "generate", "bench", "merge",
            "dataset dedup", "dataset audit", "dataset augment", "dataset export", "dataset score",
            "encode"]
READ = {"--plugin", "--against", "--predictions"}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_pair_of_file_options_in_the_help(command):
    words = command.split()
    options = re.findall(r"^ +(?:-\w, )?(--[\w-]+) FILE", run(*words, "--help").out, re.M)
    assert "--summary" in options
    os.symlink("in", "link")
    for first, second in itertools.combinations(options, 2):
        if not {first, second} <= READ:
            assert_refused(*words, first, "in", second, "link")
    for option in set(options) - READ if command != "generate" else []:
        assert_refused(*words, "in", option, "link")


@pytest.mark.parametrize("words", [
    "solve in -o x --summary x.state", "solve in -o x --summary x.state.partial",
    "solve in -o x --invalid x.checkpoints", "solve in -o x --summary far/../x.partial",
    "solve in -o x --summary dangling", "solve in -o twin --invalid kept.state",
    "solve kept.state -o kept", "solve kept.state --invalid kept --shard 1/2",
    "solve in --shard 1/2 -o x.state --invalid x", "solve in --shard 1/2 -o x{shard} --summary x1",
    "dataset dedup in --against kept.state --against in -o twin"])
def test_companions_and_links(words):
    Path("kept.state").write_text(EASY)
    os.link("kept.state", "twin")
    os.symlink("x", "dangling")
    os.mkdir("far")
    assert_refused(*words.split())


@pytest.mark.parametrize("layout, name", [
    ("extreme", "d/train.csv"), ("extreme", "d/test.csv.partial"), ("hrm", "d/test/dataset.json"),
    ("hrm", "d/identifiers.json")])
@pytest.mark.parametrize("option", ["--summary", "--invalid"])
def test_an_exports_files(option, layout, name):
    export = ["dataset", "export", "in", "-o", "d", "--layout", layout]
    assert_refused(*export, option, name)
    run(*export, option, "d/notes")
    assert_refused(*export, option, name)


def test_an_export_spares_its_input():
    export = ["dataset", "export", "-o", "d", "--layout", "extreme"]
    run(*export, "in")
    assert_refused(*export, "d/train.csv")


@pytest.mark.parametrize("option", ["-o", "--summary"])
def test_merge_spares_the_manifests(option):
    for k in 1, 2:
        run("solve", "in", "--shard", f"{k}/2", "-o", "part-{shard}")
    assert_refused("merge", "part-1", "part-2", option, "part-2.state")


def test_what_is_harmless_is_allowed():
    run("solve", "in", "in", "-o", "x", "--invalid", "/dev/null", "--summary", "/dev/null")
    assert len(table("x")) == 6


@pytest.mark.parametrize("option", ["-o", "--invalid"])
@pytest.mark.parametrize("again, is_refused", [
    ("--shard 2/3", True), ("--shard 1/4", True), ("", True), ("--shard 1/3", False)])
def test_another_shards_output_is_not_replaced(option, again, is_refused):
    run("solve", "in", "--shard", "1/3", option, "part")
    before = Path("part").read_bytes()
    for more in [], ["--resume"] * (option == "-o"):
        said = run("solve", "in", *again.split(), option, "part", *more, status=2 * is_refused).err
        if is_refused:
            assert "shard 1 of 3" in said and "{shard}" in said and "--overwrite" in said
            assert Path("part").read_bytes() == before
    run("solve", "in", *again.split(), option, "part", "--overwrite")
