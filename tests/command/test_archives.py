"""Compressed files and archives, other than gzip alone."""

import bz2
import gzip
import io
import lzma
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import numpy
import pytest
from support import (BUILD, CASES, EASY, EASY_SOLVED, HARD, MANY, column, encoded, lines,
                     mixed_corpus, rows_of, run, size_limit, table)

HAS_LIBARCHIVE = b"libarchive.so" in (BUILD / "gridmill").read_bytes()
with_libarchive = pytest.mark.skipif(not HAS_LIBARCHIVE, reason="built without libarchive")
COLUMNS = "--columns", "id,line,puzzle,status,solution"
TEXT = lines(mixed_corpus(4000)).encode()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(members):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(encoded(content))
            entry.type = tarfile.DIRTYPE if name.endswith("/") else tarfile.REGTYPE
            archive.addfile(entry, io.BytesIO(encoded(content)))
    return data.getvalue()


def zstd(data):
    if not shutil.which("zstd"):
        pytest.skip("the zstd command is absent")
    return subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout


def in_two(compress):
    """As parallel compressors write: two streams, which meet inside a line."""
    return lambda data: compress(data[:1000]) + compress(data[1000:])


PACKERS = {
    "xz": in_two(lambda data: lzma.compress(data, preset=0)),
    "zstd": in_two(zstd),
    "bzip2": in_two(lambda data: bz2.compress(data, 1)),
    "zip": lambda data: zipped({"a.txt": data}),
    "tar": lambda data: tarred({"a.txt": data}),
    "tar.gz": lambda data: gzip.compress(tarred({"a.txt": data}), 1),
    "tar.zst": lambda data: zstd(tarred({"a.txt": data})),
    "gz.zip": lambda data: zipped({"a.gz": gzip.compress(data, 1)}, zipfile.ZIP_STORED),
}


def puzzles_in(data, status=0):
    done = run("validate", "--columns", "puzzle", stdin=data, status=status)
    return column(done.rows, "puzzle"), done.err


@pytest.mark.skipif(HAS_LIBARCHIVE, reason="built with libarchive")
@pytest.mark.parametrize("kind, command", [
    ("xz", "xz -dc"), ("zstd", "zstd -dc"), ("bzip2", "bzip2 -dc"), ("zip", "unzip -p"),
    ("tar", "tar -xOf"), ("tar.gz", "tar -xOf")])
def test_a_build_without_libarchive_says_how_to_pipe_it_in(kind, command):
    err = puzzles_in(PACKERS[kind](TEXT[:2000]), status=2)[1]
    assert "without libarchive" in err and f"`{command} FILE | gridmill" in err


@with_libarchive
@pytest.mark.parametrize("kind", PACKERS)
def test_a_packed_file_or_pipe_gives_what_its_text_does(kind):
    expected = run("validate", stdin=TEXT).out
    Path("in").write_bytes(PACKERS[kind](TEXT))
    assert run("validate", "in", "-j", 3).out == expected
    assert run("validate", "-j", 1, stdin=Path("in").read_bytes()).out == expected


@with_libarchive
@pytest.mark.parametrize("kind", PACKERS)
def test_a_cut_file_is_an_error_and_gives_no_wrong_puzzle(kind):
    text = TEXT[:82 * 40]
    data = PACKERS[kind](text)
    end = 512 + 3584 + 1 if kind == "tar" else len(data)  # just into the end marker
    for length in 12, 300, end // 2, end - 30, end - 1:
        found, err = puzzles_in(data[:length], status=2)
        assert found == text.decode().split()[:len(found)]
        assert "cut short" in err or (kind, length) == ("tar", 12)


