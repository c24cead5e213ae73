"""dataset score: which field is the prediction, free text, pairing, samples and groups."""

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
    rows = score(WRITERS[writer](records), lines([EASY] * len(texts)), "--columns",
                 "prediction").rows
    assert dict(zip(texts, column(rows, "prediction"))) == {
        name: "" if name in evasions(EASY, earlier) else final for name in texts}


@pytest.mark.parametrize("write", [lines, json.dumps, lambda texts: lines(map(json.dumps, texts))])
def test_texts_without_fields(write):
    texts = [text for text in wrappings(EASY, EASY_SOLVED, WRONG).values() if "\n" not in text]
    done = score(write(texts), lines([EASY] * len(texts)))
    assert done.summary["exact_accuracy"] == 1 and "warning" not in done.err


@pytest.mark.parametrize("options, last", [
    ([], "1"), (["--no-extract"], "0"), (["--no-extract", "--extract"], "1")])
def test_prose_is_read_unless_that_is_declined(options, last):
    texts = [EASY_SOLVED, "no idea", f"I get **{EASY_SOLVED}** at last"]
    for text in lines(texts), WRITERS["jsonl"]([{"output": text} for text in texts]):
        done = score(text, lines([EASY] * 3), *options)
        assert column(done.rows, "correct") == ["1", "0", last] and "warning" not in done.err


def test_a_field_of_unknown_name_never_gives_way_to_the_truth():
    records = [{"puzzle": EASY, "solution": EASY_SOLVED, "said": f"It is {WRONG}, surely"}] * 2
    for options in [], ["--no-extract"]:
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


@pytest.mark.parametrize("options", [[], ["--no-extract"]])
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
        for options in [], ["--join", "id"]:
            done = score(text, puzzles, *options)
            assert done.summary["pass_at"] == {"1": 1} and "warning" not in done.err
        assert score(text, puzzles, "--by-position").summary["exact_accuracy"] == 0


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
    done = score(as_csv([{"response": text} for text in texts]), made.out)
    assert done.summary["exact_accuracy"] == 1


CASES = Path(__file__).parent.parent / "cases" / "reading"
RIGHT = EASY_SOLVED


def predicted(text, count, *options):
    return column(score(text, lines([EASY] * count), "--columns", "prediction", *options).rows,
                  "prediction")


def turn(role, content, **more):
    return {"role": role, "content": content, **more}


def served(*texts):
    return {"id": "chatcmpl-9", "model": "m", "usage": {"total_tokens": 9}, "choices": [
        {"index": i, "message": turn("assistant", text, reasoning_content=RIGHT)}
        for i, text in enumerate(texts)]}


@pytest.mark.parametrize("name, field, options", [
    ("score-reference-read.json", "model_output", []),
    ("score-list-named-as-field.json", "generations", []),
    ("score-list-named-as-field.json", "generations", ["--answer-field", "generations"])])
def test_documents_with_a_reference_in_each_record(name, field, options):
    records = next(iter(json.loads((CASES / name).read_text()).values()))
    rows = run("dataset", "score", CASES / name, "--predictions", CASES / name, *options,
               "--columns", "prediction").rows
    assert column(rows, "prediction") == [record[field].split()[-2] for record in records]


def test_a_chat_that_shows_its_working():
    text = (CASES / "chat-with-working.jsonl").read_text()
    puzzles = ["".join(json.loads(line)["messages"][0]["content"].split(":")[1].split())
               for line in text.splitlines()]
    assert score(text, lines(puzzles)).summary["exact_accuracy"] == 1


