"""The links of `rate --steps`, and `solve --trace`, replayed by the checker in pencil.py."""

import json
from collections import Counter
from itertools import groupby
from pathlib import Path

import pytest
from pencil import Sheet, candidate
from support import CASES, CLASH, EASY, HARD, MANY, STUCK, lines, run

# Arto Inkala's puzzle of 2012, whose chains have patterns for links.
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
PATTERNS = {
    "pointing": Sheet.is_locked_out, "claiming": Sheet.is_locked_out,
    "X-wing": Sheet.is_x_winged_out,
    "naked pair": lambda sheet, *it: sheet.is_subset_out(*it, [2]),
    "hidden pair": lambda sheet, *it: sheet.is_subset_out(*it, [2]),
}


def by_id(name):
    items = map(json.loads, Path(name).read_text().splitlines())
    return {key: list(group) for key, group in groupby(items, lambda item: item["id"])}


def claim(link):
    return candidate(link), link["holds"]


def check_link(sheet, link, causes):
    it, rule = candidate(link), link["rule"]
    denied = {candidate(cause) for cause in causes if not cause["holds"]}
    if link["holds"]:
        assert sheet.group(*it, rule) - {it} <= denied
    elif rule in PATTERNS:
        assert PATTERNS[rule](sheet.without(denied), *it)
    else:
        [cause] = causes
        assert cause["holds"] and sheet.are_rivals(candidate(cause), it)
        assert it in Sheet("").group(*candidate(cause), rule)


def check_links(sheet, links):
    """Returns the branches."""
    branches, start = [], 0
    for index, link in enumerate(links):
        if link["rule"] == "assumed":
            branches.append([])
            start = index
        else:
            assert all(start <= cause < index for cause in link["from"])
            check_link(sheet, link, [links[cause] for cause in link["from"]])
        branches[-1].append(claim(link))
    return branches


def check_proof(sheet, step):
    branches = check_links(sheet, step["links"])
    effects = {(candidate(item), kind == "placements")
               for kind in ("placements", "eliminations") for item in step[kind]}
    (first, is_on), (last, ends_on) = branches[0][0], branches[0][-1]
    if step["proof"] == "contradiction":
        assert len(branches) == 1 and (last, not ends_on) in branches[0]
        assert effects == {(first, not is_on)}
    elif step["proof"] == "cases":
        cases = {branch[0] for branch in branches}
        assert cases == {(first, True), (first, False)} or any(
            cases == {(it, True) for it in group} for group in sheet.groups(*first))
        assert effects == {branch[-1] for branch in branches} and len(effects) == 1
    else:
        assert is_on and not ends_on and {first, last} in sheet.groups(*first)
        assert [link["from"] for link in step["links"][1:]] == [
            [i] for i in range(len(branches[0]) - 1)]
        for it, holds in effects:
            halves = {half for other, half in branches[0] if sheet.are_rivals(it, other)}
            assert not holds and halves == {True, False}


def test_each_link_of_each_chain_follows():
    puzzles = run("generate", "-n", 25, "--seed", 1, "--rating", "6.5-9", "--format", "line").out
    puzzles = puzzles.split() + (CASES / "chains.txt").read_text().split() + [INKALA]
    run("rate", "--steps", "steps", stdin=lines(puzzles))
    met = Counter()
    for number, steps in by_id("steps").items():
        sheet = Sheet(puzzles[number - 1])
        for step in steps:
            effect = (step["eliminations"] + step["placements"])[0]
            assert step["explanation"].endswith(".") and effect["cell"] in step["explanation"]
            if step["rating"] >= 6.5 and "exclusion" not in step["technique"]:
                check_proof(sheet, step)
                met.update([step["proof"], *(link["rule"] for link in step["links"])])
            for cell, digit in map(candidate, step["eliminations"]):
                sheet.marks[cell].remove(digit)
            for item in step["placements"]:
                sheet.place(*candidate(item))
    assert {"contradiction", "cases", "cycle", "cell", "row", "column", "box"} <= set(met)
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
