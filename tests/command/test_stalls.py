"""Kinds of rules on which a search that only propagates and guesses never ends."""

import random
from pathlib import Path

import pytest
from referee import digits_of, givens_of, name_of, ray, referee
from support import EASY_SOLVED, bulky, column, lines, run

STALLS = (Path(__file__).parents[1] / "cases" / "stalls.txt").read_text().split()
GRID = digits_of(EASY_SOLVED)
BUDGET = 10_000


def solve(texts, *options, **more):
    return run("solve", "--max-guesses", BUDGET, "--columns", "status,solution,solutions,guesses",
               *options, stdin=lines(texts), **more).rows


def sum_of(cells, weights=None, excess=0):
    """A rule that GRID obeys, unless it has an excess."""
    weights = weights or [1] * len(cells)
    total = sum(GRID[cell] * weight for cell, weight in zip(cells, weights)) + excess
    return (f".Sum~{total}_=_{'_'.join(map(str, weights))}~"
            + "~".join(name_of(cell, 9) for cell in cells))


def common_factor(rng, excess):
    cells, factor = rng.sample(range(81), 24), rng.choice([2, 3, 4, 7, 13, 17])
    return (sum_of(cells[:16], [factor] * 8 + [1] * 8, excess)
            + sum_of(cells[8:], [1] * 8 + [-factor] * 8))


def rows_shared_out(rng, excess):
    cells = [9 * row + i for row in rng.sample(range(9), 4) for i in range(9)]
    rng.shuffle(cells)
    return sum_of(cells[:12], excess=excess) + sum_of(cells[12:24]) + sum_of(cells[24:])


def sum_within_a_sum(rng, excess):
    cells = rng.sample(range(81), 24)
    return sum_of(cells, excess=80 * excess) + sum_of(cells[8:])


def peers_made_equal(rng, excess):
    cells = rng.sample(range(9, 81), 16)
    return sum_of([0, *cells], excess=(GRID[1] - GRID[0]) * excess) + sum_of([1, *cells])


def gap_between_totals(rng, excess):
    cells = rng.sample(range(81), 13)
    return sum_of(cells, [100] * 12 + [1], 50 * excess)


KINDS = [common_factor, rows_shared_out, sum_within_a_sum, peers_made_equal, gap_between_totals]


@pytest.mark.parametrize("kind", KINDS)
def test_sums_that_contradict_each_other(kind):
    texts = [kind(random.Random(seed), excess) for seed in range(5) for excess in (0, 1)]
    rows = solve(texts)
    assert column(rows, "status") == ["multiple", "unsolvable"] * 5
    assert all(referee(text, 9)(digits_of(row["solution"]))
               for text, row in zip(texts[::2], rows[::2]))


def test_diagonals_that_need_too_many_high_digits():
    text = "".join(f".LittleKiller~{7 * len(ray(cell, 9)) + 2}~{name_of(cell, 9)}"
                   for cell in (0, 9, 18, 7, 8, 73))
    assert column(solve([text]), "status") == ["unsolvable"]


@bulky
def test_the_stored_stalls():
    rows = solve(STALLS)
    assert column(rows, "status") == ["multiple", "unsolvable", "unique"]
    assert referee(STALLS[0], 25)([int(symbol, 36) for symbol in rows[0]["solution"]])


def test_scattered_regions_need_no_givens():
    [row] = run("minimize", stdin=STALLS[2]).rows
    [thinned] = solve([row["minimal"]])
    assert (row["clues"], thinned["status"]) == ("0", "unique")
    assert referee(STALLS[2], 9)(digits_of(thinned["solution"]))


def test_a_long_search_depends_on_its_puzzle_alone():
    rules = rows_shared_out(random.Random(1), 1)
    texts = [rules + givens_of(EASY_SOLVED[:count], 9) for count in range(4)]
    texts += [kind(random.Random(2), 1) for kind in KINDS]
    assert solve(texts) == solve(texts[::-1], env={"GRIDMILL_ISA": "baseline"})[::-1]
