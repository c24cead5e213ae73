"""What bench gives a paper: penalised means, baselines, figures, LaTeX and provenance."""

import gzip
import hashlib
import html
import io
import json
import random
import re
import statistics
import subprocess
import zipfile
import zlib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import EASY, GRIDMILL, HARD, ROOT, column, lines, run, shuffled, table
from test_archives import with_libarchive

CORPUS = ROOT / "data" / "hard.txt"
TWO = ["--strategy", "norvig+lanes", "--seed", 1]
ODD_NAME = "=[a]<b>&_%$#{}~^\\--\ufffe\n.txt"


@pytest.fixture(autouse=True)
def a_corpus(in_a_scratch_folder):
    rng = random.Random(1)
    Path("in").write_text(lines([shuffled((EASY, HARD)[i % 2], rng) for i in range(20)]))


def texts_of(path):
    return [it.text for it in ElementTree.parse(path).iter() if it.tag.endswith("}text")]


def names_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_par2_counts_a_run_that_gave_up_twice():
    rows = run("bench", CORPUS, *TWO, "--max-guesses", 5, "--runs", "runs", "--columns",
               "strategy,gave_up,guesses_par2,time_ns_par2").rows
    for row in rows:
        runs = [(one["status"] == "gave_up", int(one["guesses"]), int(one["time_ns"]))
                for one in table("runs") if one["strategy"] == row["strategy"]]
        assert 0 < int(row["gave_up"]) < len(runs)
        assert float(row["guesses_par2"]) == pytest.approx(
            statistics.mean(10 if gave_up else guesses for gave_up, guesses, _ in runs), rel=1e-5)
        assert float(row["time_ns_par2"]) == pytest.approx(
            statistics.mean(time * (1 + gave_up) for gave_up, _, time in runs), rel=1e-5)


def test_the_baseline_may_be_named_even_if_it_gives_up():
    norvig, naive = run("bench", "in", "--strategy", "norvig+naive", "--baseline", "naive",
                        "--max-guesses", 1000, "--seed", 1).rows
    assert norvig["baseline"] == "naive" and naive["ratio"] == "1"
    assert 0 < int(norvig["ratio_runs"]) == 20 - int(naive["gave_up"]) < 20
    assert "'norvig', 'lanes'" in run("bench", "in", *TWO, "--baseline", "dlx", status=2).err


def test_the_forms_of_one_puzzle_give_no_interval():
    rows = run("bench", "-p", HARD, *TWO, "--shuffles", 100).rows
    assert rows[1]["ratio"] and column(rows, "ratio_low") == ["", ""]


def test_figures_have_labels_a_legend_and_the_points_of_the_runs():
    rows = run("bench", CORPUS, *TWO, "--figures", "a/b", "--runs", "runs").rows
    assert names_in("a/b") == [f"{name}.{suffix}" for name in
                               ("cactus", "guesses", "ratios", "scatter-2")
                               for suffix in ("csv", "svg")]
    assert {"norvig", "lanes", "runs finished (%)", "time allowed for a run (µs)"} <= set(
        texts_of("a/b/cactus.svg"))
    guesses = {name: [int(one["guesses"]) for one in table("runs") if one["strategy"] == name]
               for name in ("norvig", "lanes")}
    assert [(int(it["baseline_guesses"]), int(it["guesses"]))
            for it in table("a/b/scatter-2.csv")] == list(zip(*guesses.values()))
    for it in table("a/b/guesses.csv"):
        within = [count <= int(it["guesses"]) for count in guesses[it["strategy"]]]
        assert float(it["percent_finished"]) == pytest.approx(100 * statistics.mean(within))
    times = sorted(int(one["time_ns"]) for one in table("runs") if one["strategy"] == "norvig")
    assert [1000 * float(it["time_us"]) for it in table("a/b/cactus.csv")
            if it["strategy"] == "norvig"] == pytest.approx(times, rel=0.01)
    assert column(table("a/b/ratios.csv"), "ratio_high") == column(rows, "ratio_high")


def test_a_folder_holds_one_study_and_keeps_other_files():
    run("bench", "in", "in", *TWO, "--figures", "out")
    Path("out/scatter-99.svg").write_text("<svg/>")
    Path("out/mine.svg").write_text(Path("out/1-cactus.svg").read_text())
    Path("out/2-cactus.csv").write_text(EASY)
    run("bench", "out/2-cactus.csv", "--strategy", "lanes", "--figures", "out")
    assert names_in("out") == ["2-cactus.csv", "cactus.csv", "cactus.svg", "guesses.csv",
                               "guesses.svg", "mine.svg", "ratios.csv", "ratios.svg",
                               "scatter-99.svg"]


