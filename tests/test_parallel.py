"""Threads and worker processes that must stop whenever they are told to."""

import gc
import itertools
import sys
import threading
import time
from contextlib import closing

import pytest

import quoth
from quoth.index.pool import Pool
from quoth.parallel import map_ahead


def workers_alive():
    return [thread for thread in threading.enumerate() if thread.name == "quoth-worker"]


def test_results_come_in_order_and_few_tasks_are_taken_ahead():
    def slowly(number):
        time.sleep(number % 3 / 1000)
        return -number

    tasks = itertools.count()
    with closing(map_ahead(slowly, tasks, threads=3, ahead=5)) as results:
        assert list(itertools.islice(results, 20)) == [-number for number in range(20)]
    assert next(tasks) <= 25
    assert not workers_alive()


@pytest.fixture
def no_collecting():
    """An exception raised in a finalizer, or in the callback that Hypothesis gives the collector, is swallowed."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("no_collecting")
@pytest.mark.parametrize("step", range(60))
def test_an_interrupt_at_any_step_ends_every_thread(step):
    """Python handles a signal as a function starts or a built-in returns, so each of those is tried."""
    steps, aborted = itertools.count(), threading.Event()

    def interrupt(frame, event, argument):
        if event in ("call", "c_return") and next(steps) == step:
            raise KeyboardInterrupt

    def tasks():
        yield from (1, 2)
        sys.setprofile(interrupt)
        yield from range(3, 9)

    with pytest.raises(KeyboardInterrupt):
        list(map_ahead(lambda _: aborted.wait(), tasks(), threads=2, ahead=9, abort=aborted.set))
    assert not workers_alive()


def test_a_killed_pool_runs_nothing_more():
    with closing(Pool()) as pool:
        pool.kill()
        with pytest.raises(quoth.QuothError, match="worker died"):
            pool.run(abs, -1)


def test_a_program_may_end_with_questions_still_being_answered(python):
    process = python("""
        import quoth
        docs = quoth.Collection()
        docs.add([{"id": "lease", "text": "The lease ends on 30 June 2031."}])
        results = docs.ask_many(["When does the lease end?"] * 1000)
        print(next(results).answer.text)
    """)
    assert process.communicate(timeout=60) == ("30 June 2031\n", "")
    assert process.returncode == 0
