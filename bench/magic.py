"""Finding magic squares, against merely inflating the file."""

import random
import time
import zlib
from pathlib import Path
from statistics import median

from measure import Bench, print_table, ratio, stopwatch


def inflate(path: Path) -> float:
    start = time.perf_counter()
    with path.open("rb") as file:
        inflater = zlib.decompressobj(wbits=31)
        while block := file.read(1 << 16):
            rest = block
            while rest:
                inflater.decompress(rest)
                rest = inflater.unused_data
                if inflater.eof:
                    inflater = zlib.decompressobj(wbits=31)
    return time.perf_counter() - start


def against_inflating(bench: Bench) -> None:
    rng = random.Random(1)
    grids = ([rng.choices(range(16), k=10) for _ in range(10)] for _ in range(50_000))
    path = bench.write("grids.gz", (str(grid).replace(" ", "") for grid in grids))
    path.write_bytes(path.read_bytes() * 20)
    timers = {"zlib, inflating only": lambda: inflate(path)}
    for name, command in bench.peers.items():
        timers[name] = stopwatch([*command, path])
    for count in 1, 2:
        timers[f"gridmill magic -j {count}"] = stopwatch(bench.gridmill("magic", path, "-j", count))
    seconds = bench.interleave(timers)
    print("A million 10x10 grids of 0 to 15.\n")
    print_table(["command", "seconds", "speed against zlib"],
                [[name, median(s), ratio(seconds["zlib, inflating only"], s)]
                 for name, s in seconds.items()])
