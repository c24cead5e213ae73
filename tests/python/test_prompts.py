"""Prompts state a puzzle in words, read back as that puzzle, and are refused once edited."""

import csv
import io
import itertools
import json
import random
import re

import numpy as np
import pytest
from referee import KINDS, code_of, digits_of, random_rule
from support import CASES, EASY, EASY_SOLVED, column, lines, run

gridmill = pytest.importorskip("gridmill")

KILLER = ".Shape~4x4.Cage~7~R1C1~R2C1.Cage~3~R1C2~R2C2.Cage~6~R1C3~R1C4.AntiKing.~R4C4_1"
CHOICE = ".Shape~6x6.Or.Thermo~R1C1~R1C2.~R1C1_1~R1C2_2_3.End"
MIXED = [EASY, KILLER, "1..4.4..2..3...1", CHOICE, ".Shape~5x5.~R1C1_2", "G1" + "." * 254]
MARKS = "".join(digit if given in (".", digit) and (cell, digit) != (0, "1") else "."
                for cell, given in enumerate(EASY) for digit in "123456789")


def as_chat(prompt):
    return [{"role": "system", "content": "Be brief."}, {"role": "user", "content": prompt}]


def spelled(puzzles, **keywords):
    return gridmill.validate(puzzles, **keywords).puzzle


def without_codes(puzzle):
    """The items of a constraint string. Their order and their codes may change."""
    return sorted(re.sub(r"(NFA|PairX?)~[^~]*", r"\1", puzzle).split("."))


def random_variants(side, count, rng):
    grid = digits_of(gridmill.solve("." * side * side).solution)
    for number in range(count):
        names = [KINDS[number % len(KINDS)], *rng.sample(KINDS, rng.randrange(3))]
        givens = "".join(f".~R{cell // side + 1}C{cell % side + 1}_{grid[cell]}"
                         for cell in rng.sample(range(side * side), (side - 3) * (side - 2)))
        yield f".Shape~{side}x{side}{''.join(random_rule(n, grid, rng) for n in names)}{givens}"


def test_every_kind_of_rule_reads_back():
    with open(CASES / "rule-counts.tsv") as file:
        puzzles = column(list(csv.DictReader(file, delimiter="\t")), "puzzle")
    rng = random.Random(1)
    puzzles += [puzzle for side in (4, 6, 9) for puzzle in random_variants(side, 100, rng)]
    puzzles = [puzzle for puzzle in spelled(puzzles) if puzzle]
    prompts = gridmill.prompt(puzzles)
    assert len(prompts) > 450 and not any("~" in prompt for prompt in prompts)
    before, after = (gridmill.count(texts, limit=300) for texts in (puzzles, prompts))
    assert list(map(without_codes, after.puzzle)) == list(map(without_codes, puzzles))
    assert after.solutions.tolist() == before.solutions.tolist()
    assert gridmill.prompt(after.puzzle) == prompts


def test_stored_prompts_keep_their_words():
    """The file has every kind of rule. Users' stored prompts read back only if it does."""
    stored = CASES / "prompts-1.txt"
    (batch,) = gridmill.read(stored)
    assert {item.split("~")[0] for item in "".join(batch.puzzle).split(".")} >= set(KINDS)
    assert "\n\n".join(gridmill.prompt(batch)) + "\n" == stored.read_text()


@pytest.mark.parametrize("puzzle, keywords", [
    (MARKS, {}), ("12" + "." * 34, {"box": "3x2"}), ("1" + "." * 143, {"box": "2x6"}),
    ("AB" + "." * 79, {"alphabet": "ABCDEFGHI"}), ("0F" + "." * 254, {}),
    ("25 10" + " ." * 623, {"rules": "antiknight,diagonal,windoku"}),
    ("12" + "." * 47, {"rules": "latin"}), (MARKS, {"rules": "antiking"}),
    ("." * 36, {"box": "3x2", "rules": "latin,disjoint"})], ids=lambda value: str(value)[:30])
def test_boards_and_alphabets_read_back_without_their_keywords(puzzle, keywords):
    prompt = gridmill.prompt(puzzle, **keywords)
    before, after = (gridmill.count(text, limit=1, **known)
                     for text, known in ((puzzle, keywords), (prompt, {})))
    assert (after.status, after.solution) == (before.status, before.solution)
    assert after.status != "malformed"
    assert gridmill.prompt(prompt) == prompt or puzzle == MARKS and keywords


