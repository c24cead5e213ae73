"""dataset dedup, audit, augment, export and score."""

import json
import os
import random
from pathlib import Path

import numpy
import pandas
import pytest
from support import (CLASH, CORPORA, EASY, EASY_SOLVED, HARD, INKALA, MANY, STUCK, column,
                     is_solution, lines, needs_corpora, run, shuffled, table)

RNG = random.Random(1)


@pytest.fixture
def made(in_a_scratch_folder):
    run("generate", "-n", 300, "--seed", 1, "-o", "made.csv")
    return table("made.csv")


def summary():
    return json.loads(Path("s").read_text())


def test_dedup_keeps_the_first_record_of_each_class():
    records = ["n;puzzle", f"1;{EASY}", f"2;{shuffled(EASY, RNG)}", "3;oops", f"4;{HARD}",
               f"5;{EASY.replace('.', '0')}", f"6;{CLASH}"]
    text = lines(records)

    def kept(*options):
        return [records.index(r) for r in run("dataset", "dedup", *options, stdin=text).out.split()]
    assert kept() == [0, 1, 3, 4, 6]
    assert kept("--by", "text") == [0, 1, 2, 3, 4, 6]
    Path("other").write_text(shuffled(HARD, RNG))
    assert kept("--against", "other", "--invalid", "bad") == [0, 1, 3, 6]
    assert column(table("bad"), "id") == ["3", "6"]
    assert "overwrite" in run("dataset", "dedup", "--against", "other", "-o", "other", status=2).err


def test_large_boards_deduplicate_by_class_or_by_text():
    text = lines(["1" + "." * 255, "." * 255 + "G", "1" + "." * 255, "12" + "." * 254])
    assert len(run("dataset", "dedup", stdin=text).out.split()) == 2
    assert len(run("dataset", "dedup", "--by", "text", stdin=text).out.split()) == 3


@needs_corpora
def test_the_17_clue_puzzles_among_shuffled_copies():
    path = CORPORA / "17-clue.txt.gz"
    run("dataset", "augment", path, "--format", "line", "-o", "copies")
    assert run("dataset", "dedup", "copies", path).out == Path("copies").read_text()
    assert len(Path("copies").read_text().split()) == 49158


def test_an_audit_finds_each_planted_fault(made):
    assert run("dataset", "audit", "made.csv", "--summary", "s").rows == []
    assert summary()["answers_checked"] == sum(summary()["clues"].values()) == 300
    planted = {
        "malformed": f"{EASY[:70]},{EASY_SOLVED}", "invalid": f"{CLASH},",
        "unsolvable": f"{STUCK},", "multiple": f"{MANY},", "wrong_answer": f"{HARD},{EASY_SOLVED}",
        "duplicate": f"{shuffled(EASY, RNG)},", "leak": f"{shuffled(made[7]['puzzle'], RNG)},"}
    Path("test").write_text(lines(["quiz,answer", f"{EASY},{EASY_SOLVED}", *planted.values()]))
    rows = run("dataset", "audit", "made.csv", "test", status=1).rows
    assert [(r["file"], int(r["line"]), r["finding"]) for r in rows] == [
        ("test", line, finding) for line, finding in enumerate(planted, 3)]
    assert rows[-1]["detail"] == "the same puzzle as line 9 of made.csv"


@pytest.mark.parametrize("template", [
    "{p} {s}", "{s};{p};3.5", '{{"puzzle": "{p}", "label": "{s}"}}', "cells"])
def test_answers_are_found_without_a_header(template):
    swapped = EASY_SOLVED[1] + EASY_SOLVED[0] + EASY_SOLVED[2:]
    text = lines(",".join(EASY + s) if template == "cells" else template.format(p=EASY, s=s)
                 for s in (EASY_SOLVED, swapped))
    rows = run("dataset", "audit", stdin=text, status=1).rows
    assert column(rows, "finding") == ["wrong_answer", "duplicate"]


