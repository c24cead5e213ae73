"""The JSON of f-puzzles, and links that carry it."""

import csv
import io
import itertools
import json
import random
from urllib.parse import quote

import pytest
from support import EASY, EASY_SOLVED, column, lines, run

BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
SITE = "https://www.f-puzzles.com/?load="


def digits_of(codes):
    bits = "".join(f"{code:0{width}b}"[::-1] for code, width in codes) + "0" * 5
    return "".join(BASE64[int(bits[i:i + 6], 2)] for i in range(0, len(bits) - 5, 6))


def packed(text):
    """As lz-string packs it."""
    numbers, codes, at, last = {}, [], 0, ""
    while at < len(text):
        width, end = (len(numbers) + 2 + bool(last)).bit_length(), at + 1
        is_literal = text[at] not in numbers
        for phrase in [text[at]] * is_literal + [last + text[at]] * bool(last):
            numbers[phrase] = len(numbers) + 3
        while end < len(text) and text[at:end + 1] in numbers and not is_literal:
            end += 1
        last, is_wide = text[at:end], int(ord(text[at]) > 255)
        codes += ([(is_wide, width), (ord(last), 8 << is_wide)] if is_literal
                  else [(numbers[last], width)])
        at = end
    return digits_of(codes + [(2, (len(numbers) + 3).bit_length())])


def document(givens="." * 16, cell=None, **keys):
    side = int(len(givens) ** 0.5)
    cells = [{} if it in ".0" else {"value": int(it), "given": True} for it in givens]
    cells[0].update(cell or {})
    return {"size": side, "grid": [cells[i:i + side] for i in range(0, side * side, side)], **keys}


def link(puzzle):
    return SITE + packed(json.dumps(puzzle, ensure_ascii=False))


def solve(text, *options):
    return run("solve", "-q", "--columns", "status,solution,detail", *options, stdin=text).rows


