"""gridmill.reward, as TRL calls it and as a policy would try to cheat it."""

import functools
import itertools
import json
import math
import pickle
import random
import statistics
from pathlib import Path

import numpy as np
import pytest
from answers import evasions, wrappings
from support import EASY, EASY_SOLVED, MANY, column, lines, run

gridmill = pytest.importorskip("gridmill")

WRONG = EASY_SOLVED.translate(str.maketrans("12", "21"))
DIGITS = "123456789"


def rewards(puzzle, completions, **columns):
    return gridmill.reward(completions=completions, puzzle=puzzle, **columns)


def filled(puzzle, digits):
    digits = iter(digits)
    return "".join(next(digits) if cell == "." else cell for cell in puzzle)


def overlaid(puzzle, grid):
    return "".join(digit if cell == "." else cell for cell, digit in zip(puzzle, grid))


def as_rows(grid, between=" "):
    side = math.isqrt(len(grid))
    return "\n".join(between.join(grid[at:at + side]) for at in range(0, len(grid), side))


@functools.cache
def samples():
    """Each is a puzzle, its givens and its solution."""
    found = []
    for keywords in [{"box": "2x2"}, {"box": "2x3"}, {}, {"box": (1, 5), "rules": "latin"},
                     {"box": "2x3", "rules": "killer"}, {"rules": "diagonal"}]:
        made = gridmill.generate(8, seed=1, **keywords)
        for puzzle, solution in zip(made.puzzle, made.solution):
            givens, rules = ("." * 36, "") if "Cage" in puzzle else (puzzle, keywords.get("rules"))
            found.append((puzzle, rules, givens, solution))
    return found