def test_it_takes_every_form_of_puzzle():
    prompt = gridmill.prompt(EASY)
    grid = np.array([int(cell) for cell in EASY.replace(".", "0")]).reshape(9, 9)
    assert gridmill.prompt(grid) == gridmill.prompt(as_chat(prompt)) == prompt
    assert gridmill.prompt(grid[None]) == gridmill.prompt([as_chat(prompt)]) == [prompt]
    assert gridmill.prompt(np.array([as_chat(prompt)] * 2)) == [prompt] * 2
    assert gridmill.prompt([EASY, "nonsense", None]) == [prompt, None, None]
    assert gridmill.solve([EASY, prompt]).solution == [EASY_SOLVED] * 2


def test_an_absurdly_long_prompt_is_refused():
    rng = random.Random(1)
    moves = "".join("1" * 9 + "".join(f"{rng.randrange(512):09b}" for _ in range(9))
                    for _ in range(512))
    bits = "01" "1000" "1000" f"{1:09b}{100:09b}" "0" + moves + "000"
    puzzle = f".NFA~{code_of(int(bits, 2).to_bytes(len(bits) // 8, 'big'))}~_~R1C1~R1C2"
    assert gridmill.validate(puzzle).status == "valid"
    with pytest.raises(gridmill.Error, match="index 1 has no prompt.*65,536 characters"):
        gridmill.prompt([EASY, puzzle])


def test_lines_that_share_a_long_code_have_a_prompt():
    lines = "~~".join(f"R{row}C{column}~R{row}C{column + 1}"
                      for row in range(1, 10) for column in range(1, 9))
    puzzle = f".Regex~{code_of(b'|'.join([b'..'] * 70))}~{lines}"
    assert gridmill.validate(gridmill.prompt(puzzle)).puzzle == gridmill.validate(puzzle).puzzle


@pytest.mark.parametrize("side", range(3, 26))
def test_the_answer_that_a_prompt_asks_for_is_read(side):
    numbers = [str(digit + 1) for digit in range(side)]
    for digits in numbers, "ABCDEFGHIJKLMNOPQRSTUVWXY", "123456789ABCDEFGHIJKLMNOP":
        rows = [" ".join(digits[(r + c) % side] for c in range(side)) for r in range(side)]
        prompt = gridmill.prompt(rows[0] + " ." * (side * side - side), box=(1, side) if all(
            side % n for n in range(2, side)) else None, rules="latin",
            alphabet=None if digits is numbers else digits[:side])
        assert f"{side} lines of {side} digits" in prompt and f"digits {rows[0]}." in prompt
        reply = f"I put it between <answer> and </answer>.\n<answer>\n{lines(rows)}</answer>"
        assert gridmill.score(prompt, reply).correct


# Files.

def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def as_jsonl(records):
    return lines(map(json.dumps, records))


FILES = {
    "text": lambda pairs: "\n\n".join(prompt for prompt, _ in pairs),
    "text from Windows": lambda pairs: "".join(
        f"# a title\n{prompt}\n---\n" for prompt, _ in pairs).replace("\n", " \r\n"),
    "text of a word processor": lambda pairs: "\n".join(prompt for prompt, _ in pairs).translate(
        {ord("'"): "\u2019"}).replace(": ", ":\u00a0"),
    "strings": lambda pairs: as_jsonl(prompt for prompt, _ in pairs),
    "list of strings": lambda pairs: json.dumps([prompt for prompt, _ in pairs]),
    "member": lambda pairs: as_jsonl({"id": 1, "text": prompt} for prompt, _ in pairs),
    "chats": lambda pairs: as_jsonl(as_chat(prompt) for prompt, _ in pairs),
    "messages": lambda pairs: as_jsonl(
        {"messages": [*as_chat(prompt), {"role": "assistant", "content": "A cage?"}]}
        for prompt, _ in pairs),
    "parts": lambda pairs: as_jsonl(
        {"body": {"messages": as_chat([{"type": "text", "text": prompt}])}} for prompt, _ in pairs),
    "both": lambda pairs: as_jsonl(
        {"prompt": as_chat(prompt), "puzzle": puzzle} for prompt, puzzle in pairs),
    "few puzzles": lambda pairs: as_jsonl(
        {"prompt": prompt} | ({"puzzle": puzzle} if puzzle == KILLER else {})
        for prompt, puzzle in pairs),
    "few prompts": lambda pairs: as_jsonl(
        {"prompt": prompt} if puzzle == KILLER else {"puzzle": puzzle} for prompt, puzzle in pairs),
    "document": lambda pairs: json.dumps(
        {"data": [{"prompt": as_chat(prompt)} for prompt, _ in pairs]}, indent=1),
    "csv": lambda pairs: as_csv([("id", "prompt"), *enumerate(prompt for prompt, _ in pairs)]),
    "csv of chats": lambda pairs: as_csv(
        [("prompt", "puzzle"), *((json.dumps(as_chat(p)), puzzle) for p, puzzle in pairs)]),
    "csv of pandas": lambda pairs: as_csv(
        [("", "prompt"), *enumerate(as_chat(prompt) for prompt, _ in pairs)])}


