"""What a lost node leaves behind resumes from the last point that is whole."""

import gzip
import json
import os
import random
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from support import (CASES, EASY, GRIDMILL, UNTIMED, mixed_corpus, run, size_limit, table,
                     unsanitized)

RECORDS = [f"{line}\n".encode() for line in mixed_corpus(3000)]
TEXT = b"".join(RECORDS)
COMMAND = ["solve", "--columns", UNTIMED, "-o", "out", "--invalid", "bad", "--summary", "sum"]


def checkpoints(folder=Path()):
    """The records and the length of the results at each."""
    path = folder / "out.checkpoints"
    found = re.findall(r"^input (\d+) .*\noutput 0 (\d+)", path.read_text(), re.M) \
        if path.exists() else []
    return [(int(records), int(length)) for records, length in found]


def results(folder=Path()):
    return [(folder / "out").read_bytes(), (folder / "bad").read_bytes(),
            json.loads((folder / "sum").read_text())["statuses"]]


def drip_until(is_enough, words, folder):
    """Feeds a run slowly, and returns it with its input still open."""
    process = subprocess.Popen(words, cwd=folder, stdin=subprocess.PIPE, bufsize=0)
    process.stdin.write(b"".join(RECORDS[:1000]))
    for record in RECORDS[1000:]:
        if is_enough():
            return process
        process.stdin.write(record)
        time.sleep(0.02)
    raise AssertionError("no checkpoints")


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    run(*COMMAND, stdin=TEXT, cwd=folder)
    return results(folder)


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("killed")
    with drip_until(lambda: len(checkpoints(folder)) > 3, [GRIDMILL, *COMMAND], folder) as process:
        process.kill()
    return folder


@pytest.fixture
def points(killed):
    shutil.copytree(killed, ".", dirs_exist_ok=True)
    return checkpoints()


def resume():
    assert "went back" in run(*COMMAND, "--resume", stdin=TEXT).err
    assert sorted(os.listdir()) == ["bad", "out", "sum"]
    return json.loads(Path("sum").read_text()).get("resumed", 0)


def spoil(name, at, how):
    data = Path(name).read_bytes()
    rest = len(data) - at
    tail = {"cut": b"", "zeros": bytes(rest), "garbage": random.Random(1).randbytes(rest),
            "hole": b"\0" + data[at + 1:]}[how]
    Path(name).write_bytes(data[:at] + tail)


@pytest.mark.parametrize("how", ["cut", "zeros", "garbage", "hole"])
@pytest.mark.parametrize("point", [0, 2])
def test_damaged_rows_resume_from_the_checkpoint_before_them(points, unbroken, point, how):
    records, length = points[point]
    spoil("out.partial", length + 1, how)
    assert resume() == records and results() == unbroken


@pytest.mark.parametrize("how", ["cut", "zeros", "garbage"])
def test_a_damaged_state_resumes_from_the_last_whole_checkpoint(points, unbroken, how):
    spoil("out.state", 0, how)
    spoil("out.checkpoints", Path("out.checkpoints").read_bytes().rindex(b"\ntime"), how)
    assert resume() == points[-2][0] and results() == unbroken


@pytest.mark.parametrize("name", ["out.partial", "bad.partial"])
def test_with_nothing_whole_it_starts_again(points, unbroken, name):
    os.remove(name) if name == "out.partial" else spoil(name, 0, "cut")
    assert resume() == 0 and results() == unbroken


def test_a_mistyped_report_costs_nothing(points, unbroken):
    mistyped = ["bda" if word == "bad" else word for word in COMMAND]
    assert "bda.partial is missing" in run(*mistyped, "--resume", stdin=TEXT, status=2).err
    assert "resumed after" in run(*COMMAND, "--resume", stdin=TEXT).err
    assert results() == unbroken and sorted(os.listdir()) == ["bad", "out", "sum"]


def test_going_back_drops_the_later_checkpoints(points, unbroken):
    spoil("out.partial", points[1][1] + 1, "cut")
    run(*COMMAND, "--resume", stdin=TEXT, status=2, preexec_fn=size_limit(points[1][1] + 10))
    assert checkpoints()[:2] == points[:2] and points[2] not in checkpoints()
    run(*COMMAND, "--resume", stdin=TEXT)
    assert results() == unbroken