@pytest.mark.parametrize("header, template, missing", [
    ([], '{{"puzzle": "{}", "solution": {}}}', "null"),
    ([], "{{'puzzle': '{}', 'solution': {}}}", "None"),
    (["puzzle,solution"], "{},{}", "NA"), (["puzzle,solution"], "{},{}", "NULL")])
def test_a_missing_answer_is_not_a_wrong_one(header, template, missing):
    answers = [(EASY, f'"{EASY_SOLVED}"'), (HARD, missing), (INKALA, '"oops"')]
    text = lines([*header, *(template.format(*pair) for pair in answers)])
    rows = run("dataset", "audit", "--summary", "s", stdin=text, status=1).rows
    assert [(int(r["line"]), r["finding"]) for r in rows] == [(3 + len(header), "wrong_answer")]
    assert summary()["answers_checked"] == 2


def test_augment():
    command = ["dataset", "augment", "--copies", 5, "--seed", 1]
    done = run(*command, stdin=lines([EASY, HARD, CLASH]))
    rows = done.rows
    assert column(rows, "id") == [str(i) for i in range(1, 12)]
    assert column(rows, "source") == ["1"] * 5 + ["2"] * 5 + ["3"] and not rows[10]["solution"]
    assert all(is_solution(row["puzzle"], row["solution"]) for row in rows[:10])
    assert len(set(column(rows, "puzzle"))) == 11
    assert len(run("dataset", "dedup", stdin=done.out).rows) == 3
    assert run(*command, "-j", 3, stdin=lines([EASY, HARD, CLASH])).out == done.out


def export(layout, *options):
    run("dataset", "export", "made.csv", "-o", "a/set", "--layout", layout, "--seed", 1, *options)


def as_text(array):
    return ["".join(map(str, row)).replace("0", ".") for row in array]


def test_npy(made):
    export("npy")
    assert as_text(numpy.load("a/set/train/puzzles.npy")) == column(made, "puzzle")
    assert as_text(numpy.load("a/set/train/solutions.npy")) == column(made, "solution")
    assert numpy.load("a/set/test/puzzles.npy").shape == (0, 81)


