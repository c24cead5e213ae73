"""--max-guesses: a puzzle gets the row that it would get without a budget, or else gives up."""

import json
from pathlib import Path

import pytest

from support import EASY, EASY_SOLVED, HARD, INKALA, MANY, STUCK, column, lines, run, table

INKALA_SOLVED = "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
BUDGETS = 0, 2, 8, 30, 100
QUICK_MINING = ["mine", "--goal", "few-clues", "--rounds", 1, "-n", 1]


def generated(count, *options):
    return run("generate", "-n", count, "--seed", 1, "--format", "line", *options).out


def assert_same_or_gave_up(arguments, puzzles, unknown, budgets=BUDGETS):
    """`unknown` are the columns that a row leaves empty if it gave up."""
    free = run(*arguments, stdin=puzzles).rows
    statuses = set()
    for budget in budgets:
        done = run(*arguments, "--max-guesses", budget, "--summary", "summary", stdin=puzzles)
        assert len(done.rows) == len(free)
        for row, expected in zip(done.rows, free):
            if row["status"] == "gave_up":
                assert not any(row[name] for name in unknown)
            else:
                assert row == expected
        found = column(done.rows, "status")
        counts = json.loads(Path("summary").read_text())["statuses"]
        assert counts["gave_up"] == found.count("gave_up")
        statuses.update(found)
        alone = run(*arguments, "--max-guesses", budget, stdin=puzzles, env={"GRIDMILL_CHUNK": "1"})
        assert alone.out == done.out
    assert {"gave_up", "unique"} <= statuses


@pytest.mark.parametrize("arguments, unknown", [
    (["rate", "--no-nested"], ["rating", "grade"]),
    (["rate", "--no-nested", "--columns", "status,rating,effort"], ["rating", "effort"]),
    (["analyze"], ["redundant", "trial_depth"]),
    (["minimize"], ["minimal", "clues"]),
    (["minimize", "--symmetry", "rotate180"], ["minimal"]),
])
def test_plain_puzzles(arguments, unknown):
    puzzles = generated(40, "--clues", "25-30") + lines([EASY, HARD, INKALA, MANY, STUCK])
    assert_same_or_gave_up(arguments, puzzles, unknown)


@pytest.mark.parametrize("board, clues, rules", [
    ("3x4", 60, "none"), ("3x3", 26, "diagonal"), ("3x3", 20, "antiknight")])
@pytest.mark.parametrize("symmetry", ["none", "mirror"])
def test_minimizing_other_boards_and_rules(board, clues, rules, symmetry):
    puzzles = generated(10, "--box", board, "--clues", clues, "--rules", rules)
    assert_same_or_gave_up(["minimize", "--box", board, "--rules", rules, "--symmetry", symmetry],
                           puzzles, ["minimal"], (0, 30, 100_000))


@pytest.mark.parametrize("command", ["minimize", "analyze"])
def test_a_clue_may_give_up_after_the_proof(command):
    puzzles = generated(20)
    proofs = column(run("solve", "--max-guesses", 0, stdin=puzzles).rows, "status")
    rows = run(command, "--max-guesses", 0, stdin=puzzles).rows
    late = [row for row, proof in zip(rows, proofs) if proof == "unique" != row["status"]]
    assert late and all("whether a clue is needed" in row["detail"] for row in late)


@pytest.mark.parametrize("options", [
    [], ["--grade", "hard"], ["--box", "2x3", "--rules", "killer"], ["--rules", "diagonal"],
    ["--box", "2x2", "--pattern", "x..x.x....x.x..x"]])
def test_generating_keeps_each_id_its_puzzle(options):
    assert_same_or_gave_up(["generate", "-n", 12, "--seed", 1, *options,
                            "--columns", "id,status,puzzle,solution,rules"],
                           "", ["puzzle", "solution"], (0, 10, 100_000))


@pytest.mark.parametrize("options", [["--distinct"], ["--format", "grid"], ["--format", "html"]])
def test_generating_ends_though_every_puzzle_gives_up(options):
    done = run("generate", "-n", 3, "--seed", 1, "--max-guesses", 0, "-q", *options)
    assert "ran out for 3 puzzles" in done.err


