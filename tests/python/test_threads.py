"""Threads, forks and Ctrl-C. Where a test could hang, the run's timeout fails it."""

import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import EASY, EASY_SOLVED, HARD, SEVEN_CLUES, mixed_corpus, rows_of

gridmill = pytest.importorskip("gridmill")

CORPUS = mixed_corpus(6000)


def everything(seed):
    return (gridmill.solve(CORPUS).solution, gridmill.solve(EASY).solution,
            gridmill.solve(" ".join(rows_of(EASY))).solution, gridmill.solve("x" * 81).status,
            gridmill.solve("A" + "." * 80).status, gridmill.rate(HARD).rating,
            gridmill.generate(2, seed=seed, box="4x4", clues=180).puzzle)


@pytest.mark.parametrize("stack", [0, 64 << 10])
def test_threads_with_any_stack_agree(stack):
    expected = everything(1)
    usual = threading.stack_size(stack)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(everything, [1] * 4)) == [expected] * 4
    finally:
        threading.stack_size(usual)
    assert expected[1] == EASY_SOLVED


def test_workers_forked_after_a_parallel_call():
    expected = [everything(1), everything(2)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(everything, [1, 2]) == expected


ENDLESS = [f"count('{SEVEN_CLUES}')", "count(['.' * 81] * 9000)",
           "generate(9000, seed=1, clues=18)",
           f"rate(['{HARD}'] * 10**6)", f"rate(['{HARD}'] * 10**6, steps=True, threads=1)",
           "read(f'/proc/self/fd/{os.pipe()[0]}').__next__()"]


@pytest.mark.parametrize("call", ENDLESS, ids=lambda call: call[:14])
def test_other_threads_run_during_a_call_and_ctrl_c_ends_it(call):
    script = f"""if True:
        import gridmill, os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        gridmill.{call}"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert done.returncode == -signal.SIGINT and b"KeyboardInterrupt" in done.stderr


def test_the_interpreter_can_exit_under_a_busy_thread():
    subprocess.run([sys.executable, "-c", f"""if True:
        import gridmill, threading, time
        threading.Thread(target=gridmill.count, args=["{SEVEN_CLUES}"], daemon=True).start()
        time.sleep(0.1)"""], check=True, timeout=60)
