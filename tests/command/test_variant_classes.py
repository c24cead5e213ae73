"""Which variants are the same puzzle, and their copies."""

import csv
import itertools
import random
import re

import pytest
from referee import KINDS, apart, cell_of, digits_of, givens_of, random_rule, referee
from support import CASES, EASY, EASY_SOLVED, column, lines, run, shuffled

GRIDS = {4: "1234341221434321", 6: "563241124563246135351426612354435612", 9: EASY_SOLVED}
BOXES_AS_REGIONS = ".NoBoxes.Jigsaw~" + "".join(
    str(cell // 27 * 3 + cell % 9 // 3) for cell in range(81))


def kept(puzzles, *options):
    return run("dataset", "dedup", *options, stdin=lines(puzzles)).out.split()


def copies_of(puzzles, count, *options):
    rows = run("dataset", "augment", "--copies", count, "--seed", 1, *options,
               stdin=lines(puzzles)).rows
    return [row for row in rows if row["solution"]]


def solved(puzzles, *options):
    return run("solve", *options, stdin=lines(puzzles)).rows


def generated(count, *options):
    return run("generate", "-n", count, "--seed", 1, "--format", "line", *options).out.split()


def steps(puzzle):
    """How far apart the cells are that each rule names one after the other."""
    side = int(re.match(r"\.Shape~(\d)|", puzzle)[1] or 9)
    rules = ([cell_of(name, side) for name in re.findall(r"~(R\dC\d)\b", rule)]
             for rule in puzzle.split("."))
    return {tuple(apart(a, b, side)) for cells in rules for a, b in itertools.pairwise(cells)}


def test_copies_of_every_kind_are_unique_alike_and_found_again():
    rng = random.Random(1)
    drafts = [f".Shape~{side}x{side}" + random_rule(kind, digits_of(GRIDS[side]), rng)
              for kind in KINDS for side in (4, 6, 9)
              if side == 9 or not re.match("Entropic|Global", kind)]
    full = [row["puzzle"] + givens_of(row["solution"], int(len(row["solution"]) ** 0.5))
            for row in solved(drafts, "--max-guesses", 200) if row["solution"]]
    puzzles = kept(column(run("minimize", stdin=lines(full)).rows, "minimal"))
    assert len(puzzles) > 2 * len(KINDS)

    copies = copies_of(puzzles, 16)
    assert [(row["status"], row["solution"]) for row in solved(column(copies, "puzzle"))] == [
        ("unique", copy["solution"]) for copy in copies]
    assert kept(puzzles + column(copies, "puzzle")) == puzzles
    for index, puzzle in enumerate(puzzles):
        own = copies[16 * index:][:16]
        assert all(steps(copy["puzzle"]) == steps(puzzle) for copy in own)
        assert len(set(column(own, "solution"))) > 1, puzzle
        side = int(len(own[0]["solution"]) ** 0.5)
        assert referee(own[0]["puzzle"], side)(digits_of(own[0]["solution"]))


def test_copies_have_as_many_solutions_as_their_originals():
    with open(CASES / "rule-counts.tsv") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))[::3]
    copies = copies_of(column(cases, "puzzle"), 3)
    assert column(solved(column(copies, "puzzle"), "--limit", 0), "solutions") == [
        case["solutions"] for case in cases if case["solutions"] != "0" for _ in range(3)]


def least_form(puzzle, orders):
    """Of a 4x4 under any renaming, by trying every pair of orders of its lines."""
    def form(cells):
        names = {".": 0}
        return [names.setdefault(cell, len(names)) for cell in cells]
    return tuple(min(form(puzzle[down * r + across * c] for r in rows for c in columns)
                     for rows, columns in orders for down, across in ((4, 1), (1, 4))))


ORDERS = list(itertools.product(itertools.permutations(range(4)), repeat=2))


def keeps(orders, houses):
    rows, columns = orders
    return {frozenset((rows[r], columns[c]) for r, c in house) for house in houses} == houses


