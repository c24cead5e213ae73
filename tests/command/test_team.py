"""The command's threads, under the settings and limits that clusters have."""

import json
import os
import resource
import subprocess
import time
from pathlib import Path

import pytest
from support import EASY, GRIDMILL, column, lines, run, unsanitized

PINNINGS = [{"OMP_PROC_BIND": "true"}, {"OMP_PROC_BIND": "master"}, {"OMP_PLACES": "cores"},
            {"OMP_PLACES": "threads", "OMP_PROC_BIND": "spread"}]
PROCESSORS = os.sched_getaffinity(0)
needs_two = pytest.mark.skipif(len(PROCESSORS) < 2, reason="there is only one processor")


def threads_used(env, **options):
    run("solve", "--summary", "summary", stdin=lines([EASY] * 9), env=env, **options)
    return json.loads(Path("summary").read_text())["threads"]


@needs_two
@pytest.mark.parametrize("env", PINNINGS)
def test_pinning_costs_no_threads(env):
    assert threads_used(env) == threads_used({})
    assert threads_used(env, preexec_fn=lambda: os.sched_setaffinity(0, [min(PROCESSORS)])) == 1


@needs_two
@pytest.mark.parametrize("env", PINNINGS)
def test_no_worker_stays_pinned(env):
    with subprocess.Popen([GRIDMILL, "validate", "-j", "2", "-o", "out"], stdin=subprocess.PIPE,
                          env={**os.environ, **env}) as process:
        process.stdin.write(lines([EASY] * 2000).encode())
        process.stdin.flush()
        for _ in range(1000):
            masks = [os.sched_getaffinity(int(t)) for t in os.listdir(f"/proc/{process.pid}/task")]
            if masks == [PROCESSORS] * 2:
                break
            time.sleep(0.01)
    assert masks == [PROCESSORS] * 2


@unsanitized
def test_threads_that_cannot_start_are_a_failed_job():
    done = run("solve", "-j", 2000, stdin=lines([EASY] * 9), status=2,
               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 29, 1 << 29)))
    assert "cannot start 2000 threads" in done.err


@unsanitized
@pytest.mark.parametrize("stack", [256 << 10, 1 << 30])
def test_threads_get_the_stack_that_they_need(stack):
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    if 0 <= hard < max(stack, 4 << 20):
        pytest.skip("the hard limit on stacks is too low")

    def limit():
        resource.setrlimit(resource.RLIMIT_STACK, (stack, hard))
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    done = run("solve", "-j", 3, stdin=lines(["." * 625] * 3), preexec_fn=limit)
    assert column(done.rows, "status") == ["multiple"] * 3
