"""Each function gives what the command gives."""

import json
import random
from pathlib import Path

import numpy as np
import pytest
from support import (CASES, CLASH, CORPORA, EASY, EASY_SOLVED, HARD, INKALA, MANY, STUCK, UNTIMED,
                     lines, mixed_corpus, needs_corpora, run)

gridmill = pytest.importorskip("gridmill")
pandas = pytest.importorskip("pandas")


def records(result, names):
    frame = result.to_pandas()[names].astype(object)
    return frame.where(frame.notna(), None).to_dict("records")


def assert_equal(result, names, *command, stdin=""):
    names = [name for name in names.split(",") if name != "id"]
    out = run(*command, "-q", "--format", "jsonl", "--columns", ",".join(names), stdin=stdin).out
    expected = [{name: None if value == "" else value for name, value in json.loads(line).items()}
                for line in out.splitlines()]
    assert expected and records(result, names) == expected


MIXED = mixed_corpus(300)


@pytest.mark.parametrize("keywords, options", [
    ({}, []), ({"limit": 1}, ["--limit", 1]), ({"max_guesses": 1}, ["--max-guesses", 1]),
    ({"engine": "general", "threads": 1}, ["--engine", "general"])])
def test_solve(keywords, options):
    assert_equal(gridmill.solve(MIXED, **keywords), UNTIMED, "solve", *options, stdin=lines(MIXED))


def test_count():
    assert_equal(gridmill.count(MIXED), UNTIMED, "solve", "--limit", 0, stdin=lines(MIXED))
    assert gridmill.count("." * 16).solutions == 288
    assert gridmill.count("." * 16, limit=7).complete is False


def test_validate():
    assert_equal(gridmill.validate(MIXED), "puzzle,status,detail", "validate", stdin=lines(MIXED))


def test_minimize():
    assert_equal(gridmill.minimize(MIXED, seed=5, symmetry="rotate180"),
                 "puzzle,status,minimal,clues,detail", "minimize", "--seed", 5, "--symmetry",
                 "rotate180", stdin=lines(MIXED))


def test_canon():
    rows = run("canon", stdin=lines(MIXED)).rows
    assert gridmill.canon(MIXED) == [row["canonical"] or None for row in rows]
    with pytest.raises(ValueError, match="not 16x16"):
        gridmill.canon(np.zeros(256, int))


def test_augment():
    assert_equal(gridmill.augment(MIXED, 3, seed=4), "source,puzzle,solution,status,detail",
                 "dataset", "augment", "--copies", 3, "--seed", 4, stdin=lines(MIXED))
    assert gridmill.augment(np.zeros((9, 9), "i2"), 5).puzzle.shape == (5, 9, 9)


def test_rate_and_its_steps():
    some = MIXED[40:60]
    rated = gridmill.rate(some, steps=True, effort=True)
    assert_equal(rated, "puzzle,status,rating,bound,technique,grade,detail", "rate", "--steps",
                 "steps.jsonl", stdin=lines(some))
    steps = [{"id": row, "step": number, **step} for row, path in enumerate(rated.steps, 1)
             for number, step in enumerate(path or [], 1)]
    assert steps == [json.loads(line) for line in Path("steps.jsonl").read_text().splitlines()]
    efforts = run("rate", "--columns", "id,effort", stdin=lines(some)).rows
    assert [f"{effort:.2f}" for effort in rated.effort] == [r["effort"] or "nan" for r in efforts]
    assert gridmill.rate([EASY, "." * 15]).status.tolist() == ["unique", "malformed"]


def test_nested_ratings():
    some = [INKALA, HARD, MANY]
    for until, names in ("rating", "rating,pearl,diamond,bound"), ("diamond", "diamond,bound"):
        assert_equal(gridmill.rate(some, nested=True, until=until), names, "rate", "--nested",
                     stdin=lines(some))
    assert gridmill.rate(INKALA, nested=False).bound == "lower"
    path = gridmill.rate(INKALA, nested=True, steps=True).steps
    assert any(step["technique"].startswith("nested") for step in path)


def test_analyze():
    some = MIXED[40:60] + [INKALA, "1234341221434..."]
    analyzed = gridmill.analyze(some, backdoors=True)
    assert_equal(analyzed, "puzzle,status,clues,automorphisms,trial_depth,backdoor_size,backdoors",
                 "analyze", stdin=lines(some))
    rows = run("analyze", "--columns", "redundant,backdoor", stdin=lines(some)).rows
    for name in "redundant", "backdoor":
        assert [cells or [] for cells in getattr(analyzed, name)] == [r[name].split() for r in rows]


