"""`python -m gridmill` is the command."""

import os
import sys
from pathlib import Path

os.execv(Path(__file__).parent / "bin" / "gridmill", ["gridmill", *sys.argv[1:]])
