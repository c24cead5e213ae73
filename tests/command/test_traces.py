"""The links of `rate --steps`, and `solve --trace`, replayed by checkers of their own."""

from collections import Counter
from pathlib import Path

import pytest
from pencil import Sheet, candidate
from proofs import PATTERNS, by_id, check_links, check_path
from support import CASES, CLASH, EASY, HARD, INKALA, MANY, STUCK, lines, run


def test_each_link_of_each_chain_follows():
    puzzles = run("generate", "-n", 25, "--seed", 1, "--rating", "6.5-9", "--format", "line").out
    puzzles = puzzles.split() + (CASES / "chains.txt").read_text().split() + [INKALA]
    run("rate", "--steps", "steps", stdin=lines(puzzles))
    met = Counter()
    for number, steps in by_id("steps").items():
        met += check_path(puzzles[number - 1], steps)[1]
    assert {"by contradiction", "by cases", "by cycle", "cell", "row", "column", "box"} <= set(met)
    assert len(PATTERNS.keys() & met) >= 4


def test_the_checker_refuses_a_link_that_does_not_follow():
    links = [{"cell": "r1c1", "digit": 4, "holds": False, "rule": "assumed", "from": []},
             {"cell": "r1c1", "digit": 5, "holds": True, "rule": "cell", "from": [0]}]
    check_links(Sheet(EASY), links)
    with pytest.raises(AssertionError):
        check_links(Sheet("." * 81), links)


def test_a_chain_in_words():
    puzzle = (CASES / "chains.txt").read_text().split()[0]
    drawn = run("rate", "--format", "grid", "-p", puzzle).out
    assert "the links show that" in drawn and "1) r" in drawn and "(assumed)" in drawn
    assert "fits only in r" in drawn
    assert run("solve", "--columns", "puzzle", stdin=drawn).out == lines(["puzzle", puzzle])


def check_deduction(sheet, event, tried):
    it, rule = candidate(event), event["rule"]
    cell, *units = sheet.groups(*it)
    assert {
        "naked single": lambda: cell == {it},
        "hidden single": lambda: {it} in units,
        "last alternative": lambda: any(group - tried == {it} for group in [cell, *units]),
        "subset": lambda: sheet.is_subset_out(*it, range(1, len(sheet.digits))),
        "pointing": lambda: sheet.is_locked_out(*it),
        "claiming": lambda: sheet.is_locked_out(*it),
    }[rule]()


def replay(events, box):
    """Returns the solutions, and the number of guesses."""
    sheet, tried, standing = Sheet(events[0]["puzzle"], box), set(), []
    solutions, guesses = [], 0
    for before, event in zip(events, events[1:]):
        kind = event["event"]
        assert event["step"] == before["step"] + 1
        assert (before["event"] in ("dead_end", "solution")) == (kind in ("backtrack", "end"))
        if kind == "guess":
            standing.append((sheet.copy(), tried | {candidate(event)}, candidate(event)))
            guesses += 1
        elif kind == "backtrack":
            sheet, tried, guess = standing.pop()
            assert guess == candidate(event)
        elif kind == "dead_end":
            assert sheet.is_dead(range(1, len(sheet.digits)))
        elif kind == "solution":
            solutions.append(sheet.spelled())
        elif kind != "end":
            check_deduction(sheet, event, tried)
        if kind in ("guess", "place"):
            sheet.place(*candidate(event))
        elif kind == "eliminate":
            sheet.marks[candidate(event)[0]].remove(event["digit"])
        assert kind == "end" or event["depth"] == len(standing)
    return solutions, guesses


@pytest.mark.parametrize("engine", [
    None, "propagate=naked,branch=unit,order=lcv", "propagate=none,branch=mrv",
    "propagate=locked,branch=wdeg,order=random", "propagate=subsets,branch=first"])
def test_a_trace_replays(engine):
    small = run("generate", "-n", 3, "--seed", 1, "--box", "2x3", "--format", "line").out.split()
    puzzles = [EASY, HARD, MANY, STUCK, CLASH, "oops", *small, "." * 16]
    rows = run("solve", "--trace", "trace", "--seed", 1, *(["--engine", engine] if engine else []),
               stdin=lines(puzzles)).rows
    traces = by_id("trace")
    assert sorted(traces) == [1, 2, 3, 4, 7, 8, 9, 10]
    for number, events in traces.items():
        row = rows[number - 1]
        box = {81: (3, 3), 36: (2, 3), 16: (2, 2)}[len(row["puzzle"])]
        solutions, guesses = replay(events, box)
        assert events[0]["puzzle"] == row["puzzle"] and events[-1]["status"] == row["status"]
        assert (len(set(solutions)), guesses) == (int(row["solutions"]), int(row["guesses"]))
        assert "".join(solutions[:1]) == row["solution"]


def test_traces_shard_and_merge_and_need_a_strategy():
    puzzles = run("generate", "-n", 200, "--seed", 1).out
    run("solve", "--trace", "whole", "-j", 1, stdin=puzzles)
    for k in 1, 2:
        run("solve", "--trace", f"t{k}", "-o", f"r{k}", "--shard", f"{k}/2", stdin=puzzles)
    assert run("merge", "t2", "t1").out == Path("whole").read_text()
    assert "norvig" in run("solve", "--trace", "t", "--engine", "lanes", stdin=EASY, status=2).err
