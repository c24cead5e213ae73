"""Each rule means what it should: counts equal those of a referee that tries every grid."""

import functools
import gzip
import itertools
import random
import re

import pytest
from referee import KINDS, digits_of, givens_of, random_rule, referee
from support import CORPORA, bulky, column, lines, needs_corpora, run

GLOBAL = {"AntiKnight", "AntiKing", "AntiConsecutive", "StrictKropki", "StrictXV"}


@functools.cache
def latin_squares():
    rows = list(itertools.permutations(range(1, 5)))
    squares = [[]]
    for _ in range(4):
        squares = [square + list(row) for square in squares for row in rows
                   if all(digit not in square[i::4] for i, digit in enumerate(row))]
    return squares


def counts(texts, **options):
    rows = run("solve", "--limit", 0, stdin=lines(texts), **options).rows
    assert not [row["detail"] for row in rows if row["status"] == "malformed"]
    return [int(count or 0) for count in column(rows, "solutions")]


@pytest.mark.parametrize("kind", KINDS)
def test_counts_on_the_smallest_board(kind):
    rng, texts = random.Random(kind), []
    for case in range(12):
        grid = rng.choice(latin_squares())
        kinds = [kind, *rng.sample(KINDS, case % 3), *["NoBoxes"] * (case % 2)]
        texts.append(".Shape~4x4" + "".join(random_rule(name, grid, rng) for name in kinds))
    expected = [sum(map(referee(text, 4), latin_squares())) for text in texts]
    assert counts(texts) == expected
    assert counts(column(run("validate", stdin=lines(texts)).rows, "puzzle")) == expected


@functools.cache
def open_puzzle(side):
    """A plain puzzle with a few hundred solutions, and those."""
    rng = random.Random(side)
    box = {6: "2x3", 9: "3x3", 16: "4x4"}[side]
    puzzle = run("generate", "--seed", 1, "--box", box, "--format", "line").out.strip()
    while counts([puzzle])[0] < 150:
        puzzle = puzzle.replace(rng.choice(puzzle.replace(".", "")), ".", 1)
    grids = run("solve", "--all", "--format", "line", stdin=puzzle).out.split()
    return f".Shape~{side}x{side}" + givens_of(puzzle, side), list(map(digits_of, grids))


@pytest.mark.parametrize("kind, side", [("Entropic", 9), *itertools.product(
    sorted({*KINDS, "RegionSumLine"} - GLOBAL - {"NoBoxes"}), [6, 9])])
def test_counts_among_the_solutions_of_a_plain_puzzle(kind, side):
    (plain, grids), rng, texts = open_puzzle(side), random.Random(kind), []
    for _ in range(5):
        grid, text = rng.choice(grids), plain
        for name in kind, kind, rng.choice(["Cage", "Cage", "Sum", "Arrow", "Renban"]):
            tries = (random_rule(name, grid, rng) for _ in range(12))
            text += next((rule for rule in tries if referee(rule, side)(grid)), "")
        texts.append(text + random_rule(kind, grid, rng) * (text == plain))
    expected = [sum(map(referee(text, side), grids)) for text in texts]
    assert any(expected) and counts(texts) == expected
    assert counts(texts, env={"GRIDMILL_ISA": "baseline"}) == expected
    # Full grids are judged by other code.
    answers = [text + givens_of("".join(map(str, grid)), side) for text in texts
               for grid in grids[:6]]
    assert [status == "valid" for status in column(run("validate", stdin=lines(answers)).rows,
                                                   "status")] == [
        obeys for text in texts for obeys in map(referee(text, side), grids[:6])]


@pytest.mark.parametrize("rule", [".GlobalEntropy", ".GlobalMod"])
def test_rules_for_every_square(rule):
    grid = run("solve", "--limit", 1, "--format", "line", stdin=rule).out.strip()
    plain = givens_of(re.sub("[1-3]", ".", grid), 9)
    grids = run("solve", "--all", "--format", "line", stdin=plain).out.split()[:300]
    obeying = run("solve", "--all", "--format", "line", stdin=plain + rule).out.split()
    assert grid in obeying
    assert [referee(rule, 9)(digits_of(one)) for one in grids] == [one in obeying for one in grids]


@pytest.mark.parametrize("rules, side, count", [
    (".AntiKnight.AntiKing.AntiConsecutive", 9, 72),  # the "miracle" grids
    (".AntiConsecutive", 6, 48), (".Diagonal~1.Diagonal~-1", 6, 8640), (".NoBoxes", 4, 576)])
def test_published_counts(rules, side, count):
    text = f".Shape~{side}x{side}{rules}"
    grids = run("solve", "--all", "--format", "line", stdin=text).out.split()
    assert len(set(grids)) == len(grids) == count
    assert all(map(referee(text, side), map(digits_of, grids[::9])))


@bulky
@pytest.mark.parametrize("names", ["diagonal", "antiknight", "antiking,jigsaw", "disjoint",
                                   "windoku"])
def test_houses_and_moves_on_a_large_board(names):
    rules = {"diagonal": ".Diagonal~1.Diagonal~-1", "antiknight": ".AntiKnight",
             "disjoint": ".DisjointSets", "windoku": ".Windoku"}.get(names)
    [row] = run("generate", "--box", "4x4", "--rules", names, "--clues", 125, "--seed", 1).rows
    text = ".Shape~16x16" + rules + givens_of(row["puzzle"], 16) if rules else row["puzzle"]
    assert referee(text, 16)(digits_of(row["solution"]))
    [solved] = run("solve", stdin=text).rows
    assert (solved["status"], solved["solution"]) == ("unique", row["solution"])
    if rules:
        plain = run("solve", "--all", "--format", "line", stdin=row["puzzle"]).out.split()
        assert sum(map(referee(text, 16), map(digits_of, plain))) == 1


def test_a_result_depends_on_its_puzzle_alone():
    puzzles = run("generate", "-n", 60, "--seed", 1, "--rules", "antiking", "--format", "line").out
    sparse = [puzzle.replace("1", ".") for puzzle in puzzles.split()]
    command = ["solve", "--rules", "antiking", "--columns", "solution,guesses"]
    backwards = run(*command, stdin=lines(sparse[::-1]), env={"GRIDMILL_ISA": "baseline"}).rows
    assert run(*command, stdin=lines(sparse)).rows == backwards[::-1]


@needs_corpora
@bulky
@pytest.mark.parametrize("name", ["killer.tsv.gz", "jigsaw.tsv.gz", "variants-mixed.tsv",
                                  "variants-short.tsv"])
def test_public_collections(name):
    with (gzip.open if name.endswith(".gz") else open)(CORPORA / name, "rt") as file:
        expected = [line.split()[1] for line in file][1:]
    assert run("solve", CORPORA / name, "--strict", "--format", "line").out.split() == expected
