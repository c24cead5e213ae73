"""Each record decides its own board and rules, and no rule is ever dropped."""

import csv
import functools
import io
import json
import random
import re
from urllib.parse import quote

import pytest
from support import EASY, EASY_SOLVED, column, lines, run


@functools.cache
def made(options, count=6):
    return run("generate", "-n", count, "--seed", 1, *options.split()).rows


def verdicts(text, *options, status=0):
    rows = run("solve", *options, stdin=text, status=status).rows
    return [(row["status"], row["solution"]) for row in rows]


def cages_of(killer):
    """Sums, and cells as (row, column) from 1."""
    return [(int(total), [(int(r), int(c)) for r, c in re.findall(r"R(.)C(.)", cells)])
            for total, cells in re.findall(r"Cage~(\d+)([^.]*)", killer)]


def parts_of(jigsaw):
    givens = ["."] * 81
    for r, c, digit in re.findall(r"R(.)C(.)_(.)", jigsaw):
        givens[9 * int(r) + int(c) - 10] = digit
    return "".join(givens), re.search(r"Jigsaw~(\w+)", jigsaw)[1]


def as_csv(records, **dialect):
    text = io.StringIO()
    names = sorted({name for record in records for name in record})
    writer = csv.DictWriter(text, names, **dialect)
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


WRITERS = {"csv": as_csv, "tsv": functools.partial(as_csv, delimiter="\t"),
           "jsonl": lambda records: lines(map(json.dumps, records)),
           "json": lambda records: json.dumps(records, indent=1)}

CAGE_SPELLINGS = [
    lambda total, cells: {"sum": total, "cells": [[r - 1, c - 1] for r, c in cells]},
    lambda total, cells: {"cells": cells, "total": total, "id": 7},
    lambda total, cells: [total, [f"r{r}c{c}" for r, c in cells]],
    lambda total, cells: {"target": total, "cells": [9 * r + c - 10 for r, c in cells]},
    lambda total, cells: {"sum": total, "cells": [{"col": c, "row": r} for r, c in cells]},
]


