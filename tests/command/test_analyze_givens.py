"""Conflicts, suspects, true candidates, expansions and minimality, against brute force."""

import random
import re

import pytest
from support import CLASH, EASY, EASY_SOLVED, HARD, MANY, STUCK, column, lines, run

SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"
FIGURES = "0123456789abcdefghijklmnop"
COLUMNS = "status,conflict,suspects,candidates,minimal,redundant"
# The box, any rules, and how many clues leave a puzzle with several solutions.
BOARDS = [("2x2", "", 3), ("2x3", "", 8), ("3x2", "", 8), ("3x3", "", 22), ("3x4", "", 62),
          ("3x2", "disjoint", 4), ("2x3", "antiknight", 3), ("3x3", "diagonal", 18),
          ("3x3", ".Thermo~R1C1~R1C2~R2C2.Cage~15~R5C5~R5C6~R6C6.~R9C9_1_2_3", 22),
          ("3x2", ".RegionSumLine~R1C1~R1C2~R1C3", 6),
          ("3x4", "diagonal", 55), ("3x6", "", 215)]


def changed(puzzle, cell, symbol="."):
    return puzzle[:cell] + symbol + puzzle[cell + 1:]


def givens(puzzle):
    return [cell for cell, symbol in enumerate(puzzle) if symbol != "."]


def only(puzzle, cells):
    return "".join(symbol if cell in cells else "." for cell, symbol in enumerate(puzzle))


def cells_in(text, side):
    return [(int(r) - 1) * side + int(c) - 1 for r, c in re.findall(r"r(\d+)c(\d+)", text)]


def candidates_in(text, side):
    if re.fullmatch(r"[1-9.]{729}", text):
        return [{int(d) for d in text[at:at + 9] if d != "."} for at in range(0, 729, 9)]
    found = [set(range(1, side + 1))] * side**2
    for r, c, digits in re.findall(r"\.~R(.)C(.)_([\d_]+)", text):
        cell = (FIGURES.index(r) - 1) * side + FIGURES.index(c) - 1
        found[cell] = set(map(int, digits.split("_")))
    return found


class Board:
    def __init__(self, box, rules, clues):
        self.options = ["--box", box] + (["--rules", rules] if rules else [])
        self.side = int(box[0]) * int(box[2])
        self.options += ["--alphabet", SYMBOLS[1:self.side + 1]]
        self.clues, self.rng = clues, random.Random(box + rules)
        self.made = self.run("generate", [], "-n", 4 if self.side <= 9 else 1, "--seed", 1)

    def run(self, command, puzzles, *options):
        return run(command, *self.options, *options, stdin=lines(puzzles)).rows

    def analyze(self, puzzles, *options):
        return self.run("analyze", puzzles, "--columns", COLUMNS, *options)

    def statuses(self, puzzles):
        return column(self.run("solve", puzzles), "status") if puzzles else []

    def solvable(self, puzzles):
        return [status in ("unique", "multiple") for status in self.statuses(puzzles)]

    def open_puzzles(self):
        return [only(row["solution"], self.rng.sample(range(self.side**2), self.clues))
                for row in self.made] + [changed(row["puzzle"], givens(row["puzzle"])[0])
                                         for row in self.made]

    def typos(self):
        """A wrong digit in a given or a blank, and some puzzles with two."""
        puzzles = []
        for i, row in enumerate(self.made * 4):
            puzzle = row["puzzle"]
            for cell in self.rng.sample(range(self.side**2), 1 + (i % 3 == 2)):
                wrong = SYMBOLS[1:self.side + 1].replace(row["solution"][cell], "")
                fitting = [s for s in wrong if s not in puzzle[cell % self.side::self.side]
                           + puzzle[cell - cell % self.side:][:self.side]]
                puzzle = changed(puzzle, cell, self.rng.choice(i % 2 and fitting or wrong))
            puzzles.append(puzzle)
        return puzzles


@pytest.fixture(scope="module", params=BOARDS, ids=lambda board: board[0] + board[1][:10])
def board(request):
    return Board(*request.param)


def test_conflicts_and_suspects(board):
    puzzles = board.typos()
    broken = [(puzzle, row) for puzzle, row in zip(puzzles, board.analyze(puzzles), strict=True)
              if row["status"] in ("unsolvable", "invalid")]
    assert broken
    expected = []
    for puzzle, row in broken:
        conflict, suspects = (cells_in(row[name], board.side) for name in ("conflict", "suspects"))
        core = only(puzzle, conflict)
        assert conflict == givens(core) and set(suspects) <= set(conflict) and not row["candidates"]
        expected += [(core, False)] + [(changed(core, cell), True) for cell in conflict]
        expected += [(changed(puzzle, cell), cell in suspects) for cell in givens(puzzle)]
    trials, verdicts = zip(*expected)
    assert board.solvable(trials) == list(verdicts)