@pytest.mark.parametrize("command", [
    ["rate"], ["analyze", "--columns", "status"], ["minimize"], ["neighbours"],
    [*QUICK_MINING, "-"], ["dataset", "augment"], ["dataset", "export", "-o", "set"],
    ["dataset", "dedup", "--by", "solution"], ["dataset", "score", "--predictions", "answers"]])
def test_strict_runs_exit_1(command):
    Path("answers").write_text(lines([EASY_SOLVED, INKALA_SOLVED]))
    done = run(*command, "--max-guesses", 0, "--strict", stdin=lines([EASY, INKALA]), status=1)
    assert "gave_up" in done.err


@pytest.mark.parametrize("command", [
    ["neighbours", "--minus", 0, "--plus", 0], QUICK_MINING,
    ["dataset", "augment"], ["dataset", "export", "-o", "set"],
    ["dataset", "dedup", "--by", "solution"]])
def test_results_without_a_status_warn_and_report(command):
    Path("in").write_text(lines([EASY, INKALA]))
    done = run(*command, "in", "--max-guesses", 0, "--invalid", "report", "-q")
    assert "--max-guesses ran out for 1 puzzle;" in done.err
    assert [(row["line"], row["status"]) for row in table("report")] == [("2", "gave_up")]


def test_neighbours_are_all_or_none():
    free, outcomes = run("neighbours", "-p", HARD).out, set()
    for budget in *BUDGETS, 100_000:
        done = run("neighbours", "-p", HARD, "--max-guesses", budget)
        assert not done.rows if "gave_up" in done.err else done.out == free
        outcomes.add(bool(done.rows))
    assert outcomes == {False, True}


def test_audit_still_checks_answers():
    done = run("dataset", "audit", "--max-guesses", 0, status=1, stdin=lines([
        "puzzle,solution", f"{EASY},{EASY_SOLVED}", f"{INKALA},{EASY_SOLVED}"]))
    assert [(row["line"], row["finding"]) for row in done.rows] == [
        ("3", "gave_up"), ("3", "wrong_answer")]


def test_dedup_needs_the_solutions_of_against():
    fuller = INKALA_SOLVED[:40] + INKALA[40:]
    Path("known").write_text(lines([INKALA]))
    arguments = "dataset", "dedup", "--by", "solution", "--against", "known", "--max-guesses", 0
    assert "known, line 1 gave up" in run(*arguments, stdin=lines([fuller]), status=2).err
    Path("known").write_text(lines(["puzzle,solution", f"{INKALA},{INKALA_SOLVED}"]))
    assert run(*arguments, stdin=lines([fuller, EASY])).out == lines([EASY])


@pytest.mark.parametrize("labels, budget", [([], 0), (["--keep", "effort"], 2)])
def test_export_leaves_out(labels, budget):
    run("dataset", "export", "-o", "set", "--layout", "jsonl", *labels, "--max-guesses", budget,
        stdin=lines([INKALA, EASY]))
    assert len(Path("set/train.jsonl").read_text().splitlines()) == 1


def test_mining_keeps_out_what_gave_up():
    arguments = "mine", "--rounds", 1, "-n", 5, "--seed", 1
    Path("known").write_text(run(*arguments, "--format", "line").out)
    assert (run(*arguments, "--against", "known", "--max-guesses", 0).out
            == run(*arguments, "--against", "known").out)


def test_scoring_counts_no_cells_without_the_solution():
    Path("answers").write_text(lines([EASY_SOLVED, INKALA_SOLVED, "1" + INKALA_SOLVED[1:]]))
    done = run("dataset", "score", "--predictions", "answers", "--max-guesses", 0,
               "--summary", "summary", stdin=lines([EASY, INKALA, INKALA]))
    assert [(row["status"], row["correct"], row["cells_right"]) for row in done.rows] == [
        ("ok", "1", "81"), ("gave_up", "1", "81"), ("gave_up", "0", "")]
    summary = json.loads(Path("summary").read_text())
    assert summary["exact_accuracy"] == pytest.approx(2 / 3) and summary["cell_accuracy"] == 1
