"""generate, minimize and canon."""

import hashlib
import json
from pathlib import Path

import pytest
from support import (CASES, CLASH, EASY, EASY_SOLVED, MANY, bulky, column, is_solution, lines, run,
                     size_limit, table)

# A seed names the same data set in every release. These may never change.
PINNED = {
    "-n 200": "0a84c4f835b9ca46",
    "-n 50 --symmetry rotate180": "762426dab1a6cf89",
    "-n 20 --symmetry full --clues 28-40": "e1077a8ce8903ae0",
    "-n 10 --clues 22": "652306409f445f36",
    "-n 30 --box 2x2 --distinct": "6ea9d28f9ca2566d",
    "-n 50 --box 3x2 --symmetry diagonal": "0adb0b68cbdb8a34",
    "-n 5 --box 3x4 --distinct": "20b6b9e055f6475c",
    "-n 2 --box 4x4": "355799e207d389bd",
    "-n 1 --box 5x5": "f67e654d0816289d",
}


def generate(*options, **rest):
    return run("generate", "--seed", 1, *options, **rest)


@pytest.mark.parametrize("options", PINNED)
def test_a_seed_names_a_data_set(options):
    made = generate(*options.split())
    assert hashlib.sha256(made.stdout).hexdigest()[:16] == PINNED[options]
    assert run("solve", "--format", "line", "--strict", stdin=made.out).out.split() == column(
        made.rows, "solution")


@pytest.mark.parametrize("options", [[], ["--clues", "20-22"], ["--distinct", "--box", "2x3"]])
def test_puzzles_depend_on_nothing_else(options):
    expected = generate("-n", 40, "-j", 1, *options).out
    assert generate("-n", 60, "-j", 5, *options).out.startswith(expected)
    env = {"GRIDMILL_ISA": "baseline", "GRIDMILL_CHUNK": "7"}
    assert generate("-n", 40, *options, env=env).out == expected


@bulky
def test_neighbouring_seeds_share_no_puzzle():
    one, two = (run("generate", "-n", 3000, "--seed", s, "--format", "line").out for s in (1, 2))
    assert len(set((one + two).split())) == 6000


def test_a_fresh_seed_is_reported():
    first = run("generate", "--summary", "s").out
    assert run("generate", "--seed", json.loads(Path("s").read_text())["seed"]).out == first
    assert run("generate").out != first


@pytest.mark.parametrize("clues, expected", [
    ("30", {30}), ("81", {81}), ("22", {22}), ("28-31", {28, 29, 30, 31})])
def test_clues(clues, expected):
    rows = generate("-n", 60, "--clues", clues).rows
    assert {81 - puzzle.count(".") for puzzle in column(rows, "puzzle")} == expected
    assert set(map(int, column(rows, "clues"))) == expected


def test_a_target_out_of_reach_ends_and_keeps_what_was_made():
    assert "out of reach" in generate("--clues", 3, "--box", "2x2", status=2).err
    assert "out of reach" in generate(
        "--box", "2x2", "--distinct", "-n", 100, "-o", "out", status=2).err
    made = table("out.partial")
    assert column(made, "id") == [str(i + 1) for i in range(len(made))]
    forms = run("canon", "--format", "line", "out.partial").out.split()
    assert len(set(forms)) == len(made) > 20


@pytest.mark.parametrize("options", [[], ["--distinct"]])
def test_a_resumed_run_keeps_its_drawn_seed(options):
    command = ["generate", "-n", 2000, "--box", "2x3", *options]
    run(*command, "-o", "out", status=2, preexec_fn=size_limit(60000))
    run(*command, "-o", "out", "--resume", "--summary", "s")
    summary = json.loads(Path("s").read_text())
    assert summary["resumed"] > 0
    assert Path("out").read_text() == run(*command, "--seed", summary["seed"]).out


def test_minimize():
    rows = run("minimize", stdin=lines([EASY, MANY, CLASH, "?", EASY])).rows
    assert column(rows, "status") == ["unique", "multiple", "invalid", "malformed", "unique"]
    minimal = rows[0]["minimal"]
    assert column(rows, "minimal") == [minimal, "", "", "", minimal]
    assert all(cell in (".", given) for cell, given in zip(minimal, EASY))
    assert is_solution(minimal, EASY_SOLVED) and int(rows[0]["clues"]) == 81 - minimal.count(".")
    less = [minimal[:i] + "." + minimal[i + 1:] for i in range(81) if minimal[i] != "."]
    assert set(column(run("solve", stdin=lines(less)).rows, "status")) == {"multiple"}


def test_known_canonical_forms():
    known = CASES / "minlex.csv"
    assert column(run("canon", known).rows, "canonical") == column(table(known), "canonical")
    assert run("canon", "--format", "line", stdin=lines([CLASH])).out == "invalid\n"
    assert "dataset dedup" in run("canon", stdin="." * 256, status=2).err
