"""The layouts of other programs and of public collections, whole and damaged."""

import csv
import io
import json
import random
import re
from pathlib import Path

import pytest
from support import CASES, EASY, EASY_SOLVED, HARD, column, lines, rows_of, run, shuffled

RNG = random.Random(3)
PUZZLES = [shuffled(RNG.choice([EASY, HARD]), RNG) for _ in range(700)]
EXPECTED = [line.split("\t") for line in (CASES / "layouts/expected.tsv").read_text().splitlines()]
SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
STATISTICS = "Number of Givens: 25\nNumber of Box/Line Intersections: 0\nDifficulty: Easy\n"
STEPS = lines(f"{i}. Round: 1 - Mark given (Row: 1 - Column: 5 - Value: 5)" for i in range(1, 99))


def read(content, *options):
    return column(run("validate", *options, stdin=content).rows, "puzzle")


def sparse(rows, cols, seed):
    """A puzzle with these boxes, as numbers with 0 for a blank."""
    side, rng = rows * cols, random.Random(seed)
    digits = rng.sample(range(1, side + 1), side)
    return [digits[(r % rows * cols + r // rows + c) % side] if rng.random() < 0.6 else 0
            for r in range(side) for c in range(side)]


def spelled(cells):
    return "".join(SYMBOLS[n - 1] if n else "." for n in cells)


def as_numbers(cells):
    return " ".join(str(n or ".") for n in cells)


def as_word(puzzle):
    """Output keeps an input's numbers, and expected.tsv has a character for each cell."""
    return spelled(int(n) for n in puzzle.replace(".", "0").split()) if " " in puzzle else puzzle


def solo(cells, box="3x3"):
    text = "_".join(str(n) for n in cells).replace("10", "T").replace("20", "U")
    text = re.sub(r"_?0(_0){0,25}_?", lambda run: chr(96 + run[0].count("0")), text)
    return f"{box}:" + text.replace("T", "10").replace("U", "20")


def framed(puzzle, box=(3, 3), gap=" ", margin=" ", outer="|"):
    side, drawn = box[0] * box[1], []
    for i, row in enumerate(rows_of(puzzle.replace(".", " "), side)):
        stacks = [margin + gap.join(part) + margin for part in rows_of(row, box[1])]
        rule = "+" * len(outer) + "+".join("-" * len(s) for s in stacks) + "+" * len(outer)
        drawn += [rule] * (i % box[0] == 0 and bool(i or outer))
        drawn.append((outer + "|".join(stacks) + outer).rstrip())
    return lines(drawn + [rule] * len(outer))


def candidates(puzzle):
    cells = [c if c != "." else "123456789" if i % 2 else "1289" for i, c in enumerate(puzzle)]
    rows = ["| " + " | ".join(" ".join(f"{c:9}" for c in part) for part in rows_of(row, 3)) + " |"
            for row in rows_of(cells)]
    return lines([".---.---.", *rows[:3], ":---+---:", *rows[3:6], ":---+---:", *rows[6:],
                  "'---'---'"])


def spaced(puzzle):
    return "\n".join(" ".join(row) for row in rows_of(puzzle))


def prompt(grid):
    return json.dumps({"question": f"Solve this 9x9 Sudoku, with digits 1-9.\n{grid}\nBe brief.",
                       "answer": EASY_SOLVED}) + "\n"


def csv_row(*fields):
    text = io.StringIO()
    csv.writer(text).writerow(fields)
    return text.getvalue()


# What stands above the records, a record, and what stands below.
KINDS = {
    "xml": ('<?xml version="1.0"?>\n<opensudoku>\n<name>A set</name><!-- <game data="1"/> -->\n',
            lambda p: f'  <game note="a > b"\n data="{p.replace(".", "0")}" />\n', "</opensudoku>"),
    "xml on a line": ("<opensudoku>", lambda p: f"<game data='{p}'></game>", "</opensudoku>"),
    "placed digits": ("", lambda p: ":0000:x:" + re.sub("([1-6])", r"+\1", p) + ":12 34::\n", ""),
    "links": ("", lambda p: f"https://example.org/p?id=20240101&bd={p}&s={EASY_SOLVED}\n", ""),
    "links in a table": ("id,url\n", lambda p: f"7,http://example.org/{p}/\n", ""),
    "solo": ("", lambda p: solo(p.replace(".", "0")) + "\n", ""),
    "solo in links": ("", lambda p: f"https://example.org/#{solo(p.replace('.', '0'))}\n", ""),
    "statistics": ("", lambda p: f"{p}\n{STATISTICS}", "5 puzzles generated in 0.01 seconds.\n"),
    "steps below lines": ("", lambda p: f"{p}\n{STEPS}\n{STATISTICS}", ""),
    "steps below blocks": ("", lambda p: f"{spaced(p)}\n\n{STEPS}\n", ""),
    "statistics below blocks": ("", lambda p: lines(rows_of(p)) + STATISTICS * 9, ""),
    "saved state": ("", lambda p: "[Puzzle]\n" + lines(rows_of(p)) + "[State]\n"
                    + lines(rows_of(EASY_SOLVED)) + "[PencilMarks]\n" + "12,3,,45\n" * 40, ""),
    "note": ("", lambda p: f"{spaced(p)} [easy]\n\n", ""),
    "note, no gaps": ("", lambda p: "\n".join(rows_of(p)) + "  ED=7.2/1.2\n", ""),
    "candidates": ("", lambda p: candidates(p) + "\n", ""),
    "frames": ("", lambda p: framed(p) + "\n", ""),
    "wide frames, touching": ("", lambda p: framed(p, gap="   "), ""),
    "tight frames": ("", lambda p: "A title\n" + framed(p, gap="", margin=""), ""),
    "inner bars only": ("", lambda p: framed(p, outer="") + "\n", ""),
    "box drawing": ("", lambda p: framed(p).translate(str.maketrans("|-+", "│─┼")) + "\n", ""),
    "prompt": ("", lambda p: prompt(spaced(p)), ""),
    "prompt with a word": ("", lambda p: prompt(f"Puzzle 12 is {p.replace('.', '0')}."), ""),
    "prompt with a frame": ("", lambda p: prompt(framed(p.replace(".", "*"))), ""),
    "prompt with labels": ("", lambda p: prompt(lines(
        f"Row {i}: {', '.join(row)}" for i, row in enumerate(rows_of(p), 1))), ""),
    "prompt with a list": ("", lambda p: prompt("grid = " + str(
        [list(row) for row in rows_of(p.replace(".", "0"))]).replace("'", "")), ""),
    "prompt with headings": ("", lambda p: prompt("  1 2 3 4 5 6 7 8 9\n" + lines(
        f"{label} {' '.join(row)}" for label, row in zip("ABCDEFGHI", rows_of(p)))), ""),
    "prompt in csv": ("prompt,answer\n", lambda p: csv_row(
        f"Fill it in, please:\n{spaced(p)}\nThanks.", spaced(EASY_SOLVED)), ""),
    "chat": ("", lambda p: json.dumps({"messages": [
        {"role": "user", "content": f"Solve:\n{spaced(p)}"},
        {"role": "assistant", "content": spaced(EASY_SOLVED)}]}) + "\n", ""),
}


def written(kind, puzzles):
    above, record, below = KINDS[kind]
    return above + "".join(map(record, puzzles)) + below


@pytest.mark.parametrize("name, options, puzzles", EXPECTED, ids=[e[0] for e in EXPECTED])
def test_sample(name, options, puzzles):
    for given in {options, ""}:
        done = run("solve", "--strict", CASES / "layouts" / name, *given.split())
        assert list(map(as_word, column(done.rows, "puzzle"))) == puzzles.split()


@pytest.mark.parametrize("kind", KINDS)
def test_one_puzzle_or_many_however_saved(kind):
    for count in 1, 2, 700:
        text = written(kind, PUZZLES[:count]).replace("\r\n", "\n")
        assert read(text) == PUZZLES[:count]
        assert read("\ufeff" + text.replace("\n", "\r\n")) == PUZZLES[:count]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("at", [0, 2, 4])
def test_a_damaged_record_keeps_its_row(kind, at):
    above, record, below = KINDS[kind]
    records = [record(p) for p in PUZZLES[:5]]
    records[at] = record(PUZZLES[at][:40] + "@" + PUZZLES[at][41:])
    assert read(above + "".join(records) + below) == [
        "" if i == at else p for i, p in enumerate(PUZZLES[:5])]


@pytest.mark.parametrize("kind", ["xml", "solo", "saved state", "note", "frames", "prompt"])
def test_what_dedup_keeps_reads_back(kind):
    kept = run("dataset", "dedup", stdin=written(kind, [EASY, HARD, EASY])).out
    assert read(kept) == [EASY, HARD]


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (2, 5), (3, 4), (4, 4), (5, 5)], ids=str)
def test_other_sizes(box):
    side = box[0] * box[1]
    grids = [sparse(*box, seed) for seed in range(3)]
    words = list(map(spelled, grids))
    numbers = list(map(as_numbers, grids)) if side > 9 else words
    assert read("\n".join(framed(word, box) for word in words)) == words
    assert read(framed(words[0], box, gap="   ")) == words[:1]
    assert read(lines(solo(grid, "%dx%d" % box) for grid in grids)) == numbers
    assert read("".join(f"{word}\n{STATISTICS}" for word in words)) == words
    assert read(lines(json.dumps({"prompt": "Here is a grid:\n" + lines(
        " ".join(row) for row in rows_of(word, side)) + "Go."}) for word in words)) == words
    assert read("\n".join(lines("".join(f"{n or '.':>2}" for n in row)
                                for row in rows_of(grid, side)) for grid in grids)) == numbers


