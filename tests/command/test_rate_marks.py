"""rate on pencilmarks, and the column `techniques`."""

import random

import pytest
from pencil import Sheet
from proofs import by_id, check_steps
from support import CASES, EASY, EASY_SOLVED, HARD, column, lines, run

FIGURES = "--columns", "status,rating,pearl,diamond,technique,techniques"


def spelled(sheet):
    return "".join(str(digit) if digit in sheet.marks[cell] else "."
                   for cell in sorted(sheet.marks) for digit in range(1, 10))


def thinned(puzzle, solution, rng, count):
    """The puzzle's candidates, less some false ones."""
    sheet = Sheet(puzzle)
    false = [(cell, digit) for cell in sorted(sheet.marks) for digit in sorted(sheet.marks[cell])
             if str(digit) != solution[9 * cell[0] + cell[1]]]
    return sheet.without(rng.sample(false, count))


def test_the_candidates_of_a_puzzle_get_its_rating():
    puzzles = column(run("generate", "-n", 60, "--seed", 2).rows, "puzzle")
    marks = [spelled(Sheet(puzzle)) for puzzle in puzzles]
    assert (run("rate", "--columns", "rating", stdin=lines(marks)).out
            == run("rate", "--columns", "rating", stdin=lines(puzzles)).out)


def test_paths_start_from_the_candidates_and_each_chain_holds():
    rng = random.Random(1)
    made = run("generate", "-n", 12, "--seed", 1, "--rating", "7.0-9.0").rows
    sheets = [thinned(row["puzzle"], row["solution"], rng, 8) for row in made]
    rated = run("rate", "--steps", "steps", stdin=lines(map(spelled, sheets))).rows
    paths, proofs = by_id("steps"), 0
    for sheet, row, rating in zip(sheets, made, rated):
        last, met = check_steps(sheet, paths[int(rating["id"])])
        assert spelled(last) == spelled(Sheet(row["solution"]))
        proofs += sum(met.values())
    assert proofs


def test_a_lone_candidate_that_a_peer_still_lists_is_a_step():
    sheet = Sheet(EASY_SOLVED)
    solved = spelled(sheet)
    sheet.marks[0, 1].add(int(EASY_SOLVED[0]))
    rows = run("rate", *FIGURES, stdin=lines([solved, spelled(sheet), "123456789" * 81])).rows
    assert [(row["status"], row["rating"], row["techniques"]) for row in rows] == [
        ("unique", "0.0", ""), ("unique", "1.0", "last-cell"), ("multiple", "", "")]


def test_a_hodoku_line_lacks_what_its_filled_cells_rule_out():
    sheet = Sheet(HARD)
    solution = run("solve", "-p", HARD).rows[0]["solution"]
    cell = HARD.index(".")
    row, place = divmod(cell, 9)
    digit = min(sheet.marks[row, place] - {int(solution[cell])})
    line = f":0000:x:{HARD}:{digit}{row + 1}{place + 1}::"
    marks = spelled(sheet.without([((row, place), digit)]))
    assert run("rate", *FIGURES, stdin=line).out == run("rate", *FIGURES, stdin=marks).out


def test_the_formats_keep_the_candidates():
    source = CASES / "layouts/candidate-grid.txt"
    marks, figures = run("rate", "--format", "se", source).out.split()
    rows = run("rate", *FIGURES, source).rows
    assert len(marks) == 729 and figures == "ED={rating}/{pearl}/{diamond}".format(**rows[0])
    drawn = run("rate", "--format", "grid", stdin=marks).out
    assert run("rate", "--format", "se", stdin=drawn).out.split() == [marks, figures]
    assert run("rate", "--interactive", *FIGURES, stdin=marks + "\n").rows == rows


def test_pencilmarks_have_no_effort_and_say_why():
    row, = run("rate", "--columns", "rating,effort,detail", stdin=spelled(Sheet(EASY))).rows
    assert row["rating"] and not row["effort"] and "canonical form" in row["detail"]


def test_pencilmarks_too_full_for_chains_nested_twice_get_a_lower_bound():
    rated = run("rate", CASES / "full-marks.txt")
    assert rated.rows[0]["bound"] == "lower" and float(rated.rows[0]["rating"]) >= 11
    assert "1 lower bound" in rated.err


def test_techniques_are_those_of_the_steps():
    made = run("generate", "-n", 200, "--seed", 3).out
    rows = run("rate", "--columns", "id,techniques", "--steps", "steps", stdin=made).rows
    for row, path in zip(rows, by_id("steps").values()):
        assert sorted(row["techniques"].split()) == sorted(
            {step["technique"].replace(" ", "-") for step in path})
    for name in "x-wing", "XY-wing", "hidden-pair", "naked pair", "forcing-chain":
        word = name.lower().replace(" ", "-")
        kept = run("rate", "--columns", "id,techniques", "--where", f"techniques has {name}",
                   stdin=made).rows
        assert kept and kept == [row for row in rows if word in row["techniques"].lower().split()]
    assert "swordfish" in run("rate", "--where", "techniques has wing", stdin=made, status=2).err


def test_generate_shows_the_techniques_of_puzzles_that_it_has_rated():
    made = run("generate", "-n", 5, "--seed", 1, "--grade", "hard",
               "--columns", "puzzle,techniques")
    assert made.out == run("rate", "--columns", "puzzle,techniques", stdin=made.out).out


def test_python_gives_the_same():
    gridmill = pytest.importorskip("gridmill")
    for puzzles in [EASY, HARD], [spelled(Sheet(EASY)), spelled(Sheet(HARD))]:
        rows = run("rate", *FIGURES, "--steps", "steps", stdin=lines(puzzles)).rows
        rated = gridmill.rate(puzzles, techniques=True, steps=True, effort=True)
        assert [" ".join(names) for names in rated.techniques] == column(rows, "techniques")
        assert [str(rating) for rating in rated.rating] == column(rows, "rating")
        assert [len(path) for path in rated.steps] == list(map(len, by_id("steps").values()))
    assert "canonical form" in rated.detail[0]
