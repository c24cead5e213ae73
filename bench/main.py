"""Runs benchmarks and prints their tables as Markdown. docs/performance.md gives the method."""

import argparse
import shlex
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import earlier
import factory
import kernel
import large
import magic
import mining
import package
import rating
import variants
import whole_job
import worst_cases
from measure import ROOT, Bench, BenchError, hardware

BENCHMARKS: dict[str, Callable[[Bench], None]] = {
    "solver": kernel.compare,
    "worst-cases": worst_cases.compare,
    "earlier": earlier.compare,
    "job": whole_job.against_peer,
    "threads": whole_job.threads,
    "serial": whole_job.serial_fraction,
    "memory": whole_job.memory,
    "syncing": whole_job.syncing,
    "layouts": whole_job.layouts,
    "start-up": whole_job.start_up,
    "large": large.against_sat,
    "norvig": kernel.norvig,
    "generate": factory.generating,
    "canon": factory.canonical_forms,
    "bias": factory.bias,
    "rate": rating.ordinary,
    "nested": rating.nested,
    "depth": rating.depths,
    "neighbours": mining.neighbours,
    "mine": mining.hard,
    "few-clues": mining.few_clues,
    "variants": variants.against_peers,
    "generate-variants": variants.generating,
    "magic": magic.against_inflating,
    "python": package.against_library,
}


def named_command(text: str) -> tuple[str, list[str]]:
    name, equals, command = text.partition("=")
    if not equals or not command:
        raise argparse.ArgumentTypeError("expected NAME=COMMAND")
    return name, shlex.split(command)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="BENCHMARK",
                        help=f"{', '.join(BENCHMARKS)} (default: solver)")
    parser.add_argument("--corpora", type=Path, default=ROOT.parent / "shared" / "corpora",
                        help="the folder of public corpora")
    parser.add_argument("--peer", type=named_command, action="append", default=[],
                        metavar="NAME=COMMAND", help="a peer, as the benchmark's section describes")
    parser.add_argument("--rounds", type=int, default=9, help="interleaved runs of each command")
    parser.add_argument("--chart", type=Path, help="where `solver` or `mine` writes its SVG chart")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build to measure")
    parser.add_argument("--earlier", type=Path, metavar="FOLDER",
                        help="the build of an earlier commit, for `earlier` to compare with")
    parser.add_argument("--row", action="append", default=[], metavar="TEXT",
                        help="run only the rows of `earlier`, or the groups of `worst-cases`, "
                             "that have this in their names")
    parser.add_argument("--variants", type=Path, metavar="FILE",
                        help="further puzzles for `worst-cases`, a constraint string a line")
    parser.add_argument("--timeout", type=float, default=60.0, metavar="SECONDS",
                        help="for each run of a solver in `worst-cases`")
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"no benchmark {unknown.pop()}; choose from {', '.join(BENCHMARKS)}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.build, options.corpora, Path(scratch), dict(options.peer),
                      options.rounds, options.chart, options.earlier, options.row,
                      options.variants, options.timeout)
        try:
            print(hardware(bench))
            for name in options.names or ["solver"]:
                print(f"\n## {name}\n", flush=True)
                BENCHMARKS[name](bench)
        except (BenchError, OSError) as error:
            sys.exit(f"bench/run: {error}")


if __name__ == "__main__":
    main()
