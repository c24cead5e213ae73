"""Random tables from real writers read back exactly: their puzzles, and their other fields."""

import csv
import io
import json
import os
import random

import pytest
from support import EASY, EASY_SOLVED, HARD, run, shuffled

ROUNDS = int(os.environ.get("GRIDMILL_CASES", "").strip("all") or 60)
PUZZLES = [shuffled(HARD, random.Random(seed)) for seed in range(50)]
SOLVED = [shuffled(EASY_SOLVED, random.Random(seed)) for seed in range(50)]
PIECES = [*",;\t|: #\"'[]{}()\\/=+-@.0123456789\n", "//", "```", "\r\n", "[[", "]]", '""', "，", "：",
          "；", "é", "　", "…", "😀", "\x1b", "\u202e", "puzzle", "null", "note", " a few words ",
          EASY, EASY_SOLVED, "-" * 70]
NAMES = ["id", "note", "source", "Rating", "my tag", "größe", "a/b", "x[0]", "#", "key"]


def text(rng):
    return "".join(rng.choices(PIECES, k=rng.choice([0, 1, 1, 2, 3, 5, 9])))


def value(rng, depth=0):
    kind = rng.randrange(8 if depth < 3 else 6)
    if kind == 6:
        return [value(rng, depth + 1) for _ in range(rng.randrange(3))]
    if kind == 7:
        keys = rng.sample(NAMES + ["puzzle", "solution"], rng.randrange(4))
        return {k: EASY if k == "puzzle" else value(rng, depth + 1) for k in keys}
    return [None, rng.random() < 0.5, rng.randrange(-10**18, 10**18), rng.gauss(0, 1) ** 15,
            text(rng), text(rng)][kind]


def table(rng, make_value):
    """Rows with a puzzle, perhaps its solution, and some other fields."""
    others = rng.sample(NAMES, rng.randrange(1, 5))
    names = [*others, "puzzle", *["solution"] * rng.randrange(2)]
    rng.shuffle(names)
    blank = rng.choice(".0")
    fixed = {"puzzle": lambda _: rng.choice(PUZZLES).replace(".", blank),
             "solution": lambda _: rng.choice(SOLVED)}
    return others, [{name: fixed.get(name, make_value)(rng) for name in names}
                    for _ in range(rng.choice([1, 1, 2, 2, 3, 3, 5, 5, 30, 30, 600]))]


def read_back(content, rows, names):
    columns = ",".join(["puzzle", *(f"in.{name}" for name in names)])
    out = run("validate", "--format", "jsonl", "--columns", columns, stdin=content).out
    found = [json.loads(line) for line in out.split("\n")[:-1]]
    assert [row["puzzle"] for row in found] == [row["puzzle"].replace("0", ".") for row in rows]
    return found


@pytest.mark.parametrize("separator", ",;\t")
def test_csv(separator):
    for seed in range(ROUNDS):
        rng = random.Random(f"{separator}{seed}")
        others, rows = table(rng, text)
        content = io.StringIO()
        writer = csv.DictWriter(
            content, rows[0], delimiter=separator, lineterminator=rng.choice(["\n", "\r\n"]),
            quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
        writer.writeheader()
        writer.writerows(rows)
        encoding = rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"])
        for row, found in zip(rows, read_back(content.getvalue().encode(encoding), rows, others)):
            assert [found[f"in.{name}"] for name in others] == [
                row[name] for name in others], seed


SHAPES = {
    "lines": lambda rows, dump, indent: "".join(dump(row) + "\n" for row in rows),
    "values": lambda rows, dump, indent: "".join(dump(row, indent=2) + "\n" for row in rows),
    "list": lambda rows, dump, indent: dump(rows, indent=indent),
    "wrapped": lambda rows, dump, indent: dump(
        {"tags": ["a", 1], "data": {"n": len(rows), "rows": rows}, "ids": [1, 2]}, indent=indent),
    "map": lambda rows, dump, indent: dump(
        {f"p{i}": row for i, row in enumerate(rows)}, indent=indent),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_json(shape):
    for seed in range(ROUNDS):
        rng = random.Random(f"{shape}{seed}")
        others, rows = table(rng, value)
        rows = [{name: row[name] for name in rng.sample(list(row), len(row))
                 if name == "puzzle" or rng.random() < 0.8} for row in rows]
        style = {"ensure_ascii": rng.random() < 0.5,
                 "separators": rng.choice([(",", ":"), (", ", ": ")])}
        content = SHAPES[shape](rows, lambda data, **more: json.dumps(data, **style, **more),
                                rng.choice([None, 0, 2]))
        others = [name for name in others if any(name in row for row in rows[:20])
                  and (name, shape) != ("key", "map")]
        for row, found in zip(rows, read_back(content, rows, others)):
            assert [found[f"in.{name}"] for name in others] == [
                row.get(name) for name in others], seed
