"""The solver against its peers: one thread, text in memory to text in memory."""

import random
from pathlib import Path
from statistics import median

from chart import bar_chart
from measure import ROOT, Bench, BenchError, own_timer, print_table, ratio

CORPORA = ["kaggle", "random-minimal", "17-clue", "multi-solution", "top1465", "hardest-11",
           "hardest-1106"]
FORMS = 10  # of each awkward puzzle


def sample(bench: Bench, name: str) -> list[str]:
    return bench.puzzles(name)[::8 if name == "hardest-11" else 1]


def shuffled(puzzle: str, chance: random.Random) -> str:
    """An equivalent form, with its lines and digits reordered, and perhaps transposed."""
    rows, columns = ([3 * band + line for band in chance.sample(range(3), 3)
                      for line in chance.sample(range(3), 3)] for _ in range(2))
    down, across = chance.choice([(9, 1), (1, 9)])
    labels = str.maketrans("123456789", "".join(chance.sample("123456789", 9)))
    return "".join(puzzle[r * down + c * across] for r in rows for c in columns).translate(labels)


def awkward_halves() -> dict[str, list[str]]:
    """Two families of puzzles that were bred to make the first release's search guess."""
    puzzles, chance = (ROOT / "tests/cases/awkward.txt").read_text().split(), random.Random(1)
    middle = len(puzzles) // 2
    return {f"awkward, {name} half": [shuffled(p, chance) for _ in range(FORMS) for p in half]
            for name, half in {"first": puzzles[:middle], "second": puzzles[middle:]}.items()}


def samples(bench: Bench) -> dict[str, list[str]]:
    return {name: sample(bench, name) for name in CORPORA} | awkward_halves()


def race(bench: Bench, puzzles: Path, engine: str = "lanes") -> dict[str, list[float]]:
    ours = ["env", f"GRIDMILL_ENGINE={engine}", str(bench.build / "time_solver")]
    commands = {"gridmill": ours, **bench.peers}
    answers = {name: bench.scratch / f"answers-{i}" for i, name in enumerate(commands)}
    seconds = bench.interleave({name: own_timer([*command, puzzles, answers[name], 2])
                                for name, command in commands.items()})
    for name, path in answers.items():
        if path.read_text() != answers["gridmill"].read_text():
            raise BenchError(f"{name} and gridmill disagree on {puzzles.name}")
    return seconds


def lead(seconds: dict[str, list[float]]) -> float:
    """Over the fastest peer."""
    ours = seconds["gridmill"]
    return min((ratio(s, ours) for s in seconds.values() if s is not ours), default=1.0)


def compare(bench: Bench) -> None:
    rows, leads = [], {}
    for name, puzzles in samples(bench).items():
        seconds = race(bench, bench.write(name, puzzles))
        leads[name] = lead(seconds)
        each = [median(s) / len(puzzles) * 1e6 for s in seconds.values()]
        rows.append([name, *each, leads[name]])
    print("Microseconds a puzzle.\n")
    print_table(["corpus", "gridmill", *bench.peers, "over the fastest peer"], rows)
    if bench.chart:
        bench.chart.write_text(bar_chart(
            "Speed over the fastest of " + ", ".join(bench.peers),
            {name: leads[name] for name in CORPORA}))


def norvig(bench: Bench) -> None:
    puzzles = bench.puzzles("17-clue")
    seconds = race(bench, bench.write("17-clue", puzzles), "norvig")
    print_table(["solver", "microseconds a puzzle", "norvig's time over it"],
                [["norvig" if name == "gridmill" else name, median(s) / len(puzzles) * 1e6,
                  ratio(seconds["gridmill"], s)] for name, s in seconds.items()])
