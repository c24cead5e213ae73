"""Puzzles with rules in files and commands."""

import hashlib
import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from referee import cell_of, digits_of, givens_of, referee
from support import CLASH, EASY, EASY_SOLVED, column, lines, run, table

DIAGONALS = ".Diagonal~1.Diagonal~-1"
# A seed names the same puzzles in every release.
PINNED = {
    "diagonal": "43c8d87444c1778d",
    "windoku,antiking": "6e8605a25b3d78b5",
    "nonconsecutive --box 2x3": "5af379ceafe2fe94",
    "antiknight --symmetry rotate180 --clues 20-24": "57251ef69010faea",
    "jigsaw": "8ab9ce9a4d896eb0",
    "killer": "60a12d2a338119be",
    "killer,jigsaw,diagonal --box 2x3": "ec3027a7a264600f",
}


def generate(rules, *options):
    return run("generate", "--seed", 1, "--rules", *rules.split(), *options)


@pytest.fixture(scope="module")
def killer():
    [row] = generate("killer").rows
    cages = [(int(total), [cell_of(name, 9) for name in names])
             for _, total, *names in (cage.split("~") for cage in row["puzzle"].split(".")[1:])]
    return row, cages


@pytest.fixture(scope="module")
def jigsaw():
    [row] = generate("jigsaw").rows
    givens = ["."] * 81
    for name, digit in re.findall(r"(R.C.)_(.)", row["puzzle"]):
        givens[cell_of(name, 9)] = digit
    return row, "".join(givens), re.search(r"Jigsaw~(\d+)", row["puzzle"])[1]


def long_form(cages, head="3x3::k:"):
    numbers = {cell: 256 * total + i for i, (total, cells) in enumerate(cages) for cell in cells}
    return head + "".join(f"{numbers[cell]}:" for cell in range(81))


def short_form(cages):
    text = {}
    for total, cells in cages:
        text[cells[0]] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"[total]
        for _ in cells:
            for cell in cells:
                for step, arrow in (-9, "^"), (9, "v"), (-1, "<"), (1, ">"):
                    if cell + step in text and cell + step in cells:
                        text.setdefault(cell, arrow)
    return "".join(text[cell] for cell in range(81))


def solved(text, *options):
    return [(row["status"], row["solution"]) for row in run("solve", *options, stdin=text).rows]


CONTAINERS = ["{0}\n", "{0}\t{1}\n", 'id,puzzle,solution\n7,"{0}",{1}\n', "{1};{0}\r\n",
              '{{"answer": "{1}", "quiz": "{0}"}}\n', '["{0}"]']


@pytest.mark.parametrize("container", CONTAINERS)
def test_each_form_in_each_container(container, killer, jigsaw):
    (row, cages), (other, givens, regions) = killer, jigsaw
    for puzzle, solution in [
            (row["puzzle"], row["solution"]), (long_form(cages), row["solution"]),
            (short_form(cages), row["solution"]), (givens + regions, other["solution"]),
            ("https://example.org/?q=." + other["puzzle"], other["solution"])]:
        assert solved(container.format(puzzle, solution)) == [("unique", solution)]


@pytest.mark.parametrize("container", [
    "{0} {1}\n", "{0},{1},{2}\n", "{1}\t{0}\n", "puzzle,solution,regions\n{0},{2},{1}\n",
    '{{"puzzle": "{0}", "layout": "{1}"}}\n', "puzzle,rules\n{0},.NoBoxes.Jigsaw~{1}\n"])
def test_rules_beside_the_grid(container, jigsaw):
    row, givens, regions = jigsaw
    for labels in regions, regions.translate(str.maketrans("012345678", "IHGFEDCBA")):
        [found] = run("solve", stdin=container.format(givens, labels, row["solution"])).rows
        assert (found["puzzle"], found["solution"]) == (row["puzzle"], row["solution"])


@pytest.mark.parametrize("plain", [0, 3, 30000])
def test_no_field_of_rules_is_left_out(plain, jigsaw):
    row, givens, regions = jigsaw
    sum_rule = f".Sum~{row['solution'][0]}~R1C1"
    records = [{"puzzle": EASY}] * plain + [
        {"puzzle": givens, "Regions": regions}, {"puzzle": givens, "more": {"layout": regions}},
        {"puzzle": givens, "regions": regions, "cages": sum_rule}]
    table = [f"{EASY},,"] * plain + [f"{givens},{regions},{sum_rule}"]
    for text in lines(map(json.dumps, records)), lines(["puzzle,regions,cages", *table]):
        rows = run("solve", "--strict", stdin=text).rows[plain:]
        assert set(column(rows, "solution")) == {row["solution"]}
        assert sum_rule in rows[-1]["puzzle"]


