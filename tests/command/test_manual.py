"""The examples in the README and the manual run, and the samples can be made again."""

import gzip
import importlib.util
import os
import re
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from support import BUILD, GRIDMILL, ROOT, run, unsanitized

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ENV = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}", "GRIDMILL": GRIDMILL}


def shell(script):
    done = subprocess.run(["bash", "-euo", "pipefail", "-c", script], env=ENV, text=True,
                          capture_output=True)
    assert done.returncode == 0, f"{script}\n{done.stderr}"
    return done.stdout


def python(block):
    """A block with prompts is a doctest. One that needs a missing library is reported."""
    for name in re.findall(r"^(?:>>> )?import (\w+)", block, re.M):
        if name != "gridmill" and not importlib.util.find_spec(name):
            return warnings.warn(f"an example needs {name}; scripts/check-python runs it")
    Path("example.txt").write_text(block)
    command = ["-m", "doctest", "example.txt"] if block.startswith(">>>") else ["-c", block]
    subprocess.run([sys.executable, *command], check=True, env=ENV)


def anchors_of(page):
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", page.read_text(), re.M)]


@unsanitized
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page):
    for name in "data", "docs", "include":
        os.symlink(ROOT / name, name)
    os.mkdir("scripts")
    os.symlink(GRIDMILL, "scripts/run")
    text = page.read_text()
    if "import gridmill" in text and not importlib.util.find_spec("gridmill"):
        pytest.skip("the Python package needs Python 3.11 and its headers")
    for language, block in re.findall(r"^```([\w ]+)\n(.*?)^```", text, re.M | re.S):
        if language == "sh":
            shell(block)
        elif language == "python":
            python(block)
        elif language.endswith(" input"):
            assert run("solve", "--strict", stdin=block).rows, block
        elif language == "console":
            for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
                command, _, shown = example.partition("\n")
                assert shell(command) == shown
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


@unsanitized
def test_the_samples_are_what_their_command_makes():
    shell(f"{ROOT}/scripts/make-data .")

    def contents(folder):
        return {path.name: (gzip.open if path.suffix == ".gz" else open)(path, "rb").read()
                for path in folder.iterdir()}
    assert contents(Path()) == contents(ROOT / "data")
