"""Large counts in the command."""

import os
import signal
import subprocess
import time

from support import CASES, GRIDMILL, SEVEN_CLUES, column, lines, run

EMPTY_GRIDS = 6670903752021072936960


def test_a_count_past_64_bits_is_exact():
    done = run("solve", "--limit", 0, "--format", "jsonl", "--columns", "solutions,complete",
               stdin=lines(["." * 81]))
    assert done.out == f'{{"solutions":{EMPTY_GRIDS},"complete":1}}\n'


def test_counts_do_not_depend_on_the_threads():
    one, three = (run("solve", "--limit", 0, "-j", threads, CASES / "sparse-counts.tsv",
                      "--columns", "solutions,in.solutions,solution,guesses").rows
                  for threads in (1, 3))
    assert one == three and column(one, "solutions") == column(one, "in.solutions")


def test_a_constraint_string_of_candidates_is_counted_by_bands():
    [row] = run("solve", "--limit", 0, stdin=lines([".~R1C1_1_2"])).rows
    assert int(row["solutions"]) == EMPTY_GRIDS // 9 * 2


def test_one_large_count_gets_the_threads_and_can_be_interrupted():
    with subprocess.Popen([GRIDMILL, "solve", "-q", "--limit", "0", "-j", "5", "-p", SEVEN_CLUES],
                          stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and len(os.listdir(f"/proc/{process.pid}/task")) < 5:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT
