"""generate for training sets: lines and dots, uniform grids, grades, and --against."""

import hashlib
import itertools
import math
import re
from collections import Counter
from pathlib import Path

import pytest
from referee import cell_of, digits_of, referee
from support import EASY, MANY, bulky, column, lines, run, size_limit

# A seed names the same data set in every release. These may never change.
PINNED = {
    "-n 5 --rules thermo": "50b72253b22c04e9",
    "-n 3 --rules arrow --symmetry rotate180": "7482256eabbf4114",
    "-n 5 --rules kropki --clues 20-24": "d7ae91a5695f7eac",
    "-n 3 --rules thermo,arrow,kropki,diagonal": "37874e8dd10b0733",
    "-n 5 --rules thermo,kropki,killer,jigsaw --side 6": "c8a1d937505f8ad8",
    "-n 5 --rules arrow,thermo,latin --side 5": "094e8e8def5f5341",
    "-n 9 --rules thermo,arrow,kropki --side 4 --uniform": "eed7d5616a5ba69c",
}
PINNED_OTHERS = {
    "-n 20 --uniform": "0ad9978b860f823c",
    "-n 20 --uniform --box 3x2 --clues 9": "4535c803d260b3cf",
    "-n 3 --rules thermo --grade hard": "549daf03f42beb99",
    "-n 3 --rules killer --grade medium --side 6": "de85e980e439b5e6",
    "-n 3 --rules diagonal --grade diabolical": "799642ffcca65f49",
    "-n 9 --side 6 --grade medium": "382fbbdad23c9cfc",
}
DRAWN = {"thermo": "Thermo", "arrow": "Arrow", "kropki": "WhiteDot|BlackDot", "killer": "Cage",
         "jigsaw": "Jigsaw"}
GRADES = ["easy", "medium", "hard", "diabolical", "extreme"]


def generate(options, *more, **rest):
    return run("generate", "--seed", 1, *options.split(), *more, **rest)


def digest(done):
    return hashlib.sha256(done.stdout).hexdigest()[:16]


def check_drawing(puzzle, side):
    """Marks join neighbours, share no step, and do not cross; lines share no cell."""
    on_lines, steps = [], []
    for name, cells in re.findall(r"\.(Thermo|Arrow|\w+Dot)~([^.]+)", puzzle):
        path = [divmod(cell_of(cell, side), side) for cell in cells.split("~")]
        on_lines += [] if "Dot" in name else path
        for (r1, c1), (r2, c2) in zip(path, path[1:]):
            assert max(abs(r1 - r2), abs(c1 - c2)) == 1
            steps.append((r1 + r2, c1 + c2))  # steps that cross have one midpoint
    assert len(set(on_lines)) == len(on_lines) and len(set(steps)) == len(steps) > 0


@pytest.mark.parametrize("options", PINNED)
def test_drawn_rules_are_true_needed_and_tidy(options):
    made = generate(options)
    assert digest(made) == PINNED[options]
    puzzles = column(made.rows, "puzzle")
    assert column(run("solve", "--strict", stdin=lines(puzzles)).rows, "solution") == column(
        made.rows, "solution")
    for row in made.rows:
        side = math.isqrt(len(row["solution"]))
        assert side == 5 or referee(row["puzzle"], side)(digits_of(row["solution"]))
        check_drawing(row["puzzle"], side)
    without = [re.sub(rf"\.({name})~[^.]+", "", puzzle) or "." * 81
               for kind, name in DRAWN.items() if kind in options for puzzle in puzzles]
    assert set(column(run("solve", stdin=lines(without)).rows, "status")) == {"multiple"}


@pytest.mark.parametrize("options", PINNED_OTHERS)
def test_a_seed_names_uniform_and_graded_puzzles(options):
    env = {"GRIDMILL_ISA": "baseline", "GRIDMILL_CHUNK": "2"}
    assert digest(generate(options, "-j", 3, env=env)) == PINNED_OTHERS[options]


def test_givens_beside_lines_keep_their_count_and_symmetry():
    for row in generate("-n 5 --rules thermo --clues 20 --symmetry rotate180").rows:
        cells = {cell_of(cell, 9) for cell in re.findall(r"(R.C.)_", row["puzzle"])}
        assert len(cells) == 20 and cells == {80 - cell for cell in cells}