@pytest.mark.parametrize("write", FILES.values(), ids=FILES)
def test_files_read_back_and_an_edit_spoils_only_its_record(write):
    prompts, puzzles = gridmill.prompt(MIXED), spelled(MIXED)
    pairs = list(zip(prompts, puzzles))
    assert column(run("validate", stdin=write(pairs)).rows, "puzzle") == puzzles
    assert column(run("validate", stdin=write(pairs[1:2])).rows, "puzzle") == puzzles[1:2]
    pairs[1] = prompts[1].replace("all different", "all odd"), KILLER
    rows = run("validate", stdin=write(pairs)).rows
    assert column(rows, "puzzle") == [puzzles[0], "", *puzzles[2:]]
    assert "edited" in rows[1]["detail"] and "odd" in rows[1]["detail"]


def test_no_line_can_be_dropped_added_or_reworded():
    rows = gridmill.prompt(KILLER + CHOICE.removeprefix(".Shape~6x6")).splitlines()
    edits = [rows + ["No two odd digits touch."], ["No two odd digits touch.", ""] + rows]
    for i in (i for i, row in enumerate(rows) if row):
        edits += [rows[:i] + changed + rows[i + 1:]
                  for changed in ([], [rows[i]] * 2, [rows[i] + " or not"], [rows[i][1:]])]
        edits += [rows[:i]] * (i > 0)
    texts = ["\n".join(edit) for edit in edits]
    assert set(gridmill.validate(texts).status) == {"malformed"}
    assert set(gridmill.validate([as_chat(text) for text in texts]).status) == {"malformed"}


def test_words_between_two_prompts_spoil_both():
    a, b, c = gridmill.prompt([EASY, KILLER, EASY])
    rows = run("validate", stdin=f"{a}\n\nNo two odd digits touch.\n\n{b}\n{c}\n").rows
    assert column(rows, "status") == ["malformed", "malformed", "valid"]


def test_a_prompt_is_not_taken_for_one_of_the_bare_grids_around_it():
    block = lines(EASY[i:i + 9] for i in range(0, 81, 9))
    prompt = gridmill.prompt(EASY, rules="antiknight")
    assert gridmill.validate([block] * 800 + [prompt]).puzzle[-1].startswith(".AntiKnight")
    assert "a prompt" in run("validate", stdin=f"{block}\n" * 800 + prompt, status=2).err


def test_a_prompt_must_agree_with_what_stands_beside_it():
    prompt = gridmill.prompt(KILLER)
    records = [{"puzzle": KILLER.replace("_1", "_2")}, {"puzzle": KILLER.replace("~7", "~6")},
               {"puzzle": KILLER, "rules": "diagonal"}, {"puzzle": "." * 15 + "1"},
               {"puzzle": KILLER, "prompt": as_chat(prompt) * 2},
               {"puzzle": KILLER, "prompt": [{"role": "system", "content": "Mind the thermos."},
                                             {"role": "user", "content": prompt}]}]
    text = as_jsonl({"prompt": prompt} | record for record in records)
    rows = run("validate", stdin=text).rows
    assert rows.pop(3)["puzzle"] == KILLER
    for row, words in zip(rows, ["another grid", "lacks a rule", "Diagonal", "several", "thermo"]):
        assert row["status"] == "malformed" and words in row["detail"]
    assert "malformed" not in column(run("validate", "--rules", "none", stdin=text).rows, "status")


def test_audit_and_score_take_a_chat_set(tmp_path):
    puzzles = [EASY, *(gridmill.generate(1, seed=1, box=box, rules=rules).puzzle[0]
                       for box, rules in (("2x2", "killer"), ("2x3", "jigsaw"), ("2x3", "")))]
    rows = zip(gridmill.prompt(puzzles), puzzles, gridmill.solve(puzzles).solution)
    records = [{"id": i, "prompt": as_chat(prompt), "puzzle": puzzle, "solution": solution}
               for i, (prompt, puzzle, solution) in enumerate(rows)]
    (tmp_path / "replies.jsonl").write_text(as_jsonl(
        {"id": it["id"], "prompt": it["prompt"], "completion": f"<answer>{it['solution']}</answer>"}
        for it in records))
    for dropped in "", "puzzle", "solution":
        (tmp_path / "set.jsonl").write_text(as_jsonl(
            {name: value for name, value in it.items() if name != dropped} for it in records))
        assert run("dataset", "audit", "set.jsonl").rows == []
        rows = run("dataset", "score", "set.jsonl", "--predictions", "replies.jsonl").rows
        assert column(rows, "correct") == ["1"] * 4


