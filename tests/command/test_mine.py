"""mine, and generate's patterns and rare orders."""

import gzip
import hashlib
import json
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import (CASES, CLASH, EASTER, EASY, GRIDMILL, HARD, INKALA, MANY, bulky, column,
                     is_solution, lines, parse, rows_of, run, shuffled, table)

FEW = ["mine", "--goal", "few-clues", "--seed", 1]
SEVENTEEN = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9"


def places(puzzle):
    return {cell for cell, symbol in enumerate(puzzle) if symbol != "."}


def digest(done):
    return hashlib.sha256(done.stdout).hexdigest()[:16]


def forms(puzzles):
    return run("canon", "--format", "line", stdin=lines(puzzles)).out.split()


def check_finds(rows):
    puzzles, scores = column(rows, "puzzle"), [int(score) for score in column(rows, "score")]
    analyses = run("analyze", "--columns", "status,redundant", stdin=lines(puzzles)).rows
    assert analyses == [{"status": "unique", "redundant": ""}] * len(rows)
    assert all(is_solution(row["puzzle"], row["solution"]) for row in rows)
    assert len(set(forms(puzzles))) == len(rows) and scores == sorted(scores, reverse=True)


@bulky
def test_from_nothing_it_reaches_nested_chains():
    done = run("mine", "--seed", 1, "--rounds", 16, "-n", 50)
    check_finds(done.rows)
    assert column(run("rate", stdin=done.out).rows, "grade").count("extreme") >= 25
    solutions = forms(column(done.rows, "solution"))
    assert max(map(solutions.count, solutions)) <= 8
    assert digest(done) == "f5dfc0f7e1bd177f"  # a seed names its results for good


@bulky
def test_from_nothing_it_reaches_few_clues():
    done = run(*FEW, "--rounds", 15)
    check_finds(done.rows)
    assert int(done.rows[0]["clues"]) <= 19 and digest(done) == "48dbff58928a0c79"


@bulky
def test_rounds_give_the_same_result_on_any_threads():
    command = ["mine", "--seed", 1, "--rounds", 2, "-n", 20, "-p", INKALA]
    done = run(*command, "-j", 1)
    check_finds(done.rows)
    assert run(*command, "-j", 5, env={"GRIDMILL_ISA": "baseline"}).out == done.out


def test_starts_are_made_minimal_and_bad_ones_are_reported():
    done = run(*FEW, "-", "--rounds", 1, stdin=lines([EASY, MANY, CLASH, "?", SEVENTEEN]))
    check_finds(done.rows)
    assert done.rows[0]["puzzle"] == SEVENTEEN and places(done.rows[1]["puzzle"]) < places(EASY)
    assert "1 multiple, 1 invalid, 1 malformed" in done.err and "only 2 puzzles" in done.err
    assert "no unique 9x9" in run("mine", "-p", MANY, status=2).err
    assert "only 9x9" in run("mine", "-p", "." * 16, status=2).err


@bulky
def test_known_puzzles_are_parents_but_no_results():
    first = column(run(*FEW, "--rounds", 2, "-n", 5, "-p", EASTER).rows, "puzzle")
    Path("known").write_text(lines(shuffled(puzzle, random.Random(1)) for puzzle in first))
    rows = run(*FEW, "known", "--rounds", 2, "--against", "known").rows
    assert rows and not set(forms(column(rows, "puzzle"))) & set(forms(first))


@bulky
def test_shards_search_apart():
    for k in 1, 2:
        run(*FEW, "--rounds", 1, "--shard", f"{k}/2", "-o", "part-{shard}")
    assert len(run("dataset", "dedup", "part-1", "part-2").rows) == 200
    assert "dataset dedup" in run("merge", "part-1", "part-2", status=2).err
    for k in 1, 2:
        assert run(*FEW, "--rounds", 1, "--shard", f"{k}/2", "-p", SEVENTEEN).rows


def stop_after_a_save(how, *arguments):
    process = subprocess.Popen([GRIDMILL, *map(str, arguments), "--rounds", "1000000", "-o", "out"],
                               preexec_fn=lambda: signal.signal(2, signal.SIG_DFL))
    while not Path("out.search").exists():
        assert process.poll() is None
        time.sleep(0.01)
    process.send_signal(how)
    assert process.wait() == -how
    return int(Path("out.search").read_bytes().split()[4])


