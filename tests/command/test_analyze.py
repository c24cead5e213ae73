"""analyze, against brute force."""

import json
from itertools import combinations, permutations, product
from pathlib import Path

import pytest
from pencil import Sheet, units_of
from support import (CLASH, CORPORA, EASTER, EASY, EASY_SOLVED, HARD, INKALA, LOKI, MANY, column,
                     lines, needs_corpora, rows_of, run)

CANONICAL = "123456789456789123789123456231564897564897231897231564312645978645978312978312645"


def generated(count, *options):
    return run("generate", "-n", count, "--seed", 1, "--format", "line", *options).out.split()


def named(cells, side=9):
    return " ".join(f"r{cell // side + 1}c{cell % side + 1}" for cell in cells)


def test_rows():
    done = run("analyze", "--summary", "s", stdin=lines([EASY, EASTER, LOKI, MANY, CLASH, "oops"]))
    assert done.out.startswith(
        "id,puzzle,status,clues,redundant,automorphisms,trial_depth,detail")
    assert [(row["status"], row["automorphisms"], row["trial_depth"]) for row in done.rows] == [
        ("unique", "1", "0"), ("unique", "1", "2"), ("unique", "1", "3"), ("multiple", "1", ""),
        ("invalid", "", ""), ("malformed", "", "")]
    assert json.loads(Path("s").read_text())["trial_depths"] == {"0": 1, "1": 0, "2": 1, "3": 1}


@pytest.mark.parametrize("box, side, clues", [("3x3", 9, 34), ("2x3", 6, 13), ("3x4", 12, 70)])
def test_redundant_clues_are_those_that_can_go(box, side, clues):
    puzzles = generated(5, "--box", box, "--clues", clues) + generated(2, "--box", box)
    rows = run("analyze", stdin=lines(puzzles)).rows
    for puzzle, row in zip(puzzles, rows, strict=True):
        cells = [i for i, symbol in enumerate(puzzle) if symbol != "."]
        trials = run("solve", "--box", box,
                     stdin=lines(f"{puzzle[:i]}.{puzzle[i + 1:]}" for i in cells)).rows
        spare = [i for i, trial in zip(cells, trials) if trial["status"] == "unique"]
        assert row["redundant"] == named(spare, side)
        assert (side == 9) == (row["trial_depth"] != "") == (row["detail"] == "")
    assert rows[0]["redundant"] and not rows[-1]["redundant"]


def line_orders(blocks, size):
    return [[size * block + i for block, within in zip(order, inner) for i in within]
            for order in permutations(range(blocks))
            for inner in product(permutations(range(size)), repeat=blocks)]


def automorphisms(puzzle, box):
    """Tries each order of the rows and columns that keeps the lines' numbers of clues."""
    def fitting(orders, source, target):
        return [order for order in orders
                if [source[i].count(".") for i in order] == [line.count(".") for line in target]]
    rows = [tuple(row) for row in rows_of(puzzle, box[0] * box[1])]
    columns, count = list(zip(*rows)), 0
    for grid in [rows, columns] if box[0] == box[1] else [rows]:
        for down, across in product(fitting(line_orders(*box[::-1]), grid, rows),
                                    fitting(line_orders(*box), list(zip(*grid)), columns)):
            pairs = set(zip((grid[r][c] for r in down for c in across), puzzle))
            count += len(pairs | {(".", ".")}) == len(set(puzzle) | {"."})
    return count


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 3)])
def test_automorphisms(box):
    shape = ["--box", "x".join(map(str, box))]
    puzzles = generated(12, *shape, "--symmetry", "rotate180")
    if box == (3, 3):
        # Turned by half, each digit d becomes 10 - d. Those whose clues clash drop out.
        halves = [puzzle[:40] for puzzle in generated(300)]
        mirrored = str.maketrans("123456789", "987654321")
        puzzles += [f"{half}.{half[::-1].translate(mirrored)}" for half in halves]
    else:
        puzzles += column(run("solve", stdin=lines(puzzles)).rows, "solution")
    rows = [row for row in run("analyze", stdin=lines(puzzles)).rows if row["automorphisms"]]
    assert column(rows, "automorphisms") == [str(automorphisms(row["puzzle"], box)) for row in rows]
    assert set(column(rows, "automorphisms")) != {"1"}


def test_the_most_symmetric_grid():
    assert run("analyze", stdin=CANONICAL).rows[0]["automorphisms"] == "648"


def after_singles(sheet):
    """None if they end in a contradiction."""
    sheet, before = sheet.copy(), None
    while before != (before := len(sheet.placed)):
        for cell, marks in sheet.marks.items():
            if len(marks) == 1 and cell not in sheet.placed:
                sheet.place(cell, *marks)
        for unit, digit in product(units_of(sheet.box).values(), sheet.digits):
            places = sheet.places(unit, digit)
            if not places:
                return None
            if len(places) == 1 and not places <= sheet.placed.keys():
                sheet.place(*places, digit)
    return sheet if all(sheet.marks.values()) else None


def supposing(sheet, *candidates):
    sheet = sheet.copy()
    for cell, digit in candidates:
        sheet.place(cell, digit)
    return after_singles(sheet)


def test_backdoors():
    puzzles = [EASY_SOLVED, EASY, HARD, *generated(4, "--grade", "diabolical"), INKALA]
    rows = run("analyze", "--columns", "solution,backdoor_size,backdoors,backdoor",
               stdin=lines(puzzles)).rows
    for puzzle, row in zip(puzzles, rows, strict=True):
        sheet = after_singles(Sheet(puzzle))
        unknown = [i for i in range(81) if divmod(i, 9) not in sheet.placed]
        for size in range(3):
            found = [cells for cells in combinations(unknown, size) if len(supposing(
                sheet, *((divmod(i, 9), int(row["solution"][i])) for i in cells)).placed) == 81]
            if found:
                break
        assert (row["backdoor_size"], row["backdoors"], row["backdoor"]) == (
            str(size), str(len(found)), named(found[0]))
    assert set(column(rows, "backdoor_size")) == {"0", "1", "2"}


def depth_up_to_two(puzzle):
    sheet = after_singles(Sheet(puzzle))
    depth = int(len(sheet.placed) < 81)
    while len(sheet.placed) < 81:
        failed = [(cell, digit) for cell, marks in sheet.marks.items() for digit in marks
                  if len(marks) > 1 and not supposing(sheet, (cell, digit))]
        if not failed:
            return 2
        sheet = after_singles(sheet.without(failed))
    return depth


def test_trial_depth():
    puzzles = generated(12) + [INKALA]
    depths = run("analyze", "--format", "line", stdin=lines(puzzles)).out.split()
    assert depths == [str(depth_up_to_two(puzzle)) for puzzle in puzzles]
    assert set(depths) == {"0", "1", "2"}


@needs_corpora
def test_published_depths():
    known = [line.split() for line in (CORPORA / "trial-depth.tsv").read_text().splitlines()[1:]]
    depths = run("analyze", "--format", "line", stdin=lines(row[0] for row in known)).out.split()
    assert depths == [row[1] for row in known] and "3" in depths
