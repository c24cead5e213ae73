"""What a terminal shows while no row finishes."""

import os
import pty
import re
import select
import subprocess

import pytest
from support import EASY, EMPTY, GRIDMILL, SEVEN_CLUES

ERASE = "\r\x1b[K"


class Terminal:
    """Runs a command on a terminal, and ends it afterwards."""

    def __init__(self, *arguments, stdin=subprocess.PIPE):
        self.ours, self.theirs = pty.openpty()
        self.shown = ""
        self.process = subprocess.Popen([GRIDMILL, *arguments], stdout=self.theirs,
                                        stderr=self.theirs, stdin=stdin or self.theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.terminate()
        os.close(self.ours)
        os.close(self.theirs)

    def wait_for(self, pattern):
        for _ in range(300):
            if re.search(pattern, self.shown, re.S):
                return
            if select.select([self.ours], [], [], 0.1)[0]:
                self.shown += os.read(self.ours, 1 << 20).decode()
        pytest.fail(f"{pattern} is not in {self.shown!r}")


@pytest.mark.parametrize("arguments, pattern", [
    (f"solve --limit 0 -p {SEVEN_CLUES}", r"0 done in [^\r]* [1-9][\d,]* solutions"),
    (f"solve --limit 0 --engine general -o out -p {EMPTY}", r"[1-9][\d,]* solutions"),
    ("generate --clues 17 --seed 1 -o out", r"0 done in [^\r]* [1-9][\d,]* attempts"),
    ("mine --seconds 100 -j 1 -o out", r"[1-9][\d,]* done[^\r]* best \d+, \d+ clues"),
    ("generate -n 100000000 --distinct -j 1 -o out", r"[1-9][\d,]* distinct"),
])
def test_long_work_shows_how_far_it_is(arguments, pattern):
    with Terminal(*arguments.split()) as terminal:
        terminal.wait_for(pattern)


def test_rows_on_the_terminal_never_share_a_line_with_it():
    with Terminal("validate") as terminal:
        terminal.wait_for("0 done in")
        terminal.process.stdin.write(f"{EASY}\n".encode())
        terminal.process.stdin.close()
        terminal.wait_for("1 record")
    assert f"{ERASE}1,{EASY},valid,\r\n" in terminal.shown


def test_it_leaves_typing_alone():
    with Terminal("validate", stdin=None) as typed, Terminal("validate") as piped:
        piped.wait_for("done in.*done in.*done in")
        os.write(typed.ours, f"{EASY}\n\x04".encode())
        typed.wait_for("1 record")
    assert ERASE not in typed.shown
