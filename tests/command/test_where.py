"""--where keeps what filtering afterwards would."""

import json
import operator
import random
from decimal import Decimal

import pytest
from support import CASES, EASY, MANY, column, lines, run, size_limit

GRADES = ["easy", "medium", "hard", "diabolical", "extreme"]
ORDERS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
          ">": operator.gt, ">=": operator.ge}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    puzzles = column(run("generate", "-n", 40, "--seed", 5).rows, "puzzle")
    puzzles[3:3] = [EASY, MANY, "99" + EASY[2:], EASY[:80]]
    path = tmp_path_factory.mktemp("where") / "corpus.csv"
    path.write_text(lines(["puzzle,level", *(f"{puzzle},{i * 7 % 12 or ''}"
                                             for i, puzzle in enumerate(puzzles))]))
    return path


def meets(row, name, sign, value):
    if not row[name]:
        return False
    if sign == "has":
        return value in row[name].split()
    key = GRADES.index if name == "grade" else str if name == "status" else Decimal
    return ORDERS[sign](key(row[name]), key(value))


def draw_condition(chance, rows, names):
    name = chance.choice(names)
    value = chance.choice([row[name] for row in rows if row[name]])
    if name in ("backdoor", "positions"):
        return name, "has", value.split()[0]
    return name, chance.choice(["=", "!="] if name == "status" else list(ORDERS)), value


SHARED = ["id", "status", "clues", "rating", "grade", "diamond", "trial_depth", "guesses"]
COMMANDS = {
    "solve": ([], [*SHARED, "in.level", "solutions", "backdoor"]),
    "solve --all --limit 4": ([], ["id", "solutions", "clues", "rating"]),
    "validate": ([], [*SHARED, "in.level"]),
    "rate": ([], [*SHARED, "in.level", "pearl"]),
    "analyze": ([], [*SHARED, "automorphisms"]),
    "minimize": ([], SHARED),
    "canon": ([], SHARED),
    "dataset augment --copies 2 --seed 1": ([], ["id", "source", "grade", "in.level"]),
    "dataset score": (["--answer-field", "puzzle", "--predictions"], ["cells_right", *SHARED]),
    "neighbours --minus 1 --plus 0": ([], ["id", "source", "clues", "grade"]),
    "generate -n 30 --seed 1": (None, SHARED),
    "generate -n 30 --seed 1 --distinct": (None, SHARED),
    "mine -n 12 --rounds 1 --seed 1 --goal few-clues": (None, ["id", "clues", "score", "grade"]),
}


@pytest.mark.parametrize("command", COMMANDS)
def test_it_equals_filtering_afterwards(corpus, command):
    before, names = COMMANDS[command]
    words = [*command.split(), *([] if before is None else [*before, corpus] if before else []),
             *([] if before is None else [corpus])]
    chance = random.Random(command)
    everything = run(*words, "--columns", ",".join(["puzzle", *names])).rows
    for _ in range(2 if "mine" in command else 6):
        conditions = [draw_condition(chance, everything, names)
                      for _ in range(chance.randint(1, 2))]
        shown = ["id", chance.choice(["puzzle", *names[1:]])]
        done = run(*words, "--columns", ",".join(shown),
                   *(word for it in conditions for word in ("--where", " ".join(it))))
        expected = [{name: row[name] for name in shown} for row in everything
                    if all(meets(row, *it) for it in conditions)]
        assert done.rows == expected, conditions


def test_magic_is_filtered_too():
    grids = lines(["[[4,3,8],[9,5,1],[2,7,6]]", "[[1,2,3],[4,5,6],[7,8,9]]"])
    assert column(run("magic", "--where", "positions has r1c1", stdin=grids).rows, "id") == ["1"]


@pytest.mark.parametrize("condition, kept", [
    ("in.v > 9", [2, 3, 4]), ("in.v = 10", [2, 3]), ("in.v != 10", [1, 4, 6, 7, 8, 9]),
    ("in.v > 123456789012345678901234567890", [4]), ("in.v >= medium", [6]), ("in.v < -0.4", [8]),
    ("in.v has x-wing", [9]), ("in.v has wing", []), ("in.v = 'easy'", [7])])
