"""dataset score on free text, with joins, samples and groups."""

import csv
import io
import json
import random
from itertools import combinations
from pathlib import Path
from statistics import mean

import pytest
from answers import evasions, wrappings
from support import EASY, EASY_SOLVED, column, lines, run

WRONG = EASY_SOLVED.translate(str.maketrans("12", "21"))


def as_csv(records, **options):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(records[0]), **options)
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


WRITERS = {
    "csv": as_csv, "tsv": lambda records: as_csv(records, delimiter="\t"),
    "jsonl": lambda records: lines(map(json.dumps, records)), "json": json.dumps,
    "indented": lambda records: json.dumps(records, indent=2),
}


def score(predictions, puzzles, *options, **keywords):
    Path("model").write_text(predictions)
    done = run("dataset", "score", "--predictions", "model", "--summary", "s", *options,
               stdin=puzzles, **keywords)
    done.summary = done.returncode or json.loads(Path("s").read_text())
    return done


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("fields", [["prediction"], ["id", "text"], ["solution", "response", "id"]])
@pytest.mark.parametrize("final, earlier", [(EASY_SOLVED, WRONG), (WRONG, EASY_SOLVED)],
                         ids=["right", "wrong"])
def test_the_final_grid_is_taken_whether_or_not_it_is_right(writer, fields, final, earlier):
    texts = wrappings(EASY, final, earlier) | evasions(EASY, earlier)
    records = [{name: {"id": i, "solution": EASY_SOLVED}.get(name, text) for name in fields}
               for i, text in enumerate(texts.values(), 1)]
    rows = score(WRITERS[writer](records), lines([EASY] * len(texts)), "--extract", "--columns",
                 "prediction").rows
    assert dict(zip(texts, column(rows, "prediction"))) == {
        name: "" if name in evasions(EASY, earlier) else final for name in texts}


@pytest.mark.parametrize("write", [lines, json.dumps, lambda texts: lines(map(json.dumps, texts))])
def test_texts_without_fields(write):
    texts = [text for text in wrappings(EASY, EASY_SOLVED, WRONG).values() if "\n" not in text]
    done = score(write(texts), lines([EASY] * len(texts)), "--extract")
    assert done.summary["exact_accuracy"] == 1 and "warning" not in done.err


def test_the_summary_says_when_extracting_would_help():
    texts = [EASY_SOLVED, f"I get **{EASY_SOLVED}** at last", "no idea"]
    done = score(WRITERS["jsonl"]([{"output": text} for text in texts]), lines([EASY] * 3), "-q")
    assert column(done.rows, "correct") == ["1", "0", "0"]
    assert "--extract would find a grid in 1 " in done.err and done.summary["extractable"] == 1


def test_a_field_of_unknown_name_never_gives_way_to_the_truth():
    records = [{"puzzle": EASY, "solution": EASY_SOLVED, "said": f"It is {WRONG}, surely"}] * 2
    for options in [], ["--extract"]:
        assert "--answer-field" in score(as_csv(records), lines([EASY] * 2), *options, status=2).err
    done = score(as_csv(records), lines([EASY] * 2), "--extract", "--answer-field", "said")
    assert column(done.rows, "cells_right") == ["63", "63"]
    mute = as_csv([records[0] | {"said": "no"}])
    assert "--answer-field" in score(mute, EASY, "--extract", status=2).err


@pytest.mark.parametrize("header", ["prediction", "answer", "model_output", '"Guess"', "solution"])
@pytest.mark.parametrize("answer, correct", [(EASY_SOLVED, 1), ("no idea", 0), ('""', 0)])
def test_one_column_with_a_header(header, answer, correct):
    done = score(lines([header, answer, answer]), lines([EASY] * 2))
    assert done.summary["exact_accuracy"] == correct and len(done.rows) == 2


@pytest.mark.parametrize("options", [[], ["--extract"]])
@pytest.mark.parametrize("text", [
    lines(["I cannot solve this."] * 3), lines(["None", "error", "123"]),
    lines(["Sorry, no answer", "Sorry, no answer", "Well, no"]),
    *(write([{"id": i, "text": "no"} for i in (1, 2, 3)]) for write in WRITERS.values()),
    lines(['{"prediction": null}'] * 3)])
def test_a_model_that_always_fails_scores_nothing(text, options):
    done = score(text, lines([EASY] * 3), *options)
    assert done.summary["exact_accuracy"] == 0 and column(done.rows, "correct") == ["0"] * 3


