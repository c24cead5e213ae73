"""solve and validate: verdicts, columns, formats and the summary."""

import json
import os
import pty
import resource
import subprocess
import time
from pathlib import Path

import pytest
from support import (CASES, CLASH, EASY, EASY_SOLVED, EMPTY, GRIDMILL, HARD, MANY, STUCK, UNTIMED,
                     column, is_solution, lines, mixed_corpus, rows_of, run, table, unsanitized)


@pytest.mark.parametrize("name", ["verdicts.csv", "heavy-tails.csv"])
def test_known_verdicts_come_without_a_long_search(name):
    rows = run("solve", CASES / name, "--max-guesses", 1000).rows
    assert column(rows, "status") == column(table(CASES / name), "status")
    assert all(is_solution(r["puzzle"], r["solution"]) for r in rows if r["solution"])


def test_known_counts():
    known = [row for row in table(CASES / "verdicts.csv") if row["solutions"]]
    rows = run("solve", "--limit", 0, stdin=lines(column(known, "puzzle"))).rows
    assert column(rows, "solutions") == column(known, "solutions")
    assert set(column(rows, "complete")) == {"1"}


def test_a_bad_line_gets_its_row_and_shifts_nothing():
    out = run("solve", "--columns", "id,line,puzzle,status,detail",
              stdin=lines(["# a comment", EASY, EASY[:80], "", "hello", CLASH, EASY])).out
    assert out.splitlines()[1:] == [
        f"1,2,{EASY},unique,",
        '2,3,,malformed,"80 cells, expected 81"',
        '3,5,,malformed,"5 cells, expected 81"',
        f"4,6,{CLASH},invalid,5 twice in box 3: r1c9 r3c8",
        f"5,7,{EASY},unique,"]


def test_default_columns():
    assert run("solve").out == (
        "id,puzzle,status,solution,solutions,complete,guesses,time_ns,detail\n")
    assert run("validate", stdin=lines([STUCK])).out == (
        f"id,puzzle,status,detail\n1,{STUCK},valid,\n")


@pytest.mark.parametrize("options, expected", [
    (["--limit", 1], ("solved", "1", "0")),
    (["--limit", 50], ("multiple", "50", "0")),
    (["--limit", 5000], ("multiple", "2718", "1")),
    (["--max-guesses", 0], ("gave_up", "0", "0")),
])
def test_limits(options, expected):
    [row] = run("solve", "-p", MANY, *options).rows
    assert (row["status"], row["solutions"], row["complete"]) == expected


def test_all_lists_each_solution_and_says_when_the_list_is_whole():
    rows = run("solve", "--all", stdin=lines([EASY, MANY, STUCK, CLASH])).rows
    listed = [row for row in rows if row["id"] == "2"]
    assert column(listed, "solutions") == [str(i + 1) for i in range(2718)]
    assert column(listed, "complete") == ["0"] * 2717 + ["1"]
    assert len(set(column(listed, "solution"))) == 2718
    assert column(rows, "status") == ["solved"] * 2719 + ["unsolvable", "invalid"]
    assert len(run("solve", "--all", "--limit", 7, "-p", MANY).rows) == 7


def test_all_keeps_its_order_when_rows_are_flushed_early():
    def listed(threads):
        return run("solve", "--all", "--limit", 9000, "--columns", UNTIMED, "-j", threads,
                   stdin=lines([EMPTY, EASY, MANY, EMPTY, EMPTY]), env={"GRIDMILL_CHUNK": "1"}).out
    assert listed(1) == listed(5)


def outputs(*options, **env):
    out = run("solve", "in", "--columns", UNTIMED, "--invalid", "bad", *options, env=env).out
    return out, Path("bad").read_bytes()


def test_output_is_the_same_however_the_work_is_divided():
    Path("in").write_text(lines(mixed_corpus(6000)))
    expected = outputs("-j", 1)
    assert outputs("-j", 2) == expected
    assert outputs("-j", 7, GRIDMILL_CHUNK="13") == expected
    assert outputs("-j", 7, OMP_THREAD_LIMIT="1") == expected
    assert outputs("-j", 7, OMP_DYNAMIC="true") == expected


@pytest.mark.parametrize("isa", ["avx2", "avx512"])
def test_output_is_the_same_on_each_instruction_set(isa):
    probe = subprocess.run([GRIDMILL, "--version"], env={"GRIDMILL_ISA": isa}, capture_output=True)
    if b"this processor or build has no" in probe.stderr:
        pytest.skip(f"this processor or build has no {isa}")
    Path("in").write_text(lines(mixed_corpus(6000)))
    assert outputs(GRIDMILL_ISA=isa) == outputs(GRIDMILL_ISA="baseline")