# Each holds the model's text, and the right grid wherever it must not be taken from.
SHAPES = {
    "beside": lambda said: {"Ground-Truth": RIGHT, "solution": RIGHT, "Model Output": said},
    "weaker names": lambda said: {"output": RIGHT, "completion": RIGHT, "prediction": said},
    "output": lambda said: {"prompt": RIGHT, "output": said, "solution": RIGHT},
    "answer": lambda said: {"question": EASY, "expected_answer": RIGHT, "answer": said},
    "nested": lambda said: {"doc": {"response": RIGHT}, "run": {"response": said, "gold": RIGHT}},
    "inside": lambda said: {"response": {"solution": RIGHT, "text": said, "reasoning": RIGHT}},
    "chat": lambda said: {"solution": RIGHT, "messages": [
        turn("system", RIGHT), turn("assistant", RIGHT), turn("user", RIGHT),
        turn("assistant", said, reasoning_content=RIGHT)]},
    "user last": lambda said: {"messages": [
        turn("user", EASY), turn("assistant", said), turn("tool", RIGHT), turn("user", RIGHT)]},
    "examples": lambda said: {"messages": [turn("assistant", RIGHT), turn("user", EASY)],
                              "output": said},
    "sharegpt": lambda said: {"conversations": [{"from": "gpt", "value": said},
                                                {"from": "human", "value": RIGHT}]},
    "completion": lambda said: {"prompt": [turn("assistant", RIGHT)],
                                "completion": [turn("assistant", said)]},
    "server": served,
    "batch": lambda said: {"id": "batch_req_1", "error": None,
                           "response": {"status_code": 200, "body": served(said)}},
    "parts": lambda said: turn("assistant", [{"type": "text", "text": said},
                                             {"type": "thinking", "thinking": RIGHT}]),
    "thought": lambda said: {"candidates": [{"content": {"role": "model", "parts": [
        {"text": said}, {"text": RIGHT, "thought": True}]}}]},
    "items": lambda said: {"text": {"format": {"type": "text"}}, "output": [
        {"type": "reasoning", "summary": [{"text": RIGHT}]},
        turn("assistant", [{"type": "output_text", "text": said}], type="message")]},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_only_what_the_model_said_is_scored(shape):
    records = [SHAPES[shape](said) for said in (None, f"So: {WRONG}.", "No idea.", RIGHT)]
    document = json.dumps({"model": "m", "results": records}, indent=1)
    for text in WRITERS["jsonl"](records), WRITERS["indented"](records), document:
        assert predicted(text, 4) == ["", WRONG, "", RIGHT]
    assert predicted(json.dumps(records[1]), 1) == [WRONG]


@pytest.mark.parametrize("shape", ["beside", "output", "chat", "user last", "server", "batch"])
def test_a_table_may_hold_printed_chats_and_responses(shape):
    records = [SHAPES[shape](said) for said in (f"So:\n{WRONG}", "No idea.", RIGHT)]
    assert predicted(as_csv(records), 3) == [WRONG, "", RIGHT]


def test_bare_chats():
    chats = [[turn("user", RIGHT)], [turn("assistant", WRONG), turn("user", RIGHT)]]
    for write in WRITERS["jsonl"], json.dumps:
        assert predicted(write(chats), 2) == ["", WRONG]
    assert predicted(WRITERS["jsonl"]([turn("user", RIGHT), turn("assistant", WRONG)]), 2) == [
        "", WRONG]


@pytest.mark.parametrize("other", ["solution", "answer", "output", "completion", "key", "grid"])
def test_a_record_without_its_response_never_yields_another_field(other):
    records = [{other: RIGHT}] * 1000 + [{other: RIGHT, "prediction": WRONG}, {other: RIGHT}]
    assert predicted(WRITERS["jsonl"](records), 1002) == [""] * 1000 + [WRONG, ""]


@pytest.mark.parametrize("writer", [*WRITERS, "document"])
def test_long_responses_beside_the_solution(writer):
    said = "Let me think, then.\n" * 28000 + WRONG
    write = WRITERS.get(writer, lambda records: json.dumps({"results": records}))
    assert predicted(write([{"solution": RIGHT, "response": said}] * 3), 3) == [WRONG] * 3


@pytest.mark.parametrize("record", [
    {"puzzle": EASY, "solution": RIGHT}, {"question": EASY, "answer": RIGHT},
    {"answer": RIGHT, "solution": WRONG}, {"response": RIGHT, "completion": WRONG},
    {"answer": RIGHT, "output": WRONG}, {"first": RIGHT, "second": WRONG},
    {"solution": RIGHT, "said": "no"}, {"answer": RIGHT, "said": ""},
    {"key": RIGHT, "said": "I do not know"},
    {"solution": RIGHT, "error": "timeout"}, {"ground_truth": RIGHT}, {"prompt": RIGHT},
    {"reasoning_content": RIGHT}, {"messages": [turn("user", RIGHT)]}], ids=",".join)
def test_where_names_do_not_settle_the_field_it_asks(record):
    for writer in "csv", "jsonl":
        text = WRITERS[writer]([{"id": i} | record for i in (1, 2)])
        said = score(text, lines([EASY] * 2), status=2).err
        assert "--answer-field" in said
        assert all(name in said for name in record if record[name] in (RIGHT, WRONG))
    name = next(reversed(record))
    assert predicted(text, 2, "--answer-field", name) == [
        record[name] if record[name] in (RIGHT, WRONG) else ""] * 2


@pytest.mark.parametrize("between", ",\t ")
def test_fields_without_names(between):
    for first in EASY, "7":
        assert predicted(lines([f"{first}{between}{WRONG}"] * 2), 2) == [WRONG] * 2
    for fields in [WRONG, RIGHT], [EASY, WRONG, RIGHT]:
        text = lines([between.join(fields)] * 2)
        assert "--answer-field" in score(text, lines([EASY] * 2), status=2).err
        assert predicted(text, 2, "--answer-field", len(fields) - 1) == [WRONG] * 2


def test_a_filled_grid_and_one_that_is_cut_short():
    text = json.dumps({"grid": [list(map(int, RIGHT[at:at + 9])) for at in range(0, 81, 9)]})
    assert predicted(lines([text, text[:90], text]), 3) == [RIGHT, "", RIGHT]
    text = text.replace("grid", "pred")
    assert predicted(lines([text[:90], text, text]), 3) == ["", RIGHT, RIGHT]


@pytest.mark.parametrize("text", ['"a":{\n'.join(["{"] + [""] * 50000),
                                  '{"response":' * 50000, "[" * 50000 + "{"],
                         ids=["lines", "line", "lists"])
def test_deep_nesting_is_refused(text):
    assert "64 deep" in score(text, EASY, status=2).err


def test_an_unquoted_separator_does_not_shift_the_columns():
    text = lines(["id,solution,response", f"1,{RIGHT},no", f"2,3,{RIGHT},no"])
    assert "line 3 has more fields" in score(text, lines([EASY] * 2), status=2).err


def test_the_results_of_solve_are_predictions(made):
    for options in [], ["--format", "jsonl"], ["--format", "line"], ["--format", "grid"]:
        solved = run("solve", *options, stdin=made.out).out
        assert score(solved, made.out).summary["exact_accuracy"] == 1


def test_lists_hold_samples_or_rows():
    rows = [RIGHT[at:at + 9] for at in range(0, 81, 9)]
    records = [{"responses": [WRONG, "no", RIGHT]}, {"responses": rows}, served(RIGHT, WRONG),
               {"responses": [[list(map(int, row)) for row in rows]] * 2}]
    assert predicted(WRITERS["jsonl"](records), 4) == [WRONG, "", RIGHT, RIGHT, RIGHT, WRONG,
                                                       RIGHT, RIGHT]
    lists = {"references": [RIGHT] * 2, "predictions": [WRONG, "no"]}
    assert predicted(json.dumps(lists), 2) == [WRONG, ""]
    models = json.dumps({"a": [{"response": RIGHT}], "b": [{"response": WRONG}]})
    assert "'a' or 'b'" in score(models, EASY, status=2).err
    assert predicted(models, 1, "--answer-field", "b") == [WRONG]


def answers(rows, name="id", spell=int):
    return WRITERS["jsonl"]([{name: spell(row["id"]), "response": row["solution"]} for row in rows])


@pytest.mark.parametrize("name", ["id", "custom_id", "Puzzle-ID"])
@pytest.mark.parametrize("spell", [int, str, float])
def test_ids_of_any_name_and_type_are_joined(made, name, spell):
    done = score(answers(made.rows[:2:-1], name, spell), made.out)
    assert column(done.rows, "correct") == ["0"] * 3 + ["1"] * 9 and done.summary["missing"] == 3


def test_a_batch_is_joined_by_its_custom_id(made):
    records = [{"id": f"x{i}", "custom_id": row["id"],
                "response": {"body": served(row["solution"])}}
               for i, row in enumerate(made.rows[::-1])]
    assert score(WRITERS["jsonl"](records), made.out).summary["exact_accuracy"] == 1


def test_a_first_column_that_numbers_the_rows_is_their_id(made):
    text = lines(f"{row['id']},{row['solution']}" for row in made.rows[::-1])
    assert score(text, made.out).summary["exact_accuracy"] == 1


def test_two_fields_to_join_by(made):
    text = answers(made.rows[::-1], "ticket")
    for join in "id=ticket", "ticket=id":
        assert score(text, made.out, "--join", join).summary["exact_accuracy"] == 1
    assert "exclude" in score(text, made.out, "--join", "id", "--by-position", status=2).err


def test_ids_that_do_not_match_are_refused(made):
    from_zero = answers(made.rows, spell=lambda id: int(id) - 1)
    for options in [], ["--join", "id"]:
        assert "count from 0" in score(from_zero, made.out, *options, status=2).err
    assert "count from 0" in score(from_zero, lines(made.out.split()[:6]), status=2).err
    renamed = answers(made.rows, spell="request-{}".format)
    assert "'request-1'" in score(renamed, made.out, status=2).err
    twice = made.out + lines(made.out.split()[1:])
    assert "the same 'id'" in score(answers(made.rows * 2), twice, status=2).err
    for text, puzzles in [(from_zero, made.out), (renamed, made.out),
                          (answers(made.rows * 2), twice)]:
        assert score(text, puzzles, "--by-position").summary["exact_accuracy"] == 1
    stray = answers([*made.rows[1:], made.rows[0] | {"id": 99}])
    assert "'99'" in score(stray, made.out, status=2).err
    done = score(answers(made.rows), lines(made.out.split()[:6]))
    assert (done.summary["exact_accuracy"], done.summary["unmatched"]) == (1, 7)


def test_ids_where_the_puzzles_have_none(made):
    puzzles = lines(column(made.rows, "puzzle"))
    for text in (answers(made.rows[::-1], spell=lambda id: int(id) - 1),
                 answers(made.rows, spell="request-{}".format)):
        assert score(text, puzzles).summary["exact_accuracy"] == 1
    assert "from 0 or from 1" in score(answers(made.rows[-2::-1]), puzzles, status=2).err
    assert "--join" in score(answers(made.rows[:-1]), puzzles, status=2).err
    assert score(answers(made.rows[:-1]), puzzles, "--join", "id").summary["missing"] == 1
    named = answers(made.rows[::-1], spell="request-{}".format)
    assert "the puzzles have none" in score(named, puzzles, status=2).err


def test_a_record_with_another_puzzle_is_not_paired(made):
    text = as_csv([{"puzzle": row["puzzle"], "pred": row["solution"]} for row in made.rows[::-1]])
    assert "has another puzzle" in score(text, made.out, status=2).err
    assert score(text, made.out, "--join", "puzzle").summary["exact_accuracy"] == 1


def test_further_files_are_samples_or_shards(made):
    solutions = column(made.rows, "solution")
    files = {"all": lines(solutions), "none": as_csv([{"response": "no"}] * 12),
             "head": json.dumps(solutions[:6]), "tail": lines(solutions[6:]),
             "odd": answers(made.rows[::2]), "even": answers(made.rows[::-2], "custom_id")}
    for name, text in files.items():
        Path(name).write_text(text)

    def scored(names, **keywords):
        return run("dataset", "score", *(f"--predictions={name}" for name in names.split()),
                   "--summary", "s", "--by", "grade", stdin=made.out, **keywords)
    for names, marks in {"all none": "10", "head tail": "1", "none head tail": "01",
                         "odd even": "1", "odd none even": "10", "odd even even odd": "11"}.items():
        assert "".join(column(scored(names).rows, "correct")) == marks * 12
        summary = json.loads(Path("s").read_text())
        assert summary["pass_at"][str(len(marks))] == 1 and summary["puzzles"] == 12
    for names in "all head", "head all tail", "odd head":
        assert "unequal lengths" in scored(names, status=2).err


def test_shards_over_many_chunks():
    made = run("generate", "-n", 5000, "--seed", 1, "--box", "2x2")
    Path("tail").write_text(lines(column(made.rows[1234:], "solution")))
    done = score(lines(column(made.rows[:1234], "solution")), made.out, "--predictions", "tail",
                 "--columns", "id,puzzle,correct,in.clues", "--strict")
    assert [list(row.values()) for row in done.rows] == [
        [row["id"], row["puzzle"], "1", row["clues"]] for row in made.rows]
    assert "5,000 ok" in done.err


@pytest.mark.parametrize("as_column", [list, lambda cells: dict(enumerate(cells))],
                         ids=["lists", "maps"])
@pytest.mark.parametrize("name", ["prediction", "answer", "mine"])
def test_a_document_of_columns(made, as_column, name):
    def document(**columns):
        return json.dumps({key: as_column(cells) for key, cells in columns.items()})
    ids, solutions = column(made.rows, "id"), column(made.rows, "solution")
    for text in (document(**{name: solutions}),
                 document(**{name: solutions[::-1]}, id=ids[::-1])):
        assert score(text, made.out).summary["exact_accuracy"] == 1
    assert predicted(document(truth=[RIGHT] * 2, **{name: [WRONG] * 2}), 2) == [WRONG] * 2
    text = document(puzzle=[EASY] * 2, solution=[RIGHT] * 2)
    assert "--answer-field" in score(text, lines([EASY] * 2), status=2).err


@pytest.mark.parametrize("late, said", [
    ({"solution": RIGHT, "response": WRONG}, "'response' or 'solution'"),
    ({"id": 7, "solution": RIGHT}, "has an id")])
def test_a_late_record_that_overturns_the_start_is_an_error(late, said):
    text = WRITERS["jsonl"]([{"solution": RIGHT}] * 12000 + [late])
    error = score(text, lines([EASY] * 12001), status=2).err
    assert said in error and "line 12001" in error


def test_the_start_passes_over_a_field_for_all_later_records():
    records = [{"solution": RIGHT, "response": WRONG}] + [{"solution": RIGHT}] * 12000
    assert predicted(WRITERS["jsonl"](records), 12001) == [WRONG] + [""] * 12000


@pytest.mark.parametrize("between", ",;\t|")
def test_a_header_shows_the_separator_where_no_grid_does(between):
    records = [{"id": i, "response": f"Well,\nit is {said}."}
               for i, said in enumerate([WRONG, "hard"], 1)]
    assert predicted(as_csv(records, delimiter=between), 2) == [WRONG, ""]


def test_an_indented_grid_under_an_unknown_name():
    grid = [list(map(int, WRONG[at:at + 9])) for at in range(0, 81, 9)]
    assert predicted(WRITERS["indented"]([{"mine": grid}] * 2), 2) == [WRONG] * 2


@pytest.mark.parametrize("above", ["sep=,", "Results of the second run"])
def test_a_title_above_the_header(above):
    records = [{"id": i, "solution": RIGHT, "response": f"So, {WRONG}"} for i in (1, 2)]
    assert predicted(lines([above]) + as_csv(records), 2) == [WRONG] * 2


def test_every_other_line_gives_up_and_is_no_title():
    assert predicted(lines(["I give up", RIGHT] * 3), 6) == ["", RIGHT] * 3
    assert predicted(lines(["Grid 1", RIGHT, "Grid 2", WRONG]), 2) == [RIGHT, WRONG]
