"""encode: the problems have just the puzzles' solutions, and the folder is safe."""

import collections
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from referee import KINDS, digits_of, givens_of, name_of, random_rule, referee
from support import CLASH, EASY, EASY_SOLVED, HARD, STUCK, column, lines, run, size_limit, table

GRID = "3124421314322341"
ODD_RULES = [
    ".Sum~-3_=_100_-100_-1~R1C1~R2C3~R4C4", ".Sum~547_=_99_-37_64_3~R1C1~R1C2~R2C3~R4C4",
    ".Sum~0_=_1_-1~R1C1~R1C1", ".Sum~1_=_1_-1~R1C1~R1C1", ".Sum~999999~R1C1~R2C2",
    ".Sum~1~R1C1~R2C2", ".Sum~5~R1C1~R2C3", ".Cage~8~R1C1~R1C2~R1C1", ".Sandwich~0~R1",
    ".Sandwich~99~C2", ".Whisper~9~R1C1~R1C2", ".Palindrome~R1C1~R1C1", ".Whisper~1~R1C1~R1C1",
    ".AllDifferent~R1C1~R1C2~R2C3~R3C4~R4C4", ".Renban~R1C1~R1C2~R2C3~R3C4~R4C4"]


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def read_cnf(path):
    (_, _, variables, count), *rows = (
        line.split() for line in Path(path).read_text().splitlines() if line[0] != "c")
    clauses = [list(map(int, row[:-1])) for row in rows]
    assert len(rows) == int(count) and {row[-1] for row in rows} == {"0"}
    assert {abs(v) for clause in clauses for v in clause} == set(range(1, int(variables) + 1))
    return int(variables), clauses


def models(variables, clauses):
    """All of them, by splitting and unit propagation. Each is a set of literals."""
    containing = collections.defaultdict(list)
    for clause in clauses:
        for literal in clause:
            containing[literal].append(clause)

    def search(true, unsure):
        for clause in unsure:
            if true.isdisjoint(clause):
                left = {literal for literal in clause if -literal not in true}
                if not left:
                    return
                if len(left) == 1:
                    true |= left
                    unsure += containing[-left.pop()]
        free = next((v for v in range(1, variables + 1) if not {v, -v} & true), None)
        if not free:
            yield true
            return
        for literal in free, -free:
            yield from search(true | {literal}, list(containing[-literal]))
    return search(set(), list(clauses))


def blocked_models(variables, clauses):
    """All that cadical finds, if each is then forbidden. Helpers are blocked too, so that a free
    one would show as a solution found twice."""
    text = lines(" ".join(map(str, [*clause, 0])) for clause in clauses)
    for count in range(len(clauses), len(clauses) + 300):
        done = subprocess.run(["cadical", "-q"], input=f"p cnf {variables} {count}\n{text}",
                              text=True, capture_output=True, timeout=60)
        if done.returncode == 20:
            return
        model = [int(word) for word in done.stdout.split()[2:] if word != "v"]
        yield model
        text += " ".join(str(-literal) for literal in model) + "\n"


def grids(found, side=4):
    return sorted("".join(str((v - 1) % side + 1) for v in sorted(model) if 0 < v <= side ** 3)
                  for model in found)


def ours(puzzle):
    return sorted(run("solve", "--all", "--format", "line", stdin=puzzle).out.split())


def encode_small(rules, *options):
    """Returns the text of each puzzle and its file; those that break a rule at once have none."""
    puzzles = [f".Shape~4x4{text}" for text in rules]
    run("encode", "-o", "out", *options, stdin=lines(puzzles))
    return [(puzzles[int(path.stem) - 1], path) for path in Path("out").iterdir()]


def test_each_rule_has_one_model_for_each_solution():
    rng = random.Random(1)
    rules = [random_rule(kind, digits_of(GRID), rng) for kind in KINDS] + ODD_RULES
    rules.remove(".NoBoxes")
    every = ours("." * 16)
    encoded = encode_small(rules)
    assert len(every) == 288 and len(encoded) == len(rules)
    for puzzle, path in encoded:
        obeys = referee(puzzle, 4)
        expected = [grid for grid in every if obeys(digits_of(grid))]
        assert grids(models(*read_cnf(path))) == expected, puzzle


@needs("cadical")
def test_counts_by_blocking_clauses_equal_ours_for_each_rule():
    rng = random.Random(2)
    givens = givens_of("3.2....3.4......", 4)
    encoded = encode_small(random_rule(kind, digits_of(GRID), rng) + givens for kind in KINDS)
    counts = run("solve", "--limit", 0, stdin=lines(puzzle for puzzle, _ in encoded)).rows
    assert len(encoded) > 20 and len(set(column(counts, "solutions"))) > 3
    for (puzzle, path), row in zip(encoded, counts):
        assert len(list(blocked_models(*read_cnf(path)))) == int(row["solutions"]), puzzle