def test_figures_overwrite_no_input_or_other_output():
    Path("in").rename("guesses.csv")
    assert "the input" in run("bench", "guesses.csv", "--figures", ".", status=2).err
    assert "each other" in run("bench", "-p", EASY, "--figures", "out", "-o", "out/ratios.csv",
                               status=2).err
    run("bench", "-p", EASY, "--figures", "guesses.csv", status=2)
    assert names_in("out") == [] and len(Path("guesses.csv").read_text().split()) == 20


def test_names_stay_text_in_figures_and_latex():
    Path("in").rename(ODD_NAME)
    out = run("bench", ODD_NAME, *TWO, "--figures", "out", "--format", "latex", "--columns",
              "corpus,no_guess").out
    assert "".join(texts_of("out/cactus.svg")).startswith("=[a]<b>&_%$#{}~^\\--\ufffd␊.txt")
    assert "corpus & no\\_guess \\\\\n" in out
    assert (r"={[}{}a]\textless{}b\textgreater{}\&\_\%\$\#\{\}\textasciitilde{}"
            r"\textasciicircum{}\textbackslash{}{-}{}-" "\ufffe?.txt & ") in out
    assert all(line.startswith("%") for line in out.split("\\begin")[0].splitlines())


def test_latex_has_a_table_for_each_corpus_and_marks_bounds():
    run("bench", "in", CORPUS, "--strategy", "general+naive", "--max-guesses", 100, "--seed", 1,
        "-o", "table.tex")
    tables = re.findall(r"\\begin\{tabular\}\{(\w+)\}\n\\toprule.*?\\midrule\n(.*?)\\bottomrule",
                        Path("table.tex").read_text(), re.S)
    assert len(tables) == 2
    for alignments, body in tables:
        general, naive = (row.split(" & ") for row in body.splitlines())
        assert len(general) == len(naive) == len(alignments)
        assert naive[2].startswith("$\\geq$") and "geq" not in naive[4] + general[2]


def test_only_the_table_of_bench_is_latex():
    run("bench", "in", *TWO, "--format", "latex", "--runs", "runs")
    assert len(table("runs")) == 40
    assert "latex" in run("bench", "in", "--runs", "runs.tex", status=2).err
    assert "latex" in run("solve", "in", "-o", "out.tex", status=2).err


def zipped(text):
    store = io.BytesIO()
    with zipfile.ZipFile(store, "w") as archive:
        archive.writestr("in.txt", text)
        archive.writestr("unread.png", bytes(300_000))
    return store.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress,
                                  pytest.param(zipped, marks=with_libarchive)])
def test_the_hash_is_of_all_the_bytes_of_a_file_or_a_pipe(pack):
    data = pack(Path("in").read_bytes())
    Path("packed").write_bytes(data)
    subprocess.run([GRIDMILL, "bench", "packed", "-", "--strategy", "lanes", "--summary", "summary",
                    "--report", "page"], input=data, check=True, capture_output=True)
    hashes = {"sha256": hashlib.sha256(data).hexdigest(), "crc32": f"{zlib.crc32(data):08x}"}
    for it in json.loads(Path("summary").read_text())["inputs"]:
        key, = set(it) & set(hashes)
        assert it[key] == hashes[key] and f"{it[key]}  {it['file']}" in Path("page").read_text()


def test_the_summary_the_report_and_latex_say_how_the_study_was_run():
    out = run("bench", "in", *TWO, "--shuffles", 2, "--summary", "summary", "--report", "page",
              "--format", "latex").out
    summary = json.loads(Path("summary").read_text())
    assert summary["options"] == dict(shuffles=2, limit=2, max_guesses=10000,
                                      strategies=["norvig", "lanes"])
    page = html.unescape(re.sub("<.*?>", "", Path("page").read_text().replace("</dt>", ": ")))
    for line in ("Command: {command_line}", "Version: gridmill {version}", "Processor: {processor}",
                 "Instruction set: {isa}", "Threads: {threads}", "Seed: 1"):
        assert line.format(**summary) in page and f"% {line.format(**summary)}" in out