def test_true_candidates_read_back(board):
    puzzles = board.open_puzzles() + [board.made[0]["puzzle"]]
    rows = board.analyze(puzzles)
    assert "multiple" in column(rows, "status")
    expected = []
    for puzzle, row in zip(puzzles, rows, strict=True):
        for cell, digits in enumerate(candidates_in(row["candidates"], board.side)):
            if puzzle[cell] != ".":
                assert digits == {SYMBOLS.index(puzzle[cell])}
            else:
                expected += [(changed(puzzle, cell, SYMBOLS[digit]), digit in digits)
                             for digit in range(1, board.side + 1)]
    trials, verdicts = zip(*expected)
    assert board.solvable(trials) == list(verdicts)
    # They are the same puzzles without any option.
    texts = column(rows, "candidates")
    again = run("analyze", "--columns", "candidates", stdin=lines(texts)).rows
    assert column(again, "candidates") == texts
    assert column(run("solve", "--limit", 300, stdin=lines(texts)).rows, "solutions") == column(
        board.run("solve", puzzles, "--limit", 300), "solutions")


def test_redundant_and_minimal(board):
    puzzles = column(board.made, "puzzle")
    puzzles += [changed(row["puzzle"], cell, row["solution"][cell])
                for row in board.made for cell in [row["puzzle"].index(".")]]
    alone = column(board.run("analyze", puzzles, "--columns", "minimal"), "minimal")
    for puzzle, row, minimal in zip(puzzles, board.analyze(puzzles), alone, strict=True):
        statuses = board.statuses([changed(puzzle, cell) for cell in givens(puzzle)])
        spare = [cell for cell, status in zip(givens(puzzle), statuses) if status == "unique"]
        assert cells_in(row["redundant"], board.side) == spare
        assert row["minimal"] == minimal == str(int(not spare))


def test_a_budget_gives_the_whole_answer_or_none(board):
    puzzles = board.open_puzzles() + board.typos() + column(board.made, "puzzle")
    whole, empty = board.analyze(puzzles), dict.fromkeys(COLUMNS.split(","), "")
    statuses = []
    for budget in 0, 5, 40:
        for row, right in zip(board.analyze(puzzles, "--max-guesses", budget), whole, strict=True):
            assert row in (right, empty | {"status": "gave_up"})
            statuses.append(row["status"])
    assert "gave_up" in statuses


def with_singles(puzzle, rows, cols):
    side = rows * cols
    units = [[cell for cell in range(side**2) if key(*divmod(cell, side)) == i] for i in range(side)
             for key in (lambda r, c: r, lambda r, c: c, lambda r, c: r // rows * rows + c // cols)]
    peers = [{peer for unit in units if cell in unit for peer in unit} for cell in range(side**2)]
    while True:
        marks = {cell: set(SYMBOLS[1:side + 1]) - {puzzle[peer] for peer in peers[cell]}
                 for cell in range(side**2) if puzzle[cell] == "."}
        singles = [(cell, *digits) for cell, digits in marks.items() if len(digits) == 1]
        singles += [(places[0], digit) for unit in units for digit in SYMBOLS[1:side + 1]
                    if len(places := [c for c in unit if digit in marks.get(c, ())]) == 1]
        if not singles:
            return puzzle
        for cell, digit in singles:
            puzzle = changed(puzzle, cell, digit)


@pytest.mark.parametrize("box, rules, clues", BOARDS[:5])
def test_expanded(box, rules, clues):
    board = Board(box, rules, clues)
    puzzles = board.open_puzzles() + column(board.made, "puzzle")
    assert column(board.run("analyze", puzzles, "--columns", "expanded"), "expanded") == [
        with_singles(puzzle, int(box[0]), int(box[2])) for puzzle in puzzles]


def test_what_does_not_apply_is_empty_with_a_reason():
    rows = run("analyze", "--columns", "status,expanded,trial_depth,conflict,suspects,detail",
               stdin=lines([STUCK, ".Cage~2~R1C1~R1C2.~R5C5_1",
                            ".Cage~2~R1C1~R1C2.~R5C5_1~R5C6_1", ".AntiKing.~R1C1_1"])).rows
    assert column(rows, "status") == ["unsolvable", "unsolvable", "invalid", "multiple"]
    assert not any(row["expanded"] or row["trial_depth"] for row in rows)
    assert not any(row["conflict"] or row["suspects"] for row in rows[1:])
    assert rows[0]["detail"] == "the singles contradict each other"
    assert set(column(rows[1:3], "detail")) == {"the rules have no solution even without givens"}
    assert "not for rules" in rows[3]["detail"]


def test_the_givens_of_pencilmarks_are_their_lone_digits():
    def marks(*cells):
        return "".join(d if d in cell else "." for cell in [*cells, *["123456789"] * 81][:81]
                       for d in "123456789")
    rows = run("analyze", "--columns", "conflict,suspects,candidates,detail", stdin=lines(
        [marks("12", "12", "1", "5"), marks("12", "12", "12", "5"), marks("12", "1")])).rows
    assert [(row["conflict"], row["suspects"]) for row in rows[:2]] == [("r1c3", "r1c3"), ("", "")]
    assert "pencilmarks have no solution" in rows[1]["detail"]
    assert rows[2]["candidates"].startswith(".2.......1..........3456789")


def test_a_drawing_marks_the_cells_and_reads_back():
    typo = changed(EASY_SOLVED, 0, "8")
    puzzles = [typo, EASY, CLASH, STUCK, MANY, changed(HARD, 1, "1")]
    drawn = run("analyze", "--format", "grid", stdin=lines(puzzles)).out
    assert re.search(r"^# \| 8!8[* ]3 \|", drawn, re.MULTILINE)
    assert "the puzzle has one without r1c1." in drawn
    assert column(run("validate", "--columns", "puzzle", stdin=drawn).rows, "puzzle") == puzzles
