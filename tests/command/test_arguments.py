"""How the words of a command line are told apart."""

from pathlib import Path

import pytest
from support import EASY, EASY_SOLVED, rows_of, run


@pytest.mark.parametrize("env", [{}, {"POSIXLY_CORRECT": "1"}])
@pytest.mark.parametrize("words", [
    "in.txt --format line -qj2", "-qj 2 in.txt --format=line", "--format line -q -- -in.txt",
    "-q --format line -p " + " ".join(rows_of(EASY.replace(".", "-"))),
])
def test_options_and_operands_come_in_any_order(words, env):
    for name in "in.txt", "-in.txt":
        Path(name).write_text(EASY)
    done = run("solve", *words.split(), env=env)
    assert (done.out, done.err) == (EASY_SOLVED + "\n", "")


@pytest.mark.parametrize("words, cause", [
    ("solve --thread 2", "did you mean --threads"),
    ("solve --form=line", "did you mean --format"),
    ("solve --s", "no option --s"),
    ("solve -qz", "no option -z"),
    ("solve -qj", "--threads needs a value"),
    ("solve --copies 2", "solve has no option --copies"),
    ("bench --format grid", "one of csv, tsv, json, jsonl"),
    ("dataset dedup --format jsonl", "no option --format"),
])
def test_abbreviations_and_strangers_are_refused(words, cause):
    assert cause in run(*words.split(), status=2).err