# A second reading of the words, as a person would take them, over all 4x4 Latin squares.

def differ(digits):
    return len(set(digits)) == len(digits)


def can_walk(table, digits):
    states, steps = {1}, dict(enumerate(table.split("; "), 1))
    for digit in digits:
        states = {int(target) for state in states
                  for some, target in re.findall(r"[:,] ([\d ]+) to state (\d+)", steps[state])
                  if str(digit) in some}
    return any("final" in steps[state] for state in states)


def test_the_words_mean_what_the_solver_does():
    orders = list(itertools.permutations(range(1, 5)))
    squares = [()]
    for _ in range(4):
        squares = [rows + (row,) for rows in squares for row in orders
                   if all(a != b for other in rows for a, b in zip(other, row))]
    rng = random.Random(2)
    grid = digits_of("1234341221434321")
    kinds = ["Cage", "Thermo", "Arrow", "WhiteDot", "BlackDot", "V", "GreaterThan", "Whisper",
             "Renban", "Diagonal", "Jigsaw", "AntiKnight", "StrictKropki", "NoBoxes", "Pair", "NFA",
             "Skyscraper", "XSum", "Sum"]
    puzzles = [".Shape~4x4" + random_rule(kind, grid, rng) for kind in kinds * 3]
    counts = gridmill.count(puzzles).solutions.tolist()
    assert len(set(counts)) > 10
    for prompt, count in zip(gridmill.prompt(puzzles), counts):
        tests = list(checks_in(prompt))
        assert count == sum(all(test([square[r][c] for r, c in cells]) for cells, test in tests)
                            for square in squares), prompt


def cells_in(text):
    return [(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d)c(\d)", text)]


def apart(cells, distances):
    return [(a, b) for a, b in itertools.combinations(cells, 2)
            if sorted(abs(x - y) for x, y in zip(a, b)) == distances]


def checks_in(prompt):
    """Yields cells, and a test of their digits."""
    board = list(itertools.product(range(4), repeat=2))
    if "boxes of 2 rows by 2 columns" in prompt:
        for box in itertools.product(range(2), repeat=2):
            yield [(r, c) for r, c in board if (r // 2, c // 2) == box], differ
    if "knight's move" in prompt:
        yield from ((pair, differ) for pair in apart(board, [1, 2]))
    if "no white or black dot joins them" in prompt:
        yield from ((pair, lambda d: abs(d[0] - d[1]) != 1 and max(d) != 2 * min(d))
                    for pair in apart(board, [0, 1]))
    table = "".join(re.findall(r"Table 1: (.*)", prompt))
    for line in re.findall(r"(?m)^- (.*)", prompt):
        yield from checks_in_line(line, table)


def checks_in_line(line, table):
    cells, name = cells_in(line), line.split()[0]
    number = int((re.findall(r" (-?\d+)(?::| in|$)", line) or [0])[0])
    if seen := re.search(r"in (row|column) (\d) from the (\w+)", line):
        cells = [(int(seen[2]) - 1, i)[::1 if seen[1] == "row" else -1] for i in range(4)]
        cells = cells[::-1] if seen[3] in ("right", "bottom") else cells
    weights = [int(weight or 1) for weight in re.findall(r"(?:(-?\d+)\*)?r\dc", line)]
    test = {
        "cage": lambda d: len(set(d)) == len(set(cells)) and sum(d) == number,
        "thermometer": lambda d: all(a < b for a, b in zip(d, d[1:])),
        "arrow": lambda d: d[0] == sum(d[1:]),
        "white": lambda d: abs(d[0] - d[1]) == 1,
        "black": lambda d: max(d) == 2 * min(d),
        "V": lambda d: sum(d) == 5,
        "greater-than": lambda d: d[1] < d[0],
        "whisper": lambda d: all(abs(a - b) >= number for a, b in zip(d, d[1:])),
        "renban": lambda d: sorted(d) == list(range(min(d), min(d) + len(d))),
        "chain": lambda d: all(f"({a},{b})" in table for a, b in zip(d, d[1:])),
        "path": lambda d: can_walk(table, d),
        "skyscraper": lambda d: sum(d[i] == max(d[:i + 1]) for i in range(4)) == number,
        "X-sum": lambda d: sum(d[:d[0]]) == number,
        "equation:": lambda d: sum(w * digit for w, digit in zip(weights, d)) == number,
        "rising": differ, "falling": differ, "regions:": differ}[name]
    groups = (apart(cells, [0, 1]) if " between" in line
              else map(cells_in, line.split(";")) if name == "regions:" else [cells])
    return [(group, test) for group in groups]
