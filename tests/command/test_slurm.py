"""--shard auto under Slurm and MPI, and scripts/slurm-solve against mock Slurm commands."""

import gzip
import os
import pty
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
# What Slurm 22.05 gives to the first task of `srun -n4`.
STEP_OF_FOUR = {
    "SLURM_PROCID": "0", "SLURM_NTASKS": "4", "SLURM_GTIDS": "0,1,2,3", "SLURM_JOB_NUM_NODES": "1",
    "SLURM_STEP_ID": "0", "SLURM_STEP_NUM_TASKS": "4", "SLURM_STEP_NUM_NODES": "1",
    "SLURM_STEP_TASKS_PER_NODE": "4"}


@pytest.fixture(autouse=True)
def mock_slurm(in_a_scratch_folder, monkeypatch):
    os.mkdir("bin")
    for name, body in MOCKS.items():
        Path("bin", name).write_text(f"#!/bin/sh\n{body}\n")
        Path("bin", name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path('bin').resolve()}:{os.environ['PATH']}")
    monkeypatch.setenv("GRIDMILL", GRIDMILL)


def submit(shards, *options, output="all out"):
    """Returns the arguments of the array and of the merge."""
    subprocess.run([ROOT / "scripts/slurm-solve", str(shards), "in", output, *options],
                   check=True, env={**os.environ, "LC_ALL": "C"})
    return [Path(name).read_text().splitlines() for name in ("job-0", "job-1")]


def value(job, option):
    return next(word.split("=", 1)[1] for word in job if word.startswith(option + "="))


def start(array, task=1, **more):
    first, last = value(array, "--array").split("-")
    env = dict(SLURM_ARRAY_JOB_ID="70", SLURM_ARRAY_TASK_ID=str(task), SLURM_ARRAY_TASK_MIN=first,
               SLURM_ARRAY_TASK_MAX=last, SLURM_ARRAY_TASK_COUNT=last, SLURM_PROCID="0",
               SLURM_NTASKS="1") | more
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


def merged(merge, output="all out"):
    subprocess.run(["sh", "-c", value(merge, "--wrap")], check=True)
    return Path(output).read_text()


def test_the_array_and_its_merge_give_the_single_runs_output():
    Path("in").write_text(lines(RECORDS[:200]))
    array, merge = submit(3, "--columns", UNTIMED)
    assert value(merge, "--dependency") == "afterok:70" and "--requeue" in array
    assert [end(start(array, task))[0] for task in (1, 2, 3)] == [0, 0, 0] and not requeues()
    assert merged(merge) == run("solve", "in", "--columns", UNTIMED).out


def log_of(job, task):
    """Slurm puts the working folder before the pattern, and only then fills it in."""
    return re.sub("%(.)", lambda found: {"%": "%", "a": str(task)}.get(found[1], "?"),
                  os.path.abspath(value(job, "--output")))


@pytest.mark.parametrize("output", ["it's 100%a é.csv", "all.jsonl"])
def test_any_folder_and_name_will_do(output, monkeypatch):
    os.mkdir("50%j off")
    monkeypatch.chdir("50%j off")
    Path("in").write_text(lines(RECORDS[:20]))
    array, merge = submit(2, "--columns", UNTIMED, output=output)
    assert log_of(array, 2) == os.path.abspath(f"{output}.shards/2.log")
    assert log_of(merge, 0) == os.path.abspath(f"{output}.shards/merge.log")
    assert [end(start(array, task))[0] for task in (1, 2)] == [0, 0]
    run("solve", "in", "--columns", UNTIMED, "-o", f"whole {output}")
    assert merged(merge, output) == Path(f"whole {output}").read_text()


@pytest.mark.parametrize("shards, output", [("0", "out"), ("2,3", "out"), ("2", "a\\b")])
def test_what_slurm_would_fail_on_is_not_submitted(shards, output):
    with pytest.raises(subprocess.CalledProcessError, match="status 2"):
        submit(shards, output=output)
    assert os.listdir() == ["bin"]


