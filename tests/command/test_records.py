"""Records and fields that look like something else, as real programs save them."""

import csv
import io
import json
import random
from pathlib import Path

import pandas
import pytest
from support import CASES, EASY, EASY_SOLVED, HARD, column, lines, rows_of, run, shuffled

RNG = random.Random(2)
PUZZLES = [shuffled(HARD, RNG) for _ in range(5)]
SOLVED = [shuffled(EASY_SOLVED, RNG) for _ in PUZZLES]
FRAME = pandas.DataFrame({"id": range(5), "solution": SOLVED, "puzzle": PUZZLES})
EXPECTED = [line.split("\t") for line in (CASES / "records/expected.tsv").read_text().splitlines()]


def read(content, *options):
    return run("validate", *options, stdin=content).rows


def cells(puzzle):
    return [[int(c) if c != "." else 0 for c in row] for row in rows_of(puzzle)]


def nested(data, depth):
    for _ in range(depth):
        data = {"a": data}
    return data


@pytest.mark.parametrize("name, options, puzzles", EXPECTED, ids=[e[0] for e in EXPECTED])
def test_sample(name, options, puzzles):
    done = run("solve", "--strict", CASES / "records" / name, *options.split())
    assert column(done.rows, "puzzle") == puzzles.split()
    kept = run("dataset", "dedup", CASES / "records" / name).out
    assert column(read(kept), "puzzle") == puzzles.split()


SAVED = {
    **{f"pandas {orient}": FRAME.to_json(orient=orient)
       for orient in ["columns", "index", "records", "split", "table", "values"]},
    "a quoted series": pandas.Series(PUZZLES).to_csv(quoting=csv.QUOTE_NONNUMERIC),
    "pandas series": FRAME.puzzle.to_json(),
    "lists by column": json.dumps(FRAME.to_dict("list")),
    "python dicts": lines({"note": "it's, a: \"b\"", "rating": float("nan"), "puzzle": p}
                          for p in PUZZLES),
    "python list with comments": "puzzles = [\n" + lines(
        f'  "{p}",  # hard' for p in PUZZLES) + "]",
    "map of strings": json.dumps({f"n{i}": p for i, p in enumerate(PUZZLES)}),
    "map of lists": json.dumps({f"n{i}": cells(p) for i, p in enumerate(PUZZLES)}, indent=1),
    "map of pairs": json.dumps({i: pair for i, pair in enumerate(zip(PUZZLES, SOLVED))}),
    "map from puzzle to solution": json.dumps(dict(zip(PUZZLES, SOLVED))),
    "an entry a line": lines(json.dumps({f"n{i}": p}) for i, p in enumerate(PUZZLES)),
    "a name of its own around each": lines(
        json.dumps({f"n{i}": {"puzzle": p}, "v": 1}) for i, p in enumerate(PUZZLES)),
    "lists by grade": json.dumps({"easy": PUZZLES[:1], "fair": PUZZLES[1:2], "hard": PUZZLES[2:]}),
    "an example beside the list": json.dumps({"meta": {"example": EASY}, "puzzles": PUZZLES}),
    "objects without line ends": "".join(json.dumps({"puzzle": p}) for p in PUZZLES),
    "a batch a line": lines(json.dumps([{"puzzle": p} for p in part])
                            for part in (PUZZLES[:2], PUZZLES[2:])),
    "escaped slashes": lines('{"q": "%s"}' % "\\/".join(rows_of(p)) for p in PUZZLES),
    "escaped full-width digits": lines(json.dumps({"q": p.replace("1", "１")}) for p in PUZZLES),
    "the deepest document": json.dumps(nested(PUZZLES, 63)),
    "the deepest member": lines(json.dumps(nested({"puzzle": p}, 63)) for p in PUZZLES),
    "hashes without a header": lines(f"{'#' * (i % 2)}{i},{p}" for i, p in enumerate(PUZZLES)),
    "a comment with a comma": "id,puzzle\n# saved today, by me\n" + lines(
        f"1,{p}" for p in PUZZLES),
    "names of rows from R": "id,solution,puzzle\n" + lines(
        f'"1",7,{s},{p}' for s, p in zip(SOLVED, PUZZLES)),
    "a long note": "puzzle,note,solution\n" + lines(
        f'{p},"{lines(range(300))}",{s}' for s, p in zip(SOLVED, PUZZLES)),
    "stray quotes": "puzzle,note\n" + lines(
        f"{p},{note}" for p, note in zip(PUZZLES, ['"open', "a", 'shut"', '"open', "b"])),
    "windows-1252": ("café;puzzle\n" + lines("é;" + p.replace(".", "·") for p in PUZZLES)
                     ).encode("cp1252"),
}


@pytest.mark.parametrize("name", SAVED)
def test_saved(name):
    assert column(read(SAVED[name]), "puzzle") == PUZZLES


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
@pytest.mark.parametrize("titled, above, below", [
    (False, 0, 0), (False, 0, 1), (False, 2, 2), (True, 0, 0), (True, 1, 0), (True, 1, 2)])
def test_spreadsheet_gaps_are_told_from_rows_without_givens(quoting, titled, above, below):
    puzzles = ["." * 9 + PUZZLES[0][9:], PUZZLES[1][:72] + "." * 9, PUZZLES[2]]
    content, empty = io.StringIO(), [""] * 9
    rows = [] if titled else [empty] * above
    for i, puzzle in enumerate(puzzles):
        rows += [[f"Puzzle {i}", *empty[1:]], *[empty] * above] * titled
        rows += [[c or "" for c in row] for row in cells(puzzle)] + [empty] * below
    csv.writer(content, quoting=quoting).writerows(rows)
    assert column(read(content.getvalue()), "puzzle") == puzzles


