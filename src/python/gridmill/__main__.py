"""`python -m gridmill` is the command."""

import os
import sys

from ._reading import COMMAND

os.execv(COMMAND, ["gridmill", *sys.argv[1:]])