@bulky
@pytest.mark.parametrize("how, starts", [(signal.SIGKILL, []), (signal.SIGINT, ["-p", HARD])])
def test_a_stopped_search_goes_on_where_it_was(how, starts):
    command = ["mine", "--goal", "few-clues", *starts]
    rounds = stop_after_a_save(how, *command)
    if how == signal.SIGINT:
        check_finds(table("out.partial"))
    run(*command, "--rounds", rounds + 2, "-o", "out", "--resume", "--summary", "s")
    summary = json.loads(Path("s").read_text())
    assert summary["resumed_rounds"] == rounds and not Path("out.search").exists()
    whole = run(*command, "--rounds", rounds + 2, "--seed", summary["seed"])
    assert Path("out").read_text() == whole.out


def test_a_stored_search_resumes_unless_it_is_foreign_or_damaged():
    stored = gzip.decompress((CASES / "search-1" / "out.search.gz").read_bytes())
    command = [*FEW, "--rounds", 4, "-p", SEVENTEEN]
    Path("out.search").write_bytes(stored.replace(b"\n", b"\n.", 1))
    assert "is damaged" in run(*command, "-o", "out", "--resume", status=2).err
    Path("out.search").write_bytes(stored)
    Path("other.search").write_bytes(stored)
    assert "other options" in run(*command, "-n", 5, "-o", "other", "--resume", status=2).err
    assert "resumed after 3" in run(*command, "-o", "out", "--resume").err
    assert Path("out").read_text() == run(*command).out


def test_a_search_stays_within_its_pattern():
    done = run("mine", "-", "--pattern", EASTER, "--rounds", 2, "--seed", 1, "-n", 5,
               stdin=lines([EASTER, HARD]))
    check_finds(done.rows)
    assert [places(puzzle) for puzzle in column(done.rows, "puzzle")] == [places(EASTER)] * 5
    assert "1 of the starting puzzles" in done.err
    rows = run(*FEW, "--pattern", EASY, "--rounds", 1, "-n", 5).rows
    assert rows and all(places(puzzle) < places(EASY) for puzzle in column(rows, "puzzle"))


@pytest.mark.parametrize("pattern, pinned", [
    (HARD, "44fa34b29fcd74be"), (EASY, "12c5af0979aafc14"),
    ("4....2...3.2....", "64e2767ec661ac3f"),
    ("1..1...1..1...1..11..1...1..1...1..1", "a3ca6779986ad001")])
def test_generate_fills_a_pattern(pattern, pinned):
    done = run("generate", "--pattern", pattern, "-n", 8, "--seed", 1)
    assert [places(puzzle) for puzzle in column(done.rows, "puzzle")] == [places(pattern)] * 8
    solved = run("solve", "--strict", "--format", "line", stdin=done.out).out.split()
    assert solved == column(done.rows, "solution") and digest(done) == pinned


def test_a_pattern_may_be_drawn_in_many_ways():
    crosses = "".join("." if symbol == "." else "x" for symbol in EASY)
    drawn = run("generate", "--pattern", EASY, "--seed", 1, "--format", "grid").out
    drawn = drawn.partition("\n")[2]
    masks = [EASY, crosses, crosses.replace(".", "-"), EASY.replace(".", "0"),
             EASY.replace(".", "x"), lines(rows_of(crosses.replace("x", "*"))), drawn]
    assert len({run("generate", f"--pattern={mask}", "--seed", 1).out for mask in masks}) == 1


def test_a_pattern_and_a_grade_combine():
    out = run("generate", "--pattern", EASY, "--grade", "hard", "--seed", 1, "-n", 3).out
    assert column(run("rate", stdin=out).rows, "grade") == ["hard"] * 3
    assert all(places(row["puzzle"]) == places(EASY) for row in parse(out))


@pytest.mark.parametrize("command, reason", [
    (["generate", "--pattern", "x" * 16 + "." * 65], "fewer than 17"),
    (["mine", "--pattern", "." * 18 + "x" * 63], "two rows"),
    (["generate", "--pattern", "..xxxxxxx" * 9], "two columns"),
    (["generate", "--pattern", "x.x"], "a whole grid"),
    (["generate", "--pattern", "x." * 128], "up to 9x9"),
    (["generate", "--pattern", EASY, "--box", "2x2"], "81 cells"),
    (["generate", "--pattern", EASY, "--clues", 30], "no number of clues"),
    pytest.param(["generate", "--pattern", "x....x....x....."], "may have no unique", marks=bulky),
    (["generate", "--grade", "extreme", "-n", 7], "`gridmill mine --goal hard -n 7"),
    (["generate", "--rating", "10-11"], "`gridmill mine --goal hard"),
    (["generate", "--clues", "17-19"], "`gridmill mine --goal few-clues"),
    (["generate", "--clues", 16, "--seed", 1], "fewer than 17")])
def test_what_is_hopeless_is_refused_with_its_reason(command, reason):
    assert reason in run(*command, status=2).err