def test_rules_that_are_listed_are_not_left_out(jigsaw):
    row, givens, regions = jigsaw
    cages = [{"sum": 3, "cells": [(0, 0), (0, 1)]}]
    for text in (json.dumps({"puzzle": EASY, "cages": cages}), f'puzzle,cages\n{EASY},"{cages}"'):
        assert solved(text) == [("unsolvable", "")]
    notes = {"puzzle": EASY, "cages": [], "layout": {"rows": 9, "columns": 9}, "region": "Wales"}
    assert solved(json.dumps(notes)) == [("unique", EASY_SOLVED)]
    rows = [list(map(int, regions[first:first + 9])) for first in range(0, 81, 9)]
    assert solved(json.dumps({"puzzle": givens, "regions": rows})) == [("unique", row["solution"])]


def test_variants_among_plain_puzzles(killer, jigsaw):
    (row, cages), (other, givens, regions) = killer, jigsaw
    late = [short_form(cages), f"{givens} {regions}", EASY, row["puzzle"], givens + regions]
    expected = [row["solution"], other["solution"], EASY_SOLVED, row["solution"], other["solution"]]
    for plain in 1, 900:
        out = run("solve", "--format", "line", stdin=lines([EASY] * plain + late)).out
        assert out.split() == [EASY_SOLVED] * plain + expected
    large = run("solve", "--format", "line", stdin=lines(["." * 256] * 9 + late[::-1])).out
    assert large.split()[9:] == expected[::-1]
    escaped = json.dumps({"puzzle": short_form(cages)}).replace("<", "\\u003c")
    assert solved(escaped) == [("unique", row["solution"])]
    assert DIAGONALS in run("validate", stdin=long_form(cages, "3x3:d:k:")).out


@pytest.mark.parametrize("text, words", [
    (".Fog~R1C1~1~2", "unknown rule 'Fog'"), (".AntiQueen", "unknown rule 'AntiQueen'"),
    (".Cage~x~R1C1", "Cage: 'x'"), (".Cage~3~R1C1~R0C1", "Cage: 'R0C1' is no cell"),
    (".Cage~3", "too few cells"), (".Diagonal~2", "Diagonal: its direction"),
    (".AntiKing~R1C1", "AntiKing: 'R1C1' is one argument too many"),
    (".WhiteDot~R1C1~R2C2", "side by side"), (".X~R1C9~R2C1", "side by side"),
    (".Thermo~R1C1~R1C1", "twice"), (".Sum~5_=_1~R1C1~R1C2", "1 weights for 2"),
    (".LittleKiller~9~R5C5", "no diagonal"), (".Sandwich~9~D1", "Sandwich: 'D1'"),
    (".~R1C1_10", "no digit from 1 to 9"), (".Jigsaw~" + "0" * 10 + "1" * 71, "Jigsaw: region"),
    (".Shape~9x9~0-8.AntiKing", "Shape"), (".Shape~2x2.AntiKing", "Shape"),
    (".Shape~16x16.Cage~3~R1C1~R1C2", "Cage: this rule is for boards up to 9x9"),
    ("".join(f".Sum~{n}~R1C1" for n in range(257)), "limit of 256"),
    (".Sum~9" + "~R1C1" * 2049, "2048 cells"),
    ("3x3::k:" + "769:" * 80, "has 80"), ("3x3::k:769:1025:" + "0:" * 79, "not its sum"),
    ("><" + "<" * 79, "leads to no sum"), ("9" + "<" * 79, "has 80"),
    ("." * 81 + "0" * 10 + "1" * 8 + "".join(label * 9 for label in "2345678"), "Jigsaw: region")],
    ids=lambda value: value[:20])
def test_an_ill_formed_rule_is_named(text, words):
    rows = run("solve", stdin=lines([EASY, text])).rows
    assert column(rows, "status") == ["unique", "malformed"] and words in rows[1]["detail"]


def test_a_broken_rule_is_named():
    texts = [".Cage~9~R5C5~R5C6.Cage~4~R1C1~R1C2.~R1C1_1~R1C2_2", ".AntiKnight.~R3C3_5~R4C5_5",
             ".NoBoxes.~R1C1_5~R2C2_5", ".~R1C1_5~R1C1_6", DIAGONALS + ".~R1C1_5~R9C9_5~R1C2_5"]
    for command in "validate", "solve":
        assert column(run(command, "--invalid", "bad", stdin=lines(texts)).rows, "detail") == [
            "Cage of 4 is broken by r1c1 r1c2", "5 twice in AntiKnight 1: r3c3 r4c5", "",
            "Given is broken by r1c1", "5 twice in row 1: r1c1 r1c2"]
        assert [(row["unit"], row["index"]) for row in table("bad")] == [
            ("Cage", "2"), ("AntiKnight", "1"), ("Given", "1"), ("row", "1"), ("box", "1"),
            ("Diagonal", "2")]


def test_rules_for_a_whole_file():
    [row] = generate("diagonal").rows
    assert solved(row["puzzle"])[0][0] == "multiple"
    for rules in "diagonal", DIAGONALS:
        rows = run("solve", "--rules", rules, stdin=lines([row["puzzle"], ".AntiKing"])).rows
        assert column(rows, "puzzle") == [row["puzzle"], ".AntiKing" + DIAGONALS]
        assert (rows[0]["status"], rows[0]["solution"]) == ("unique", row["solution"])
    assert "unknown rule 'diag'" in run("solve", "--rules", "diag", status=2).err
    assert "only for generating" in run("solve", "--rules", "killer", status=2).err