@pytest.fixture
def made(in_a_scratch_folder):
    return run("generate", "-n", 12, "--seed", 1, "--clues", "30-31")


@pytest.mark.parametrize("writer", WRITERS)
def test_ids_in_another_order(made, writer):
    text = WRITERS[writer]([{"prediction": row["solution"], "id": int(row["id"])}
                            for row in made.rows[::-1]])
    for puzzles in made.out, lines(column(made.rows, "puzzle")):
        assert "--join id" in score(text, puzzles, "-q").err
        done = score(text, puzzles, "--join", "id")
        assert done.summary["pass_at"] == {"1": 1} and "warning" not in done.err


def test_pass_at_k_is_the_mean_over_all_subsets(made):
    rng = random.Random(1)
    marks = {row["id"]: [rng.random() < 0.3 for _ in range(rng.choice([4, 6]))]
             for row in made.rows[1:]}
    records = [{"id": key, "pred": made.rows[int(key) - 1]["solution"] if mark else "no"}
               for key in marks for mark in marks[key]] + [{"id": "stray", "pred": "no"}]
    rng.shuffle(records)
    done = score(as_csv(records), made.out, "--join", "id", "--by", "clues")

    def expected(k, rows):
        return mean(mean(map(any, combinations(marks.get(row["id"], [False] * k), k)))
                    for row in rows)
    assert done.summary["pass_at"] == pytest.approx(
        {str(k): expected(k, made.rows) for k in (1, 2, 3, 4)})
    assert done.summary["exact_accuracy"] == pytest.approx(expected(1, made.rows))
    assert (done.summary["missing"], done.summary["unmatched"]) == (1, 1)
    assert done.rows[0]["detail"] == "there is no prediction" and len(done.rows) == len(records)
    assert list(done.summary["groups"]) == ["30", "31"]
    for clues, group in done.summary["groups"].items():
        rows = [row for row in made.rows if row["clues"] == clues]
        assert (group["puzzles"], group["exact_accuracy"]) == pytest.approx(
            (len(rows), expected(1, rows)))


def test_groups_have_wilsons_interval_and_any_name():
    names = ['say "hi"\n'] * 10 + [""] * 5
    puzzles = as_csv([{"level": name, "puzzle": EASY} for name in names])
    answers = lines([EASY_SOLVED] * 8 + [WRONG] * 7)
    groups = score(answers, puzzles, "--by", "in.level").summary["groups"]
    assert {name: [round(group[key], 3) for key in ("low", "exact_accuracy", "high")]
            for name, group in groups.items()} == {
        names[0]: [0.49, 0.8, 0.943], "": [0, 0, 0.434]}
    assert list(score(answers, puzzles, "--by", "grade").summary["groups"]) == ["easy"]
    assert "no field 'levle'" in score(answers, puzzles, "--by", "levle", status=2).err


def test_a_join_needs_its_field_once_in_each_puzzle(made):
    good = as_csv([{"key": 1, "prediction": EASY_SOLVED}])
    assert "has no 'key'" in score(good, made.out, "--join", "key", status=2).err
    assert "has no 'id'" in score(good, made.out, "--join", "id", status=2).err
    twice = as_csv([{"key": 1, "puzzle": EASY}] * 2)
    assert "the same 'key'" in score(good, twice, "--join", "key", status=2).err


def test_joining_by_number_and_by_the_keys_of_a_map(made):
    rows = made.rows[::-1]
    tabbed = lines(f"{row['id']}\tI get {row['solution']}." for row in rows)
    assert score(tabbed, made.out, "--join", 1, "--extract").summary["exact_accuracy"] == 1
    mapped = json.dumps({row["id"]: row["solution"] for row in rows})
    assert score(mapped, made.out, "--join", "id").summary["exact_accuracy"] == 1


@pytest.mark.parametrize("box", ["2x2", "2x3", "4x4"])
def test_other_sizes(box):
    made = run("generate", "-n", 2, "--seed", 1, "--box", box)
    side = int(box[0]) * int(box[2])
    texts = ["So:\n" + lines(" ".join(str(int(cell, 36)) if i else cell
                                      for cell in row["solution"][at:at + side])
                             for at in range(0, side * side, side))
             for i, row in enumerate(made.rows)]
    done = score(as_csv([{"response": text} for text in texts]), made.out, "--extract")
    assert done.summary["exact_accuracy"] == 1