@unsanitized
def test_runs_on_a_two_mebibyte_stack():
    def limit():
        resource.setrlimit(resource.RLIMIT_STACK, (2 << 20, 2 << 20))
    rows = run("solve", "--limit", 20000, "-j", 3, stdin=lines([EMPTY] * 6), preexec_fn=limit).rows
    assert column(rows, "solutions") == ["20000"] * 6


def test_the_report_has_a_row_for_each_clash():
    Path("in").write_text(lines([EASY, "11" + "." * 79, STUCK, "oops", MANY]))
    run("solve", "in", "--invalid", "bad")
    assert [list(row.values())[:8] for row in table("bad")] == [
        ["2", "in", "2", "invalid", "row", "1", "1", "r1c1 r1c2"],
        ["2", "in", "2", "invalid", "box", "1", "1", "r1c1 r1c2"],
        ["3", "in", "3", "unsolvable", "", "", "", ""],
        ["4", "in", "4", "malformed", "", "", "", ""]]
    assert column(table("bad"), "text")[2:] == [STUCK, "oops"]


def test_ids_run_across_inputs():
    Path("a").write_text(lines([EASY, HARD]))
    rows = run("validate", "a", "-", "a", "--columns", "id,file,line,clues", stdin=EMPTY).rows
    assert [tuple(row.values()) for row in rows] == [
        ("1", "a", "1", "32"), ("2", "a", "2", "30"), ("3", "standard input", "1", "0"),
        ("4", "a", "1", "32"), ("5", "a", "2", "30")]


@pytest.mark.parametrize("words", [
    [EASY], rows_of(EASY), rows_of(EASY.replace(".", "-")), [" ".join(r) for r in rows_of(EASY)],
    list(EASY.replace(".", "0"))])
def test_a_puzzle_in_the_arguments(words):
    assert run("solve", "--format", "line", "-p", *words).out == EASY_SOLVED + "\n"


def test_line_format_has_the_status_where_there_is_no_solution():
    out = run("solve", "--format=line", stdin=lines([EASY, CLASH, "?", STUCK])).out
    assert out.split() == [EASY_SOLVED, "invalid", "malformed", "unsolvable"]


def test_grid_format_reads_back():
    drawn = run("solve", "--format", "grid", stdin=lines([EASY, EASY])).out
    assert "| 4 8 3 | 9 2 1 | 6 5 7 |" in drawn
    assert column(run("validate", stdin=drawn).rows, "puzzle") == [EASY_SOLVED] * 2


def test_a_single_empty_column_is_not_an_empty_line():
    assert len(run("solve", "--columns", "solution", stdin=lines([CLASH, EASY])).rows) == 2


@pytest.mark.parametrize("line, status", [(EASY, 0), (MANY, 1), (CLASH, 1), (STUCK, 1), ("1", 1)])
def test_strict(line, status):
    run("solve", "--strict", stdin=lines([HARD, line]), status=status)


def test_the_summary_agrees_with_the_rows():
    done = run("solve", "--summary", "s.json", stdin=lines(mixed_corpus(3000)))
    summary = json.loads(Path("s.json").read_text())
    for status, count in summary["statuses"].items():
        assert column(done.rows, "status").count(status) == count
    times = sorted((int(row["time_ns"]), int(row["id"])) for row in done.rows if row["time_ns"])
    assert (summary["time_ns"]["max"], summary["time_ns"]["slowest_id"]) in times[-20:]
    assert summary["time_ns"]["total"] == sum(t for t, _ in times)
    assert summary["time_ns"]["median"] == pytest.approx(times[(len(times) - 1) // 2][0], rel=0.01)
    assert "3,000 records" in done.err and "p99" in done.err
    assert run("solve", "-q", stdin=EASY).err == ""


def test_progress_shows_on_a_terminal():
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    with subprocess.Popen([GRIDMILL, "solve", "-o", "out"], stdin=subprocess.PIPE,
                          stderr=theirs) as process:
        shown = b""
        while b"/s" not in shown:
            process.stdin.write(lines([EASY] * 1000).encode())
            time.sleep(0.02)
            try:
                shown += os.read(ours, 4096)
            except BlockingIOError:
                pass
    assert process.returncode == 0 and b" done " in shown
