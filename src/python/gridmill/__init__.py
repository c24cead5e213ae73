"""Sudoku in bulk: solve, count, generate, rate and read millions of puzzles.

>>> import gridmill
>>> made = gridmill.generate(3, seed=1)
>>> gridmill.solve(made.puzzle).status.tolist()
['unique', 'unique', 'unique']

Every function takes one puzzle or many: strings in any spelling that the command reads, nested
lists, arrays (with 0 for a blank, or one-hot), a pandas or polars Series, or an Arrow array. Grids
come back in the same form. A bad puzzle gets a status; a wrong shape or type raises an error.

These keywords mean the same everywhere:

box       The shape of a box, as (2, 3) or "2x3". Without it, that is detected. A prime side
          has no boxes, and is written (1, 5); it needs the rule "latin" or a jigsaw.
alphabet  The symbols of the digits in strings, as "ABCDEFGHI". Without it, they are detected.
rules     Those of a variant that all the puzzles have, as "diagonal,antiknight" or a constraint
          string. A puzzle may also be a constraint string, a jigsaw line or a killer.
threads   How many to use; without it, all the processors that the process may.
"""

from ._analysis import Analyzed, Rated, analyze, rate
from ._core import Error, version
from ._datasets import Audited, Augmented, Deduplicated, Split, audit, augment, canon, dedup, split
from ._generating import (Generated, Mined, Minimized, Neighbours, generate, mine, minimize,
                          neighbours)
from ._magic import Magic, magic
from ._prompting import prompt
from ._reading import Batch, read
from ._result import Result
from ._rewards import Moves, check_moves, reward
from ._solving import Scored, Solved, Validated, count, score, solve, validate

__version__ = version
__all__ = [
    "analyze", "audit", "augment", "canon", "check_moves", "count", "dedup", "generate", "magic",
    "mine", "minimize", "neighbours", "prompt", "rate", "read", "reward", "score", "solve", "split",
    "validate",
    "Analyzed", "Audited", "Augmented", "Batch", "Deduplicated", "Error", "Generated", "Magic",
    "Mined", "Minimized", "Moves", "Neighbours", "Rated", "Result", "Scored", "Solved", "Split",
    "Validated",
]