@pytest.mark.parametrize("command", [
    "canon", "bench --strategy general", "neighbours", "mine -",
    "generate --rules diagonal --rating 2-3"])
def test_a_command_that_cannot_honour_rules_says_so(command, jigsaw):
    assert "cannot honour" in run(*command.split(), stdin=jigsaw[0]["puzzle"], status=2).err


@pytest.mark.parametrize("options", PINNED)
def test_generated_puzzles_are_unique_and_a_seed_names_them(options):
    done = generate(options, "-n", 6)
    names = options.split()[0]
    is_own = "jigsaw" in names or "killer" in names
    command = ["--strict", "--format", "line"]
    assert run("solve", *command, stdin=done.out).out.split() == column(done.rows, "solution")
    assert generate(options, "-n", 6, "-j", 3).out == done.out
    pinned = generate(options, "-n", 6, "--columns", "id,puzzle,solution,clues")
    assert hashlib.sha256(pinned.stdout).hexdigest()[:16] == PINNED[options]
    for row in done.rows if is_own else []:
        side = 6 if "2x3" in options else 9
        assert referee(row["puzzle"], side)(digits_of(row["solution"]))
        assert ("killer" in names) == (row["clues"] == "0")


def test_random_regions_are_connected_and_no_boxes(jigsaw):
    regions = jigsaw[2]
    for label in set(regions):
        reached = {regions.index(label)}
        for _ in range(9):
            reached |= {cell for cell in range(81) if regions[cell] == label and any(
                abs(cell // 9 - other // 9) + abs(cell % 9 - other % 9) == 1 for other in reached)}
        assert len(reached) == 9
    assert len({(label, cell // 27, cell % 9 // 3) for cell, label in enumerate(regions)}) > 18
    assert "no grid obeys" in run("generate", "--box", "2x2", "--rules", "antiking", status=2).err


def test_minimize_keeps_the_rules(jigsaw):
    row = jigsaw[0]
    full = row["puzzle"] + givens_of(row["solution"], 9)
    rows = run("minimize", stdin=lines([".AntiKing", full])).rows
    minimal = rows[1]["minimal"]
    assert solved(minimal) == [("unique", row["solution"])] and rows[0]["status"] == "multiple"
    less = [minimal.replace(given, "") for given in re.findall(r"~R.C._.", minimal)]
    assert {status for status, _ in solved(lines(less))} == {"multiple"}


def test_score_and_audit_heed_the_rules(killer):
    row = killer[0]
    Path("answers").write_text(lines([row["solution"], EASY_SOLVED]))
    scores = run("dataset", "score", "--predictions", "answers", stdin=lines([row["puzzle"]] * 2))
    assert column(scores.rows, "correct") == ["1", "0"]
    text = f"puzzle,solution\n{row['puzzle']},{row['solution']}\n{row['puzzle']},{EASY_SOLVED}\n"
    found = run("dataset", "audit", stdin=text, status=1).rows
    assert column(found, "finding") == ["wrong_answer", "duplicate"]
    assert "Cage" in found[0]["detail"]
    run("dataset", "audit", stdin=generate("killer", "-n", 3).out)


class Page(HTMLParser):
    """The texts of each figure, by section."""

    def __init__(self, text):
        super().__init__()
        self.sections, self.tags, self.attributes = [], set(), set()
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= set(dict(attributes))
        if tag == "section":
            self.sections.append([])
        elif tag == "figure":
            self.sections[-1].append([])

    def handle_data(self, data):
        if self.sections and self.sections[-1] and data.strip():
            self.sections[-1][-1].append(data.strip())


def test_pages_have_the_puzzles_and_then_their_solutions(killer):
    text = lines([EASY, killer[0]["puzzle"], CLASH, ".Bad<script>~&"])
    out = run("solve", "--format", "html", "-j", 3, stdin=text, env={"GRIDMILL_CHUNK": "1"}).out
    page = Page(out)
    puzzles, solutions = page.sections
    assert puzzles[0] == ["1", "easy", *EASY.replace(".", "")]
    assert puzzles[1] == ["2", "hard, killer", *(str(total) for total, _ in killer[1])]
    assert puzzles[2][1] == "invalid" and "'Bad<script>'" in puzzles[3][2]
    assert [figure[0] for figure in solutions] == ["1", "2"]
    assert "".join(solutions[1][-81:]) == killer[0]["solution"]
    assert "script" not in page.tags and not {"src", "href"} & page.attributes
    made = Page(run("generate", "-n", 7, "--distinct", "--grade", "hard", "--format", "html").out)
    assert [figure[:2] for figure in made.sections[0]] == [[str(i + 1), "hard"] for i in range(7)]
    assert len(made.sections[1]) == 7
    assert "one document" in run("solve", "--format", "html", "--resume", status=2).err
