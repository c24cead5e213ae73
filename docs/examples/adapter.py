#!/usr/bin/env python3
"""Lets `gridmill bench --external` run a SAT solver or MiniZinc.

    adapter.py cnf 'cadical -q' [OPTION OF ENCODE...]
    adapter.py mzn 'minizinc --solver gecode -' [OPTION OF ENCODE...]

It reads a puzzle a line, and writes a line for each: the solution, or "none". The solver gets the
problem on standard input. GRIDMILL names the command, if that is not on the PATH.
"""

import os
import shlex
import subprocess
import sys


def read_cnf(problem: str, answer: list[str]) -> str | None:
    """Takes the output of the SAT competitions. Returns None if it has no verdict."""
    if "s SATISFIABLE" not in answer:
        return "none" if "s UNSATISFIABLE" in answer else None
    symbols = problem.partition("\nc symbols ")[2].partition("\n")[0].split()
    side = len(symbols)
    model = sorted(int(word) for line in answer if line[:2] == "v " for word in line.split()[1:])
    return "".join(symbols[(v - 1) % side] for v in model if 0 < v <= side ** 3)


def read_mzn(problem: str, answer: list[str]) -> str | None:
    if "----------" not in answer:
        return "none" if "=====UNSATISFIABLE=====" in answer else None
    return answer[answer.index("----------") - 1]


def main(kind: str, solver: str, *options: str) -> None:
    read = {"cnf": read_cnf, "mzn": read_mzn}[kind]
    encode = [os.environ.get("GRIDMILL", "gridmill"), "encode", "-qj1", "--format", kind, *options]
    for puzzle in sys.stdin:
        problem = subprocess.check_output(encode, input=puzzle, text=True)
        done = subprocess.run(shlex.split(solver), input=problem, text=True, stdout=subprocess.PIPE)
        line = read(problem, done.stdout.splitlines())
        if line is None:
            sys.exit(f"{solver} gave no verdict, and exited with status {done.returncode}")
        print(line, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
