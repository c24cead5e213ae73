"""Solving and generating puzzles with rules, on one thread."""

from statistics import median

from measure import Bench, BenchError, output_of, own_timer, print_table, ratio, stopwatch

# With how often we solve each in one process, so that starting it weighs nothing.
CORPORA = {"killer": 10, "jigsaw": 200, "variants-mixed": 1, "variants-short": 3,
           "variants-general": 3, "boxless": 50}
GENERATED = {"diagonal": 1000, "antiknight": 300, "jigsaw": 300, "killer": 300,
             "thermo": 500, "arrow": 200, "kropki": 500, "thermo,arrow,kropki": 300,
             "thermo,killer": 200}
# These are made with each grade too.
GRADED = {"jigsaw": 20, "killer": 20, "thermo": 50, "arrow": 50, "kropki": 50}
GRADES = ["easy", "medium", "hard", "diabolical", "extreme"]


def against_peers(bench: Bench) -> None:
    rows = []
    for name, times in CORPORA.items():
        listing = output_of(bench.gridmill("solve", bench.corpus(name), "--strict", "--columns",
                                           "puzzle,solution,in.solution"))
        known = [line.replace('"', "").split(",") for line in listing.splitlines()[1:]]
        if any(found != published for _, found, published in known):
            raise BenchError(f"a solution of {name} differs from the published one")
        puzzles = [row[0] for row in known]
        once, often = bench.write("once", puzzles), bench.write("often", puzzles * times)
        seconds = bench.interleave({
            "gridmill": stopwatch(bench.gridmill("solve", often, "-j", 1)),
            **{peer: own_timer([*command, once]) for peer, command in bench.peers.items()}})
        ours = [total / times for total in seconds["gridmill"]]
        rows.append([name, len(puzzles), median(ours) / len(puzzles) * 1e3,
                     *(ratio(seconds[peer], ours) for peer in bench.peers)])
    leads = [f"lead over {peer}" for peer in bench.peers]
    print_table(["corpus", "puzzles", "ms a puzzle", *leads], rows)


def generating(bench: Bench) -> None:
    def milliseconds(counts: dict[str, int], *options: str) -> dict[str, float]:
        seconds = bench.interleave({
            rules: stopwatch(bench.gridmill("generate", "--rules", rules, "-n", count, "--seed", 1,
                                            "-j", 1, *options)) for rules, count in counts.items()})
        return {rules: median(seconds[rules]) / count * 1e3 for rules, count in counts.items()}
    print_table(["rules", "ms a puzzle"], [list(row) for row in milliseconds(GENERATED).items()])
    graded = [milliseconds(GRADED, "--grade", grade) for grade in GRADES]
    print()
    print_table(["ms a puzzle", *GRADES],
                [[rules, *(times[rules] for times in graded)] for rules in GRADED])
