"""Ratings and analyses: their agreement with published ones, and their speed on one thread."""

import gzip
from collections.abc import Sequence
from statistics import mean, median

from measure import Bench, BenchError, output_of, print_table, ratio, stopwatch

BANDS = [(90, 94), (95, 99), (100, 104), (105, 109), (110, 114), (115, 119)]
TIMED = 8  # puzzles of each band, since other raters take seconds over each


def tenths(text: str) -> list[int]:
    return [round(10 * float(word)) for word in text.split()]


def published(bench: Bench, name: str) -> list[list[str]]:
    return [line.split("\t") for line in bench.corpus(name).read_text().splitlines()[1:]]


def share_within(gaps: Sequence[int], most: int) -> str:
    return f"{sum(gap <= most for gap in gaps) / len(gaps):.1%}" if gaps else ""


def ordinary(bench: Bench) -> None:
    puzzles = bench.puzzles("random-minimal")
    known = tenths(gzip.decompress(bench.corpus("random-minimal-ratings").read_bytes()).decode())
    everything = bench.write("all", puzzles)
    ours = tenths(output_of(bench.gridmill("rate", everything, "--format", "line")))
    rows = []
    for low, high in (10, 44), (45, 62), (63, 74), (75, 84), (85, 91):
        gaps = [abs(a - b) for a, b in zip(known, ours) if low <= a <= high]
        rows.append([f"{low / 10} to {high / 10}", len(gaps), f"{gaps.count(0) / len(gaps):.2%}",
                     f"{sum(gap <= 2 for gap in gaps) / len(gaps):.2%}"])
    print_table(["Sudoku Explainer's rating", "puzzles", "equal", "within 0.2"], rows)
    sets = {"rated up to 6.2": [p for p, k in zip(puzzles, known) if k <= 62], "all": puzzles[::4]}
    seconds = bench.interleave({name: stopwatch(bench.gridmill("rate", bench.write(name, p), "-j1"))
                                for name, p in sets.items()})
    print()
    print_table(["random-minimal", "puzzles a second"],
                [[name, len(sets[name]) / median(s)] for name, s in seconds.items()])


def nested(bench: Bench) -> None:
    known = published(bench, "rated-hard")
    ours = output_of(bench.gridmill("rate", bench.corpus("rated-hard"), "--format", "se"))
    figures = [tenths(line.split("=")[1].replace("/", " ")) for line in ours.splitlines()]
    agreement, speeds = [], []
    for low, high in *BANDS, (BANDS[0][0], BANDS[-1][1]):
        band = [i for i, row in enumerate(known) if low <= tenths(row[1])[0] <= high]
        er, ep, ed = ([abs(figures[i][k] - value) for i in band
                       for value in tenths(known[i][k + 1])] for k in range(3))
        name = f"{low / 10} to {high / 10}"
        agreement.append([name, len(band), *(share_within(er, most) for most in (0, 1, 3)),
                          share_within(ep, 2), share_within(ed, 2)])
        if (low, high) not in BANDS:
            continue
        path = bench.write("band.txt", (known[band[i * len(band) // TIMED]][0]
                                        for i in range(TIMED)))
        seconds = bench.interleave({
            "gridmill": stopwatch(bench.gridmill("rate", "--nested", path, "-j", 1)),
            **{peer: stopwatch([*command, path]) for peer, command in bench.peers.items()}})
        speeds.append([name, median(seconds["gridmill"]) / TIMED * 1e3,
                       *(ratio(seconds[peer], seconds["gridmill"]) for peer in bench.peers)])
    print_table(["published ER", "puzzles", "ER equal", "within 0.1", "within 0.3",
                 "EP within 0.2", "ED within 0.2"], agreement)
    print()
    print_table(["published ER", "ms a puzzle", *(f"lead over {peer}" for peer in bench.peers)],
                speeds)


def depths(bench: Bench) -> None:
    def timed(puzzles: Sequence[str]) -> list[tuple[str, float]]:
        out = output_of(bench.gridmill("analyze", bench.write("puzzles", puzzles), "-j", 1,
                                       "--columns", "trial_depth,time_ns"))
        return [(row.split(",")[0], int(row.split(",")[1]) / 1e3) for row in out.split()[1:]]
    known = published(bench, "trial-depth")
    found = timed([row[0] for row in known])
    if [depth for depth, _ in found] != [row[1] for row in known]:
        raise BenchError("a depth differs from the published one")
    sets = {"random-minimal": [time for _, time in timed(bench.puzzles("random-minimal"))],
            **{f"depth {wanted}": [time for depth, time in found if depth == wanted]
               for wanted in "23"}}
    print_table(["puzzles", "mean microseconds", "most"],
                [[name, mean(times), max(times)] for name, times in sets.items()])
