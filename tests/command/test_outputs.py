"""Outputs never destroy anything, and failed writes are reported."""

import os
import signal
import subprocess
from pathlib import Path

import pytest
from support import EASY, EMPTY, GRIDMILL, lines, parse, run, table


@pytest.fixture(autouse=True)
def an_input(in_a_scratch_folder):
    Path("in").write_text(lines([EASY] * 3))


def test_a_finished_run_leaves_its_outputs_and_nothing_else():
    run("solve", "in", "-o", "out", "--invalid", "bad", "--summary", "sum")
    assert sorted(os.listdir()) == ["bad", "in", "out", "sum"]


def test_a_failed_run_leaves_the_earlier_file_untouched():
    Path("out").write_text("precious")
    run("solve", "in", "-", "-o", "out", stdin=b"\x1f\x8b\x08", status=2)
    assert Path("out").read_text() == "precious" and len(table("out.partial")) == 3


def test_a_run_that_never_began_leaves_nothing():
    run("solve", "in", "missing", "-o", "out", status=2)
    run("solve", "-o", "out", "--invalid", "bad", stdin=b"PK\3\4", status=2)
    assert os.listdir() == ["in"]


@pytest.mark.parametrize("options", [
    "-o in", "-o ./in", "-o link", "-o hard", "--invalid in", "--summary in",
    "-o x --invalid x", "-o x --summary ./x", "-o x --invalid x.partial", "-o x --invalid x.state"])
def test_overwriting_an_input_or_another_output_is_refused(options):
    os.symlink("in", "link")
    os.link("in", "hard")
    assert "overwrite" in run("solve", "in", *options.split(), status=2).err
    assert Path("in").read_text() == lines([EASY] * 3) and len(os.listdir()) == 3


def test_appending_to_the_input_is_refused():
    with open("in", "a") as same:
        assert subprocess.run([GRIDMILL, "solve", "in"], stdout=same).returncode == 2


def test_a_link_stays_a_link():
    os.mkdir("far")
    os.symlink("far/target", "link")
    run("solve", "in", "-o", "link")
    assert os.path.islink("link") and len(table("far/target")) == 3


def test_pipes_and_devices_are_written_directly():
    os.mkfifo("pipe")
    with subprocess.Popen(["cat", "pipe"], stdout=subprocess.PIPE, text=True) as reader:
        run("solve", "in", "-o", "pipe", "--invalid", "/dev/null")
        assert len(parse(reader.stdout.read())) == 3
    assert len(run("solve", "in", "-o", "/dev/stdout").rows) == 3


@pytest.mark.parametrize("option", ["-o", "--invalid", "--summary"])
def test_a_full_disk_is_named(option):
    assert "/dev/full: No space left" in run("solve", "in", option, "/dev/full", status=2).err


def test_a_closed_pipe_ends_the_run_quietly():
    with subprocess.Popen([GRIDMILL, "solve", "--all", "-p", EMPTY], stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == -signal.SIGPIPE