def test_candidates_restrict_the_solutions():
    band = "".join("." + row[1:] for row in rows_of(EASY_SOLVED[:27]))
    text = candidates(band + EASY_SOLVED[27:])
    assert run("solve", stdin=text.replace("1289", "1249")).rows[0]["status"] == "unique"
    assert run("solve", stdin=text).rows[0]["status"] == "unsolvable"


def test_a_solo_id_states_its_boxes():
    done = run("validate", stdin="3x2:1zi\n2x3:1zi\n3x2x:1zi\n3x2:1z\n")
    assert column(done.rows, "status") == ["valid"] * 2 + ["malformed"] * 2
    assert "3x2 boxes" in done.err


@pytest.mark.parametrize("blank, between", [(".", ""), ("", ","), ("-1", " ")])
@pytest.mark.parametrize("header", ["", "solution;puzzle\n"])
def test_digits_from_zero(blank, between, header):
    lower = str.maketrans("123456789", "012345678")
    puzzle, solution = EASY.translate(lower), EASY_SOLVED.translate(lower)
    field = between.join(c.replace(".", blank) for c in puzzle)
    rows = run("solve", stdin=header + f"{between.join(solution)};{field}\n" * 2).rows
    assert [(row["puzzle"], row["solution"]) for row in rows] == [(puzzle, solution)] * 2


