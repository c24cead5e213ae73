"""Relations, automata, choices and the named rules on them: counts, spelling and limits."""

import csv
from pathlib import Path

import pytest
from referee import code_of
from support import EASY, EASY_SOLVED, column, lines, run

FILE = Path(__file__).parents[1] / "cases" / "rule-counts.tsv"
with open(FILE) as file:
    CASES = list(csv.DictReader(file, delimiter="\t"))


def regex(pattern):
    return f".Regex~{code_of(pattern.encode())}~R1C1~R1C2"


def test_counts_equal_the_reference_also_as_spelled_back():
    text = FILE.read_text()
    for _ in range(2):
        rows = run("solve", "--limit", 0, stdin=text).rows
        assert [row["solutions"] or "0" for row in rows] == column(CASES, "solutions")
        text = lines(column(rows, "puzzle"))


def test_other_spellings_mean_the_same():
    line, rows = "~R1C1~R2C3~R3C2~R3C3", ".NoBoxes.Jigsaw~0000111122222222"
    same = {f".Binary~_m-~_{line}": f".Pair~-m_~_{line}",
            f".BinaryX~_-H~_{line}": f".PairX~-_H~_{line}",
            f".Pair~-m_~_a%7Eb%2Ec{line}": f".Pair~-m_~_{line}",
            ".Regex~MS4=~R1C1~R1C2": regex("1."),
            regex("[12]+?3{1}{0,2}"): regex("[12]*3{0,2}"),
            regex("[12]{2}*"): regex("[12][12]"),
            f".NoBoxes.RegionSumLine{line}": ".NoBoxes",
            f"{rows}.RegionSumLine{line}": f"{rows}.EqualSum~R1C1~-~R2C3~-~R3C2~R3C3",
            f".SameValues~1{line}": "",
            ".SumLine~5~R1C1~R2C3~R3C2~LOOP": ".Sum~5~R1C1~R2C3~R3C2"}
    texts = [f".Shape~4x4{text}.~R4C4_1" for pair in same.items() for text in pair]
    counts = column(run("solve", "--limit", 0, stdin=lines(texts)).rows, "solutions")
    assert counts[::2] == counts[1::2] and all(map(int, counts))


def test_a_choice_for_each_cell_and_a_long_code_on_many_lines_have_room():
    cells = [f"R{row}C{column}" for row in range(1, 10) for column in range(1, 10)]
    choices = "".join(f".Or.~{cell}_{digit}.~{cell}_{digit}.End"
                      for cell, digit in zip(cells, EASY_SOLVED))
    others = [cell for cell, digit in zip(cells, EASY_SOLVED) if digit != "1"]
    coded = f".Regex~{code_of(b'[%s]' % (b'23456789' * 60))}~{'~~'.join(others)}"
    first, second = run("solve", stdin=lines([choices, coded])).rows
    assert (first["status"], first["solution"]) == ("unique", EASY_SOLVED)
    assert second["puzzle"] == coded
    assert [digit == "1" for digit in second["solution"]] == [it == "1" for it in EASY_SOLVED]


@pytest.mark.parametrize("text, status, detail", [
    (".Skyscraper~R1~~2.~R1C9_9", "invalid", "Skyscraper of 2 is broken by r1c9"),
    (".Or.~R1C1_1.~R1C1_2.End.~R1C1_3", "invalid", "Or is broken by r1c1"),
    (".Or.~R1C1_1~R1C2_2.~R1C1_3.End.~R1C1_1~R1C2_3", "invalid", "Or is broken"),
    (".Or.~R1C1_1", "malformed", "Or: it has no End"),
    (".End", "malformed", "no Or or And is open"),
    (".Or.Shape~9x9.~R1C1_1.End", "malformed", "a Shape cannot"),
    (".Or" + ".~R1C1_1" * 511 + ".End", "malformed", "512 with those in an Or"),
    (".Or.End", "malformed", "no alternative"),
    (".Or.NoBoxes.End", "malformed", "within an Or"),
    (".Or" * 8 + ".~R1C1_1" + ".End" * 8, "malformed", "7 levels"),
    (".ContainExact~1_2~R1C1~R2C4~R3C7.~R1C1_1~R2C4_1", "invalid", "ContainExact is broken by"),
    (".ContainAtLeast~1" + "_1" * 9 + "~R1C1", "malformed", "limit of 9 digits"),
    (".NFA~BaM6BMr74DJZG-uAz3QtnjKhzZXA~_~R6C2~-~R2C1", "malformed", "several segments"),
    (".PillArrow~2~R1C1~R1C1~R2C2", "malformed", "a pill of two or three"),
    (".SameValues~2~R1C1~R2C4~R3C7", "malformed", "sets of one size"),
    (".Quad~R9C1~1", "malformed", "no 2x2 square"),
    (".NFA~____~_~R1C1", "malformed", "no automaton"),
    (regex("(1"), "malformed", "lacks a ')'"),
    (regex("((){99}){99}"), "malformed", "255 parts"),
    (regex("(" * 500), "malformed", "nested groups"),
    (".PairX~_~_" + "~R1C1~R1C2" * 70, "malformed", "PairX: past the limit"),
    (".Or.Sum~9000_=" + "_100" * 20 + "~R1C1" * 20 + ".End", "malformed", "Or: past the limit")],
    ids=lambda value: value[:20])
def test_what_is_wrong_is_named(text, status, detail):
    _, row = run("solve", "--columns", "status,detail", stdin=lines([EASY, text])).rows
    assert row["status"] == status and detail in row["detail"]


def test_a_page_states_a_choice_and_does_not_draw_its_alternatives():
    choice = ".Or.Thermo~R1C1~R1C2.Cage~3~R2C1~R2C2.End"
    page = run("solve", "--format", "html", stdin=f".Shape~4x4{choice}").out
    assert "r1c1 r1c2) or (" in page and "~" not in page and 'class="thermo"' not in page


@pytest.mark.parametrize("rules, drawn, stated", [
    (".Skyscraper~R1~~2", 'class="clue"', "Numbers outside the grid: A skyscraper"),
    (".Skyscraper~R1~~2.XSum~R2~7~", None, "X-sum 7 in row 2 from the left"),
    (".Zipper~R1C1~R2C2~R2C3", 'class="zipper"', "Violet lines"),
    (".Thermo~R1C1~R3C3", None, "r1c1 r3c3"),
    (".Cage~5~R1C1~R2C2", None, "sum 5: r1c1 r2c2")])
def test_a_page_draws_a_rule_only_where_that_is_clear(rules, drawn, stated):
    page = run("solve", "--format", "html", stdin=f".Shape~4x4{rules}").out
    assert stated in page
    marks = {f'class="{style}"' for style in ("clue", "zipper", "thermo", "cage")}
    assert {mark for mark in marks if mark in page} == {drawn} - {None}
