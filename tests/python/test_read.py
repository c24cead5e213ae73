import gzip
import os
import pickle
from pathlib import Path

import pytest
from support import CASES, EASY, EASY_SOLVED, lines, mixed_corpus, rows_of, run

gridmill = pytest.importorskip("gridmill")


def test_batches_hold_every_record_and_keep_its_fields():
    corpus = mixed_corpus(250)
    Path("-in.csv").write_text(lines(["id,quiz,note", *(f"k{i},{p},=1" for i, p in
                                                        enumerate(corpus))]))
    batches = list(gridmill.read("-in.csv", batch_size=100, columns=["id", "note"]))
    assert [len(batch) for batch in batches] == [100, 100, 50]
    assert [p for batch in batches for p in batch] == [p if len(p) == 81 else None for p in corpus]
    last = batches[2]
    assert (last.id[0], last["in.id"][0], last["note"][0]) == (201, "k200", "=1")
    assert gridmill.solve(batches[0]).detail[50] == "80 cells, expected 81"


def test_a_batch_keeps_the_board_of_its_file():
    path = CASES / "boxes-2x6.txt"
    solved = [gridmill.solve(batch).solution[0] for batch in gridmill.read(path, batch_size=1)]
    assert solved == [row["solution"] for row in run("solve", path).rows]
    Path("letters.txt").write_text("ABC.............\n")
    [batch] = gridmill.read("letters.txt", alphabet="DCBA")
    assert gridmill.canon(batch) == [run("canon", "letters.txt", "--alphabet=DCBA").rows[0][
        "canonical"]]


def test_damage_raises_after_what_was_whole():
    packed = gzip.compress(lines(mixed_corpus(20000)).encode())
    Path("cut.gz").write_bytes(packed[:len(packed) // 2])
    count = 0
    with pytest.raises(gridmill.Error, match="cut.gz"):
        for batch in gridmill.read("cut.gz"):
            count += len(batch)
    assert 5000 < count < 20000
    with pytest.raises(FileNotFoundError):
        gridmill.read("absent.txt")


def test_stopping_early_closes_the_file():
    Path("long.txt").write_text(lines([EASY] * 50000))
    before = os.listdir("/proc/self/fd")
    assert len(next(gridmill.read("long.txt", batch_size=5))) == 5
    assert os.listdir("/proc/self/fd") == before


def test_fields_keep_their_types_in_json_alone():
    Path("in.csv").write_text(f"puzzle,n\n{EASY},007\n{EASY},1.5\n")
    Path("in.jsonl").write_text(lines(f'{{"puzzle": "{EASY}"{rest}}}'
                                      for rest in [', "n": 7', ', "n": [1.5, "2"]', ""]))
    assert next(gridmill.read("in.csv", columns="n"))["n"] == ["007", "1.5"]
    assert next(gridmill.read("in.jsonl", columns="n"))["n"] == [7, [1.5, "2"], None]


def test_a_batch_keeps_its_rules_even_as_a_copy():
    made = gridmill.generate(3, seed=1, rules="diagonal")
    Path("in.txt").write_text(lines([*made.puzzle, EASY[1:]]))
    [plain], [ruled] = gridmill.read("in.txt"), gridmill.read("in.txt", rules="diagonal")
    for solved in (gridmill.solve(ruled), gridmill.solve(plain, rules="diagonal"),
                   gridmill.solve(pickle.loads(pickle.dumps(ruled)))):
        assert solved.status.tolist() == ["unique"] * 3 + ["malformed"]
        assert solved.detail[3] == "80 cells, expected 81"
    assert gridmill.solve(plain).status[0] == "multiple"
    with pytest.raises(gridmill.Error, match="unknown rule 'diag'"):
        gridmill.read("in.txt", rules="diag")


def test_a_list_gets_the_verdicts_of_a_file():
    texts = [*mixed_corpus(700), EASY[:-1] + "@", EASY + "1", "12..............", "hello, you"]
    Path("in.txt").write_text(lines(texts))
    [batch], listed = gridmill.read("in.txt"), gridmill.validate(texts)
    assert (batch.status.tolist(), batch.detail) == (listed.status.tolist(), listed.detail)


def test_a_round_trip_through_parquet_keeps_every_grid():
    parquet, duckdb = pytest.importorskip("pyarrow.parquet"), pytest.importorskip("duckdb")
    solved = gridmill.solve([puzzle.replace(".", "0") for puzzle in mixed_corpus(10000)])
    parquet.write_table(solved.to_arrow(), "first.parquet")
    duckdb.sql("COPY (FROM 'first.parquet') TO 'second.parquet'")
    assert duckdb.sql("SELECT puzzle, solution FROM 'second.parquet'").fetchall() == list(
        zip(solved.puzzle, solved.solution))
    batches = list(gridmill.read("second.parquet", batch_size=3000, columns=["solution"]))
    assert [puzzle for batch in batches for puzzle in batch] == solved.puzzle
    assert [grid for batch in batches for grid in batch["solution"]] == solved.solution
    assert len(next(gridmill.read("second.parquet", batch_size=5))) == 5


def test_parquet_with_lists_and_with_damage():
    pa, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    cells = [int(cell) for cell in EASY.replace(".", "0")]
    parquet.write_table(pa.table({"id": [1, 2], "question": [cells] * 2}), "lists.parquet")
    [batch] = gridmill.read("lists.parquet")
    assert gridmill.solve(batch).solution == [EASY_SOLVED] * 2
    parquet.write_table(pa.table({"n": [1.5], "question": [rows_of(cells)]}), "rows.parquet")
    [batch] = gridmill.read("rows.parquet", columns=["n"])
    assert (list(batch), batch["n"]) == ([EASY], [1.5])
    with pytest.raises(gridmill.Error, match="rows.parquet"):
        list(gridmill.read("rows.parquet", field="absent"))
    Path("cut.parquet").write_bytes(Path("lists.parquet").read_bytes()[:-20])
    with pytest.raises(pa.ArrowInvalid):
        list(gridmill.read("cut.parquet"))
