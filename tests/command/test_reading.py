"""One set of puzzles, spelled every way that we know of."""

import csv
import gzip
import io
import json
import random
from pathlib import Path

import pandas
import pytest
from support import (CASES, EASY, EASY_SOLVED, HARD, UNTIMED, column, lines, rows_of, run,
                     shuffled, table)

RNG = random.Random(1)
PUZZLES = [EASY, HARD] + [shuffled(HARD, RNG) for _ in range(4)]
ZEROS = [p.replace(".", "0") for p in PUZZLES]
NUMBERS = [[[int(c) for c in row] for row in rows_of(p)] for p in ZEROS]


def read(content, *options):
    return run("validate", *options, stdin=content).rows


def each(template, puzzles=PUZZLES):
    return lines(template.format(p=p, i=i, s=EASY_SOLVED) for i, p in enumerate(puzzles, 1))


def blocks(draw, between="\n", puzzles=PUZZLES):
    return between.join(lines(draw(i, rows_of(p))) for i, p in enumerate(puzzles, 1))


def framed(_, rows):
    rule = "+-------+-------+-------+"
    drawn = ["| " + " | ".join(" ".join(t) for t in rows_of(row, 3)) + " |" for row in rows]
    return [rule, *drawn[:3], rule, *drawn[3:6], rule, *drawn[6:], rule]