def test_zeros_among_dots_stay_blanks_beside_a_nine():
    assert read(EASY.replace(".", "0", 2)) == [EASY]


@pytest.mark.parametrize("content", [
    lines([json.dumps({"question": "See the picture.", "answer": EASY_SOLVED})] * 3),
    "puzzle,answer\n" + f"p17.png,{EASY_SOLVED}\n" * 3])
def test_the_answer_never_stands_in_for_the_puzzle(content):
    assert "--field answer" in run("solve", stdin=content, status=2).err
    assert read(content, "--field", "answer") == [EASY_SOLVED] * 3


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("count", [1, 2, 300])
def test_prompts_in_a_document(indent, count):
    items = [json.loads(prompt(spaced(p))) for p in PUZZLES[:count]]
    for document in items, {"data": items}, [item["question"] for item in items]:
        assert read(json.dumps(document, indent=indent)) == PUZZLES[:count]


def test_a_prompt_in_doubt_is_malformed():
    short = spaced(EASY[:72])
    doubtful = [f"{spaced(HARD)}\nNow this:\n{spaced(EASY)}", f"{short}\n\n{spaced(EASY_SOLVED)}",
                f"{short}\nSolution:\n{spaced(EASY_SOLVED)}", spaced(EASY + EASY[:9]), "none"]
    clear = f"Like 1..4.4..2..33..1, this:\n{spaced(EASY)}"
    assert read("".join(map(prompt, [clear] * 5 + doubtful))) == [EASY] * 5 + [""] * 5