def test_hrm(made):
    export("hrm", "--test", 0.2, "--copies", 2)
    assert json.loads(Path("a/set/identifiers.json").read_text()) == ["<blank>"]
    originals = []
    for split, each in ("train", 3), ("test", 1):
        inputs, labels, identifiers, indices, groups = (
            numpy.load(f"a/set/{split}/all__{name}.npy") for name in
            ("inputs", "labels", "puzzle_identifiers", "puzzle_indices", "group_indices"))
        count = len(inputs)
        assert (inputs.dtype, indices.dtype, groups.dtype) == ("uint8", "int32", "int32")
        assert list(identifiers) == [0] * count and list(indices) == list(range(count + 1))
        assert list(groups) == list(range(0, count + 1, each))
        assert all(map(is_solution, as_text(inputs - 1), as_text(labels - 1)))
        assert json.loads(Path(f"a/set/{split}/dataset.json").read_text()) == {
            "pad_id": 0, "ignore_label_id": 0, "blank_identifier_id": 0, "vocab_size": 11,
            "seq_len": 81, "num_puzzle_identifiers": 1, "total_groups": count // each,
            "total_puzzles": count // each, "mean_puzzle_examples": 1, "sets": ["all"]}
        originals += as_text(inputs[::each] - 1)
    assert sorted(originals) == sorted(column(made, "puzzle")) and 35 < count < 85


def test_extreme_splits_by_class(made):
    run("dataset", "augment", "made.csv", "--copies", 3, "-o", "more")
    export("extreme", "more", "--test", 0.3)
    train, test = (pandas.read_csv(f"a/set/{s}.csv", dtype={"answer": str})
                   for s in ("train", "test"))
    assert list(test) == ["source", "question", "answer", "rating"] and test.rating.dtype == int
    assert len(train) + len(test) == 1200 and len(test) > 200
    findings = run("dataset", "audit", "a/set/train.csv", "a/set/test.csv", status=1).rows
    assert set(column(findings, "finding")) == {"duplicate"}


def test_export_leaves_out_what_is_not_unique_and_refuses_mixed_sizes():
    run("dataset", "export", "-o", "set", "--summary", "s", stdin=lines([EASY, MANY, "?"]))
    assert (summary()["train_puzzles"], summary()["left_out"]) == (1, 2)
    mixed = lines([HARD, HARD, "12343412214343.."])
    assert "second size" in run("dataset", "export", "-o", "set", stdin=mixed, status=2).err
    assert as_text(numpy.load("set/train/puzzles.npy")) == [EASY]
    assert sorted(os.listdir("set/train")) == ["ids.npy", "puzzles.npy", "solutions.npy"]


def test_score():
    other = run("solve", "--all", "--limit", 9, "--format", "line", "-p", MANY).out.split()[-1]
    relabelled = EASY_SOLVED.translate(str.maketrans("12", "21"))
    Path("model").write_text(lines([EASY_SOLVED, other, relabelled, "5" * 81, "1234"]))
    rows = run("dataset", "score", "--predictions", "model", "--summary", "s",
               stdin=lines([EASY, MANY, EASY, EASY, EASY])).rows
    assert [(r["status"], r["correct"], r["cells_right"]) for r in rows] == [
        ("ok", "1", "81"), ("ok", "1", "81"), ("ok", "0", "63"), ("ok", "0", "9"),
        ("malformed", "0", "0")]
    assert summary()["exact_accuracy"] == 0.4
    assert summary()["cell_accuracy"] == pytest.approx(234 / 405)
    hidden = [digit for digit, given in zip(EASY_SOLVED, EASY) if given == "."]
    right = len(hidden) + MANY.count(".") + sum(d not in "12" for d in hidden) + hidden.count("5")
    assert summary()["cell_accuracy_without_givens"] == pytest.approx(right / 256)


def test_score_takes_the_solvers_own_output_and_equal_lengths_only(made):
    run("solve", "made.csv", "-o", "solved.csv")
    command = ["dataset", "score", "--predictions", "solved.csv"]
    assert run(*command, "made.csv", "--format", "line").out == "1\n" * 300
    for count in 299, 301:
        assert "unequal lengths" in run(*command, "--by-position", stdin=lines([EASY] * count),
                                        status=2).err


@pytest.mark.parametrize("header, correct", [
    ("puzzle,solution,prediction", "0"), ("id,solution,pred", "0"), ("puzzle,answer,guess", None),
    ("id,answer,guess", None)])
def test_the_true_solution_is_never_scored_in_place_of_the_prediction(header, correct):
    first = EASY if header.startswith("puzzle") else 1
    Path("model").write_text(lines([header, f"{first},{EASY_SOLVED},{EASY_SOLVED[:80]}."]))
    command = ["dataset", "score", "--predictions", "model", "--format", "line"]
    if not correct:
        assert "--answer-field" in run(*command, stdin=EASY, status=2).err
        command += ["--answer-field", "guess"]
    assert run(*command, stdin=EASY).out == "0\n"


def test_a_first_prediction_in_words_is_wrong_and_no_title():
    Path("model").write_text(lines(["I cannot solve this", EASY_SOLVED]))
    rows = run("dataset", "score", "--predictions", "model", stdin=lines([EASY] * 2)).rows
    assert column(rows, "correct") == ["0", "1"]


def test_dedup_refuses_to_mix_layouts(made):
    Path("plain").write_text(lines([EASY]))
    assert "laid out unlike" in run("dataset", "dedup", "plain", "made.csv", status=2).err
    assert run("dataset", "dedup", "made.csv", "made.csv").out == Path("made.csv").read_text()