def test_checkpoints_of_other_options_are_refused(points):
    spoil("out.state", 0, "cut")
    assert "options were" in run(*COMMAND, "--resume", "--limit", 3, stdin=TEXT, status=2).err
    assert checkpoints() == points


def test_a_stored_run_that_is_ahead_of_its_rows():
    shutil.copytree(CASES / "format-1", ".", dirs_exist_ok=True)
    spoil("stopped.csv.partial", 100, "zeros")
    solve = ["solve", "--columns", "id,status,solution", "in.txt"]
    run(*solve, "-o", "stopped.csv", "--invalid", "stopped-bad.csv", "--resume")
    assert Path("stopped.csv").read_text() == run(*solve).out


def test_a_finished_shard_that_is_damaged_is_done_again():
    shard = [*COMMAND, "--shard", "1/2", "--resume"]
    run(*shard, stdin=TEXT)
    whole = results()
    spoil("out", 5000, "zeros")
    assert "went back" in run(*shard, stdin=TEXT).err and results() == whole


def test_closing_rows_are_not_written_twice():
    audit = ["dataset", "audit", "-o", "out.gz", "--resume"]
    run(*audit, stdin=EASY)
    whole = Path("out.gz").read_bytes()
    os.remove("out.gz")
    run(*audit, stdin=EASY, status=2, preexec_fn=size_limit(len(whole) - 1))
    run(*audit, stdin=EASY)
    assert gzip.open("out.gz").read() == gzip.decompress(whole)


@pytest.mark.parametrize("flags", [[], ["--resume"]])
def test_the_advice_after_a_crc_failure_works(unbroken, flags):
    stored = gzip.compress(TEXT, 0)
    corrupt = stored.replace(RECORDS[5], RECORDS[5].replace(b"1", b"2"), 1)
    said = run(*COMMAND, *flags, stdin=corrupt, status=2).err
    assert "CRC" in said and "the same command starts afresh" in said and "--resume" not in said
    assert len(table("out.partial")) > 2000
    run(*COMMAND, *flags, stdin=stored)
    assert results() == unbroken


def can_trace():
    return shutil.which("strace") and not subprocess.call(["strace", "-o", "/dev/null", "true"])


needs_strace = pytest.mark.skipif(not can_trace(), reason="strace is absent, or may not trace")
STRACE = ["strace", "-fy", "-o", "trace", "-e", "trace=fsync,/^rename"]


def traced():
    """The syncs and renames in order, each with its first path."""
    calls = re.findall(r'(fsync)\(\d+<(.*?)>|(rename)\w*\(.*?"(.*?)"', Path("trace").read_text())
    return [f"{a or c} {os.path.relpath(b or d)}" for a, b, c, d in calls]


@unsanitized
@needs_strace
@pytest.mark.parametrize("words, names", [
    ("solve -o out --invalid bad --summary sum", "out bad sum"),
    ("solve -o out --shard 1/2", "out out.state"),
    ("dataset export -o d --layout extreme", "d/train.csv d/manifest.unfinished")])
def test_files_are_synced_before_their_renames_and_folders_after(words, names):
    subprocess.run([*STRACE, GRIDMILL, *words.split()], input=EASY.encode(), check=True)
    calls = traced()[::-1]
    for name in names.split():
        renamed = calls.index(f"rename {name}.partial")
        assert f"fsync {name}.partial" in calls[renamed:]
        assert calls[renamed - 1] == f"fsync {Path(name).parent}"


@unsanitized
@needs_strace
def test_rows_are_synced_before_their_checkpoint():
    with drip_until(checkpoints, [*STRACE, GRIDMILL, *COMMAND], Path()):
        pass
    syncs = [call.split()[1] for call in traced() if call.startswith("fsync")]
    assert syncs[:6] == ["out.partial", ".", "bad.partial", ".", "out.checkpoints", "."]


@unsanitized
@needs_strace
def test_a_failed_sync_is_reported_and_publishes_nothing():
    done = subprocess.run([*STRACE, "-e", "inject=fsync:error=EIO", GRIDMILL, *COMMAND],
                          input=EASY, text=True, capture_output=True)
    assert done.returncode == 2 and "cannot write out: Input/output error" in done.stderr
    assert not os.path.exists("out")
