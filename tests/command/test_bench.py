"""bench, strategies and plug-ins."""

import html
import json
import random
import statistics
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest
from support import (CLASH, CORPORA, EASY, EASY_SOLVED, EMPTY, HARD, MANY, ROOT, STUCK, column,
                     lines, needs_corpora, run, shuffled, table)

SEARCHED = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......"
COUNTS = "strategy,puzzles,runs,gave_up,no_guess,guesses_mean,guesses_median,guesses_max"


@pytest.fixture(autouse=True)
def a_corpus(in_a_scratch_folder):
    rng = random.Random(1)
    kinds = [EASY, HARD, MANY, STUCK, SEARCHED]
    Path("in").write_text(lines([CLASH, "?"] + [shuffled(kinds[i % 5], rng) for i in range(150)]))


def test_the_presets_are_the_default():
    done = run("bench", "in", "-", stdin=EASY)
    assert done.out.startswith(
        "corpus,strategy,puzzles,gave_up,no_guess,per_second,guesses_mean,guesses_median,"
        "guesses_p99,guesses_max,time_ns_mean,time_ns_median,time_ns_p99,time_ns_max,"
        "ratio,ratio_low,ratio_high,ratio_bound,baseline,ratio_runs\n")
    assert column(done.rows, "strategy") == ["naive", "norvig", "lanes", "general"] * 2
    assert column(done.rows, "puzzles") == ["150"] * 4 + ["1"] * 4
    assert column(done.rows, "baseline") == ["norvig"] * 4 + ["naive"] * 4
    assert done.rows[1]["ratio"] == "1" and "seed" in done.err and "1 invalid" in done.err


def test_lists_sweep():
    rows = run("bench", "in", "--strategy", "propagate=hidden+locked,branch=mrv+wdeg",
               "--strategy", "lanes").rows
    assert column(rows, "strategy") == [
        f"propagate={p},branch={b}" for p in ("hidden", "locked") for b in ("mrv", "wdeg")
    ] + ["lanes"]


def test_counts_repeat_for_a_seed_at_any_thread_count():
    def counts(seed, threads):
        return run("bench", "in", "--strategy", "branch=random+mrv,order=random", "--shuffles", 3,
                   "--max-guesses", 200, "--seed", seed, "-j", threads, "--columns", COUNTS).out
    assert counts(1, 1) == counts(1, 5) != counts(2, 5)


def test_the_table_follows_from_the_runs_and_counts_what_those_that_gave_up_spent():
    summary = run("bench", "in", "--strategy", "norvig+naive+lanes+general", "--shuffles", 2,
                  "--max-guesses", 100, "--runs", "runs").rows
    assert int(summary[1]["gave_up"]) > 0
    for row in summary:
        runs = [r for r in table("runs") if r["strategy"] == row["strategy"]]
        guesses = [int(r["guesses"]) for r in runs]
        assert len(runs) == 300 and int(row["gave_up"]) == column(runs, "status").count("gave_up")
        assert float(row["guesses_mean"]) == pytest.approx(statistics.mean(guesses), rel=1e-5)
        assert int(row["guesses_median"]) == statistics.median_low(guesses)
        assert float(row["no_guess"]) == pytest.approx(guesses.count(0) / 300, rel=1e-5)
        counted = [any(map(int, column(runs, n))) for n in ("backtracks", "depth", "propagations")]
        assert counted == [True, True, row["strategy"] != "naive"]


def compared(corpus, strategies, *options):
    """Checks the ratios against --runs and the summary, and returns the rows by strategy."""
    rows = run("bench", corpus, "--strategy", strategies, "--seed", 1, "--runs", "runs",
               "--summary", "summary", *options).rows
    runs = {name: [] for name in strategies.split("+")}
    for one in table("runs"):
        runs[one["strategy"]].append(one)
    baseline = min(runs, key=lambda name: column(runs[name], "status").count("gave_up"))
    same = [i for i, one in enumerate(runs[baseline]) if one["status"] != "gave_up"]
    spent = {name: sum(int(runs[name][i]["time_ns"]) for i in same) for name in runs}
    bounded = [name for name in runs if any(runs[name][i]["status"] == "gave_up" for i in same)]
    for name, row in zip(runs, rows, strict=True):
        assert (row["baseline"], row["ratio_runs"]) == (baseline, str(len(same)))
        assert float(row["ratio"]) == pytest.approx(spent[name] / spent[baseline], rel=1e-5)
        assert row["ratio_bound"] == ("lower" if name in bounded else "")
        assert row["ratio_low"] and bool(row["ratio_high"]) != (name in bounded)
    assert json.loads(Path("summary").read_text())["comparisons"] == [dict(
        corpus=str(corpus), baseline=baseline, runs=len(runs[baseline]), ratio_runs=len(same),
        lower_bounds=bounded)]
    return dict(zip(runs, rows))


def test_ratios_are_on_all_runs_and_to_the_first_strategy_that_finished_them():
    naive = compared("in", "naive+norvig+general", "--max-guesses", 1000)["naive"]
    assert (naive["baseline"], naive["ratio_runs"]) == ("norvig", "150") and naive["ratio_bound"]


def test_if_all_gave_up_ratios_are_still_on_the_same_runs():
    rows = compared("in", "naive+norvig+dlx", "--max-guesses", 3)
    assert all(int(row["gave_up"]) for row in rows.values()) and rows["naive"]["ratio_bound"]


def test_without_a_finished_run_there_is_no_ratio():
    done = run("bench", "-p", SEARCHED, "--strategy", "naive+norvig", "--max-guesses", 0)
    assert column(done.rows, "ratio") == ["", ""] and "no ratios" in done.err


