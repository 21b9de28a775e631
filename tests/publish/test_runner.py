import multiprocessing
import os
import queue

import pytest

from hexkit.core.problems import InvalidInput
from hexkit.publish import runner
from hexkit.publish import workers as workers_module
from hexkit.publish.cache import DiskCache, MemoryCache
from hexkit.publish.runner import run_jobs
from hexkit.publish.workers import Workers
from hexkit.render.jobs import Job
from tests.publish import makers
from tests.publish.makers import CALLS, text


def run(jobs, cache=None, **options):
    cache = cache or MemoryCache()
    CALLS.clear()
    with Workers() as workers:
        made = run_jobs(jobs, cache, workers, **options)
    return {job: cache.read(result.result) for job, result in made.items()}


def test_needs_come_first_and_heavy_jobs_run_elsewhere():
    shared = Job(text, ("map",))
    chunks = [Job(text, (name,), (shared,), heavy=True) for name in "ab"]
    book = Job(text, ("book",), (*chunks, shared, shared))
    assert run([book])[book] == b"book+a+map+b+map+map+map"
    assert CALLS == ["map", "book"]
    assert multiprocessing.active_children() == []


def test_a_job_is_not_made_again_when_a_changed_need_gives_the_same_result():
    cache = MemoryCache()
    for words, calls in (("one", ["book"]), ("two", []), ("three", ["book"])):
        run([Job(text, ("book",), (Job(makers.length, (words,)),))], cache)
        assert calls == CALLS


@pytest.mark.parametrize("heavy", [False, True])
def test_jobs_that_are_alike_are_made_once(heavy, tmp_path):
    twins = [Job(os.urandom, (16,), heavy=heavy) for _ in range(3)]
    made = run(twins, DiskCache(tmp_path, tmp_path, {}, {}))
    assert list(made.values()) == [made[twins[0]]] * 3


def test_without_pango_the_rest_is_still_made():
    book = Job(text, ("book",), (Job(makers.without_pango, heavy=True),))
    page = Job(text, ("page",))
    assert run([book, page]) == {page: b"page"}


def test_optional_jobs_are_made_only_if_light():
    light, heavy = Job(text, ("light",)), Job(text, ("heavy",), heavy=True)
    assert run([], if_light=[light, heavy]) == {light: b"light"}


def test_a_workers_error_keeps_its_file_and_line():
    with pytest.raises(InvalidInput, match=r"templates/a\.html:3: error: unexpected end"):
        run([Job(makers.bad_template, heavy=True)])


def test_a_worker_that_dies_is_an_error_and_not_a_hang():
    with pytest.raises(ChildProcessError, match="memory"):
        run([Job(makers.crash, heavy=True)])


def test_the_biggest_task_goes_first(monkeypatch):
    monkeypatch.setattr(workers_module, "CORES", 0)
    finished = queue.SimpleQueue()
    with Workers() as workers:
        for size in (1, 3, 2):
            workers.submit([(text, (str(size),))], size, finished.put)
        monkeypatch.setattr(workers_module, "CORES", 1)
        workers.start(1)
        assert [finished.get() for _ in range(3)] == [[b"3"], [b"2"], [b"1"]]


def test_a_long_run_of_light_jobs_is_shared_out(monkeypatch):
    monkeypatch.setattr(runner, "CORES", 2)
    monkeypatch.setattr(runner, "_BATCH", 5)
    monkeypatch.setattr(runner, "_SECONDS_WORTH_SHARING", 0)
    results = run([Job(makers.process_id, (number,)) for number in range(40)])
    assert len(results) == 40
    assert {str(os.getpid()).encode()} < set(results.values())


def test_this_process_keeps_a_core_until_it_has_only_to_wait(monkeypatch):
    monkeypatch.setattr(workers_module, "CORES", 2)
    monkeypatch.setattr(workers_module, "SPARE_CORES", 1)
    jobs = [Job(text, (str(number),), heavy=True) for number in range(3)]
    with Workers() as workers:
        seen = []
        run_jobs(jobs, MemoryCache(), workers, progress=lambda *_: seen.append(workers.started))
    assert seen[:4] == [1, 1, 1, 2]


@pytest.mark.parametrize("workers_started", [0, 1])
def test_a_long_job_goes_to_a_worker_with_nothing_to_do(workers_started):
    job, cache = Job(makers.process_id, (0,), long=True), MemoryCache()
    with Workers() as workers:
        workers.start(workers_started)
        made = run_jobs([job], cache, workers)
    assert (int(cache.read(made[job].result)) != os.getpid()) == bool(workers_started)


@pytest.mark.parametrize("cores", [1, 2])
def test_a_long_job_waits_for_a_busy_worker_only_if_this_process_has_no_core(monkeypatch, cores):
    monkeypatch.setattr(runner, "CORES", cores)
    busy, cache = Job(makers.process_id, (0,), heavy=True), MemoryCache()
    job = Job(makers.process_id, ("ranked after the other",), long=True)
    with Workers() as workers:
        made = run_jobs([busy, job], cache, workers)
    assert (int(cache.read(made[job].result)) == os.getpid()) == (cores == 2)