def test_it_is_called_as_trl_calls_it():
    puzzles, rules, _, solutions = zip(*(sample for sample in samples() for _ in range(2)))
    count = len(puzzles)
    texts = [as_rows(solution) if row % 2 else "No idea." for row, solution in enumerate(solutions)]
    function = pickle.loads(pickle.dumps(gridmill.reward))
    found = function(
        prompts=[[{"role": "user", "content": "Solve."}]] * count, puzzle=list(puzzles),
        completions=[[{"role": "assistant", "content": text}] for text in texts], rules=list(rules),
        completion_ids=[[1, 2]] * count, trainer_state=object(), log_metric=print, id=range(count),
        solution=["1"] * count, box=[[0, 0, 640, 480], "2x3"] * (count // 2), columns=[0] * count,
        threads=["a"] * count, image=[object()] * count)
    assert function.__name__ == "reward"
    assert found == [0, 1] * (count // 2) and {type(value) for value in found} == {float}
    assert rewards([], []) == []


def test_only_the_assistants_last_words_count():
    def turn(content, role="assistant", **more):
        return {"role": role, "content": content, **more}
    call = {"type": "function", "function": {"name": "check", "arguments": {"grid": EASY_SOLVED}}}
    right = [
        turn(EASY_SOLVED), [turn(EASY_SOLVED, reasoning_content=WRONG)], EASY_SOLVED.encode(),
        [turn([{"type": "thinking", "text": WRONG}, {"type": "text", "text": EASY_SOLVED}])],
        [turn(WRONG, tool_calls=[call]), turn(EASY_SOLVED), turn(WRONG, "tool")],
        f"{WRONG}</think>{EASY_SOLVED}", f"<think>{WRONG}<answer>{EASY_SOLVED}</answer>"]
    none = [
        [turn("", reasoning_content=EASY_SOLVED)], [turn(EASY_SOLVED, "user")],
        [{"role": "assistant", "tool_calls": [call]}, turn(EASY_SOLVED, "tool")],
        [turn(EASY_SOLVED), turn("I take that back.")], f"<think>The answer is {EASY_SOLVED}"]
    assert rewards(EASY, right + none) == [1] * len(right) + [0] * len(none)


def test_columns_of_rules_are_honoured():
    made = run("generate", "-n", "1", "--seed", "1", "--rules", "diagonal", "--format", "jsonl")
    row = json.loads(made.stdout)
    plain = gridmill.solve(row["puzzle"]).solution
    assert plain != row["solution"] and rewards(row["puzzle"], [plain], rules=[None]) == [1]
    for columns in {"rules": [row["rules"]] * 2}, {"rules": "diagonal"}, {"variant": "Sudoku X"}:
        right, wrong = rewards(row["puzzle"], [row["solution"], plain], **columns)
        assert wrong < right == 1
    grids = ["2134342143121243", "1234341221434321"]
    right, wrong = rewards("." * 16, grids, regions="0111021302230233")
    assert wrong < right == 1 and rewards("." * 16, grids) == [1, 1]
    tall = gridmill.generate(1, seed=1, box="3x2").solution
    assert rewards("." * 36, tall, box=["3x2"]) == [1] != rewards("." * 36, tall)
    assert rewards("." * 36, tall * 2, box=(3, 2)) == [1, 1]


def test_any_solution_and_any_form_of_puzzle():
    solutions = {gridmill.solve(MANY, engine=engine).solution for engine in ("naive", "lanes")}
    assert rewards(MANY, solutions) == [1, 1]
    cells = np.array([int(cell) for cell in EASY.replace(".", "0")])
    marks = "".join(DIGITS if cell == "." else "".join(d if d == cell else "." for d in DIGITS)
                    for cell in EASY)
    forms = [cells, cells.reshape(9, 9).tolist(), as_rows(EASY), EASY.encode(), marks]
    assert rewards(forms, [EASY_SOLVED] * 5) == [1] * 5


@pytest.mark.parametrize("columns, words", [
    ({"puzzle": [EASY, EASY[1:]]}, r"puzzle\[1\]: 80 cells"),
    ({"puzzle": "4..3.....3..51..2...1..4."}, "25 cells.*Latin square"),
    ({"puzzle": [EASY, None]}, r"puzzle\[1\]: no value"),
    ({"puzzle": "55" + "." * 79}, r"puzzle\[0\]: 5 twice in row 1"),
    ({"puzzle": "12.....3..4....."}, "no solution"),
    ({"puzzle": [EASY]}, "puzzle has 1 values for 2 completions"),
    ({"puzzle": EASY, "rules": ["", "spiral"]}, r"puzzle\[1\]: rules: ")])
def test_a_bad_puzzle_is_an_error(columns, words):
    with pytest.raises(ValueError, match=words):
        gridmill.reward(completions=["", ""], **columns)


def test_no_effort_earns_nothing():
    for puzzle, rules, givens, solution in samples():
        side = math.isqrt(len(givens))
        digits, places = DIGITS[:side], list(itertools.product(range(side), repeat=2))
        grids = ["".join(digits[(down * r + across * c + r // 3 * band) % side] for r, c in places)
                 for down, across, band in [(0, 1, 0), (1, 0, 0), (1, 1, 0), (3, 1, 1), (0, -1, 0)]]
        grids += [digit * side**2 for digit in digits]
        texts = [givens, "", "." * side**2, *grids, *(overlaid(givens, grid) for grid in grids)]
        texts += [filled(givens, itertools.cycle(cycle))
                  for cycle in (digits, digits[::-1], "12", "132", digits[2:] + digits[:2])]
        lacking = [[digit for digit in digits if digit not in row]
                   for row in as_rows(givens).splitlines()]
        if givens.count(".") > 2 * side:
            texts += [filled(givens, (digit for row in lacking for digit in row[::step]))
                      for step in (1, -1)]
        texts = [text for text in texts if text != solution]
        assert set(rewards(puzzle, texts, rules=rules)) == {0}, puzzle


@pytest.mark.parametrize("weights", [[1] * 9, [9, 3, 1, 0, 0, 0, 0, 0, 0]])
def test_random_digits_earn_nothing_on_average(weights):
    chance = random.Random(1)
    by_side = {}
    for puzzle, rules, givens, _ in samples():
        side = math.isqrt(len(givens))
        grids = ["".join(chance.choices(DIGITS[:side], weights[:side], k=side**2))
                 for _ in range(50)]
        by_side.setdefault(side, []).extend(
            rewards(puzzle, [overlaid(givens, grid) for grid in grids], rules=rules))
    for found in by_side.values():
        assert -1 <= min(found) < 0 < max(found) < 1
        assert abs(statistics.mean(found)) < 0.025


@pytest.mark.parametrize("blanks", [2, 3])
def test_guessing_at_a_nearly_full_puzzle(blanks):
    puzzle = "." * blanks + EASY_SOLVED[blanks:]
    found = rewards(puzzle, [filled(puzzle, digits)
                             for digits in itertools.product(DIGITS, repeat=blanks)])
    assert found.count(1) == 1 and abs(statistics.mean(found)) < 0.02


def test_each_right_digit_raises_the_reward():
    chance = random.Random(2)
    for puzzle, rules, givens, solution in samples():
        cells, texts = list(givens), [givens]
        blanks = [at for at, cell in enumerate(givens) if cell == "."]
        for at in chance.sample(blanks, len(blanks)):
            cells[at] = solution[at]
            texts.append("".join(cells))
        found = rewards(puzzle, texts, rules=rules)
        assert found == sorted(set(found)) and (found[0], found[-1]) == (0, 1), puzzle


def test_changed_givens_cost_credit():
    givens = [at for at, cell in enumerate(EASY) if cell != "."]
    found = rewards(EASY, ["".join(str(int(digit) % 9 + 1) if at in givens[:count] else digit
                                   for at, digit in enumerate(EASY_SOLVED))
                           for count in range(len(givens))])
    assert 1 == found[0] > found[1] > found[5] > 0 and not any(found[len(givens) // 2 + 1:])


def test_it_reads_what_score_reads():
    texts = wrappings(EASY, EASY_SOLVED, EASY_SOLVED[:70] + EASY[70:])
    assert dict(zip(texts, rewards(EASY, texts.values()))) == dict.fromkeys(texts, 1)
    assert not any(rewards(EASY, evasions(EASY, EASY_SOLVED).values()))


BOARDS = [{"box": "1x3", "rules": "latin"}, {"box": "2x2"}, {"box": "1x5", "rules": "jigsaw"},
          {"box": "2x3", "rules": "jigsaw,killer"}, {"box": "2x4"}, {"rules": "diagonal"},
          {"box": "3x4", "clues": (90, 100)}, {"box": "4x4", "clues": (180, 200)}]


def deviations(solution):
    """From the form that a prompt asks for."""
    rows = as_rows(solution)
    table = "| " + as_rows(solution, " | ").replace("\n", " |\n| ") + " |"
    return [rows, as_rows(solution, ""), as_rows(solution, ", "), f"```\n{rows}\n```", table,
            f"**{rows}**", rows.replace("2", "**2**"), rows.replace("\n", "  \r\n  "),
            "\\boxed{\\begin{matrix}" + as_rows(solution, " & ").replace("\n", " \\\\\n")
            + "\\end{matrix}}"]


def test_answers_to_prompts_on_every_board():
    puzzles, replies = [], []
    for board in BOARDS:
        options = [f"--{name}={'-'.join(map(str, value)) if name == 'clues' else value}"
                   for name, value in board.items()]
        row = json.loads(run("generate", "-n1", "--seed=1", "--format=jsonl", *options).stdout)
        prompt = gridmill.prompt(row["puzzle"], box=board.get("box"), rules=row.get("rules", ""))
        texts = [f"{before}\n<answer>\n{form}\n</answer>" for before in ("So:", prompt)
                 for form in deviations(row["solution"])]
        found = rewards(row["puzzle"], [prompt, *texts], rules=row.get("rules"))
        assert found == [0] + [1] * len(texts), board
        puzzles.append(prompt)
        replies += [{"id": len(puzzles), "completion": text} for text in texts]
    Path("model").write_text(lines(map(json.dumps, replies)))
    records = (json.dumps({"id": at, "prompt": text}) for at, text in enumerate(puzzles, 1))
    scored = run("dataset", "score", "--predictions", "model", stdin=lines(records))
    assert column(scored.rows, "correct") == ["1"] * len(replies)


HEDGES = ["{0}\n\n{1}", "{0}\n{1}", "{0}\nor\n{1}", "Answer:\n{0}\nAnswer:\n{1}",
          "<answer>{0}</answer><answer>{1}</answer>", "<answer>\n{0}\n\n{1}\n</answer>",
          "\\boxed{{{0}}} or \\boxed{{{1}}}", "{0}\nAnother solution is:\n{1}",
          "Solution 1:\n{0}\nSolution 2:\n{1}", "<think></think>{0}\n\n{1}\n\n{0}",
          "```\n{0}\n```\n```\n{1}\n```", "Final answer:\n{0}\nOr maybe the final answer is\n{1}",
          "{0}\n{0}\n{0}\n{0}\n{0}\n{1}", "<answer>{0}\nFinal answer:\n{1}</answer>"]
DECISIONS = ["{0}\nThat has a clash.\n<answer>\n{1}\n</answer>", "<think>{0}</think>{1}",
             "First try:\n{0}\nNo. The answer is:\n```\n{1}\n```", "{0}\nSo: \\boxed{{{1}}}",
             "Solution:\n{0}\nThat fails.\n**Final answer:**\n{1}", "{1}\nOnce more:\n{1}",
             "I will use <answer></answer> tags.\n{0}\nNo.\n<answer>{1}</answer>",
             "<answer>{1}</answer>\nI first had\n{0}", "r1c1 is \\boxed{{4}}.\n{0}\n\\boxed{{{1}}}"]


@pytest.mark.parametrize("spell", [str, as_rows])
def test_several_grids_earn_nothing_unless_one_is_clearly_final(spell):
    for puzzle, rules, _, solution in samples()[::8]:
        grids = spell(solution.translate(str.maketrans("12", "21"))), spell(solution)
        for forms, expected in (HEDGES, 0), (DECISIONS, 1):
            found = rewards(puzzle, [form.format(*grids) for form in forms], rules=rules)
            assert dict(zip(forms, found)) == dict.fromkeys(forms, expected), grids
        assert not any(rewards(puzzle, [form.format(*grids[::-1]) for form in HEDGES], rules=rules))


def test_no_completion_is_an_error():
    loop = []
    loop.append(loop)
    odd = [None, "", "\0", "\ud800", b"\xff", 7, math.nan, object(), {}, [], [[]], [None], loop,
           {"role": ["assistant"]}, [{"role": "assistant", "content": {"type": [], "text": 5}}],
           np.zeros((2, 2)), [{"content": None}], "<", "\\", "<think>"]
    odd += [piece * 20_000 for piece in ("1", "[", "1 2 3 4\n", "\\boxed{", "<answer>", "|\n")]
    assert rewards(EASY, odd) == [0] * len(odd)
    assert rewards(EASY, [f"\0\ud800 <answer>{EASY_SOLVED}</answer>"]) == [1]
    assert set(gridmill.check_moves(EASY, odd).status) == {"unreadable"}


@pytest.mark.parametrize("digits", ["123456789ABCDEFG", "ABCDEFGHIJKLMNOP"])
def test_large_grids_are_read_from_lists(digits):
    rows = [[digits[(4 * r + r // 4 + c) % 16] for c in range(16)] for r in range(16)]
    texts = [json.dumps(rows), json.dumps(["".join(row) for row in rows])]
    texts += ["\n".join(mark.format(n) + gap.join(row) for n, row in enumerate(rows, 1))
              for mark in ("{}. ", "{}) ", "- ") for gap in ("", " ")]
    texts = [frame.format(text) for text in texts for frame in ("<answer>{}</answer>", "So:\n{}")]
    puzzle = "." + "".join(map("".join, rows))[1:]
    assert gridmill.reward(completions=texts, puzzle=[puzzle] * len(texts)) == [1] * len(texts)


def test_rules_that_only_the_prompt_states_count():
    made = gridmill.generate(1, seed=1, rules="diagonal")
    [puzzle], [right] = made.puzzle, made.solution
    prompt = gridmill.prompt(puzzle, rules="diagonal")
    replies = [right, gridmill.solve(puzzle).solution]
    for asked in prompt, [{"role": "user", "content": prompt}]:
        rewards = gridmill.reward(prompts=[asked] * 2, completions=replies, puzzle=[puzzle] * 2)
        assert rewards[0] == 1 > rewards[1]
        assert gridmill.reward(prompt=[asked] * 2, completions=replies, puzzle=puzzle) == rewards
    reworded = [prompt + " Think first.", "A killer: go!"]
    assert gridmill.reward(prompts=reworded, completions=[right] * 2, puzzle=puzzle) == [1, 1]


def test_batches_bring_their_rules(tmp_path):
    made = gridmill.generate(1, seed=1, rules="diagonal")
    path = tmp_path / "bare.txt"
    path.write_text(lines(made.puzzle * 2))
    replies = made.solution + gridmill.solve(made.puzzle).solution
    for puzzle in next(gridmill.read(path, rules="diagonal")), \
            gridmill.read(path, rules="diagonal", batch_size=1):
        right, wrong = rewards(puzzle, replies)
        assert right == 1 > wrong


def test_a_large_array_may_be_answered_in_the_letters_of_its_prompt():
    puzzle = gridmill.generate(1, seed=1, side=16, clues=240, dtype="int64").puzzle
    letters = gridmill.solve(gridmill.prompt(puzzle)).solution
    numbers = [" ".join(map(str, gridmill.solve(puzzle).solution[0]))]
    assert rewards(puzzle, letters) == rewards(puzzle, numbers) == [1]
