"""neighbours, against solving every candidate."""

import itertools
import math
import random
from pathlib import Path

import pytest
from support import (CLASH, EASTER, EASY, HARD, MANY, bulky, column, lines, run, shuffled,
                     size_limit)


def box_of(puzzle):
    return ["--box", {16: "2x2", 36: "2x3", 81: "3x3"}[len(puzzle)]]


def forms(puzzles):
    command = ["canon", "--format", "line"]
    return run(*command, *box_of(min(puzzles)),
               stdin=lines(puzzles)).out.split() if puzzles else []


def candidates(puzzle, minus, plus):
    digits = "123456789"[:math.isqrt(len(puzzle))]
    for gone in itertools.combinations([i for i, c in enumerate(puzzle) if c != "."], minus):
        rest = ["." if i in gone else c for i, c in enumerate(puzzle)]
        for cells in itertools.combinations([i for i, c in enumerate(rest) if c == "."], plus):
            for placed in itertools.product(digits, repeat=plus):
                grid = rest.copy()
                for cell, digit in zip(cells, placed):
                    grid[cell] = digit
                yield "".join(grid)


def unique_among(puzzles):
    out = run("solve", "--columns", "status,puzzle", *box_of(min(puzzles)),
              stdin=lines(puzzles)).out
    return {line[len("unique,"):] for line in out.splitlines() if line.startswith("unique,")}


FOUR, SIX = "1....2....3....2", "..3..6.5....2..4......3..1...45....."


@pytest.mark.parametrize("puzzle, minus, plus", [
    (EASTER, 1, 1), (HARD, 1, 1), (MANY, 1, 1), (MANY, 0, 1), (EASY, 2, 0), (EASY, 0, 0),
    ("95" + HARD[2:], 1, 1), pytest.param(HARD, 2, 1, marks=bulky),
    pytest.param(MANY, 0, 2, marks=bulky),
    (FOUR, 1, 2), (FOUR, 2, 2), (FOUR, 3, 3), (SIX, 1, 1), (SIX, 1, 2), ("." * 16, 0, 1)])
def test_they_equal_brute_force(puzzle, minus, plus):
    expected = unique_among(set(candidates(puzzle, minus, plus)))
    done = run("neighbours", "--minus", minus, "--plus", plus, *box_of(puzzle), stdin=puzzle)
    found = column(done.rows, "puzzle")
    assert set(found) <= expected
    assert sorted(forms(found)) == sorted(set(forms(expected)) - set(forms([puzzle])))


def test_each_class_comes_once_under_its_first_source():
    text = lines([HARD, "?", shuffled(HARD, random.Random(1)), CLASH, EASTER])
    done = run("neighbours", "--invalid", "bad", stdin=text)
    assert set(column(done.rows, "source")) == {"1", "5"}
    assert column(done.rows, "id") == [str(i + 1) for i in range(len(done.rows))]
    assert "1 invalid, 1 malformed" in done.err and "malformed" in Path("bad").read_text()
    env = {"GRIDMILL_ISA": "baseline", "GRIDMILL_CHUNK": "2"}
    assert run("neighbours", "-j", 3, stdin=text, env=env).out == done.out
    assert "only 4x4, 6x6 and 9x9" in run("neighbours", stdin="." * 256, status=2).err


def test_against_applies_to_every_shard():
    whole = column(run("neighbours", stdin=lines([HARD, EASTER])).rows, "puzzle")
    Path("known").write_text(lines(shuffled(p, random.Random(1)) for p in whole[::2]))
    for k in 1, 2:
        run("neighbours", "--against", "known", "--shard", f"{k}/2", "-o", "part-{shard}",
            stdin=lines([HARD, EASTER]))
    joined = run("dataset", "dedup", "part-1", "part-2").rows
    assert sorted(column(joined, "puzzle")) == sorted(whole[1::2])
    assert "dataset dedup" in run("merge", "part-1", "part-2", status=2).err


def test_a_stopped_run_resumes():
    Path("in").write_text(run("generate", "-n", 12, "--seed", 1).out)
    env = {"GRIDMILL_CHUNK": "1"}
    run("neighbours", "in", "-o", "out", status=2, preexec_fn=size_limit(100000), env=env)
    assert "resumed after" in run("neighbours", "in", "-o", "out", "--resume").err
    assert Path("out").read_text() == run("neighbours", "in").out
