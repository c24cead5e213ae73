"""Running the command, and making puzzles for it."""

import csv
import io
import os
import random
import resource
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GRIDMILL_BUILD", ROOT / "build"))
GRIDMILL = str(BUILD / "gridmill")
CASES = ROOT / "tests" / "cases"
CORPORA = Path(os.environ.get("GRIDMILL_CORPORA", ROOT.parent / "shared" / "corpora"))

needs_corpora = pytest.mark.skipif(
    not CORPORA.is_dir(), reason="the public corpora are absent; set GRIDMILL_CORPORA")
unsanitized = pytest.mark.skipif(
    bool(os.environ.get("GRIDMILL_SANITIZE")), reason="sanitizers change stacks and memory")
bulky = pytest.mark.skipif(
    bool(os.environ.get("GRIDMILL_SANITIZE")), reason="smaller tests sanitize the same code")

EASY = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
EASY_SOLVED = "483921657967345821251876493548132976729564138136798245372689514814253769695417382"
HARD = "9...7....2...9..53.6..124..84...1.9.5.....8...31..4.....37..68..9..5.74147......."
MANY = "31...9......18........3...5.....4....21.....4..6..79...4.3.8..2.......7..9...6..."
CLASH = "987..36.52.6.8..13.1.64.75.8..261..416.97.3.8..9.5..6.7.....49...48.....5.1.....7"
STUCK = "12345678" + "." * 36 + "9" + "." * 36
EMPTY = "." * 81
# Counting its solutions takes many seconds.
SEVEN_CLUES = ".234.........8..........................9............................5........6.."
# Well-known hard puzzles: Arto Inkala's of 2012, JPF's Easter Monster, and mith's Loki.
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
EASTER = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"
LOKI = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6.."
UNTIMED = "id,puzzle,status,solution,solutions,complete,guesses,detail"

csv.field_size_limit(1 << 30)


def run(*arguments, stdin=b"", status=0, env=None, **options):
    """Runs gridmill and checks its exit status. The result has `out`, `err` and `rows`."""
    done = subprocess.run(
        [GRIDMILL, *map(str, arguments)], input=encoded(stdin), capture_output=True,
        env={**os.environ, **(env or {})}, timeout=200, **options)
    done.out, done.err = done.stdout.decode(), done.stderr.decode()
    assert done.returncode == status, done.err
    done.rows = parse(done.out)
    return done


def encoded(text):
    return text.encode() if isinstance(text, str) else text


def parse(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def table(path):
    return parse(Path(path).read_bytes().decode())


def column(rows, name):
    return [row[name] for row in rows]


def lines(items):
    return "".join(f"{item}\n" for item in items)


def rows_of(grid, side=9):
    return [grid[i:i + side] for i in range(0, len(grid), side)]


def shuffled(puzzle, rng):
    """An equivalent 9x9 puzzle."""
    def order():
        return [3 * band + i for band in rng.sample(range(3), 3) for i in rng.sample(range(3), 3)]
    rows, columns, turned = order(), order(), rng.random() < 0.5
    labels = str.maketrans("123456789", "".join(rng.sample("123456789", 9)))
    cells = (puzzle[9 * c + r if turned else 9 * r + c] for r in rows for c in columns)
    return "".join(cells).translate(labels)


def mixed_corpus(count, seed=1):
    """Lines of every status."""
    rng = random.Random(seed)
    kinds = [EASY, HARD, HARD, MANY, CLASH, STUCK]
    pool = [shuffled(rng.choice(kinds), rng) for _ in range(min(count, 2000))]
    return [rng.choice(pool)[:80 if i % 97 == 50 else 81] for i in range(count)]


def is_solution(puzzle, solution, box=(3, 3)):
    side = box[0] * box[1]
    units = {}
    for cell, digit in enumerate(solution):
        r, c = divmod(cell, side)
        for unit in ("row", r), ("column", c), (r // box[0], c // box[1]):
            units.setdefault(unit, set()).add(digit)
    return (len(solution) == len(puzzle) == side * side and "." not in solution
            and len(set(solution)) == side and all(len(u) == side for u in units.values())
            and all(given in (".", digit) for given, digit in zip(puzzle, solution)))


def size_limit(size):
    """For `preexec_fn`: files cannot grow past this, as on a full disk."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
