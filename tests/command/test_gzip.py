"""Compressed input, whole and damaged."""

import gzip
import io
import resource
import zlib
from pathlib import Path

import pytest
from support import EASY, column, lines, mixed_corpus, run, unsanitized

CORPUS = [line for line in mixed_corpus(5000) if len(line) == 81]
TEXT = lines(CORPUS).encode()
END_MARKER = 28


def puzzles(content, status=0):
    done = run("validate", stdin=content, status=status)
    return column(done.rows, "puzzle"), done.err


def bgzf(content):
    run("validate", "--columns", "puzzle", "-o", "made.gz", stdin=content)
    return Path("made.gz").read_bytes()


def test_members_may_split_lines_and_be_padded():
    members = b"".join(gzip.compress(TEXT[i:i + 70001]) for i in range(0, len(TEXT), 70001))
    assert puzzles(gzip.compress(b"") + members + bytes(512))[0] == CORPUS


def test_headers_with_names_are_read_at_any_offset():
    def member(line):
        file = io.BytesIO()
        with gzip.GzipFile("n" * 200, "wb", fileobj=file) as packed:
            packed.write(f"{line}\n".encode())
        return file.getvalue()
    assert puzzles(b"".join(map(member, CORPUS[:1500])))[0] == CORPUS[:1500]


def test_our_own_output_is_bgzf_that_anyone_reads():
    packed = bgzf(TEXT)
    assert packed[12:14] == b"BC" and gzip.decompress(packed) == b"puzzle\n" + TEXT
    assert puzzles(packed)[0] == CORPUS


@pytest.mark.parametrize("damage, cause", [
    (lambda data: data[:-4], "cut short"),
    (lambda data: data + b"garbage", "trailing garbage"),
    (lambda data: data[:-8] + bytes(4) + data[-4:], "CRC"),
    (lambda data: data[:-4] + bytes(4), "length"),
])
def test_damage_at_the_end_is_reported_after_the_rows(damage, cause):
    read, message = puzzles(damage(gzip.compress(TEXT)), status=2)
    assert read == CORPUS and cause in message and "standard input" in message


def test_bgzf_without_its_end_marker_is_cut():
    read, message = puzzles(bgzf(TEXT)[:-END_MARKER], status=2)
    assert read == CORPUS and "end marker" in message


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_bgzf_inflates_in_parallel_and_may_be_joined_to_plain_gzip(threads):
    packed = bgzf(TEXT * 4)
    joined = packed + gzip.compress(TEXT) + packed
    out = run("validate", "--columns", "puzzle", "-j", threads, stdin=joined).stdout
    assert out == b"puzzle\n" + TEXT * 9
    done = run("validate", "-j", threads, stdin=packed[:-5000], status=2)
    assert "cut short" in done.err and len(done.rows) > 3.9 * len(CORPUS)


@pytest.mark.parametrize("pack", [gzip.compress, bgzf])
def test_a_changed_byte_is_never_silent(pack):
    packed = bytearray(pack(TEXT))
    for at in range(len(packed) // 2, len(packed) - 100, len(packed) // 20):
        if b"\x1f\x8b\x08\x04" in packed[at - 17:at + 4]:
            continue  # a block's header has bytes that mean nothing, and moves from run to run
        packed[at] ^= 0x10
        assert "standard input" in puzzles(bytes(packed), status=2)[1]
        packed[at] ^= 0x10


@unsanitized
def test_an_endless_line_is_refused_in_bounded_memory():
    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (48 << 20, 48 << 20))
    packer = zlib.compressobj(wbits=31)
    member = packer.compress(b"1" * (16 << 20)) + packer.flush()
    Path("bomb.gz").write_bytes(gzip.compress(lines([EASY] * 5).encode()) + member * 256)
    done = run("solve", "bomb.gz", "-j", 1, status=2, preexec_fn=limit)
    assert len(done.rows) == 5 and "line 6" in done.err and "1 MiB" in done.err