def test_nothing_but_full_grids_gets_a_warning():
    full = lines([EASY_SOLVED, "?", EASY_SOLVED])
    assert "full grid" in run("solve", "--summary", "s", stdin=full).err
    assert "full grid" in json.loads(Path("s").read_text())["warning"]
    assert "full grid" not in run("solve", stdin=full + EASY_SOLVED[:80] + ".").err
    for command in "validate", "canon", "minimize":
        assert "full grid" not in run(command, stdin=full).err


@pytest.mark.parametrize("stray", ["Difficulty: Easy", "see the next page", "unsolvable"])
def test_a_stray_line_in_a_plain_list_keeps_its_row(stray):
    assert read(lines([EASY, stray])) == [EASY, ""]
    assert read(lines([EASY, stray, HARD])) == [EASY, "", HARD]
    assert read(lines([EASY, HARD, stray] * 3)) == [EASY, HARD, ""] * 3


def test_the_summary_counts_the_notes():
    done = run("validate", "--summary", "s", stdin=written("statistics", PUZZLES * 20))
    assert json.loads(Path("s").read_text())["inputs"][0]["notes"] == 42001
    assert "42001 notes skipped" in done.err


def test_cut_xml_ends_in_a_malformed_row():
    assert read(written("xml", PUZZLES[:2])[:-40]) == [PUZZLES[0], ""]


def test_the_header_of_the_forum_names_the_fields():
    text = f"Hardest\n#!sudoku -c1,PuzzleR,Label,ER\n{EASY},a,1.2\n#{EASY},b,2\n{HARD},c,9\n"
    done = run("validate", "--field", "PuzzleR", "--columns", "puzzle,in.ER", stdin=text)
    assert [list(row.values()) for row in done.rows] == [[EASY, "1.2"], [HARD, "9"]]
    assert "1 header skipped" in done.err


@pytest.mark.parametrize("grids", [
    [[[4, 3, 8], [9, 5, 1], [2, 7, 6]]] * 2,
    [[[4, 3, 8, -40], [9, 5, 1, 9], [2, 7, 6, 2]], [[1, 2]], [[0, 4, 3, 8], [0, 9, 5, 1],
                                                              [100, 2, 7, 6]]]])
def test_magic_reads_its_own_drawings(grids):
    drawn = run("magic", "--format", "grid", stdin=lines(grids)).out
    assert "[" in drawn and run("magic", "--format", "grid", stdin=drawn).out == drawn


@pytest.mark.parametrize("record", [EASY, spaced(EASY), json.dumps({"puzzle": EASY})],
                         ids=["line", "block", "json"])
@pytest.mark.parametrize("empty", ["\n", "\r\n", " \t\n"])
def test_long_runs_of_empty_lines_are_counted(record, empty):
    rows = run("validate", "--columns", "line", stdin=(record + "\n" + empty * 300000) * 3).rows
    step = 300001 + record.count("\n")
    assert column(rows, "line") == [str(1 + i * step) for i in range(3)]