def test_drawn_lines_avoid_those_of_the_user():
    for row in generate("-n 20 --side 6 --rules .Thermo~R3C2~R3C3~R4C4,arrow").rows:
        check_drawing(row["puzzle"], 6)


def uniform_grids(options, count):
    side = math.prod(map(int, options.split("x")))
    return generate(f"--uniform --box {options} --clues {side**2} --format line -n {count}").out


def is_likely(seen, expected):
    """Pearson's statistic is within four standard deviations of its mean."""
    freedom = len(expected) - 1
    statistic = sum((seen[key] - mean)**2 / mean for key, mean in expected.items())
    return abs(statistic - freedom) < 4 * math.sqrt(2 * freedom)


def test_all_288_small_grids_are_equally_likely():
    seen = Counter(uniform_grids("2x2", 288 * 100).split())
    assert len(seen) == 288 and is_likely(seen, dict.fromkeys(seen, 100))


@bulky
def test_classes_of_6x6_grids_come_by_their_sizes():
    count, grids, transformations = 40_000, 28_200_960, 720 * 48 * 72
    seen = Counter(run("canon", "--format", "line", stdin=uniform_grids("2x3", count)).out.split())
    rows = run("analyze", "--columns", "automorphisms", stdin=lines(seen)).rows
    sizes = {form: transformations // int(row["automorphisms"]) for form, row in zip(seen, rows)}
    assert len(sizes) == 49 and sum(sizes.values()) == grids
    assert is_likely(seen, {form: count * size / grids for form, size in sizes.items()})


def share_of_pure_bands():
    """Of all 9x9 grids, those whose first band has the same three sets in each box's rows."""
    orders = [list(map("".join, itertools.permutations(part))) for part in ("123", "456", "789")]
    bands = [f"123456789456{a}{b}789{c}{d}" + "." * 54
             for a, b, c, d in itertools.product(orders[2], orders[0], orders[0], orders[1])]
    forms = Counter(run("canon", "--format", "line", stdin=lines(bands)).out.split())
    counts = column(run("solve", "--limit", 0, stdin=lines(forms)).rows, "solutions")
    # The first box is labelled, and the other two are in order, as are their columns.
    total = math.factorial(9) * 72 * sum(int(n) * k for n, k in zip(counts, forms.values()))
    return total / 6_670_903_752_021_072_936_960


def pure_chutes(grid):
    for cells in grid, "".join(grid[i::9] for i in range(9)):
        for top in 0, 27, 54:
            yield len({frozenset(cells[i:i + 3]) for i in range(top, top + 27, 3)}) == 3


@bulky
def test_each_band_and_stack_of_a_9x9_is_pure_as_often_as_the_counts_say():
    count, share = 1500, share_of_pure_bands()
    pure = list(map(sum, zip(*map(pure_chutes, uniform_grids("3x3", count).split()))))
    deviation = math.sqrt(count * share * (1 - share))
    assert all(abs(seen - count * share) < 4 * deviation for seen in pure)
    assert abs(sum(pure) - 6 * count * share) < 4 * math.sqrt(6) * deviation


def test_a_target_does_not_choose_among_uniform_grids():
    plain, few = (column(generate("-n 30 --uniform --side 6", *more).rows, "solution")
                  for more in ([], ["--clues", 11]))
    assert plain == few


@pytest.mark.parametrize("options, grades", [
    ("--rules thermo", GRADES), ("--rules kropki,arrow --side 6 --clues 1-4", GRADES[1:4]),
    ("--rules killer --side 6", GRADES[:4]), ("--rules jigsaw --side 8", GRADES[:4]),
    ("--box 3x2", GRADES[:4]), ("--side 12", GRADES[:3]),
    ("--pattern x..x...x..x...x..xx..x...x..x...x..x", GRADES[:2])])
def test_a_grade_is_the_one_that_rate_gives(options, grades):
    for grade in grades:
        made = generate(options, "-n", 2, "--grade", grade)
        box = ["--box", "3x2"] if "3x2" in options else []
        assert column(run("rate", *box, stdin=made.out).rows, "grade") == [grade] * 2


@bulky
def test_a_grade_that_a_board_lacks_is_refused_with_those_that_it_has():
    error = generate("--side 5 --rules latin --grade medium", status=2).err
    assert re.search("only easy.* and diabolical are within reach", error)


@pytest.mark.parametrize("options, message", [
    ("--uniform --side 8", "4x4, 6x6 and 9x9, not 8x8"),
    ("--uniform --rules diagonal", "those of plain Sudoku"),
    ("--uniform --rules jigsaw,thermo", "those of plain Sudoku"),
    ("--uniform --pattern " + EASY, "cannot be uniform"),
    ("--rules arrow --side 12", "at most 9x9"),
    ("--rules jigsaw --side 17", "17x17 has none"),
    ("--rules thermo --box 3x2", "usual boxes"),
    ("--rules kropki,.StrictKropki", "forbids the dots"),
    ("--side 25 --grade extreme", "easy, medium, hard or diabolical"),
    ("--field puzzle", "--against")])
def test_refusals(options, message):
    assert message in generate(options, status=2).err


@pytest.mark.parametrize("known, options", [
    ("--side 6", "--side 6"), ("--side 6 --rules killer", "--side 6 --rules thermo --uniform"),
    ("--side 6", "--side 6 --grade medium"), ("--side 6", "--side 6 --rules killer"),
    ("", ""), ("--rules diagonal --format line", "--rules diagonal"),
    ("--side 6 --rules jigsaw", "--side 6 --rules jigsaw"),
    ("--side 7 --rules latin --format line", "--side 7 --rules latin")])
def test_against_leaves_out_the_classes_of_a_file(known, options):
    Path("known").write_text(generate(known, "-n", 12).out)

    def classes(*arguments):
        grids = generate(*arguments, "-n", 12, "--format", "line", "--columns", "solution").out
        has_boxes = not re.search("jigsaw|latin", options)
        forms = run("canon", "--format", "line", stdin=grids).out if has_boxes else grids
        return set(forms.split())

    def shares_solutions(*more):
        return classes(known) & classes(options, *more)
    assert shares_solutions() and not shares_solutions("--against", "known")


def test_against_shards_and_resumes_only_with_the_same_classes():
    known = generate("-n 9 --side 6 --format line").out.split()
    for name, puzzles in ("a", known), ("b", known[::-1] + [EASY]), ("c", known[:2]):
        Path(name).write_text(lines(puzzles))
    options = "-n 2000 --side 6 --against"
    whole = generate(options, "a")
    part = generate(options, "a", "--shard", "2/3").rows
    assert part and all(row == whole.rows[int(row["id"]) - 1] for row in part)
    generate(options, "a", "-o", "out", status=2, preexec_fn=size_limit(60000))
    assert "--against" in generate(options, "c", "-o", "out", "--resume", status=2).err
    generate(options, "b", "-o", "out", "--resume")
    assert Path("out").read_text() == whole.out


@pytest.mark.parametrize("rules", ["none", "killer", "thermo"])
def test_against_refuses_when_no_class_is_left(rules):
    Path("known").write_text(generate("-n 30 --side 4").out)
    assert "no class" in generate("--side 4 --against known --rules", rules, status=2).err


@pytest.mark.parametrize("record, cause", [(MANY, "several solutions"), (EASY[1:], "80 cells")])
def test_against_refuses_a_record_whose_solution_is_unknown(record, cause):
    Path("known").write_text(lines([EASY, EASY, record, EASY]))
    error = generate("--against known", status=2).err
    assert "known, line 3" in error and cause in error


def test_distinct_variants():
    options = "-n 20 --side 4 --rules diagonal --clues 14"
    for more, has_repeats in ([], True), (["--distinct"], False):
        made = generate(options, *more).out
        assert (run("dataset", "dedup", stdin=made).out != made) == has_repeats


def test_against_takes_the_alphabet_of_the_run_or_a_usual_one():
    options = "generate", "--side", 6, "--seed", 1, "-n", 2
    run(*options, "-o", "digits.csv")
    options += "--alphabet", "uvwxyz"
    run(*options, "-o", "letters.csv")
    rows = run(*options, "--against", "letters.csv").rows
    assert rows == run(*options, "--against", "digits.csv").rows != run(*options).rows
