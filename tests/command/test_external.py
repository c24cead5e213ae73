"""bench --external: other people's solvers."""

import json
import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import (EASY, EASY_SOLVED, GRIDMILL, HARD, MANY, ROOT, STUCK, column, is_solution,
                     lines, run, shuffled, table)

OURS = f"{GRIDMILL} solve -q -j1 --format line"
UNKNOWN = ["no_guess", "guesses_mean", "guesses_max", "time_ns_median", "time_ns_p99"]


@pytest.fixture(autouse=True)
def a_corpus(in_a_scratch_folder):
    rng = random.Random(1)
    Path("in").write_text(lines(shuffled(p, rng) for p in [EASY, HARD, MANY, STUCK] * 6))


def has_ended(pid):
    """A process that nobody has reaped yet is a zombie."""
    for _ in range(500):
        try:
            if Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z":
                return True
        except (FileNotFoundError, ProcessLookupError):
            return True
        time.sleep(0.01)
    return False


@pytest.mark.skipif(not shutil.which("qqwing"), reason="qqwing is not installed")
def test_qqwing_stands_beside_lanes():
    done = run("bench", "in", "--external", "qqwing=qqwing --solve --one-line", "--report", "page",
               "--runs", "runs", "--shuffles", 5)
    ours, theirs = done.rows
    assert (ours["strategy"], theirs["strategy"], theirs["puzzles"]) == ("lanes", "qqwing", "24")
    assert all(ours[name] and not theirs[name] for name in UNKNOWN)
    assert theirs["start_up_ns"] and not ours["start_up_ns"]
    runs = [row for row in table("runs") if row["strategy"] == "qqwing"]
    assert column(runs, "status").count("unsolvable") == 30 and len(runs) == 120
    assert not any(column(runs, "time_ns")) and "<td>qqwing</td>" in Path("page").read_text()


def test_programs_meet_the_same_forms_and_may_write_more_than_the_grid():
    rows = run("bench", "in", "--strategy", "dlx", "--shuffles", 2, "-j", 1,
               "--external", f"a=tee -a first | {OURS} | sed 's/^/1: /; s/$/ 12 us\\r/'",
               "--external", f"b=tee -a second | {OURS} | sed G").rows
    assert column(rows, "strategy") == ["dlx", "a", "b"]
    forms = Path("first").read_text().split()
    assert forms == Path("second").read_text().split()
    assert len(set(forms) - set(Path("in").read_text().split())) == 48 + 1  # and the start-up's


def test_each_column_comes_once():
    usual = run("bench", "in", "--strategy", "lanes").out.split()[0]
    assert (run("bench", "in", "--external", f"a={OURS}").out.split()[0]
            == usual.replace("ratio_high", "ratio_high,start_up_ns"))
    out = run("bench", "in", "--external", f"a={OURS}", "--format", "jsonl").out
    assert out.count('"strategy"') == 2


@pytest.mark.parametrize("options, status, threads", [
    ([], "solved", 1), (["--limit", 2, "-j", 2], "multiple", 2)])
def test_strategies_do_the_job_of_a_program_which_runs_alone(options, status, threads):
    run("bench", "in", "in", "--external", f"a={OURS}", "--runs", "runs", "--summary", "summary",
        *options, env={"OMP_NUM_THREADS": "3"})
    assert next(row["status"] for row in table("runs") if row["id"] == "3") == status
    assert json.loads(Path("summary").read_text())["threads"] == threads


def test_a_wrong_answer_is_shown():
    message = run("bench", "in", "--external", f"liar={OURS} | tr 12 21", status=2).err
    assert "in, line 1: the program liar gave a wrong solution" in message
    puzzle, answer = message.split()[-4], message.split("'")[1]
    assert is_solution(puzzle, answer.translate(str.maketrans("12", "21")))


KILLER = ".Shape~4x4.Cage~7~R1C1~R2C1.Cage~3~R1C2~R2C2.Cage~6~R1C3~R1C4"
MARKS = "123456789" * 80 + "....5...."


@pytest.mark.parametrize("puzzle, options", [
    (KILLER, []), (MARKS, []), (MARKS, ["--rules", "diagonal"]),
    ("." * 16, ["--rules", "diagonal"])], ids=["killer", "marks", "both", "shared"])
def test_a_program_gets_rules_and_pencilmarks_and_is_held_to_them(puzzle, options):
    bench = ["bench", *options, "--shuffles", 0, "--external"]
    rows = run("bench", *options, "--external", f"a={OURS}", "--seed", 1, stdin=puzzle).rows
    assert column(rows, "strategy") == ["lanes", "a"]
    plain = EASY_SOLVED if puzzle == MARKS else "1234341221434321"
    assert "a wrong solution" in run(*bench, f"a=echo {plain}", stdin=puzzle, status=2).err
    assert "there is one" in run(*bench, "a=echo none", stdin=puzzle, status=2).err


@pytest.mark.parametrize("kind, solver", [("cnf", "cadical -q"), ("mzn", "minizinc -")])
def test_the_adapter_tells_solutions_from_none(kind, solver):
    if not shutil.which(solver.split()[0]):
        pytest.skip(f"{solver.split()[0]} is not installed")
    out = subprocess.check_output(
        [ROOT / "docs/examples/adapter.py", kind, solver], text=True,
        input=lines([".124421314322341", f"{KILLER}.X~R4C1~R4C2"]),
        env={**os.environ, "GRIDMILL": GRIDMILL})
    assert out == "3124421314322341\nnone\n"


@pytest.mark.parametrize("command, words", [
    ("kill -SEGV $$", "crashed, by signal 11"), ("echo no luck >&2; exit 3", "status 3: no luck"),
    ("no-such-solver", "status 127"), (f"{OURS} | head -n 1", "too few lines: 1 for 3"),
    (f"{OURS}; echo done", "too many lines"), ("cat", "no solution, though there is one"),
    ("yes", "far too much"), ("wait", "timed out"), ("exec >&- 2>&-; wait", "timed out")])
def test_a_failing_program_is_reported_and_leaves_no_process(command, words):
    done = run("bench", "in", "--timeout", 1 if "wait" in command else 60, "--external",
               f"it=sleep 500 >/dev/null 2>&1 & echo $! >>ids; {command}", status=2)
    assert "the program it" in done.err and words in done.err
    assert all(map(has_ended, Path("ids").read_text().split()))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_an_interrupted_run_leaves_no_process(send, number):
    """Not even one that has left the program's group, as MiniZinc's solver does."""
    program = "sleep 50 & a=$!; setsid sh -c \"echo $$ $a \\$\\$ >new; mv new ids; exec sleep 50\""
    process = subprocess.Popen([GRIDMILL, "bench", "in", "--external", f"it={program}; wait"],
                               start_new_session=True)
    while not Path("ids").exists():
        assert process.poll() is None
        time.sleep(0.01)
    send(process.pid, number)
    assert process.wait() == -number
    assert list(map(has_ended, Path("ids").read_text().split())) == [True] * 3


@pytest.mark.parametrize("text", ["qqwing", "=cat", "a=", "<b>=cat", "lanes=cat"])
def test_a_program_needs_a_name_of_its_own(text):
    assert "--external" in run("bench", "in", "--external", text, status=2).err