def test_the_inputs_values_compare_by_their_kind(condition, kept):
    values = ["9", "10", "1.0e1", "123456789012345678901234567891", "", "diabolical", "easy",
              "-.5", "skyscraper x-wing"]
    done = run("validate", "--where", condition,
               stdin=lines(["puzzle,v", *(f"{EASY},{value}" for value in values)]))
    assert column(done.rows, "id") == [str(i) for i in kept]


@pytest.mark.parametrize("condition, advice", [
    ("ratng > 1", "rating"), ("grade = tough", "diabolical"), ("status = uniq", "unsolvable"),
    ("clues > many", "number"), ("clues has 2", "<="), ("status > unique", "no order"),
    ("clues", "COLUMN OP VALUE"), ("clues >", "COLUMN OP VALUE"), ("clues == 2", "COLUMN OP VALUE"),
    ("clues => 2", "COLUMN OP VALUE"), ("technique = xwing", "X-wing"),
    ("in.levl = 1", "level")])
def test_a_wrong_condition_is_refused_before_any_work(corpus, tmp_path, condition, advice):
    done = run("rate", corpus, "--where", condition, "-o", tmp_path / "out.csv", status=2)
    assert advice in done.err and not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize("options", [
    [], ["--format", "line"], ["--format", "grid"], ["--format", "json"],
    ["--format", "jsonl", "--columns", "rating,id"], ["--format", "se"]])
def test_shards_merge(corpus, tmp_path, options):
    words = ["rate", corpus, "--where", "grade >= hard", "--where", "in.level != 7", *options]
    for shard in 1, 2, 3:
        run(*words, "--shard", f"{shard}/3", "-o", tmp_path / "part-{shard}")
    whole = run(*words).out
    assert run("merge", *sorted(tmp_path.glob("part-*"))).out == whole != ""


def test_a_shard_without_its_ids_is_refused(corpus, tmp_path):
    run("solve", corpus, "--where", "id > 3", "--format", "line", "--shard", "1/1",
        "-o", tmp_path / "part")
    (tmp_path / "part.ids").unlink()
    assert "part.ids" in run("merge", tmp_path / "part", status=2).err


def test_it_resumes_only_with_the_same_conditions(corpus, tmp_path):
    words = ["solve", corpus, "--format", "line", "--where", "clues < 26", "--where"]
    out, small = tmp_path / "out.txt", {"GRIDMILL_CHUNK": "2"}
    run(*words, "id > 2", "-o", out, status=2, env=small, preexec_fn=size_limit(1500))
    run(*words, "id > 3", "-o", out, "--resume", status=2)
    assert "resumed" in run(*words, "id > 2", "-o", out, "--resume").err
    assert out.read_text() == run(*words, "id > 2").out


def test_the_summary_counts_what_was_kept_and_reports_see_all(corpus, tmp_path):
    summary, report = tmp_path / "summary.json", tmp_path / "report.csv"
    for more in [], ["--invalid", report]:
        run("solve", corpus, "--where", "id <= 2", "--summary", summary, *more)
        facts = json.loads(summary.read_text())
        assert (facts["records"], facts["kept"], facts["dropped"]) == (44, 2, 42)
    assert facts["statuses"]["invalid"] == 1 and "twice" not in run(
        "solve", corpus, "--where", "id <= 2", "--strict", status=1).out
    assert len(report.read_text().splitlines()) > 2


def test_what_is_dropped_early_is_not_worked_on():
    """Listing the empty grid's solutions would never end."""
    done = run("solve", "--all", "--where", "clues > 0", stdin=lines(["." * 81, EASY]))
    assert column(done.rows, "id") == ["2"]


def test_steps_are_those_of_the_kept_rows(corpus, tmp_path):
    everything, some = tmp_path / "all.jsonl", tmp_path / "some.jsonl"
    run("rate", corpus, "--steps", everything)
    kept = column(run("rate", corpus, "--steps", some, "--where", "rating > 4").rows, "id")
    assert kept and some.read_text().splitlines() == [
        line for line in everything.read_text().splitlines() if str(json.loads(line)["id"]) in kept]


def test_the_format_line_takes_any_one_column():
    hard = (CASES / "chains.txt").read_text().split()[-1]
    done = run("rate", "--where", "grade > hard", "--format", "line", "--columns", "puzzle",
               stdin=lines([EASY, hard]))
    assert done.out == lines([hard.replace("0", ".")])
