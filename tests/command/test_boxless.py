"""Boards without boxes: Latin squares, and jigsaws of a prime side."""

import json

import pytest
from support import column, lines, rows_of, run

LATIN = "1234523451345124512351234"
OPEN = ".2345" "2.451" "34.12" "451.3" "5123."


def is_solved(grid, side, regions=None):
    houses = rows_of(grid, side) + [grid[i::side] for i in range(side)]
    for label in set(regions or ""):
        houses.append([digit for digit, own in zip(grid, regions) if own == label])
    return all(len(set(house)) == len(house) == side for house in houses)


@pytest.mark.parametrize("side, count", [(3, 12), (4, 576), (5, 161280)])
def test_latin_squares_have_their_known_numbers(side, count):
    for text, options in [("." * side**2, ["--rules", "latin"]),
                          (f".Shape~{side}x{side}.NoBoxes", [])]:
        done = run("solve", "--limit", 0, *options, stdin=text + "\n")
        assert column(done.rows, "solutions") == [str(count)]


@pytest.mark.parametrize("text", [
    OPEN, OPEN.replace(".", "0"), lines(rows_of(OPEN, 5)), ",".join(OPEN),
    lines(" ".join(row) for row in rows_of(OPEN, 5)), f"id,puzzle\n7,{OPEN}",
    json.dumps({"puzzle": [[int(c) for c in row] for row in rows_of(OPEN.replace(".", "0"), 5)]})])
def test_cells_alone_are_a_latin_square_only_on_request(text):
    assert column(run("solve", "--rules", "latin", stdin=text).rows, "solution") == [LATIN]


def test_cells_alone_are_refused_with_advice():
    for options in [[], ["--side", 5], ["--side", 5, "--rules", "diagonal"]]:
        assert "latin" in run("solve", *options, stdin=f"puzzle\n{OPEN}\n", status=2).err


@pytest.mark.parametrize("side", [3, 5, 6, 7, 11])
def test_generated_latin_squares_read_back(side):
    options = ["-n", 2, "--seed", 1, "--side", side, "--rules", "latin"]
    made = run("generate", *options)
    assert all(is_solved(grid, side) for grid in column(made.rows, "solution"))
    drawn = run("generate", *options, "--format", "grid")
    for solved in [run("solve", stdin=made.out), run("solve", *options[4:], stdin=drawn.out)]:
        assert column(solved.rows, "status") == ["unique"] * 2
        assert column(solved.rows, "solution") == column(made.rows, "solution")


@pytest.mark.parametrize("side, rules", [(5, "jigsaw"), (7, "jigsaw"), (6, "latin,jigsaw")])
def test_a_jigsaw_reads_the_same_in_every_form(side, rules):
    for row in run("generate", "-n", 2, "--seed", 1, "--side", side, "--rules", rules).rows:
        regions, givens = row["puzzle"].split("Jigsaw~")[1].split(".")
        assert is_solved(row["solution"], side, regions)
        assert regions != "".join(sorted(regions))
        grid = ["."] * side**2
        for given in givens.split("~")[1:]:
            grid[(int(given[1]) - 1) * side + int(given[3]) - 1] = given[5]
        grid = "".join(grid)
        for text in [row["puzzle"], grid + regions, f"puzzle,regions\n{grid},{regions}",
                     f"{grid} {regions}", json.dumps({"puzzle": grid, "regions": regions})]:
            solved, = run("solve", stdin=text + "\n").rows
            assert (solved["status"], solved["solution"]) == ("unique", row["solution"])


def test_a_clash_is_named_once_and_no_box_is_drawn():
    row, = run("validate", "--rules", "latin", stdin="11" + "." * 23).rows
    assert row["detail"] == "1 twice in row 1: r1c1 r1c2"
    drawn = run("solve", "--rules", "latin", "--format", "grid", stdin=OPEN).out
    assert drawn.count("+-----------+") == 2 and "| 1 2 3 4 5 |\n| 2 3 4 5 1 |" in drawn


def test_a_field_of_rules_is_not_taken_for_an_empty_board():
    for options in [["--side", 7], ["--rules", "none"]]:
        done = run("solve", *options, stdin=f"puzzle,rules\n{OPEN},.NoBoxes\n", status=2)
        assert "5x5" in done.err or "25 cells" in done.err


def test_answers_are_scored(tmp_path):
    (tmp_path / "p.jsonl").write_text(lines(
        json.dumps({"response": f"It is:\n{lines(rows_of(grid, 5))}"})
        for grid in [LATIN, "2" + LATIN[1:]]))
    done = run("dataset", "score", "--rules", "latin", "--predictions", tmp_path / "p.jsonl",
               stdin=lines([OPEN] * 2))
    assert [(row["correct"], row["cells_right"]) for row in done.rows] == [("1", "25"), ("0", "24")]


def test_what_needs_boxes_says_so():
    for options in [[], ["--rules", "diagonal"], ["--rules", "latin,windoku"]]:
        assert "boxes" in run("generate", "--side", 5, *options, status=2).err
    assert "not both" in run("generate", "--side", 4, "--box", "2x2", status=2).err
    assert "3 to 25" in run("generate", "--side", 26, status=2).err
