"""Equivalent puzzles, and what follows for data sets: duplicates, leaks and splits."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from ._forms import Form, PuzzlesLike, adopt
from ._result import Result
from ._solving import with_answers
from ._table import Box, run, seed_or_chance


class Augmented(Result):
    """Equivalent forms. `source` is the number of each one's puzzle, from 1.

    A puzzle without a solution gets a single row, whose `status` says why.
    """

    seed: int
    source: Any
    puzzle: Any
    solution: Any
    status: Any
    detail: Any


class Deduplicated(Result):
    """The puzzles that are kept. `source` is the number of each among those given, from 1."""

    source: Any
    puzzle: Any
    detail: Any


class Audited(Result):
    """A row for each finding. `file` names the set, and `line` numbers its puzzles from 1."""

    file: Any
    line: Any
    finding: Any
    detail: Any


class Split(Result):
    """`split` is train, val or test; or None where an export leaves out, as `detail` says."""

    seed: int
    puzzle: Any
    split: Any
    detail: Any


def canon(puzzles: PuzzlesLike, *, box: Box = None, alphabet: str | None = None,
          threads: int | None = None) -> Any:
    """Returns the canonical forms, which are equal exactly where puzzles are equivalent.

    It takes 4x4, 6x6 and 9x9. A malformed or invalid puzzle gets None, or zeros in an integer
    array; `validate` tells why.
    """
    table, form = adopt(puzzles, box, alphabet)
    return Result(run("canon", table, threads=threads), form, "canonical")._value("canonical", form)


def augment(puzzles: PuzzlesLike, copies: int = 1, *, seed: int | None = None, box: Box = None,
            alphabet: str | None = None, threads: int | None = None,
            max_guesses: int | None = None, rules: str = "") -> Augmented:
    """Makes `copies` random equivalent forms of each puzzle, with their solutions.

    They are those of `gridmill dataset augment` for the seed. A puzzle that exceeds `max_guesses`
    is gave_up, and has forms only if a solution was found by then. Cages, lines and regions move
    with the cells, so such forms are constraint strings.
    """
    table, form = adopt(puzzles, box, alphabet, rules, threads=threads)
    seed = seed_or_chance(seed)
    return Augmented(run("augment", table, copies=copies, seed=seed, threads=threads,
                         max_guesses=max_guesses, as_arrays=form.dtype is not None),
                     form.for_other_rows(), "source puzzle solution status detail", seed=seed)


def dedup(puzzles: PuzzlesLike, *, by: str = "class", against: PuzzlesLike | None = None,
          box: Box = None, alphabet: str | None = None, threads: int | None = None,
          rules: str = "", max_guesses: int | None = None) -> Deduplicated:
    """Keeps the first of the puzzles that repeat each other, as `gridmill dataset dedup` does.

    by       What repeats: an equivalent puzzle (class), the very same (text), or an equivalent
             solution (solution).
    against  Puzzles whose repeats are dropped too.

    Malformed puzzles are kept. A pandas Series keeps the index of its rows. By solution, a puzzle
    that exceeds `max_guesses` goes by its class alone, as its `detail` says; in `against`, it
    raises `Error`.
    """
    table, form = adopt(puzzles, box, alphabet, rules)
    known = adopt([] if against is None else against, box, alphabet, rules)[0]
    kept = Deduplicated(run("dedup", table, known, by=by, threads=threads, max_guesses=max_guesses),
                        form.for_other_rows(), "source puzzle detail")
    if form.index is not None and not form.is_one:
        kept._form = replace(kept._form, index=form.index[kept.source - 1])
    return kept


def audit(train: PuzzlesLike, test: PuzzlesLike | None = None, *others: PuzzlesLike,
          answers: Sequence[Any] | None = None, box: Box = None, alphabet: str | None = None,
          threads: int | None = None, rules: str = "", max_guesses: int | None = None) -> Audited:
    """Finds what is wrong within and between sets, as `gridmill dataset audit` does.

    A finding is malformed, invalid, unsolvable, multiple, wrong_answer, duplicate, leak or
    shared_solution; or gave_up, for a puzzle that exceeds `max_guesses`. The sets are called train,
    test, and then set 3, set 4 and so on.

    answers  The stored solutions to check: for each set, those of its puzzles or None.
    """
    sets = {"train": train} | ({} if test is None else {"test": test})
    sets |= {f"set {number}": other for number, other in enumerate(others, 3)}
    tables = []
    for puzzles, stored in zip(sets.values(), [None] * len(sets) if answers is None else answers,
                               strict=True):
        table, form = adopt(puzzles, box, alphabet, rules)
        tables.append(table if stored is None else with_answers("answers", table, form, stored)[0])
    return Audited(run("audit", *tables, names=tuple(sets), threads=threads,
                       max_guesses=max_guesses), Form(), "file line finding detail")


def split(puzzles: PuzzlesLike, *, test: float = 0, val: float = 0, seed: int | None = None,
          split_by: str = "solution", stratify: Iterable[Any] | None = None, box: Box = None,
          alphabet: str | None = None, threads: int | None = None,
          max_guesses: int | None = None, rules: str = "") -> Split:
    """Gives each unique puzzle the split that `gridmill dataset export` does for the seed.

    test, val  The shares of those splits. The rest is train.
    split_by   What stays together: puzzles with equivalent solutions (solution), or only
               equivalent puzzles (puzzle).
    stratify   A value for each puzzle, such as its grade. Each value gets its exact shares.

    A puzzle that exceeds `max_guesses` gets no split, as its `detail` says.
    """
    (table, form), seed = adopt(puzzles, box, alphabet, rules), seed_or_chance(seed)
    strata = None if stratify is None else tuple(map(str, stratify))
    return Split(run("split", table, test=test, val=val, seed=seed, split_by=split_by, texts=strata,
                     threads=threads, max_guesses=max_guesses),
                 form, "puzzle split detail", seed=seed)
