"""`stats`, against counting the rows of other commands."""

import json
import math
from collections import Counter, defaultdict

import pytest
from support import EASY, MANY, column, lines, run


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    puzzles = column(run("generate", "-n", 120, "--seed", 7).rows, "puzzle")
    puzzles += [MANY, "99" + EASY[2:], EASY[:80], "12..3......4..21"]
    path = tmp_path_factory.mktemp("stats") / "corpus.csv"
    path.write_text(lines(["puzzle,level", *(f"{puzzle},{i % 11}"
                                             for i, puzzle in enumerate(puzzles))]))
    return path


def test_the_overview(corpus):
    solved = run("solve", corpus, "--columns", "status,side,clues").rows
    counts = defaultdict(dict)
    for row in run("stats", corpus).rows:
        counts[row["column"]][row["value"]] = int(row["count"])
    assert counts["status"] == Counter(column(solved, "status"))
    assert counts["size"] == {"4x4": 1, "9x9": 122, "": 1}
    assert counts["clues"] == Counter(column(solved, "clues"))
    drawn = run("stats", corpus, "--format", "grid").out
    assert drawn.startswith("124 records\n") and "9x9" in drawn and "#" * 40 in drawn


@pytest.mark.parametrize("by", ["clues", "grade,in.level", "status,trial_depth", "technique"])
@pytest.mark.parametrize("of", ["rating", "guesses"])
def test_groups_and_their_figures(corpus, by, of):
    names, groups = by.split(","), defaultdict(list)
    for row in run("solve", corpus, "--columns", f"{by},{of}").rows:
        groups[tuple(row[name] for name in names)].append(row[of])
    rows = run("stats", corpus, "--by", by, "--of", of, env={"GRIDMILL_CHUNK": "7"}).rows
    assert list(rows[0])[:len(names) + 3] == [*names, "count", "share", f"{of}_mean"]
    assert len(rows) == len(groups)
    for row in rows:
        group = groups[tuple(row[name] for name in names)]
        numbers = sorted(float(value) for value in group if value)
        assert int(row["count"]) == len(group)
        assert float(row["share"]) == pytest.approx(len(group) / 124, 1e-5)
        if not numbers:
            assert row[f"{of}_mean"] == row[f"{of}_median"] == ""
            continue
        assert float(row[f"{of}_mean"]) == pytest.approx(sum(numbers) / len(numbers), 1e-5)
        for name, share in {"min": 1e-9, "p25": .25, "median": .5, "p99": .99, "max": 1}.items():
            assert float(row[f"{of}_{name}"]) == numbers[math.ceil(share * len(numbers)) - 1]


def test_groups_come_in_their_natural_order(corpus):
    assert column(run("stats", corpus, "--by", "in.level").rows, "in.level") == [
        str(level) for level in range(11)]
    assert column(run("stats", corpus, "--by", "grade").rows, "grade") == [
        "easy", "medium", "hard", "diabolical", ""]


def test_shares_are_of_the_rows_that_are_kept(corpus):
    done = run("stats", corpus, "--by", "side", "--where", "side = 4", "--format", "json")
    assert json.loads(done.out) == [{"side": 4, "count": 1, "share": 1}]


def test_the_inputs_text_stays_text(tmp_path):
    text = lines(["puzzle,note", f"{EASY},<script>", f"{EASY},=1+1\x1b", f"{EASY},2"])
    run("stats", "--by", "in.note", "-o", tmp_path / "page.html", stdin=text)
    page = (tmp_path / "page.html").read_text()
    assert "&#60;script" in page and "<script>" not in page and page.count("<rect") == 3
    assert "'=1+1" in run("stats", "--by", "in.note", stdin=text).out
    assert "\x1b" not in run("stats", "--by", "in.note", "--format", "grid", stdin=text).out
    done = run("stats", "--of", "in.note", stdin=text)
    assert "no number in 2 rows" in done.err and done.rows[0]["in.note_mean"] == "2"


@pytest.mark.parametrize("options, advice", [
    (["--by", "cluez"], "clues"), (["--of", "grade"], "--by"), (["--by", "id" + ",id" * 8], "8")])
def test_wrong_columns_are_refused(corpus, options, advice):
    assert advice in run("stats", corpus, *options, status=2).err