def test_a_damaged_row_that_starts_like_a_comment_is_reported():
    rows = read(f"note,puzzle\na,{EASY}\n#2,{EASY[:30]}\n//,\n# a remark\n")
    assert column(rows, "status") == ["valid", "malformed", "malformed"]


def test_a_missing_member_is_not_taken_from_deeper_in():
    content = lines(map(json.dumps, [
        {"parent": {"id": 7, "puzzle": HARD}, "puzzle": EASY, "id": 1},
        {"parent": {"id": 8, "puzzle": HARD}}]))
    rows = read(content, "--columns", "puzzle,in.id,in.parent.id")
    assert [list(row.values()) for row in rows] == [[EASY, "1", "7"], ["", "", "8"]]
    assert column(read(content, "--field", "parent.puzzle"), "puzzle") == [HARD, HARD]


def test_namesakes_side_by_side_need_a_choice():
    content = lines([json.dumps({"a": {"puzzle": HARD}, "b": {"puzzle": EASY}})] * 2)
    assert "--field" in run("validate", stdin=content, status=2).err


def test_the_key_of_a_map_can_be_carried():
    assert column(read(SAVED["map of strings"], "--columns", "in.key"), "in.key") == [
        f"n{i}" for i in range(5)]


def test_two_objects_on_a_line_do_not_pass_for_one():
    one = json.dumps({"puzzle": EASY})
    rows = read(lines([one, one + one, one]))
    assert column(rows, "detail")[1] == "two JSON objects share a line"


def test_solutions_that_fill_the_sample_do_not_hide_the_puzzles():
    content = json.dumps({"y": SOLVED * 200, "x": PUZZLES})
    assert "--field" in run("validate", stdin=content, status=2).err
    assert column(read(content, "--field", "x"), "puzzle") == PUZZLES


def test_answers_are_found_by_name_in_any_order():
    records = [{"puzzle": EASY, "solution": EASY_SOLVED}, {"solution": SOLVED[0], "puzzle": HARD}]
    done = run("dataset", "audit", stdin=lines(map(json.dumps, records)), status=1)
    assert [(row["line"], row["finding"]) for row in done.rows] == [("2", "wrong_answer")]


@pytest.mark.parametrize("command", ["validate", "magic"])
@pytest.mark.parametrize("content", [
    json.dumps(nested(SOLVED, 64)), json.dumps(nested(SOLVED, 64), indent=1),
    lines(json.dumps({"grid": SOLVED[0], "a": nested(1, depth)}) for depth in (0, 0, 64)),
    lines([json.dumps(cells(SOLVED[0]))] * 600 + ["[" * 65 + "]" * 65]), "[" * 100000],
    ids=range(5))
def test_nesting_past_the_limit_is_refused_by_name(command, content):
    assert "more than 64 deep" in run(command, stdin=content, status=2).err


def test_carried_numbers_stay_numbers_and_formulas_text():
    notes = {"-1.5e-3": "-1.5e-3", "-0.30000000000000004": "-0.30000000000000004", "+.5": "+.5",
             "-1" + "0" * 20: "-1" + "0" * 20, "-1+2": "'-1+2", "-e3": "'-e3", "=1": "'=1"}
    content = "puzzle,n\n" + lines(f"{EASY},{note}" for note in notes)
    assert column(read(content, "--columns", "in.n"), "in.n") == list(notes.values())


def test_broken_utf16_spoils_one_record():
    halves = [lines([EASY] * 400).encode("utf-16"), lines([EASY] * 2).encode("utf-16-le")]
    Path("in").write_bytes(b"\x00\xd8".join(halves) + b"1")
    assert column(read("", "in"), "status") == ["valid"] * 400 + ["malformed", "valid", "malformed"]


@pytest.mark.parametrize("labels", [range(9), range(1, 10), list("ABCDEFGHI")], ids=str)
@pytest.mark.parametrize("repeated", [False, True])
def test_labels_above_the_columns_shift_no_row(labels, repeated):
    content = "".join(
        pandas.DataFrame(cells(p), columns=labels).to_csv(index=False, header=repeated or not i)
        for i, p in enumerate(PUZZLES))
    assert column(read(content), "puzzle") == PUZZLES


def test_a_first_row_in_order_is_no_row_of_labels():
    solved = EASY_SOLVED.translate(str.maketrans(EASY_SOLVED[:9], "123456789"))
    content = lines(",".join(row) for row in rows_of(solved) * 3)
    assert column(read(content), "puzzle") == [solved] * 3


@pytest.mark.parametrize("first, blank", [(0, 0), (1, 0), (1, "")])
def test_a_frame_with_header_and_index_is_no_10x10(first, blank):
    labels = range(first, first + 9)
    frame = pandas.DataFrame(cells(PUZZLES[0]), labels, labels).replace(0, blank)
    assert column(read(frame.to_csv()), "puzzle") == PUZZLES[:1]


@pytest.mark.parametrize("options", [{}, {"sep": " ", "index_label": False}], ids=["csv", "R"])
def test_quoted_numbers_of_columns_are_a_header(options):
    frame = pandas.DataFrame(sum(cells(p), []) for p in PUZZLES).rename(columns=str)
    content = frame.to_csv(quoting=csv.QUOTE_NONNUMERIC, **options)
    assert column(read(content), "puzzle") == PUZZLES


def test_a_second_table_in_another_order_does_not_give_its_solutions():
    content = FRAME.to_csv() + FRAME[["id", "puzzle", "solution"]].to_csv()
    done = run("validate", stdin=content, status=2)
    assert column(done.rows, "puzzle") == PUZZLES and "another order" in done.err