@pytest.mark.parametrize("rules, count", [("latin", 60), ("diagonal", 300)])
def test_classes_are_those_of_trying_every_symmetry(rules, count):
    square = list(itertools.product(range(4), repeat=2))
    diagonals = {frozenset((i, i) for i in range(4)), frozenset((i, 3 - i) for i in range(4))}
    boxes = {frozenset(cell for cell in square if (cell[0] // 2, cell[1] // 2) == box)
             for box in itertools.product(range(2), repeat=2)}
    orders = [it for it in ORDERS if rules == "latin" or keeps(it, diagonals) and keeps(it, boxes)]
    rng = random.Random(1)
    puzzles = ["".join(digit if rng.random() < 0.25 else "." for digit in "4132324123141423")
               for _ in range(count)]
    first = {}
    for puzzle in puzzles:
        first.setdefault(least_form(puzzle, orders), puzzle)
    assert len(first) < count and kept(puzzles, "--rules", rules) == list(first.values())


@pytest.mark.parametrize("one, other", [
    (".Cage~8~R1C1~R1C2~R2C1.Cage~9~R5C5~R5C6", ".Cage~9~R6C5~R5C5.Cage~8~R1C8~R1C9~R2C9"),
    (".Cage~8~R1C1~R1C2~R2C1.~R5C5_2", ".Cage~22~R1C1~R1C2~R2C1.~R5C5_8"),
    (".Cage~8~R1C1~R1C2~R1C3", ".Sum~-8_=_-1_-1_-1~R1C3~R1C1~R1C2.Cage~8~R1C2~R1C1~R1C3"),
    (".Thermo~R3C3~R4C4~R5C5.~R1C2_3", ".Thermo~R5C5~R4C4~R3C3.~R1C2_7"),
    (".Thermo~R3C3~R3C4~R4C4", ".GreaterThan~R4C4~R3C4.Thermo~R3C3~R3C4"),
    (".X~R1C1~R1C2.WhiteDot~R4C4~R4C5", ".Cage~10~R1C1~R1C2.Renban~R4C5~R4C4"),
    (".Arrow~R1C1~R2C2~R3C3", ".Sum~0_=_1_1_-1~R2C2~R3C3~R1C1"),
    (".Between~R1C1~R2C2~R3C3~R3C4", ".Between~R3C4~R3C3~R2C2~R1C1"),
    (".Entropic~R1C1~R2C2~R3C3~R3C4~R3C5", ".Entropic~R3C5~R3C4~R3C3~R2C2~R1C1"),
    (".Regex~MTI~R1C1~R1C2", ".Regex~MjE~R1C2~R1C1"),
    (".Sandwich~10~R2", ".Sandwich~10~C8"),
    (".Diagonal~1.~R1C1_1~R2C5_2", ".Diagonal~-1.~R1C9_7~R2C5_4"),
    (".AntiKnight.~R1C1_1~R2C5_2", ".AntiKnight.~R9C9_5~R8C5_1"),
    (".Palindrome~R1C1~R2C4.~R5C5_1", ".Palindrome~R1C1~R2C4.~R5C5_4"),
    (EASY, BOXES_AS_REGIONS + givens_of(shuffled(EASY, random.Random(1)), 9)),
    (EASY, ".Cage~45" + "".join(f"~R1C{i + 1}" for i in range(9)) + givens_of(EASY, 9))])
def test_the_same_puzzle_however_it_is_turned_or_written(one, other):
    assert kept([one, other]) == [one]


def test_puzzles_that_only_look_alike():
    givens = ".~R1C1_1~R1C5_2~R2C2_3~R4C7_3"
    puzzles = [rules + givens for rules in (
        ".Shape~9x9", ".NoBoxes", ".Diagonal~1", ".Diagonal~-1", ".AntiKnight", ".AntiKing",
        ".Cage~8~R7C1~R7C2~R8C1", ".Cage~9~R7C1~R7C2~R8C1", ".Cage~22~R7C1~R7C2~R8C1",
        ".Thermo~R7C1~R7C2~R8C2", ".Thermo~R8C2~R7C2~R7C1", ".Arrow~R7C1~R7C2~R8C2",
        ".Regex~MTI~R8C1~R8C2", ".Regex~MjE~R8C1~R8C2", ".Sandwich~10~R2", ".Sandwich~25~R2")]
    renamed = ".Cage~8~R7C1~R7C2~R8C1.~R1C1_2~R1C5_1~R2C2_3~R4C7_3"
    swapped = ".Diagonal~-1.~R2C1_1~R2C5_2~R1C2_3~R4C7_3"
    assert kept([*puzzles, renamed, swapped]) == [*puzzles, renamed, swapped]


def test_rules_of_the_whole_file_are_those_of_a_record():
    puzzles = generated(3, "--rules", "diagonal")
    with open("own.txt", "w") as file:
        file.write(lines(".Diagonal~-1.Diagonal~1" + givens_of(it[::-1], 9) for it in puzzles[1:]))
    assert kept(puzzles, "--rules", "diagonal", "--against", "own.txt") == puzzles[:1]
    assert kept(puzzles, "--against", "own.txt") == puzzles


def test_copies_keep_the_rules_of_the_whole_file():
    rules = "--rules", ".Diagonal~1"
    copies = copies_of(generated(5, *rules), 8, *rules)
    assert set(column(copies, "rules")) == {".Diagonal~1"}
    assert set(column(solved(column(copies, "puzzle"), *rules), "status")) == {"unique"}


@pytest.mark.parametrize("box, forms", [("3x3", 16), ("2x3", 8)])
def test_a_killer_goes_through_all_its_forms_before_it_repeats(box, forms):
    killer, = generated(1, "--rules", "killer", "--box", box)
    made = column(copies_of([killer], forms, "--box", box), "puzzle")
    assert len(set(made)) == forms and made[-1] == killer


@pytest.mark.parametrize("options", [
    ["--box", "2x4"], ["--box", "4x4"], ["--side", 13, "--rules", "latin"],
    ["--box", "3x4", "--rules", "diagonal"], ["--box", "2x3", "--rules", "jigsaw"]])
def test_classes_of_other_boards(options):
    rules = options[2:] if "jigsaw" not in options else []
    puzzles = generated(2, *options)
    copies = copies_of(puzzles, 6, *options[:2], *rules)
    for by in "class", "solution":
        assert kept(puzzles + column(copies, "puzzle"), "--by", by, *options[:2], *rules) == puzzles


def reduced_squares(side, rows):
    if len(rows) == side:
        yield "".join(rows)
    for row in map("".join, itertools.permutations(rows[0])) if len(rows) < side else ():
        if row[0] == rows[0][len(rows)] and all(a != b for old in rows for a, b in zip(old, row)):
            yield from reduced_squares(side, [*rows, row])


# One of each class, as trying every order of the columns shows.
SIXES = """
415632152463564321326514243156631245 524316243165361524136452452631615243
265431354612123546512364436125641253 634152265341413265542613126534351426
326514215643652431543162164325431256 162543354621645312216435423156531264
436521651234265413124356342165513642 254613165324326451431265542136613542
152346346125524631231564465213613452 342156523461216543435612651234164325
164325341256216534435612652143523461 351264234516642135523641165423416352
243516421365315642536124164253652431 136245215634342156624513563421451362
163245234156351462615324542631426513 546231315462461523234615152346623154
643125526413134652462531315246251364
""".split()


@pytest.mark.parametrize("side, classes", [(4, 2), (5, 2), (6, 17)])
def test_latin_squares_have_the_known_number_of_classes(side, classes):
    """Isotopy classes, with a square and its transpose in one."""
    options = "--side", side, "--rules", "latin"
    squares = SIXES if side == 6 else list(reduced_squares(side, ["12345"[:side]]))
    squares = squares + column(copies_of(squares, 2, *options), "puzzle")
    for by in "class", "solution":
        assert len(kept(squares, "--by", by, *options)) == classes
