"""Strategies, shuffles, traces and plug-ins on variants and pencilmarks."""

import functools
import json
import random
import subprocess
from pathlib import Path

import pytest
from referee import KINDS, digits_of, givens_of, random_rule, referee
from support import HARD, ROOT, column, lines, run, table

COVERED = ["Diagonal", "Windoku", "DisjointSets", "Jigsaw", "NoBoxes", "AntiKnight", "AntiKing",
           "AllDifferent", ""]
KILLER = ".Shape~4x4.Cage~7~R1C1~R2C1.Cage~3~R1C2~R2C2"
EVERY_STRATEGY = ("propagate=none+naked+hidden+locked+subsets,"
                  "branch=first+random+mrv+mrv-degree+unit+wdeg,order=ascending+random+lcv")


@functools.cache
def solution(side):
    box = {4: "2x2", 6: "2x3", 9: "3x3", 16: "4x4"}[side]
    return run("generate", "--seed", 1, "--box", box).rows[0]["solution"]


def variants(kinds, side, blanks, each):
    rng, grid, texts = random.Random(side), solution(side), []
    for case, kind in enumerate(kinds * each):
        names = [kind, *rng.sample(kinds, case % 2)]
        gone = rng.sample(range(side * side), blanks)
        givens = "".join("." if cell in gone else digit for cell, digit in enumerate(grid))
        texts.append(f".Shape~{side}x{side}" + givens_of(givens, side)
                     + "".join(random_rule(name, digits_of(grid), rng) for name in names))
    return texts


def verdicts(texts, *options):
    return run("solve", "--limit", 0, "--columns", "status,solutions", *options,
               stdin=lines(texts)).out


@pytest.mark.parametrize("engine", ["naive", "norvig", "propagate=subsets,branch=wdeg", "dlx"])
def test_counts_equal_those_of_the_engines(engine):
    kinds = COVERED if engine == "dlx" else KINDS
    texts = variants(kinds, 4, 15, 6) + variants(kinds, 6, 27, 4) + variants(kinds, 9, 48, 2)
    texts += variants(["Diagonal", "AllDifferent"], 16, 90, 2)
    texts.append(".Shape~4x4.AllDifferent~R1C1~R1C2~R2C3~R3C4~R4C4")
    expected = verdicts(texts)
    assert all(status in expected for status in ["unique", "multiple", "unsolvable", "invalid"])
    assert verdicts(texts, "--engine", engine) == expected


def test_every_strategy_agrees_with_the_engine_on_every_rule():
    """bench itself compares the counts, and checks each solution."""
    texts = variants(KINDS, 4, 14, 2) + variants(KINDS, 6, 20, 1)
    rows = run("bench", "--strategy", "lanes", "--strategy", EVERY_STRATEGY, "--limit", 0,
               "--seed", 1, stdin=lines(texts)).rows
    assert len(rows) == 91 and set(column(rows, "gave_up")) == {"0"}
    assert int(rows[0]["puzzles"]) > 2 * len(KINDS)


def runs_of(texts, *options):
    run("bench", "--runs", "runs.csv", "--seed", 1, "--max-guesses", 10**6, *options,
        stdin=lines(texts))
    return table("runs.csv")


def test_shuffles_keep_the_number_of_solutions():
    """A whole search has one more leaf than guesses, and a leaf is a dead end or a solution."""
    texts = variants(KINDS, 4, 15, 4) + variants(KINDS, 6, 25, 2)
    counts = column(run("solve", "--limit", 0, stdin=lines(texts)).rows, "solutions")
    for row in runs_of(texts, "--strategy", "norvig", "--limit", 0, "--shuffles", 8):
        assert int(row["guesses"]) + 1 - int(row["backtracks"]) == int(counts[int(row["id"]) - 1])


@pytest.mark.parametrize("rules", ["killer", "jigsaw", "diagonal"])
def test_shuffles_change_a_variant(rules):
    puzzle = run("generate", "--rules", rules, "--box", "2x3", "--seed", 1, "--format", "line").out
    rows = runs_of([puzzle.strip()], "--strategy", "naive", "--shuffles", 16,
                   *["--rules", rules] * (rules == "diagonal"))
    assert set(column(rows, "status")) == {"unique"} and len(set(column(rows, "guesses"))) > 1


def test_pencilmarks_move_with_their_cells_and_digits():
    """The one solution is left only by the marks: there are no givens."""
    grid = digits_of(solution(9))
    rng = random.Random(1)
    pairs = [{digit, rng.choice([d for d in range(1, 10) if d != digit])} for digit in grid]
    marks = "".join(str(d) if d in pair else "." for pair in pairs for d in range(1, 10))
    rows = runs_of([marks], "--strategy", "lanes+general+norvig+dlx", "--shuffles", 5)
    assert column(rows, "status") == ["unique"] * 20


@pytest.mark.parametrize("command", ["solve --engine", "bench --strategy"])
def test_dlx_says_which_rule_it_cannot_take(command):
    said = run(*command.split(), "dlx", stdin=lines([HARD, ".AntiKing", KILLER]), status=2).err
    assert "line 3: dlx cannot honour the rule Cage" in said
    said = run(*command.split(), "dlx", "--rules", ".AntiConsecutive", status=2).err
    assert "dlx cannot honour the rule AntiConsecutive" in said


def test_general_is_never_silently_another_engine():
    assert "line 1: general" in run("bench", "--strategy", "general", stdin=KILLER, status=2).err
    done = run("bench", "--runs", "runs.csv", stdin=KILLER)
    assert "general is left out" in done.err
    assert "general" not in done.out + Path("runs.csv").read_text()
    rows = run("bench", "--rules", "diagonal", stdin="." * 81).rows
    assert column(rows, "strategy") == ["naive", "norvig", "lanes"]


def test_a_trace_never_eliminates_part_of_a_solution_before_its_first_guess():
    run("solve", "--trace", "trace", "--limit", 0, stdin=KILLER)
    start, *events = map(json.loads, Path("trace").read_text().splitlines())
    grids = run("solve", "--all", "--format", "line", stdin=KILLER).out.split()
    assert start["rules"] in KILLER and all(referee(KILLER, 4)(digits_of(it)) for it in grids)
    kinds = column(events, "event")
    assert kinds.count("solution") == len(grids)
    gone = [it for it in events[:kinds.index("guess")] if it["event"] == "eliminate"]
    assert set(column(gone, "rule")) == {"Cage"}
    for it in gone:
        cell = 4 * int(it["cell"][1]) + int(it["cell"][3]) - 5
        assert str(it["digit"]) not in {grid[cell] for grid in grids}


def test_a_plugin_sees_houses_and_peers():
    """It returns a cell that is off the board, which fails the run, unless it sees a diagonal."""
    Path("rule.c").write_text("""#include <gridmill/gridmill.h>
gm_branch gm_plugin_branch(const gm_position *at) {
    uint32_t cell = 0;
    while (at->digits[cell])
        cell++;
    int sees = at->house_count == 29 && at->houses[9 * 9 + 1] == 9 && at->first_peer[1] == 26 &&
               at->peers[25] == 80;
    return (gm_branch){sees ? cell : 81, 0};
}""")
    subprocess.run(["cc", "-shared", "-fPIC", f"-I{ROOT}/include", "rule.c", "-o", "rule.so"],
                   check=True)
    command = ["solve", "--plugin", "./rule.so", "-p", "." * 81]
    assert run(*command, "--rules", "diagonal").rows[0]["status"] == "multiple"
    run(*command, status=2)