FULL = document(EASY, title="Caf\u00e9 \u2019 aaaaaaa", solution=[int(it) for it in EASY_SOLVED])
CAGED = {**FULL, "killercage": [{"cells": ["R9C8", "R9C9"], "value": "2"}], "solution": []}
FORMS = {
    "json": json.dumps,
    "indented": lambda it: json.dumps(it, indent=2),
    "sorted": lambda it: json.dumps(it, indent=1, sort_keys=True),
    "link": link,
    "percent": lambda it: SITE + quote(link(it)[len(SITE):], safe=""),
    "digits": lambda it: link(it)[len(SITE):],
    "sudokupad": lambda it: f"https://sudokupad.app/fpuzzles{link(it)[len(SITE):]}?setting-a=1",
    "puzzleid": lambda it: f"https://sudokupad.app/?puzzleid=fpuzzles{link(it)[len(SITE):]}",
    "subdomain": lambda it: f"https://test.SudokuPad.app/fpuzzles{link(it)[len(SITE):]}",
    "no path": lambda it: link(it).replace("/?", "?"),
    "in json": lambda it: json.dumps({"id": 1, "url": link(it)}).replace("/", "\\/"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_read_alone_and_among_others(form):
    write = FORMS[form]
    assert column(solve(write(FULL)), "solution") == [EASY_SOLVED]
    assert column(solve(write(CAGED)), "solution") == [""]
    rows = solve(lines(map(write, [FULL, CAGED, FULL])))
    assert column(rows, "solution") == [EASY_SOLVED, "", EASY_SOLVED]
    assert rows[1]["status"] != "malformed"


@pytest.mark.parametrize("text", [
    json.dumps([FULL, CAGED]),
    json.dumps([FULL, CAGED], indent=1),
    lines(json.dumps({"id": 1, "puzzle": it}) for it in (FULL, CAGED)),
    lines([EASY, link(CAGED)]),
    lines([EASY, json.dumps(CAGED)]),
    lines(["puzzle,source", f"{EASY},https://sudokupad.app/ab12", f"{EASY},{link(CAGED)}"]),
], ids=range(6))
def test_rules_are_kept_wherever_the_document_stands(text):
    assert column(solve(text), "solution") == [EASY_SOLVED, ""]


def latin_squares():
    rows = list(itertools.permutations(range(1, 5)))
    squares = [()]
    for _ in range(4):
        squares = [it + row for it in squares for row in rows
                   if all(digit not in it[i::4] for i, digit in enumerate(row))]
    return squares


GRIDS = [it for it in latin_squares()
         if all(len({it[i], it[i + 1], it[i + 4], it[i + 5]}) == 4 for i in (0, 2, 8, 10))]
PAIRS = [(i, i + 1) for i in range(16) if i % 4 < 3] + [(i, i + 4) for i in range(12)]


def names(*cells):
    return [f"R{it // 4 + 1}C{it % 4 + 1}" for it in cells]


def over(*cells, **more):
    return [{"cells": names(*cells), **more}]


def along(*cells, **more):
    return [{"lines": [names(*cells)], **more}]


def clue(cell, value, **more):
    return [{"cell": cell, "value": str(value), **more}]


# The keys, what they demand of a grid, and the rule that they need if it is an optional one.
MEANINGS = [
    ({"diagonal+": True, "odd": [{"cell": "R1C4"}], "even": [{"cell": "R1C1"}]},
     lambda g: len(set(g[3:13:3])) == 4 and g[3] % 2 and not g[0] % 2, None),
    ({"cell": {"givenPencilMarks": [1, 2, 4], "parity": "Even"}}, lambda g: g[0] in (2, 4), None),
    ({"killercage": over(1, 2, 6, value="7")},
     lambda g: {g[1], g[2], g[6]} == {1, 2, 4}, None),
    ({"arrow": along(0, 5, 6, cells=names(0))}, lambda g: g[0] == g[5] + g[6], None),
    ({"arrow": along(1, 2, 6, 10, 9, 13, cells=names(0, 1))},
     lambda g: 10 * g[0] + g[1] == g[2] + g[6] + g[10] + g[9] + g[13], None),
    ({"clone": over(0, 1, cloneCells=names(10, 11))}, lambda g: g[:2] == g[10:12], None),
    ({"maximum": [{"cell": "R1C1"}, {"cell": "R1C2"}], "minimum": [{"cell": "R4C4"}]},
     lambda g: g[0] > g[4] and g[1] > max(g[2], g[5]) and g[15] < min(g[11], g[14]), None),
    ({"xv": over(0, 1, value="V"), "ratio": over(0, 4), "difference": over(14, 15)},
     lambda g: g[0] + g[1] == 5 and g[0] / g[4] in (2, 0.5) and abs(g[14] - g[15]) == 1, None),
    ({"whispers": along(0, 1, 6), "line": along(0, 1, 6, width=0.3)},
     lambda g: abs(g[0] - g[1]) > 1 < abs(g[1] - g[6]), None),
    ({"sandwichsum": clue("R2C0", 2)},
     lambda g: g[4:8] in ((1, 2, 4, 3), (3, 1, 2, 4), (4, 2, 1, 3), (3, 4, 2, 1)), None),
    *[({"littlekillersum": clue(cell, 5, direction=direction)},
       lambda g, cells=cells: sum(g[i] for i in cells) == 5, None)
      for cell, direction, cells in [("R0C1", "DR", (1, 6, 11)), ("R5C3", "UL", (13, 8)),
                                     ("R4C0", "UR", (8, 5, 2)), ("R2C5", "DL", (11, 14))]],
    ({"ratio": over(0, 1, value="3")}, lambda g: {g[0], g[1]} == {1, 3}, "Pair"),
    ({"negative": ["ratio"], "difference": over(0, 1), "ratio": sum(
        (over(a, b) for a, b in PAIRS[1:] if GRIDS[0][a] / GRIDS[0][b] in (2, 0.5)), [])},
     lambda g: abs(g[0] - g[1]) == 1 and all(
         (g[a] / g[b] in (2, 0.5)) == (GRIDS[0][a] / GRIDS[0][b] in (2, 0.5))
         for a, b in PAIRS[1:]), "Pair"),
    ({"slowthermometer": along(1, 6, 7), "odd": [{"cell": "R1C2"}]},
     lambda g: g[1] <= g[6] <= g[7] and g[1] % 2, "Pair"),
    ({"nabner": along(1, 6)}, lambda g: abs(g[1] - g[6]) > 1, "PairX"),
    ({"quadruple": over(1, 2, 5, 6, values=[1, 1])},
     lambda g: (g[1:3] + g[5:7]).count(1) == 2, "Quad"),
    ({"betweenline": along(0, 1, 5)},
     lambda g: min(g[0], g[5]) < g[1] < max(g[0], g[5]), "Between"),
    ({"regionsumline": along(0, 1, 2)}, lambda g: g[0] + g[1] == g[2], "RegionSumLine"),
    ({"columnindexer": over(1), "even": [{"cell": "R1C3"}]},
     lambda g: g[g[1] - 1] == 2 and not g[2] % 2, "Indexing"),
    ({"xsum": clue("R1C5", 6), "odd": [{"cell": "R1C1"}]},
     lambda g: sum(g[3::-1][:g[3]]) == 6 and g[0] % 2, "XSum"),
    ({"skyscraper": clue("R0C1", 1), "even": [{"cell": "R4C1"}]},
     lambda g: g[0] == 4 and g[12] == 2, "Skyscraper"),
]


@pytest.mark.parametrize("keys, holds, rule", MEANINGS)
def test_a_key_allows_just_the_grids_that_obey_it(keys, holds, rule):
    good = [it for it in GRIDS if holds(it)]
    grids = good[:20] + random.Random(1).sample(GRIDS, 60)
    puzzles = [json.dumps(document("".join(map(str, it)), **keys)) for it in grids]
    rows = solve(lines(puzzles + [json.dumps(FULL)]))[:-1]
    if f"unknown rule '{rule}'" in rows[0]["detail"]:
        assert set(column(rows, "status")) == {"malformed"}
        return
    assert good and "malformed" not in column(rows, "status")
    assert {it["solution"] for it in rows} - {""} == {
        "".join(map(str, it)) for it in grids if holds(it)}


def test_progress_is_no_given():
    puzzles = [document("." * 15 + "2", cell={"value": 1, "centerPencilMarks": [2]}),
               document("1" + "." * 15)]
    counts = run("solve", "-q", "--limit", 999, "--columns", "solutions",
                 stdin=lines(map(link, puzzles))).rows
    assert column(counts, "solutions") == ["72", "72"]


def test_regions_replace_the_boxes():
    jigsaw = document("......41.1..2...")
    for cell, region in enumerate("0001011122223333"):
        jigsaw["grid"][cell // 4][cell % 4]["region"] = int(region)
    assert solve(link(jigsaw)) == solve("......41.1..2...0001011122223333")


def endless_run():
    """A few kilobytes in which each phrase is one longer than the last."""
    return digits_of([(0, 2), (ord("{"), 8)] + [(i, i.bit_length()) for i in range(4, 3000)])


REFUSED = [
    (link(document(fogofwar=["R1C1"])), "fogofwar"),
    (link(document(cell={"value": 1})), "no cell with"),
    (link(document(cell={"secret": 1})), "secret"),
    (link(document(cell={"c": "#FF0000"})), "colour at R1C1"),
    (link(document(cell={"region": 3})), "region 1 has 3 cells"),
    (link(document(line=along(0, 1))), "'line'"),
    (link(document(renban=along(0, 1, 2), line=along(0, 1))), "'line'"),
    (link(document(circle=over(0, fromConstraint="Lockout"))), "'circle'"),
    (link(document(cage=over(0, 1, value="3"))), "'cage'"),
    (link(document(ruleset="Cells a knight's move apart differ.")), "knight"),
    (link(document(killercage=over(0, 1, value="<5"))), "<5"),
    (link(document(killercage=over(0, 1, unique="no"))), "unique"),
    (link(document(thermometer=along(0, 16))), "R5C1"),
    (link(document(negative=["difference"])), "difference"),
    (link(document(sandwichsum=clue("R0C0", 2))), "R0C0"),
    (link({**document(), "size": 6}), "4 rows"),
    (json.dumps(document(antiking=True))[:-1] + ', "antiking": true}', "twice"),
    (link(FULL)[:-9], "cut short"),
    (SITE + endless_run(), "limit of 1 MiB"),
    ("https://f-puzzles.com/?id=abcd1234", "nothing is fetched"),
    ("https://sudokupad.app/abcd1234", "nothing is fetched"),
    ("https://sudokupad.app/scl" + packed('{"cells": []}'), "scl holds drawings"),
]


def test_what_cannot_be_read_is_named():
    rows = solve(lines([text for text, _ in REFUSED] + [link(FULL)]))[:-1]
    assert column(rows, "status") == ["malformed"] * len(REFUSED)
    for row, (_, cause) in zip(rows, REFUSED):
        assert cause in row["detail"]


def test_a_line_that_is_cut_short_spoils_no_other():
    rows = solve(lines([json.dumps(FULL), json.dumps(CAGED)[:-70], json.dumps(FULL)]))
    assert column(rows, "status") == ["unique", "malformed", "unique"]


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("header", [["id", "puzzle"], ["id", "data"], []])
def test_a_document_may_be_a_field_of_csv_or_a_string_of_json(header, indent):
    texts = [json.dumps(it, indent=indent) for it in (FULL, CAGED, FULL)]
    table = io.StringIO()
    csv.writer(table).writerows([header] * bool(header) + list(enumerate(texts)))
    for text in table.getvalue(), lines(json.dumps({"puzzle": text}) for text in texts):
        assert solve(text) == solve(lines(map(json.dumps, (FULL, CAGED, FULL))))


@pytest.mark.parametrize("solution, words", [
    ("1234341221434321", "Cage of 2 is broken"), ("2134341212434321", "r1c1 is not its given"),
    ("1230301221030321", "no grid"), ("123", "no grid")])
def test_a_solution_shows_that_the_prose_changes_a_rule(solution, words):
    puzzle = document("1" + "." * 15, ruleset="Each dashed shape shows its product.",
                      killercage=over(0, 1, value="2"), solution=list(solution))
    _, row = solve(lines([json.dumps(FULL), json.dumps(puzzle)]))
    assert row["status"] == "malformed" and words in row["detail"]


@pytest.mark.parametrize("solution", [[], ["."] * 81, [0] * 81, list(EASY), EASY_SOLVED])
def test_a_solution_may_be_unfinished(solution):
    assert column(solve(json.dumps(FULL | {"solution": solution})), "solution") == [EASY_SOLVED]
