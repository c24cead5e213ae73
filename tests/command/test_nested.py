"""Nested chains: the top of the scale."""

import json
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

import pytest
from pencil import Sheet
from proofs import by_id, check_links, check_path
from support import (CLASH, CORPORA, EASTER, EASY, EASY_SOLVED, GRIDMILL, HARD, INKALA, LOKI, MANY,
                     bulky, column, lines, needs_corpora, run)

FIGURES = "rating,pearl,diamond,bound"


def test_it_settles_the_lower_bounds_and_changes_nothing_else():
    puzzles = lines([EASY, HARD, INKALA, MANY])
    plain = run("rate", "--no-nested", "--summary", "plain", stdin=puzzles)
    nested = run("rate", "--summary", "nested", stdin=puzzles)
    assert [a == b for a, b in zip(plain.rows, nested.rows)] == [True, True, False, True]
    assert (plain.rows[2]["bound"], nested.rows[2]["bound"]) == ("lower", "exact")
    assert nested.rows[2]["technique"].startswith("nested")
    assert "1 lower bound" in plain.err and "lower" not in nested.err
    assert [json.loads(Path(name).read_text())["lower_bounds"]
            for name in ("plain", "nested")] == [1, 0]


def test_the_forums_line_has_the_published_figures():
    out = run("rate", "--format", "se", stdin=lines([EASY, EASY_SOLVED, MANY, CLASH, "oops"])).out
    assert out == lines([f"{EASY} ED=1.2/1.2/1.2", f"{EASY_SOLVED} ED=0.0/0.0/0.0",
                         f"{MANY} multiple", f"{CLASH} invalid", "malformed"])
    puzzle, figures = run("rate", "--format", "se", stdin=EASTER).out.split(" ED=")
    assert puzzle == EASTER
    assert list(map(float, figures.split("/"))) == pytest.approx([11.6, 11.6, 10.9], abs=0.11)


def test_pearl_and_diamond_follow_from_the_path_and_alone_stop_early():
    puzzles = lines(run("generate", "-n", 20, "--seed", 1, "--format", "line").out.split()
                    + [INKALA])
    whole = run("rate", "--columns", FIGURES, "--steps", "steps", stdin=puzzles).rows
    for row, steps in zip(whole, by_id("steps").values(), strict=True):
        first_digit = next(i for i, step in enumerate(steps) if step["placements"])
        values = [step["rating"] for step in steps]
        assert [float(row[name]) for name in ("rating", "pearl", "diamond")] == [
            max(values), max(values[:first_digit + 1]), values[0]]
    for name in "pearl", "diamond":
        alone = run("rate", "--columns", name, stdin=puzzles).rows
        assert column(alone, name) == column(whole, name)
    # Loki's first digit needs no nested chain, so only an early stop can be exact without them.
    assert [run("rate", "--no-nested", "--columns", f"{name},bound", stdin=LOKI).rows[0]["bound"]
            for name in ("pearl", "rating")] == ["exact", "lower"]


@pytest.mark.parametrize("puzzle, rules", [
    (INKALA, {"contradiction"}), pytest.param(LOKI, {"contradiction", "cases"}, marks=bulky)])
def test_each_nested_link_follows(puzzle, rules):
    run("rate", "--steps", "steps", stdin=puzzle)
    sheet, met = check_path(puzzle, by_id("steps")[1])
    assert sheet.spelled() == run("solve", stdin=puzzle).rows[0]["solution"]
    assert rules <= set(met)


def test_the_checker_refuses_an_inner_assumption_that_leaks():
    def link(digit, holds, rule, *causes, **more):
        return {"cell": "r1c1", "digit": digit, "holds": holds, "rule": rule, "from": causes,
                **more}
    links = [link(1, False, "assumed"), link(2, True, "assumed", depth=1)]
    check_links(Sheet("." * 81), links + [link(3, False, "cell", 1, depth=1)])
    with pytest.raises(AssertionError):
        check_links(Sheet("." * 81), links + [link(3, False, "cell", 1)])


def test_a_nested_chain_in_words():
    words = run("rate", "--format", "grid", "-p", INKALA).out
    assert ")     r" in words and "(contradiction; from" in words


def test_every_instruction_set_gives_the_same_path():
    paths = set()
    for isa in "baseline", "":
        run("rate", "--steps", "steps", stdin=INKALA, env={"GRIDMILL_ISA": isa})
        paths.add(Path("steps").read_text())
    assert len(paths) == 1


@pytest.mark.parametrize("layout", ["csv", "se"])
def test_shards_merge_and_an_interrupted_run_resumes(layout):
    Path("in").write_text(lines([EASY, INKALA, HARD] * 4))
    command = ["rate", "in", "--format", layout]
    whole = run(*command).out
    for k in 1, 2:
        run(*command, "--shard", f"{k}/2", "-o", f"part{k}")
    assert run("merge", "part2", "part1").out == whole

    with subprocess.Popen([GRIDMILL, "rate", *command[2:], "-o", "out"], stdin=subprocess.PIPE,
                          preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)) as process:
        process.stdin.write(Path("in").read_bytes()[:-82])
        process.stdin.flush()
        while not Path("out.partial").exists():
            time.sleep(0.005)
        process.send_signal(signal.SIGINT)
        process.wait()
    assert not Path("out").exists()
    run("rate", *command[2:], "-o", "out", "--resume", stdin=Path("in").read_bytes())
    assert Path("out").read_text() == whole


@needs_corpora
@bulky
def test_agreement_with_published_ratings():
    known = [line.split("\t")
             for line in (CORPORA / "rated-hard.tsv").read_text().splitlines()[1::10]]
    rows = run("rate", "--columns", FIGURES, stdin=lines(k[0] for k in known)).rows
    assert set(column(rows, "bound")) == {"exact"}
    gaps = Counter(round(10 * abs(float(row["rating"]) - float(k[1])))
                   for row, k in zip(rows, known, strict=True))
    assert max(gaps) <= 3 and gaps[0] + gaps[1] >= 0.9 * len(known)