SPELLINGS = {
    **{f"blank {c}": lines(p.replace(".", c) for p in PUZZLES) for c in "0xX*?-_"},
    **{f"separator {c!r}": each("{i}" + c + "{p}" + c + "3.5") for c in ",;\t|: "},
    **{e: lines(PUZZLES).encode(e) for e in ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"]},
    "mixed line ends": "".join(p + end for p, end in zip(PUZZLES, ["\n", "\r\n", "\r"] * 2)),
    "trailing comma": each("{p},"),
    "indented": each("  {p}  "),
    "trailing comment": each("{p} # number {i}"),
    "apostrophe": each("'{p}", ZEROS),
    "formula quotes": "puzzle,n\n" + each('="{p}",{i}', ZEROS),
    "quoted": '"id","Puzzle"\n' + each('"{i}","{p}"'),
    "answer first": "source,answer,question\n" + each("web,{s},{p}"),
    "unknown header": "nr;rätsel;lösung\n" + each("{i};{p};{s}"),
    "pandas index": ",0\n" + each("{i},{p}"),
    "title, count": "My puzzles, 2024\n\n6\n" + lines(PUZZLES),
    "excel hint": "sep=;\nid;grid\n" + each("{i};{p}"),
    "line end in a field": "note,puzzle\n" + each('"two\nlines, ""{i}""",{p}'),
    "repeated header": ("id,puzzle\n" + each("{i},{p}", PUZZLES[:3])
                        + "id,puzzle\n" + each("{i},{p}", PUZZLES[3:])),
    "joined marks": "".join("\ufeff" + p + "\n" for p in PUZZLES),
    "markdown": "| id | puzzle |\n|---|---|\n" + each("| {i} | {p} |"),
    "spaced cells": lines(" ".join(p) for p in ZEROS),
    "empty cells": lines(",".join(p).replace(".", "") for p in PUZZLES),
    "cells with header": lines([",".join(["id"] + [f"c{i}" for i in range(81)])]
                               + [f"{i},{','.join(p)}" for i, p in enumerate(ZEROS, 100)]),
    "numpy floats": lines(" ".join(f"{float(c):.18e}" for c in p) for p in ZEROS),
    "exponents": lines(",".join(f"{c}E+00" for c in p) for p in ZEROS),
    "spaces for blanks": lines(p.replace(".", " ") for p in PUZZLES),
    "a title each": each("Puzzle {i}\n{p}"),
    "ids with hashes": each("#{i} {p}"),
    "fenced": "```csv\n" + each("{i},{p}") + "```\n",
    "blocks of boxes": blocks(lambda i, rows: [
        line for r in rows
        for line in ("+---" * 9 + "+", f"| {' | '.join(r)} |".replace(".", " "))]),
    "slashes": lines("/".join(rows_of(p)) for p in PUZZLES),
    "json strings": json.dumps(PUZZLES),
    "json document": json.dumps({"n": 6, "items": [{"id": 1, "grid": g} for g in NUMBERS]}),
    "json indented": json.dumps(NUMBERS, indent=2),
    "json nulls": lines(json.dumps([[c or None for c in r] for r in g]) for g in NUMBERS),
    "json characters": lines("board = " + json.dumps([list(r) for r in rows_of(p)])
                             for p in PUZZLES),
    "json, solution first": lines(json.dumps({"solution": EASY_SOLVED, "quiz": p}) for p in ZEROS),
    "blocks": blocks(lambda i, rows: rows),
    "blocks, unseparated": blocks(lambda i, rows: rows, ""),
    "blocks, titled": blocks(lambda i, rows: [f"Grid {i:02}", *rows], "", ZEROS),
    "blocks, numbered": blocks(lambda i, rows: [i, *rows]),
    "blocks, framed": blocks(framed),
    "blocks, framed and touching": blocks(framed, ""),
    "blocks of commas": blocks(lambda i, rows: [",".join(r).replace(".", "") for r in rows]),
    "blocks of bands": blocks(lambda i, r: [*r[:3], "", *r[3:6], "", *r[6:]], "\n\n"),
    "blocks of lists": lines(str(g).replace("], ", "],\n ") for g in NUMBERS),
}


@pytest.mark.parametrize("path", sorted((CASES / "spellings").iterdir()), ids=lambda p: p.name)
def test_each_sample_gives_the_rows_of_the_clean_one(path):
    clean = run("solve", CASES / "spellings" / "clean.txt", "--columns", UNTIMED).out
    assert run("solve", path, "--columns", UNTIMED).out == clean
    assert run("solve", "--columns", UNTIMED, stdin=gzip.compress(path.read_bytes())).out == clean


@pytest.mark.parametrize("name", SPELLINGS)
def test_spelling(name):
    assert column(read(SPELLINGS[name]), "puzzle") == PUZZLES


@pytest.mark.parametrize("first", [EASY[:80], EASY + "1", EASY[:40] + "Z" + EASY[41:], "4.3E+78"])
def test_a_bad_first_record_is_not_taken_for_a_title(first):
    assert column(read(lines([first, *PUZZLES])), "status") == ["malformed"] + ["valid"] * 6


@pytest.mark.parametrize("spelling", ["blocks", "blocks, titled", "blocks, framed"])
@pytest.mark.parametrize("damage", [
    lambda row: [row[:-3]], lambda row: [row + "1"], lambda row: [], lambda row: [row, row]])
def test_a_bad_row_costs_its_own_grid_only(spelling, damage):
    text = SPELLINGS[spelling].splitlines()
    at = len(text) // 6 + 3
    rows = read(lines(text[:at] + damage(text[at]) + text[at + 1:]))
    assert column(rows, "puzzle") == [PUZZLES[0], "", *PUZZLES[2:]]


def test_lost_zeros_never_pass_for_a_smaller_board():
    looks_like_8x8 = "1" + "0" * 63
    for corpus in [ZEROS[1], looks_like_8x8], [looks_like_8x8, ZEROS[0].lstrip("0"), ZEROS[1]]:
        for line, row in zip(corpus, read(lines(corpus))):
            assert ("leading zeros" in row["detail"]) == (len(line) < 81)
            assert (row["status"] == "malformed") == (len(line) < 81)
    assert "--box" in run("validate", stdin=looks_like_8x8, status=2).err


def test_two_open_grids_on_a_line_need_a_choice():
    text = lines(f"{a},{b}" for a, b in zip(PUZZLES, reversed(PUZZLES)))
    assert "--field" in run("validate", stdin=text, status=2).err
    assert column(read(text, "--field", 2), "puzzle") == PUZZLES[::-1]
    assert column(read("a,b\n" + text, "--field", "A"), "puzzle") == PUZZLES
    assert "a, b" in run("validate", "--field", "c", stdin="a,b\n" + text, status=2).err


@pytest.mark.parametrize("content, cause", [
    (b"7z\xbc\xaf\x27\x1c", "7z x -so"), (b"PAR1\x15\0", "duckdb -csv"), (b"%PDF-1.7", "PDF"),
    (bytes(range(256)), "binary"), (b"hello\nworld\n", "no readable"),
    (json.dumps(PUZZLES)[:-1] + "," + "[" * 100, "64 deep"),
    (json.dumps(PUZZLES)[:-100], "cut short")])
def test_what_cannot_be_read_is_named(content, cause):
    assert cause in run("validate", stdin=content, status=2).err


@pytest.mark.parametrize("content", ["", "\n\n", "# nothing\n", "id,puzzle\n"])
def test_a_file_without_records_is_no_error(content):
    assert read(content) == []


def test_the_summary_says_what_was_detected_and_skipped():
    done = run("validate", CASES / "spellings" / "title-semicolons.csv", "--summary", "s")
    [found] = json.loads(Path("s").read_text())["inputs"]
    assert (found["titles"], found["headers"], found["records"]) == (1, 1, 3)
    assert "field 2 of 3 (semicolons)" in found["layout"] and found["layout"] in done.err
    assert "announces 9 records" in run("validate", stdin="9\n" + lines(PUZZLES)).err


def test_carried_text_stays_text():
    notes = ['say "hi", twice', "two\nlines", "=1+1", "@cmd", "-2.5", "007", "\x1b[2J", "é", ""]
    text = io.StringIO()
    csv.writer(text).writerows([("puzzle", "my note")] + [(EASY, note) for note in notes])
    rows = read(text.getvalue(), "--columns", "in.my note,in.2")
    assert column(rows, "in.2") == column(rows, "in.my note") == [
        'say "hi", twice', "two\nlines", "'=1+1", "'@cmd", "-2.5", "007", "␛[2J", "é", ""]
    objects = lines(json.dumps({"note": note, "puzzle": EASY}) for note in notes)
    assert column(read(objects, "--columns", "id,in.note"), "in.note") == column(rows, "in.2")


def test_odd_bytes_in_names_and_records_come_out_as_harmless_utf8():
    name = "=a\x1b\udcff,.txt"
    Path(name).write_bytes(EASY.encode() + b"\n+\xff\x00\x9b\x1b]0;x\x07\n")
    done = run("validate", name, "--columns", "file", "--invalid", "bad", "--summary", "s")
    assert column(done.rows, "file") == ["'=a␛ÿ,.txt"] * 2
    assert table("bad")[0]["text"].startswith("'+ÿ␀")
    assert json.loads(Path("s").read_text())["records"] == 2
    assert "\x1b" not in done.err + Path("bad").read_text() + run("solve", "\x1b", status=2).err


def test_pandas_loads_results_as_the_manual_says():
    run("solve", "-o", "results.csv.gz", stdin=lines([EASY, "?"]))
    frame = pandas.read_csv("results.csv.gz", dtype={"puzzle": str, "solution": str})
    assert frame.solution[0] == EASY_SOLVED and list(frame.status) == ["unique", "malformed"]


def test_grids_above_a_header_are_not_titles():
    rows = read(lines(PUZZLES[:2]) + "id,puzzle\n" + each("{i},{p}"))
    assert len(rows) >= 8 and column(rows, "puzzle")[-6:] == PUZZLES


@pytest.mark.parametrize("text", ["", "# nothing"])
def test_the_arguments_must_hold_a_puzzle(text):
    assert "no puzzle" in run("solve", "-p", text, status=2).err
