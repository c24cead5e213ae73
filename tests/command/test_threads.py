"""Files that several threads read and write at once give what one thread gives."""

import gzip
import json
import random
import subprocess
from pathlib import Path

import pytest
from support import EASY, GRIDMILL, column, lines, run, shuffled, size_limit, table

COLUMNS = ["--columns", "id,line,puzzle,status,detail"]
WHOLE_PIECES = {"GRIDMILL_CHUNK": "3072"}  # however slow the build is
RNG = random.Random(1)
PUZZLES = RNG.choices([shuffled(EASY, RNG) for _ in range(100)], k=20000)


def untidy(rng, puzzle):
    """Mostly a plain row; else something that a thread which starts anywhere might misread."""
    odd = [f'"a\n{puzzle},b\n",{puzzle}', "# remark", "", "name,puzzle", f"cut,{puzzle[:50]}",
           f'"stray,{puzzle}', f"{'long' * 1200},{puzzle}"]
    return rng.choice(odd) if rng.random() < 0.03 else f"7,{puzzle}"


TEXTS = {
    "lines": lines(PUZZLES),
    "crlf": "\r\n".join(PUZZLES),
    "a few lone cr": "".join(p + "\n\r"[i % 5000 == 4999] for i, p in enumerate(PUZZLES)),
    "untidy csv": lines(["name,puzzle", *(f"7,{p}" for p in PUZZLES[:900]),
                         *(untidy(RNG, p) for p in PUZZLES)]),
    "quoted line ends": lines(["name,puzzle", *(f'"a\nb\nc{"d" * 90}\n",{p}' for p in PUZZLES)]),
    "json lines": lines(json.dumps({"puzzle": p}) for p in PUZZLES),
    "reordered header": lines(["name,puzzle", *(f"7,{p}" for p in PUZZLES), "puzzle,name",
                               *(f"{p},7" for p in PUZZLES)]),
}


def bgzf(data):
    def member(text):
        body = gzip.compress(text, 1)[10:]
        return (b"\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0"
                + (len(body) + 17).to_bytes(2, "little") + body)
    return b"".join(member(data[i:i + 60000]) for i in range(0, len(data), 60000)) + member(b"")


PACKINGS = {"plain": bytes, "gzip": lambda data: gzip.compress(data, 1), "bgzf": bgzf}


def outcome(threads, status):
    done = run("validate", "in", *COLUMNS, "-o", "out", "--overwrite", "-j", threads,
               "--summary", "summary", "--quiet", env=WHOLE_PIECES, status=status)
    if status:
        return Path("out.partial").read_bytes(), done.err
    return Path("out").read_bytes(), json.loads(Path("summary").read_text())["inputs"]


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("name", TEXTS)
def test_any_number_of_threads_reads_the_same(name, packing):
    Path("in").write_bytes(PACKINGS[packing](TEXTS[name].encode()))
    status = 2 if name == "reordered header" else 0
    alone = outcome(1, status)
    assert alone[0].count(b",valid,") > 19000
    assert outcome(3, status) == alone


@pytest.mark.parametrize("packing", ["gzip", "bgzf"])
def test_every_row_before_a_late_cut_is_kept(packing):
    packed = PACKINGS[packing](TEXTS["lines"].encode())
    Path("in").write_bytes(packed[:len(packed) * 9 // 10])
    alone = outcome(1, 2)
    assert alone[0].count(b"\n") > 17000 and "cut short" in alone[1]
    assert outcome(3, 2) == alone


def test_a_late_bgzf_member_with_a_wrong_crc_ends_the_run():
    text = TEXTS["lines"].encode()
    first = bytearray(bgzf(text)[:-28])
    first[-8] ^= 1
    Path("in").write_bytes(first + bgzf(text))
    alone = outcome(1, 2)
    assert alone[0].count(b",valid,") == len(PUZZLES) and "CRC" in alone[1]
    assert outcome(3, 2) == alone


def test_standard_input_is_read_from_where_it_stands():
    Path("in").write_text(TEXTS["lines"])
    with open("in", "rb", buffering=0) as rest:
        rest.seek(82 * 7)
        done = subprocess.run([GRIDMILL, "validate", "-j", "3", "-o", "out"], stdin=rest)
    assert done.returncode == 0 and column(table("out"), "puzzle") == PUZZLES[7:]


def test_a_full_disk_leaves_whole_rows_and_no_gap():
    Path("in").write_text(TEXTS["lines"])
    whole = run("validate", "in", *COLUMNS).stdout
    command = ["validate", "in", *COLUMNS, "-o", "out", "-j", 8, "--resume"]
    for size in 400000, 900000, 1500000:
        run(*command, status=2, preexec_fn=size_limit(size), env={"GRIDMILL_CHUNK": "500"})
        kept = Path("out.partial").read_bytes()
        assert whole.startswith(kept) and kept.endswith(b"\n") and len(kept) > size - 60000
    run(*command)
    assert Path("out").read_bytes() == whole