@pytest.mark.parametrize("rules", ["", "diagonal"])
def test_analyze_broken_and_open_puzzles(rules):
    some = MIXED[40:46] + ["11" + "." * 79, "12345678" + "." * 36 + "9" + "." * 36, "1" + "." * 15,
                           ".AntiKing.~R1C1_1", ".Cage~2~R1C1~R1C2", "12......." * 81]
    names = ["minimal", "conflict", "suspects", "candidates", "expanded"]
    analyzed = gridmill.analyze(some, rules=rules, **dict.fromkeys(names, True))
    rows = run("analyze", *["--rules", rules][:2 * bool(rules)], "--columns",
               ",".join(analyzed.columns), stdin=lines(some)).rows
    assert list(analyzed.minimal) == [row["minimal"] == "1" for row in rows]
    for name in [*names[1:], "status", "detail"]:
        spelled = [" ".join(value) if isinstance(value, list) else value or ""
                   for value in getattr(analyzed, name)]
        assert spelled == [row[name] for row in rows]
    assert gridmill.analyze("." * 81, candidates=True, max_guesses=0).status == "gave_up"


@pytest.mark.parametrize("keywords", [
    {}, {"grade": "hard"}, {"rating": (2.0, 4.2)}, {"clues": (30, 34), "symmetry": "mirror"},
    {"clues": 40}, {"box": "3x2"}, {"alphabet": "WXYZ"}], ids=str)
def test_generate(keywords):
    options = [f"--{key}={'-'.join(map(str, value)) if isinstance(value, tuple) else value}"
               for key, value in keywords.items()]
    made = gridmill.generate(20, seed=9, **keywords)
    assert_equal(made, "puzzle,solution,clues", "generate", "-n", 20, "--seed", 9, *options)
    assert gridmill.generate(5, seed=9, first_id=16, **keywords).puzzle == made.puzzle[15:]


def test_a_drawn_seed_makes_the_same_again():
    made = gridmill.generate(3, dtype="i8")
    assert made.puzzle.shape == (3, 81) and made.puzzle.dtype == "i8"
    assert (gridmill.generate(3, seed=made.seed, dtype="u1").puzzle == made.puzzle).all()
    assert gridmill.generate(3).seed != made.seed


def test_magic():
    square = [[4, 3, 8, 4], [9, 5, 1, 9], [2, 7, 6, 2]]
    rng = random.Random(1)
    grids = [square, [[5]], [row * 3 for row in square * 2],
             [[rng.randrange(-3, 12) for _ in range(5)] for _ in range(4)]]
    texts = [json.dumps(grid) for grid in grids]
    for given in grids, texts, pandas.Series(texts):
        assert_equal(gridmill.magic(given), "rows,cols,status,count,positions", "magic",
                     stdin=lines(texts))
    for one in square, np.array(square, "u8"), texts[0]:
        assert (gridmill.magic(one).count, gridmill.magic(one).positions) == (1, "r1c1")
    assert gridmill.magic(np.array([square] * 3)).count.tolist() == [1, 1, 1]
    assert gridmill.magic(np.array(square) + 2**32).count == 0
    assert gridmill.magic([texts[0], "[[1,2],[3]]", None]).status.tolist() == [
        "ok", "malformed", "malformed"]


def test_pencilmarks_are_solved_and_have_no_canonical_form():
    marks = "".join("123456789" if cell == "." else cell.rjust(int(cell), ".").ljust(9, ".")
                    for cell in EASY)
    assert_equal(gridmill.solve([marks, marks]), UNTIMED, "solve", stdin=lines([marks, marks]))
    assert gridmill.solve([HARD, marks]).solution[1] == EASY_SOLVED
    assert gridmill.augment(marks).detail[0].endswith("take pencilmarks")


@pytest.mark.parametrize("puzzle", [EASY, EASY.replace(".", "0"), HARD, MANY, CLASH, STUCK, "12"])
def test_one_puzzle_gets_what_it_gets_in_a_batch(puzzle):
    names = UNTIMED.split(",")[1:]
    one, [expected] = gridmill.solve(puzzle), records(gridmill.solve([puzzle]), names)
    assert {name: getattr(one, name) for name in names} == expected == records(one, names)[0]


@needs_corpora
@pytest.mark.parametrize("name", [
    "kaggle.csv.gz", "random-minimal.txt.gz", "17-clue.txt.gz", "top1465.txt.gz", "4x4.txt",
    "hardest-1106.txt.gz", "multi-solution.txt.gz", "mixed-sizes.txt", "one-12x12-commas.txt"])
def test_the_corpora(name):
    [batch] = gridmill.read(CORPORA / name)
    assert_equal(gridmill.solve(batch), UNTIMED, "solve", CORPORA / name)
    assert gridmill.solve(list(batch)).solution == gridmill.solve(batch).solution


@pytest.mark.parametrize("path", sorted((CASES / "spellings").glob("*")), ids=lambda p: p.name)
def test_read_takes_what_the_command_takes(path):
    [batch] = gridmill.read(path)
    assert_equal(gridmill.solve(batch), UNTIMED, "solve", path)