def random_record(rng):
    """A record, and the verdict that it must get."""
    kind = rng.randrange(9)
    if kind == 0:
        row = rng.choice(made("--rules killer"))
        spell, name = rng.choice(CAGE_SPELLINGS), rng.choice(["cages", "killerCages", "Cage-List"])
        record = {"puzzle": "." * 81, name: [spell(*cage) for cage in cages_of(row["puzzle"])]}
    elif kind == 1:
        row = rng.choice(made("--rules jigsaw"))
        givens, labels = parts_of(row["puzzle"])
        record = {"puzzle": givens, **rng.choice([
            {"shapes": labels}, {"type": "jigsaw", "region_map": [
                list(map(int, labels[i:i + 9])) for i in range(0, 81, 9)]},
            {"regions": [[divmod(i, 9) for i in range(81) if labels[i] == label]
                         for label in "012345678"]}])}
    elif kind == 2:
        row = rng.choice(made("--rules diagonal,antiking"))
        record = {"puzzle": row["puzzle"], **rng.choice([
            {"rules": "diagonal,antiking"}, {"Constraints": ["Anti-King", "Diagonal"]},
            {"variant": "Sudoku X", "anti_king": True}, {"extra": row["rules"]},
            {"constraints": {"antiking": True, "diagonal": True, "antiknight": False}}])}
    elif kind == 3:
        return {"puzzle": EASY, **rng.choice([
            {"rules": "Cells a bishop's move apart differ."}, {"thermos": [[[0, 0], [0, 1]]]},
            {"type": "killer"}, {"description": "No digit repeats on the diagonals."},
            {"constraints": {"queens": True}}, {"cages": [{"sum": 3, "cells": [[1, 1], [1, 2]]}]},
            {"cages": [{"target": 2, "op": "*", "cells": [[0, 0], [0, 1]]}]}])}, ("malformed", "")
    elif kind == 4:
        row = rng.choice(made(rng.choice(["--box 4x3", "--box 2x6", "--box 2x2", "--box 5x2"])))
        record = {"puzzle": row["puzzle"]}
    elif kind == 5:
        row = rng.choice([row for row in made("--alphabet 0-8") if "0" in row["puzzle"]])
        record = {"puzzle": row["puzzle"]}
    else:
        row = rng.choice(made(""))
        record = {"puzzle": row["puzzle"], **rng.choice([
            {}, {"rules": "Normal sudoku rules apply."}, {"variant": "classic"}, {"cages": []},
            {"rules": "Each row, column and 3x3 box must contain the digits 1-9 exactly once."},
            {"type": "easy", "symmetry": "diagonal"}, {"region": "Wales", "anti_king": False},
            {"regions": "".join(str(i // 27 * 3 + i % 9 // 3) for i in range(81))}])}
    return {"id": rng.randrange(10**6), **record}, ("unique", row["solution"])


@pytest.mark.parametrize("writer", WRITERS)
def test_records_keep_their_verdicts_when_they_are_shuffled_or_cut(writer):
    for seed in range(6):
        rng = random.Random(f"{writer}{seed}")
        cases = [random_record(rng) for _ in range(60)]
        filler = [({"puzzle": EASY}, ("unique", EASY_SOLVED))]
        for chosen in (cases, filler * 600 + cases, rng.sample(cases, 60), cases[:2] + filler,
                       filler + cases[-1:]):
            records, expected = zip(*chosen)
            assert verdicts(WRITERS[writer](records)) == list(expected), seed


def test_a_refusal_names_the_field_and_the_way_out():
    row = made("--rules antiknight")[0]
    text = json.dumps({"puzzle": row["puzzle"], "Special-Rules": "No knight sees its like."})
    said = run("solve", stdin=text, status=2).err
    assert "Special-Rules" in said and "--rules none" in said
    assert column(run("solve", "--rules", "none", stdin=text).rows, "status") == ["multiple"]
    assert verdicts(text, "--rules", "none,antiknight") == [("unique", row["solution"])]


def test_a_command_without_rules_takes_rules_none():
    text = json.dumps({"puzzle": EASY, "rules": "diagonal"})
    assert "rules" in run("canon", stdin=text, status=2).err
    assert EASY in run("canon", "--rules", "none", stdin=text).out
    assert "only none" in run("canon", "--rules", "diagonal", stdin=text, status=2).err


@pytest.mark.parametrize("kind", ["skyscrapers", "Zipper Sudoku", "region-sum lines", "X-Sums"])
def test_a_kind_that_is_named_needs_its_rule(kind):
    text = json.dumps({"puzzle": EASY, "type": kind})
    rules = ".Skyscraper~R1~3~.Zipper~R1C1.RegionSumLine~R1C1.XSum~R1~24~"
    both = json.dumps({"puzzle": EASY, "type": kind, "rules": rules})
    rows = run("solve", stdin=lines([both, text, both])).rows
    assert column(rows, "status") == ["unique", "malformed", "unique"]


def test_plain_advice_names_no_variant():
    plain = ["Each region sums to 45. Try naked quadruples, and put no gap between lines.",
             "Try a Skyscraper, an X-Wing or disjoint subsets. Move with the arrow keys.",
             "The clues have diagonal symmetry, but there is no diagonal constraint.",
             "A Sudoku is a Latin square."]
    others = ["Skyscraper Sudoku: try an X-Wing.", "Diagonal symmetry, and diagonals differ.",
              "A skyscraper or a swordfish breaks this killer.", "Complete this Latin square."]
    records = [{"description": text} for text in plain + others]
    records += [{"rules": f"Each row and {size}region has every digit."} for size in ("3x3 ", "")]
    rows = run("solve", stdin=lines(json.dumps({"puzzle": EASY, **it}) for it in records)).rows
    assert column(rows, "status") == ["unique"] * 4 + ["malformed"] * 4 + ["unique", "malformed"]


def test_a_named_member_is_found_though_it_holds_no_grid():
    result = run("solve", "--field", "puzzle", stdin='{"puzzle":"x"}\n', status=2)
    assert column(result.rows, "status") == ["malformed"] and "no field" not in result.err


def test_a_board_without_boxes_is_read_among_others():
    plain = json.dumps({"puzzle": EASY})
    latin = json.dumps({"puzzle": "1234523451345124512.5123.", "rules": ".NoBoxes"})
    cut = json.dumps({"puzzle": EASY[:25], "rules": "diagonal"})
    rows = run("solve", stdin=lines([plain] * 9 + [latin, cut])).rows
    assert column(rows, "status")[-2:] == ["unique", "malformed"]
    assert rows[-1]["detail"] == "25 cells, expected 81"


def test_rules_none_changes_no_seed():
    assert run("generate", "--seed", 1, "--rules", "none").out == run("generate", "--seed", 1).out


def test_a_prompt_that_speaks_of_a_rule_needs_it():
    row = made("--rules diagonal")[0]
    ask = f"Solve this. Both diagonals hold each digit once: {row['puzzle']} Be brief."
    for record in {"prompt": ask}, {"messages": [{"role": "user", "content": ask}]}:
        assert "'diagonal'" in run("solve", stdin=json.dumps(record), status=2).err
        assert verdicts(json.dumps(record), "--rules", "diagonal") == [("unique", row["solution"])]


@pytest.mark.parametrize("is_sorted", [False, True])
def test_rules_outside_the_records_of_a_document_are_not_dropped(is_sorted):
    rows = made("--rules diagonal")
    document = {"rules": "diagonal", "puzzles": [{"grid": row["puzzle"]} for row in rows]}
    text = json.dumps(document, sort_keys=is_sorted)
    assert "rules: " in run("solve", stdin=text, status=2).err
    assert verdicts(text, "--rules", "diagonal") == [("unique", row["solution"]) for row in rows]


def test_a_short_name_in_a_column_without_a_name_is_ambiguous():
    assert "--rules none" in run("solve", stdin=f"{EASY} windoku", status=2).err


@pytest.mark.parametrize("plain", [0, 1, 700])
def test_links_and_ids_are_read_wherever_they_stand(plain):
    killer = made("--rules killer")[0]
    encoded = quote(killer["puzzle"], safe="").replace("~", "%7E")
    for line, solution in [
            (f"https://example.org/?q={encoded}", killer["solution"]),
            (f"https://example.org/?a=1&q={encoded.replace('.', '%2E')}&b=2", killer["solution"]),
            (f"https://example.org/play?bd={EASY.replace('.', '0')}", EASY_SOLVED),
            ("2x2:1b4a4b2b3_4b1", "1234341221434321")]:
        assert verdicts(lines([line] + [EASY] * plain))[0] == ("unique", solution)
        assert verdicts(lines([EASY] * plain + [line]))[-1] == ("unique", solution)


@pytest.mark.parametrize("options", ["--box 3x2", "--box 4x4 --alphabet 0-9A-F"])
@pytest.mark.parametrize("chunk", ["1", "7", "3000"])
def test_a_size_that_comes_late_is_detected_then(options, chunk):
    rows = made(options, 60 if "3x2" in options else 2)
    done = run("solve", stdin=lines([EASY] * 1000 + column(rows, "puzzle")),
               env={"GRIDMILL_CHUNK": chunk})
    assert column(done.rows[1000:], "solution") == column(rows, "solution")


@pytest.mark.parametrize("puzzle", [EASY[:80], "1" + "." * 24, "3.0206E+78"])
def test_rules_beside_a_damaged_grid_are_no_empty_board(puzzle):
    for text in (f"puzzle,rules\n{puzzle},.Diagonal~1\n",
                 json.dumps({"puzzle": puzzle, "rules": ".Diagonal~1"})):
        assert "multiple" not in run("solve", stdin=text, status=2).out


@pytest.mark.parametrize("text", [
    f"{EASY[:80]},.Diagonal~1", f"cells,extra\n{'1' + '.' * 24},.Diagonal~1",
    f"{'10' * 12}3,.NoBoxes.Cage~3~R7C7", json.dumps({"a": EASY[:30], "b": ".Diagonal~1"})])
def test_without_names_its_blanks_show_a_damaged_grid(text):
    assert "multiple" not in run("solve", stdin=text + "\n", status=2).out


def test_a_puzzle_may_be_only_a_name_beside_its_constraint_string():
    done = run("solve", stdin="puzzle,constraints\n170,.Diagonal~1\n")
    assert column(done.rows, "status") == ["multiple"]


def test_a_field_of_notes_may_hold_rules_after_all():
    givens, regions = parts_of(made("--rules jigsaw")[0]["puzzle"])
    letters = " ".join(chr(ord("a") + int(label)) for label in regions)
    records = [{"puzzle": EASY, "remark": "found in the paper on a Tuesday"}] * 30
    text = WRITERS["jsonl"]([*records, {"puzzle": givens, "remark": letters}])
    assert verdicts(text)[-2:] == [("unique", EASY_SOLVED),
                                   ("unique", made("--rules jigsaw")[0]["solution"])]
