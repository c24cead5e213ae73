"""Help, and mistakes on the command line."""

import re

import pytest
from support import EASY, run

COMMANDS = re.findall(r"^  (\w+(?: \w+)?)  ", run("--help").out, re.M)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_with_two_examples(command):
    examples = run(*command.split(), "--help").out.split("Examples:")[1]
    assert examples.count(f"gridmill {command}") >= 2


def test_the_overview_groups_the_commands_by_task():
    groups = re.findall(r"^(\w.*):\n((?:  .*\n)+)", run("--help").out, re.M)
    assert len(groups) > 2 and sum(text.count("\n") for _, text in groups) == len(COMMANDS)


def test_version_names_the_instruction_set():
    assert "(baseline, " in run("--version", env={"GRIDMILL_ISA": "baseline"}).out
    assert "GRIDMILL_ISA" in run("solve", env={"GRIDMILL_ISA": "mmx"}, status=2).err


@pytest.mark.parametrize("words, cause", [
    ("", "give a command"),
    ("slove", "did you mean 'solve'"),
    ("solve --limt 3", "did you mean --limit"),
    ("solve -z", "no option -z"),
    ("validate --limit 3", "validate has no option --limit"),
    ("solve --limit", "needs a value"),
    ("solve -o --strict", "needs a value"),
    ("solve --limit -1", "whole number"),
    ("solve --limit 3x", "not '3x'"),
    ("solve --limit 99999999999999999999", "whole number"),
    ("solve -j0", "from 1"),
    ("solve --strict=no", "no value"),
    ("solve --format yaml", "csv, tsv, json"),
    ("solve --columns id,soluton", "no column 'soluton'"),
    ("solve --columns in.0", "count from 1"),
    ("solve --columns id,status --format line", "format csv"),
    ("solve --box 9x9", "3x3"),
    ("solve --field 0", "from 1"),
    ("solve --alphabet 1123", "twice"),
    ("solve --alphabet 1-4 --box 3x3", "needs 9"),
    ("solve -p", "needs the puzzle"),
    ("solve -p 123", "3 cells, expected 81"),
    ("solve --resume", "regular file"),
    ("solve nowhere.txt", "nowhere.txt: No such file"),
    ("solve .", "directory"),
    ("solve -o nowhere/out.csv", "nowhere/out.csv"),
])
def test_a_mistake_gets_one_line_and_exit_2(words, cause):
    message = run(*words.split(), stdin=EASY, status=2).err
    assert cause in message and message.count("\n") == 1