@with_libarchive
@pytest.mark.parametrize("kind", [kind for kind in PACKERS if kind != "tar"])
def test_a_changed_byte_is_an_error(kind):
    data = bytearray(PACKERS[kind](TEXT[:82 * 40]))
    data[len(data) // 2] ^= 4
    assert "corrupt" in puzzles_in(bytes(data), status=2)[1]


@with_libarchive
@pytest.mark.parametrize("kind", ["xz", "zstd", "bzip2", "zip", "tar.gz"])
@pytest.mark.parametrize("is_cut", [False, True])
def test_the_advice_after_damage_works(kind, is_cut):
    sound = PACKERS[kind](TEXT)
    at = len(sound) * 9 // 10
    damaged = sound[:at] if is_cut else sound[:at] + bytes([sound[at] ^ 4]) + sound[at + 1:]
    command = "validate", "-o", "out", "--resume"
    advice = run(*command, stdin=damaged, status=2).err
    assert ("--resume goes on" if is_cut else "starts afresh") in advice
    assert ("resumed after" in run(*command, stdin=sound).err) == is_cut
    assert Path("out").read_text() == run("validate", stdin=TEXT).out


@with_libarchive
def test_damage_that_libarchive_passes_over():
    first, second = EASY + "\n", HARD + "\n"
    archive = zipped({"a": first, "b": second, "c": first})
    second_header = archive.index(b"PK\3\4", 1)
    tar = tarred({"a": first, "b": second})
    checked = gzip.compress(tar)
    for data in (archive[:second_header] + b"XX" + archive[second_header + 2:],
                 archive[:second_header], archive + archive, tar[:1024], tar + tar,
                 checked[:-8] + bytes(4) + checked[-4:],
                 bz2.compress(first.encode()) + bz2.compress(second.encode())[:5],
                 zstd(first.encode()) + b"garbage"):
        assert "corrupt" in puzzles_in(data, status=2)[1]


@with_libarchive
@pytest.mark.parametrize("pack", [zipped, tarred])
def test_members_are_read_in_turn_and_the_others_are_named(pack):
    array = io.BytesIO()
    numpy.save(array, [[int(cell) for cell in EASY_SOLVED]])
    Path("in").write_bytes(pack({
        "set/": "", "set/README.md": f"For example:\n{MANY}\n",
        "set/tränen.csv": f"quizzes,solutions\n{EASY},{EASY_SOLVED}",
        "__MACOSX/set/._tränen.csv": b"\0\5\x16\7", "set/about.txt": "Made in 2020, by a program.",
        "set/empty.txt": "",
        "set/more.txt.gz": gzip.compress(lines(rows_of(HARD)).encode("utf-16")),
        "set/inner.zip": zipped({"x.json": f'["{MANY}"]', "y.npy": array.getvalue(),
                                 "z.xz": lzma.compress(b""), "zz": f"id,puzzle\n1,{HARD}"}),
        "set/metadata.json": '{"title": "Sudoku", "rows": 5}'}))
    done = run("solve", "in")
    assert column(done.rows, "puzzle") == [EASY, HARD, MANY, EASY_SOLVED, HARD]
    assert column(done.rows, "id") == list("12345")
    assert "member set/tränen.csv" in done.err and "then 1 more" in done.err
    assert ("not read: set/README.md, set/about.txt, set/empty.txt, set/metadata.json; "
            "2 headers skipped") in done.err


@with_libarchive
@pytest.mark.parametrize("members, cause", [
    ({"a.txt": EASY, "b.parquet": b"PAR1\x15\0"}, "b.parquet in standard input is a Parquet"),
    ({"a.txt": EASY, "b.txt": lines([EASY[:30]] * 3)}, "b.txt in standard input has no readable"),
    ({"README.txt": EASY}, "no file of puzzles; not read: README.txt"),
    ({"notes": "Nothing here."}, "no file of puzzles; not read: notes"),
    ({}, "no file of puzzles"),
    ({"[Content_Types].xml": "<Types/>"}, "save it as CSV")])
def test_what_cannot_be_read_in_an_archive_is_named(members, cause):
    assert cause in puzzles_in(zipped(members), status=2)[1]


def from_file_and_pipe(data):
    Path("in").write_bytes(data)
    return [column(run("validate", "in").rows, "puzzle"), puzzles_in(data)[0]]


@with_libarchive
@pytest.mark.parametrize("command", [
    "tar --format=v7 -cf - a.txt", "tar -V label -cf - a.txt", "tar --format=gnu -cf - a.txt",
    "zip -q -Z bzip2 - a.txt | cat", "zip -q -0 - a.txt | cat",
    "zip -q -s 1m a.zip a.txt; cat a.zip", "zip -q -fz -Z bzip2 a.zip a.txt; cat a.zip"])
def test_archives_as_other_programs_write_them(command):
    if not shutil.which(command.split()[0]):
        pytest.skip(f"the {command.split()[0]} command is absent")
    Path("a.txt").write_text(lines([EASY, HARD]))
    data = subprocess.run(command, shell=True, capture_output=True, check=True).stdout
    assert from_file_and_pipe(data) == [[EASY, HARD]] * 2


@with_libarchive
def test_an_empty_member_packed_with_lzma():
    data = zipped({"empty": "", "a": EASY}, zipfile.ZIP_LZMA)
    assert from_file_and_pipe(data) == from_file_and_pipe(zipped({"in": data})) == [[EASY]] * 2


@with_libarchive
def test_a_piped_zip_too_large_to_hold_is_read_in_order():
    data = zipped({"a": EASY, "photo.jpg": bytes(65 << 20), "b": HARD}, zipfile.ZIP_STORED)
    assert puzzles_in(data)[0] == [EASY, HARD]


@with_libarchive
@pytest.mark.skipif(not shutil.which("zip"), reason="the zip command is absent")
def test_one_part_of_a_split_zip_is_refused():
    Path("a.txt").write_bytes(TEXT)
    subprocess.run("zip -q -0 -s 64k a.zip a.txt".split(), check=True)
    for part in "a.z01", "a.zip":
        assert "zip -s 0" in run("solve", part, status=2).err


def test_text_is_no_tar_whatever_stands_at_byte_257():
    start = f"puzzle,name\n{EASY},"
    text = start + "x" * (256 - len(start)) + "Mustard\n" + f"{HARD},y\n" * 5
    assert text.index("ustar") == 257
    assert puzzles_in(text)[0] == [EASY] + [HARD] * 5


@pytest.mark.parametrize("name, format_name", [
    ("ksudoku.xml", "KSudoku"), pytest.param("workbook.xlsx", "Excel", marks=with_libarchive)])
def test_a_format_that_is_not_read_is_named(name, format_name):
    assert format_name in puzzles_in((CASES / "reading" / name).read_bytes(), status=2)[1]


@with_libarchive
def test_nesting_has_a_limit():
    data = EASY
    for _ in range(8):
        data = zipped({"a": data})
    assert puzzles_in(data)[0] == [EASY]
    assert "8 layers" in puzzles_in(zipped({"a": data}), status=2)[1]


@with_libarchive
@pytest.mark.parametrize("compress", [lzma.compress, bz2.compress, zstd])
def test_an_empty_file_compressed_has_no_records(compress):
    assert puzzles_in(compress(b""))[0] == []


@with_libarchive
def test_resuming_and_shards_across_members():
    Path("in.zip").write_bytes(zipped({"a": TEXT[:82 * 40], "b": b"puzzle\n" + TEXT}))
    run("solve", "in.zip", *COLUMNS, "-o", "whole.csv")
    run("solve", "in.zip", *COLUMNS, "-o", "out.csv", status=2, preexec_fn=size_limit(500_000))
    assert "resumed after" in run("solve", "in.zip", *COLUMNS, "-o", "out.csv", "--resume").err
    for shard in "1/2", "2/2":
        run("solve", "in.zip", *COLUMNS, "--shard", shard, "-o", "part-{shard}.csv")
    run("merge", *Path().glob("part-*.csv"), "-o", "merged.csv")
    assert len(table("whole.csv")) == 4040
    assert table("out.csv") == table("merged.csv") == table("whole.csv")
