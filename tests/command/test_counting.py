"""Large counts in the command."""

from support import CASES, column, lines, run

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
