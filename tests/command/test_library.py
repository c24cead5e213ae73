"""The C library's example reads as the command does, and its functions are all tested."""

import re
import subprocess

from support import BUILD, ROOT, run


def test_the_example_reads_what_the_command_reads():
    path = ROOT / "data" / "sample.txt.gz"
    rows = run("solve", path, "--columns", "line,status,detail").rows
    expected = [f"line {row['line']}: {row['detail']}" for row in rows
                if row["status"] == "malformed"]
    unique = sum(row["status"] == "unique" for row in rows)
    out = subprocess.check_output([BUILD / "example_read", path], text=True)
    assert expected and out.splitlines() == [*expected, f"{unique} unique"]


def test_every_public_function_is_called_by_a_unit_test():
    def text_of(paths):
        return re.sub(r"/\*.*?\*/", "", "".join(path.read_text() for path in paths), flags=re.S)

    headers = text_of(ROOT.glob("include/*/*.h"))
    public = set(re.findall(r"^GM_API [^(;]*\b(gm_\w+)\(", headers, re.M))
    called = set(re.findall(r"\b(gm_\w+)\(", text_of(ROOT.glob("tests/unit/*.c"))))
    assert "gm_solve" in public and not public - called