@needs_corpora
def test_top1465_is_not_judged_by_the_few_puzzles_that_naive_finishes():
    rows = compared(CORPORA / "top1465.txt.gz", "naive+norvig+general", "--max-guesses", 1000)
    assert int(rows["naive"]["gave_up"]) > 1300 and rows["general"]["ratio_runs"] == "1465"


def test_the_report_and_the_summary_show_bounds():
    done = run("bench", "in", "--strategy", "naive+norvig", "--max-guesses", 1000, "--seed", 1,
               "--report", "page")
    page = html.unescape(Path("page").read_text())
    naive, norvig = page.split("</table>")[0].split("<tr>")[2:]
    assert (naive.count("<td>>="), norvig.count(">=")) == (10, 0)
    for text in page, done.err:
        assert "to norvig, on all 150 runs" in text and "norvig gave up" not in text
        assert f"naive gave up on {done.rows[0]['gave_up']} of 150 runs" in text


@pytest.mark.parametrize("spec, listed", [
    ("branch=best", "mrv-degree"), ("propagate=", "subsets"), ("order=up", "lcv"),
    ("fast", "norvig"), ("lanes,order=lcv", "no other"), ("branch=plugin", "--plugin")])
@pytest.mark.parametrize("command", ["bench --strategy", "solve --engine"])
def test_an_unknown_word_lists_the_valid_ones(command, spec, listed):
    assert listed in run(*command.split(), spec, "in", status=2).err


def test_solve_takes_any_strategy():
    for engine in "naive", "dlx", "norvig,order=lcv", "branch=random":
        assert run("solve", "--engine", engine, "--format=line", "-p", EASY).out[:81] == EASY_SOLVED


def compiled(source, name="rule.so"):
    subprocess.run(["cc", "-shared", "-fPIC", f"-I{ROOT}/include", "-xc", "-", "-o", name],
                   input=source, text=True, check=True)
    return name


def test_the_example_plugin():
    rule = compiled((ROOT / "docs" / "examples" / "plugin.c").read_text())
    own, plugged = run("bench", "in", "--plugin", rule).rows
    assert plugged["strategy"] == "branch=plugin" and plugged["gave_up"] == "0"
    assert own["guesses_mean"] != plugged["guesses_mean"]


FIRST_OPEN = """#include <gridmill/gridmill.h>
#include <unistd.h>
gm_branch gm_plugin_branch(const gm_position *at) {
    gm_branch first = {0, 0};
    while (at->digits[first.cell])
        first.cell++;
    %s
    return first;
}"""


def test_each_plugin_has_a_row_of_its_own():
    rules = [compiled((ROOT / "docs" / "examples" / "plugin.c").read_text()),
             compiled(FIRST_OPEN % "", "<b>.so")]
    both = ["--plugin", rules[0], "--plugin", rules[1]]
    rows = run("bench", "in", "--seed", 1, *both, "--report", "page").rows[1:]
    assert column(rows, "strategy") == [f"branch=plugin ({rule})" for rule in rules]
    assert column(rows, "guesses_mean") == [
        run("bench", "in", "--seed", 1, "--plugin", rule).rows[1]["guesses_mean"] for rule in rules]
    assert "<b>.so" not in Path("page").read_text()
    assert "one --plugin" in run("solve", "in", *both, status=2).err


def test_time_without_the_processor_is_no_part_of_a_run_and_brings_a_warning():
    nap_ns = 200_000_000
    rule = compiled(FIRST_OPEN % f"if (!at->depth) usleep({nap_ns // 1000});")
    done = run("bench", "--strategy", "branch=plugin", "--strategy", "lanes", "--plugin", rule,
               "--limit", 1, "--shuffles", 0, "-p", EMPTY)
    assert "the machine was noisy" in done.err
    assert float(done.rows[0]["time_ns_max"]) < nap_ns


def test_a_strategy_that_gives_up_has_no_say_in_the_hardest_puzzles():
    def hardest(strategies):
        run("bench", "in", "--strategy", strategies, "--seed", 1, "--max-guesses", 300,
            "--report", "page")
        return Path("page").read_text().split("The hardest puzzles")[1].split("</table>")[0]
    assert hardest("naive+norvig") == hardest("norvig")


@pytest.mark.parametrize("move", ["{81, 0}", "{0, 0}", "{1, 4}", "{1, 99}"])
def test_an_illegal_move_is_an_error(move):
    rule = compiled("#include <gridmill/gridmill.h>\ngm_branch gm_plugin_branch("
                    f"const gm_position *p) {{ return (gm_branch){move}; }}")
    assert "illegal move" in run("solve", "--plugin", rule, "-p", SEARCHED, status=2).err


def test_what_is_no_plugin_is_named():
    assert "cannot load" in run("bench", "in", "--plugin", "in", status=2).err
    assert "gm_plugin_branch" in run("bench", "in", "--plugin", compiled("int x;"), status=2).err


def test_the_report_stands_alone_and_names_stay_text():
    name = '<script src="x">&amp;'
    Path("in").rename(name)
    run("bench", name, "--strategy", "norvig+lanes", "--seed", 77, "--report", "page.html")
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.handle_data = texts.append
    parser.feed(Path("page.html").read_text())
    assert tags.count("svg") == 4 and not {"script", "src", "href"} & set(tags)
    assert name in texts and "77" in texts


@needs_corpora
def test_published_shares_of_the_17_clue_puzzles():
    rows = run("bench", CORPORA / "17-clue.txt.gz", "--strategy", "propagate=hidden+locked",
               "--max-guesses", 0).rows
    assert [f"{float(row['no_guess']):.1%}" for row in rows] == ["44.6%", "76.0%"]
