"""--shard auto in a batch script, and scripts/slurm-solve against mock Slurm commands."""

import gzip
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import EASY, EMPTY, GRIDMILL, ROOT, UNTIMED, lines, mixed_corpus, run

MOCKS = {
    "sbatch": 'printf "%s\\n" "$@" >"job-$(ls | grep -c ^job-)"; echo "70;cluster"',
    "scontrol": 'echo "$@" >>requeued; kill 0',  # Slurm ends all of a job that it requeues
    "killed": "kill -9 $$"}
RECORDS = mixed_corpus(3000)


@pytest.fixture(autouse=True)
def mock_slurm(in_a_scratch_folder, monkeypatch):
    os.mkdir("bin")
    for name, body in MOCKS.items():
        Path("bin", name).write_text(f"#!/bin/sh\n{body}\n")
        Path("bin", name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path('bin').resolve()}:{os.environ['PATH']}")
    monkeypatch.setenv("GRIDMILL", GRIDMILL)


def submit(shards, *options):
    """Returns the arguments of the array and of the merge."""
    subprocess.run([ROOT / "scripts/slurm-solve", str(shards), "in", "all out", *options],
                   check=True)
    return [Path(name).read_text().splitlines() for name in ("job-0", "job-1")]


def value(job, option):
    return next(word.split("=", 1)[1] for word in job if word.startswith(option + "="))


def start(array, task=1, **more):
    first, last = value(array, "--array").split("-")
    env = dict(SLURM_ARRAY_JOB_ID="70", SLURM_ARRAY_TASK_ID=str(task), SLURM_ARRAY_TASK_MIN=first,
               SLURM_ARRAY_TASK_MAX=last, SLURM_ARRAY_TASK_COUNT=last, SLURM_PROCID="0",
               SLURM_NTASKS="1", **more)
    script = next(i for i, word in enumerate(array) if not word.startswith("--"))
    return subprocess.Popen(array[script:], env={**os.environ, **env}, start_new_session=True,
                            stderr=subprocess.PIPE, text=True)


def end(task):
    said = task.communicate(timeout=60)[1]
    return task.returncode, said


def warn(task, array):
    """What Slurm does shortly before the time limit, if the job has asked for it."""
    name = re.fullmatch(r"B:(\w+)@\d+", value(array, "--signal"))[1]
    task.send_signal(signal.Signals["SIG" + name])


def requeues():
    return Path("requeued").read_text().splitlines() if os.path.exists("requeued") else []


def merged(merge):
    subprocess.run(["sh", "-c", value(merge, "--wrap")], check=True)
    return Path("all out").read_text()


def test_the_array_and_its_merge_give_the_single_runs_output():
    Path("in").write_text(lines(RECORDS[:200]))
    array, merge = submit(3, "--columns", UNTIMED)
    assert value(merge, "--dependency") == "afterok:70" and "--requeue" in array
    assert [end(start(array, task))[0] for task in (1, 2, 3)] == [0, 0, 0] and not requeues()
    assert merged(merge) == run("solve", "in", "--columns", UNTIMED).out


def test_at_the_time_limit_a_task_requeues_however_often_and_resumes():
    os.mkfifo("in")
    array, merge = submit(1, "--columns", UNTIMED)
    task = start(array, SLURM_RESTART_COUNT="99")
    with open("in", "w", buffering=1) as pipe:
        pipe.write(lines(RECORDS[:1000]))
        for record in RECORDS[1000:]:
            pipe.write(record + "\n")
            time.sleep(0.01)
            if "\ninput 0 " not in Path("all out.shards/1.gz.state").read_text():
                break
        warn(task, array)
        assert "time limit" in end(task)[1] and requeues() == ["requeue 70_1"]
    os.remove("in")
    Path("in").write_bytes(gzip.compress(lines(RECORDS).encode()))
    status, said = end(start(array))
    assert status == 0 and "resumed after record" in said
    assert merged(merge) == run("solve", "in", "--columns", UNTIMED).out


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_a_task_that_gets_nowhere_or_is_cancelled_stays_out(is_cancelled):
    Path("in").write_text(EMPTY)
    array, _ = submit(1, "--limit", "0")
    task = start(array)
    while not os.path.exists("all out.shards/1.gz.state"):
        time.sleep(0.01)
    os.killpg(task.pid, signal.SIGTERM) if is_cancelled else warn(task, array)
    status, said = end(task)
    assert status and not requeues() and ("raise it" in said) != is_cancelled


def test_a_killed_task_requeues_five_times():
    array, _ = submit(1)
    endings = [end(start(array, GRIDMILL="killed")) for _ in range(6)]
    assert len(requeues()) == 5 and endings[-1][0] == 137 and "more than 5" in endings[-1][1]


def test_an_error_is_not_requeued():
    status, said = end(start(submit(1)[0]))
    assert status == 2 and "cannot read in" in said and not requeues()


@pytest.mark.parametrize("more, rows", [
    ({"SLURM_NTASKS": "1"}, 8), ({"SLURM_STEP_ID": "0"}, 2), ({"SLURM_STEP_NUM_TASKS": "2"}, 4),
    ({"PMI_RANK": "0", "PMI_SIZE": "4"}, 2), ({}, 0)])
def test_a_batch_script_is_not_taken_for_one_of_its_tasks(more, rows):
    done = run("solve", "--shard", "auto", stdin=lines([EASY] * 8), status=0 if rows else 2,
               env={"SLURM_PROCID": "0", "SLURM_NTASKS": "4", **more})
    assert len(done.rows) == rows and (rows or "put srun before gridmill" in done.err)


def array(task, first, last, step=1):
    values = dict(ID=task, MIN=first, MAX=last, STEP=step, COUNT=(last - first) // step + 1)
    return {f"SLURM_ARRAY_TASK_{name}": str(value) for name, value in values.items()}


@pytest.mark.parametrize("env, shard", [
    (array(0, 0, 3), "1/4"), (array(7, 1, 10, 3), "3/4"),
    ({**array(2, 1, 2), "SLURM_PROCID": "0", "SLURM_NTASKS": "4"}, "2/2"),
    ({"SLURM_PROCID": "2", "SLURM_NTASKS": "5"}, "3/5"),
    ({**array(2, 1, 2), "SLURM_PROCID": "1", "SLURM_STEP_NUM_TASKS": "3"}, "5/6")])
def test_auto_asks_slurm(env, shard):
    Path("in").write_text(lines(RECORDS[:50]))
    assert (run("validate", "in", "--shard", "auto", env=env).out
            == run("validate", "in", "--shard", shard).out)
