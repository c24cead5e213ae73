"""generate with drawn rules, grades, uniform grids and known solutions."""

import pytest
from support import run

gridmill = pytest.importorskip("gridmill")


def test_all_the_options_go_together():
    known = gridmill.generate(12, seed=1, box=(2, 3), rules="killer")
    options = {"seed": 1, "box": (2, 3), "rules": "thermo,kropki", "grade": "hard", "uniform": True}
    made = gridmill.generate(20, against=[*known.puzzle, gridmill.generate().puzzle[0]], **options)
    assert set(gridmill.rate(made.puzzle).grade) == {"hard"}
    classes = set(gridmill.canon(known.solution))
    assert not classes & set(gridmill.canon(made.solution))
    assert classes & set(gridmill.canon(gridmill.generate(20, **options).solution))


@pytest.mark.parametrize("options", [{"dtype": "uint8"}, {"box": (1, 7), "rules": "latin"}])
def test_against_takes_arrays_and_boards_without_boxes(options):
    known = gridmill.generate(3, seed=1, **options)
    made = gridmill.generate(3, seed=1, against=known.puzzle, **options)
    assert not set(map(tuple, known.solution)) & set(map(tuple, made.solution))


def test_against_names_a_puzzle_whose_solution_is_unknown():
    with pytest.raises(gridmill.Error, match=r"against\[1\]: it has several solutions"):
        gridmill.generate(against=[gridmill.generate(box=(2, 2)).puzzle[0], "." * 81])


@pytest.mark.parametrize("side, rules", [(5, "latin"), (6, "thermo"), (8, "none"), (12, "none")])
def test_side_is_the_commands(side, rules):
    row, = run("generate", "--seed", 1, "--side", side, "--rules", rules).rows
    assert gridmill.generate(seed=1, side=side, rules=rules).puzzle == [row["puzzle"]]
    with pytest.raises(ValueError, match="takes the place of box"):
        gridmill.generate(side=side, box="2x2")
