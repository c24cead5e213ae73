"""Interrupted runs end with the same results as unbroken ones."""

import gzip
import json
import os
import random
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import (EASY, GRIDMILL, SEVEN_CLUES, UNTIMED, lines, mixed_corpus, run, size_limit,
                     table)

TEXT = lines(mixed_corpus(8000)).encode()


def command(suffix="", name="out"):
    return ["solve", "--columns", UNTIMED, "-o", name + suffix, "--invalid", f"{name}-bad{suffix}",
            "--summary", f"{name}.json"]


def results(suffix="", name="out"):
    read = gzip.decompress if suffix else bytes
    return (read(Path(name + suffix).read_bytes()), read(Path(f"{name}-bad{suffix}").read_bytes()),
            json.loads(Path(f"{name}.json").read_text())["statuses"])


def unbroken():
    run(*command(name="whole"), stdin=TEXT)
    return results(name="whole")


def start(*arguments):
    return subprocess.Popen(
        [GRIDMILL, *arguments], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0,
        preexec_fn=lambda: signal.signal(2, signal.SIG_DFL))


def wait_for(path):
    while not os.path.exists(path):
        time.sleep(0.005)


def feed_until_saved(process, first, state):
    """Feeds the `first` bytes, and then drips more until a checkpoint has moved on."""
    def saved():
        text = state.read_text() if state.exists() else "input 0"
        return int(re.search(r"^input (\d+)", text, re.MULTILINE)[1])
    before = saved()
    process.stdin.write(TEXT[:first])
    for fed in range(first, len(TEXT), 50):
        if saved() > before:
            return fed
        process.stdin.write(TEXT[fed:fed + 50])
        time.sleep(0.01)
    raise AssertionError("no checkpoint")


def interrupt_by_damage():
    packed = gzip.compress(TEXT)
    assert "--resume" in run(*command(), stdin=packed[:len(packed) // 2], status=2).err


@pytest.mark.parametrize("suffix", ["", ".gz"])
@pytest.mark.parametrize("killer", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_killed_at_random_points(killer, suffix):
    rng = random.Random(f"{killer}{suffix}")
    for cut in sorted(rng.sample(range(150000, len(TEXT) - 100000, 50021), 3)):
        with start(*command(suffix), "--resume", "-j", str(rng.randint(1, 4))) as process:
            fed = feed_until_saved(process, cut - 50000, Path(f"out{suffix}.state"))
            process.stdin.write(TEXT[fed:cut])
            time.sleep(rng.random() / 500)
            process.send_signal(killer)
            assert process.wait() == -killer
        assert not os.path.exists("out" + suffix)
    run(*command(suffix), "--resume", stdin=TEXT)
    assert results(suffix) == unbroken()
    assert json.loads(Path("out.json").read_text())["resumed"] > 0
    assert not [name for name in os.listdir()
                if name.endswith((".partial", ".state", ".checkpoints"))]


@pytest.mark.parametrize("suffix", ["", ".gz"])
def test_after_a_full_disk(suffix):
    for size in 10, 3000, 20000, 60000:
        done = run(*command(suffix), "--resume", stdin=TEXT, status=2, preexec_fn=size_limit(size))
        assert "File too large" in done.err
    run(*command(suffix), "--resume", stdin=TEXT)
    assert results(suffix) == unbroken()


def test_with_a_repaired_input():
    interrupt_by_damage()
    assert len(table("out.partial")) > 3000
    run(*command(), "--resume", stdin=TEXT)
    assert results() == unbroken()


def test_after_dying_between_the_renames():
    interrupt_by_damage()
    os.rename("out-bad.partial", "out-bad")
    run(*command(), "--resume", stdin=TEXT)
    assert results() == unbroken()


@pytest.mark.parametrize("options, text, cause", [
    (["--limit", "3"], TEXT, "--limit=3"),
    ([], TEXT[:5000] + TEXT[5000:].replace(b"1", b"2", 1), "input differs"),
    ([], TEXT[82:164] + TEXT[:82] + TEXT[164:], "input differs"),
    ([], TEXT[:820], "input differs"),
], ids=["options", "changed", "reordered", "shorter"])
def test_a_refusal_loses_nothing(options, text, cause):
    interrupt_by_damage()
    before = {name: Path(name).read_bytes() for name in os.listdir()}
    assert cause in run(*command(), "--resume", *options, stdin=text, status=2).err
    assert {name: Path(name).read_bytes() for name in os.listdir()} == before


def test_a_later_format_is_refused():
    interrupt_by_damage()
    Path("out.state").write_text(Path("out.state").read_text().replace("state 1", "state 2", 1))
    assert "later gridmill" in run(*command(), "--resume", stdin=TEXT, status=2).err


def test_only_overwrite_starts_afresh():
    interrupt_by_damage()
    assert "--overwrite" in run(*command(), stdin=EASY, status=2).err
    run(*command(), "--overwrite", stdin=EASY)
    assert len(table("out")) == 1


def test_a_signal_ends_an_endless_search_and_a_second_run_is_kept_out():
    with start("solve", "--limit", "0", "-o", "out", "-p", SEVEN_CLUES) as process:
        wait_for("out.state")
        assert "another run" in run("solve", "-o", "out", status=2).err
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == -signal.SIGINT