@needs("minizinc")
@pytest.mark.parametrize("rules", [
    ".NoBoxes.Sandwich~2~R1.Renban~R2C2~R3C3.~R4C4_1_3.Diagonal~1",
    ".Or.Skyscraper~R1~3~2.And.~R2C2_1.Quad~R3C3~2.End.End.Regex~LipbMTJd~R1C1~R4C2",
    ".Thermo~R1C2~R2C3.Sum~5_=_2_-1~R1C1~R4C4.BlackDot~R3C1~R4C1", ".X~R1C1~R1C2"])
def test_minizinc_lists_our_solutions(rules):
    [(puzzle, path)] = encode_small([rules], "--format", "mzn")
    out = subprocess.check_output(["minizinc", "-a", path], text=True, timeout=60).split()
    assert out[-1] == ("=====UNSATISFIABLE=====" if ".X" in rules else "==========")
    assert sorted(filter(str.isdigit, out)) == sorted(filter(str.isdigit, ours(puzzle)))


@needs("minizinc")
def test_minizinc_prints_the_symbols_of_the_puzzle():
    spelled = str.maketrans("1234", "wxyz")
    model = run("encode", "--format", "mzn", "--alphabet", "wxyz",
                stdin=f"..{GRID[2:]}".translate(spelled)).out
    out = subprocess.check_output(["minizinc", "-"], input=model, text=True, timeout=60)
    assert out.split()[0] == GRID.translate(spelled)


def test_givens_and_pencilmarks_are_on_the_promised_variables():
    marks = "".join(d if d == solved or (d in "12" and cell % 2) else "."
                    for cell, solved in enumerate(EASY_SOLVED) for d in "123456789")
    for puzzle in EASY, marks:
        Path("it.cnf").write_text(run("encode", stdin=puzzle).out)
        assert grids(models(*read_cnf("it.cnf")), 9) == ours(puzzle) == [EASY_SOLVED]


def test_the_largest_sum_stays_small_and_right():
    rng = random.Random(3)
    cells = [cell % 81 for cell in range(2048)]
    weights = [rng.randint(-40, 100) for _ in cells]
    total = sum(int(EASY_SOLVED[cell]) * weight for cell, weight in zip(cells, weights))
    for error in 0, 1:
        rule = f".Sum~{total + error}_=_{'_'.join(map(str, weights))}" + "".join(
            f"~{name_of(cell, 9)}" for cell in cells)
        Path("it.cnf").write_text(run("encode", stdin=rule + givens_of(EASY, 9)).out)
        variables, clauses = read_cnf("it.cnf")
        assert len(clauses) < 50000
        assert grids(models(variables, clauses), 9) == ([] if error else [EASY_SOLVED])


def contents(folder="out"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_bad_records_are_reported_and_get_no_file():
    records = lines([EASY, CLASH, STUCK, *[EASY[1:]] * 6, *[HARD] * 9])
    done = run("encode", "-q", "--format", "cnf", "-o", "new/out", "--invalid", "bad.csv",
               "--strict", stdin=records, status=1)
    assert set(contents("new/out")) == {f"{i}.cnf" for i in [1, 3, *range(10, 19)]}
    assert "line 2 is invalid" in done.err and "line 4 is malformed" in done.err
    assert "2 more" in done.err and len(set(column(table("bad.csv"), "id"))) == 7


def test_standard_output_takes_just_one_puzzle():
    assert "needs a folder" in run("encode", stdin=lines([EASY, HARD]), status=2).err
    done = run("encode", stdin=CLASH, status=2)
    assert "is invalid" in done.err and not done.out


def test_an_earlier_run_is_replaced_whole_and_other_files_stay():
    run("encode", "-o", "out", stdin=lines([EASY] * 3))
    os.mkdir("out/cnf.partial")
    for name in "notes.cnf", "2.mzn", "cnf.partial/7.cnf":
        Path("out", name).write_text("text")
    assert "earlier ones removed: 3" in run("encode", "-o", "out", stdin=HARD).err
    assert contents() == {"1.cnf": run("encode", stdin=HARD).stdout, "notes.cnf": b"text",
                          "2.mzn": b"text"}


@pytest.mark.parametrize("words, options, cause", [
    (["in", "nowhere"], {}, "nowhere"), (["in"], {"preexec_fn": size_limit(999)}, "too large"),
    (["in", "--summary", "out/9.cnf"], {}, "each other"), (["in", "out/1.cnf"], {}, "the input"),
    (["-p", CLASH], {}, "no puzzle")])
def test_a_failure_leaves_the_folder_as_it_was(words, options, cause):
    Path("in").write_text(HARD)
    run("encode", "-o", "out", stdin=lines([EASY] * 2))
    before = contents()
    assert cause in run("encode", "-o", "out", *words, status=2, **options).err
    assert contents() == before


def test_a_file_of_the_user_is_never_replaced():
    os.mkdir("out")
    Path("out/5.cnf").write_text("p cnf 0 0\n")
    assert "5.cnf was not written by encode" in run("encode", "-o", "out", stdin=EASY, status=2).err
    assert contents() == {"5.cnf": b"p cnf 0 0\n"}
