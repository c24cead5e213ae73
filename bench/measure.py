"""What the benchmarks share: corpora, interleaved timing, and tables."""

import functools
import gzip
import itertools
import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CALM = 0.02  # the most steal time in a calm round, as a share of its length
TRIES = 3

Command = Sequence[object]
Timer = Callable[[], float]


class BenchError(Exception):
    """A command failed, or its answers were wrong."""


def output_of(command: Command, timeout: float | None = None) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, timeout=timeout)
    if done.returncode:
        raise BenchError(f"{' '.join(words)} failed: {done.stderr.strip()}")
    return done.stdout


def stopwatch(command: Command, removing: Path | None = None) -> Timer:
    """Times a whole process. Deleting its last output is no part of that."""
    def run() -> float:
        if removing:
            removing.unlink(missing_ok=True)
        start = time.perf_counter()
        if subprocess.call([str(word) for word in command], stdout=subprocess.DEVNULL):
            raise BenchError(f"{command[0]} failed")
        return time.perf_counter() - start
    return run


def stolen_seconds() -> float:
    """For how long a hypervisor has run others on our processors."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def own_timer(command: Command) -> Timer:
    """For a command that prints the seconds it took."""
    return lambda: float(output_of(command).split()[-1])


@functools.lru_cache(maxsize=2)
def compressed(text: bytes) -> bytes:
    return gzip.compress(text, 6)


def ratio(slow: Sequence[float], fast: Sequence[float]) -> float:
    """The median over the rounds, so that each ratio is of neighbouring runs."""
    return statistics.median(a / b for a, b in zip(slow, fast))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in itertools.chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(figure(cell) for cell in row) + " |", flush=True)


def figure(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"
    return f"{value:,}" if isinstance(value, int) else str(value)


@dataclass
class Bench:
    build: Path
    corpora: Path
    scratch: Path
    peers: dict[str, list[str]]
    rounds: int
    chart: Path | None
    earlier: Path | None
    rows: list[str]
    variants: Path | None
    timeout: float

    def chosen(self, names: Collection[str]) -> list[str]:
        """Those that --row picks."""
        for word in self.rows:
            if not any(word in name for name in names):
                raise BenchError(f"no row has '{word}' in its name; they are: {'; '.join(names)}")
        return [name for name in names if any(word in name for word in self.rows or [""])]

    def gridmill(self, *arguments: object) -> list[object]:
        return [self.build / "gridmill", *arguments, "--quiet"]

    def corpus(self, name: str) -> Path:
        for path in sorted(self.corpora.glob(f"{name}.*")):
            return path
        raise BenchError(f"no corpus {name} in {self.corpora}; see --corpora")

    def lines(self, name: str) -> list[str]:
        """Of a corpus that has a puzzle a line, and nothing else."""
        path = self.corpus(name)
        text = path.read_bytes()
        return (gzip.decompress(text) if path.suffix == ".gz" else text).decode().split()

    def puzzles(self, name: str) -> list[str]:
        listing = output_of(self.gridmill("validate", self.corpus(name), "--columns", "puzzle"))
        return listing.splitlines()[1:]

    def write(self, name: str, lines: Iterable[str]) -> Path:
        path, text = self.scratch / name, "".join(f"{line}\n" for line in lines).encode()
        path.write_bytes(compressed(text) if name.endswith(".gz") else text)
        return path

    def interleave(self, timers: Mapping[str, Timer]) -> dict[str, list[float]]:
        """Rounds that a hypervisor disturbed are run again, and the calmest are kept."""
        rounds: list[tuple[float, dict[str, float]]] = []
        for turn in range(TRIES * self.rounds):
            start, stolen = time.perf_counter(), stolen_seconds()
            order = reversed(list(timers)) if turn % 2 else timers
            seconds = {name: timers[name]() for name in order}
            rounds.append(((stolen_seconds() - stolen) / (time.perf_counter() - start), seconds))
            if sum(share <= CALM for share, _ in rounds) == self.rounds:
                break
        calmest = sorted(rounds, key=lambda one: one[0])[:self.rounds]
        return {name: [seconds[name] for _, seconds in calmest] for name in timers}


def hardware(bench: Bench) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    version = output_of([bench.build / "gridmill", "--version"]).strip()
    return f"{version} on {model[1] if model else os.uname().machine}, {os.cpu_count()} processors"