def test_a_task_keeps_its_shard_whatever_it_inherits_and_however_it_is_submitted():
    Path("in").write_text(lines(RECORDS[:20]))
    job, merge = submit(2, "--columns", UNTIMED)
    for task in 1, 2:
        assert end(start(job, task, **array(task, task, task), **STEP_OF_FOUR))[0] == 0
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
    (STEP_OF_FOUR, "1/4"), (array(0, 0, 3), "1/4"), (array(7, 1, 10, 3), "3/4"),
    ({**array(2, 1, 2), "SLURM_PROCID": "0", "SLURM_NTASKS": "4"}, "2/2"),
    ({"SLURM_PROCID": "2", "SLURM_NTASKS": "5"}, "3/5"),
    ({**array(2, 1, 2), "SLURM_PROCID": "1", "SLURM_STEP_NUM_TASKS": "3"}, "5/6")])
def test_auto_asks_slurm(env, shard):
    Path("in").write_text(lines(RECORDS[:50]))
    assert (run("validate", "in", "--shard", "auto", env=env).out
            == run("validate", "in", "--shard", shard).out)


@pytest.mark.parametrize("env", [
    array(3, 3, 3), array(1, 1, 1), array(0, 0, 0), array(5, 5, 8), array(3, 3, 7, 4),
    {**array(1, 1, 4), "SLURM_ARRAY_TASK_COUNT": "3"}, {**array(3, 3, 3), **STEP_OF_FOUR}])
def test_a_part_of_an_array_is_not_taken_for_the_whole(env):
    assert "a whole array" in run("solve", "--shard", "auto", stdin=EASY, env=env, status=2).err


@pytest.mark.parametrize("in_array", [{}, array(1, 1, 2)])
@pytest.mark.parametrize("own", [
    {"SLURM_NTASKS": "1"}, {"SLURM_GTIDS": "0"},
    {"SLURM_GTIDS": "0", "SLURM_STEP_NUM_NODES": "4", "SLURM_STEP_TASKS_PER_NODE": "1(x4)"}])
def test_an_inherited_step_that_contradicts_the_job_is_refused(own, in_array):
    done = run("solve", "--shard", "auto", stdin=EASY, env=STEP_OF_FOUR | own | in_array, status=2)
    assert "inherited SLURM_STEP_*" in done.err and not done.out


def as_task(step, env, launcher="", **options):
    """Runs gridmill in a script whose parent is named like Slurm's daemon for this step."""
    Path("in").write_text(lines([EASY] * 8))
    Path("script").write_text(
        f'export SLURM_TASK_PID=$$; {launcher} "$GRIDMILL" solve in --shard auto --format line')
    done = subprocess.run([f"slurmstepd: [70.{step}]", "-c", "sh script; exit"], executable="sh",
                          env=os.environ | env, capture_output=True, text=True, **options)
    return done.returncode, len(done.stdout.splitlines()), done.stderr


@pytest.mark.parametrize("launcher", ["", "exec"])
@pytest.mark.parametrize("more", [{}, {"PMI_RANK": "0", "PMI_SIZE": "4"}])
def test_an_inherited_step_that_fits_the_job_is_refused_too(more, launcher):
    assert as_task("0", STEP_OF_FOUR | more, launcher)[:2] == (0, 2)
    status, rows, said = as_task("batch", STEP_OF_FOUR | more, launcher)
    assert (status, rows) == (2, 0) and "inherited SLURM_STEP_*" in said


@pytest.mark.parametrize("prefix", ["PMI", "OMPI_COMM_WORLD"])
def test_an_mpi_rank_counts_only_if_it_was_given_within_the_job(prefix):
    rank = {f"{prefix}_RANK": "1", f"{prefix}_SIZE": "2"}
    mpirun = " ".join(f"{name}={number}" for name, number in rank.items())
    assert as_task("batch", STEP_OF_FOUR, mpirun)[:2] == (0, 4)
    for step, env in ("batch", {"SLURM_PROCID": "0"}), ("0", STEP_OF_FOUR):
        status, rows, said = as_task(step, env | rank)
        assert (status, rows) == (2, 0) and f"{prefix}_RANK" in said


def test_the_shell_of_srun_pty_is_not_taken_for_all_its_tasks():
    env = STEP_OF_FOUR | {"SLURM_PTY_PORT": "1"}
    ours, theirs = pty.openpty()
    with open(ours), open(theirs) as terminal:
        assert "srun --pty" in as_task("0", env, stdin=terminal)[2]
        assert as_task("0", env, "exec", stdin=terminal)[:2] == (0, 2)
    assert as_task("1", env, stdin=subprocess.DEVNULL)[:2] == (0, 2)
