"""--interactive: each line gets one answer, before the next is sent."""

import json
import os
import select
import signal
import subprocess

import pytest
from support import (CLASH, EASY, EASY_SOLVED, GRIDMILL, UNTIMED, column, lines, mixed_corpus, run,
                     table)

SPELLINGS = [EASY, EASY.replace(".", "0") + "\r", "\ufeff" + EASY, f"7,{EASY},{EASY_SOLVED}",
             " ".join(EASY), json.dumps({"id": 3, "puzzle": EASY})]
NO_PUZZLES = ["", " ", "# remark", "id,puzzle", "81", EASY[:50], EASY[:9], '"open', "[[1,2", "{",
              f"{EASY}\0", json.dumps([EASY, EASY]), f"{EASY}\r{EASY}", "PK\3\4", "1" * 1100000]


def start(*arguments):
    return subprocess.Popen([GRIDMILL, *arguments, "--interactive", "-q"], stdin=subprocess.PIPE,
                            stdout=subprocess.PIPE)


def receive(process, ending):
    answer = b""
    while not answer.endswith(ending):
        assert select.select([process.stdout], [], [], 20)[0], "no answer"
        more = os.read(process.stdout.fileno(), 1 << 16)
        assert more, "it has ended"
        answer += more
    return answer


def ask(process, line, ending=b"\n"):
    process.stdin.write(f"{line}\n".encode())
    process.stdin.flush()
    return receive(process, ending)


@pytest.mark.parametrize("form", ["csv", "line", "grid", "jsonl"])
@pytest.mark.parametrize("command", ["solve", "validate", "rate"])
def test_each_line_is_answered_at_once(command, form):
    ending = b"\n\n" if form == "grid" else b"\n"
    with start(command, "--format", form) as process:
        if form == "csv":
            assert receive(process, ending).startswith(b"id,puzzle,")
        for line in NO_PUZZLES + SPELLINGS:
            answer = ask(process, line, ending)
            assert answer.count(ending) == 1
            assert (b"malformed" in answer) == (line in NO_PUZZLES), line[:100]
        process.stdin.close()
        assert process.stdout.read() == b""
    assert process.returncode == 0


@pytest.mark.parametrize("command, columns", [
    ("solve", UNTIMED), ("validate", "id,line,file,status,detail"), ("rate", "id,status,rating")])
def test_the_answers_are_those_of_a_batch(command, columns):
    text = lines(mixed_corpus(150))[:-1]
    words = [command, "--columns", columns]
    assert run(*words, "--interactive", stdin=text).out == run(*words, stdin=text).out


def test_lines_may_differ_in_size():
    text = lines([EASY, "12..3..........1", EASY])
    statuses = {command: column(run(command, "--interactive", stdin=text).rows, "status")
                for command in ("solve", "rate")}
    assert statuses == {"solve": ["unique", "multiple", "unique"],
                        "rate": ["unique", "multiple", "unique"]}


def test_a_line_may_lack_a_carried_field():
    sent = [{"a": 1, "b": "x", "puzzle": EASY}, {"puzzle": EASY, "b": "y"}]
    done = run("validate", "--interactive", "--format=jsonl", "--columns=in.a,in.b,status",
               stdin=lines([*map(json.dumps, sent), EASY, ""]))
    assert [list(json.loads(line).values()) for line in done.out.splitlines()] == [
        [1, "x", "valid"], [None, "y", "valid"], [None, None, "valid"], [None, None, "malformed"]]


def test_the_report_the_summary_and_strict_work():
    done = run("validate", "--interactive", "--strict", "--invalid", "bad", status=1,
               stdin=lines([EASY, "# remark", CLASH]))
    assert "3 records" in done.err
    assert [(row["line"], row["text"]) for row in table("bad")][:2] == [
        ("2", "# remark"), ("3", CLASH)]


def test_a_signal_ends_the_wait():
    with start("solve", "--format", "line") as process:
        assert ask(process, EASY) == f"{EASY_SOLVED}\n".encode()
        process.terminate()
        assert process.wait(20) == -signal.SIGTERM


@pytest.mark.parametrize("words", ["--all", "-o out", "file", "--resume", "--shard 1/2", "-p 1"])
def test_what_would_hold_back_or_add_answers_is_refused(words):
    assert "--interactive" in run("solve", "--interactive", *words.split(), status=2).err
