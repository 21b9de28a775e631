"""Runs the jobs whose results the cache lacks, each after its needs, and gives the digest of each result."""

import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from operator import attrgetter
from queue import Empty, SimpleQueue
from time import monotonic

from msgspec import Struct

from hexkit.core.flooding import steps_from
from hexkit.publish.cache import Cache
from hexkit.publish.fingerprints import Fingerprints
from hexkit.publish.worker_process import Call, Outcome
from hexkit.publish.workers import CORES, Workers
from hexkit.render.jobs import Job, PangoMissing

Progress = Callable[[int, int], None]  # jobs done, jobs in all

# Light jobs go to a worker that has nothing else to do, or once those left would take much longer here
# than a worker takes to start.
_SECONDS_WORTH_SHARING = 1.0
# A batch ends at so many jobs or bytes of arguments, so that at the end neither side waits long.
_BATCH, _BATCH_BYTES = 56, 60_000
# A worker is idle while the thread that feeds it waits for its turn, which it does many times in a task.
_SECONDS_TO_SWITCH = 0.0002
_USUAL_SECONDS_TO_SWITCH = sys.getswitchinterval()  # read once, as the runs of `serve` overlap
_AHEAD = 1 << 40  # more than any job's size


class Made(Struct, frozen=True):
    fingerprint: str
    result: str


def with_needs(jobs: Iterable[Job]) -> list[Job]:
    """The jobs and all that they need, once each."""
    return list(steps_from(jobs, attrgetter("needs")))


def run_jobs(
    jobs: Iterable[Job],
    cache: Cache,
    workers: Workers,
    *,
    if_light: Iterable[Job] = (),
    progress: Progress = lambda done, total: None,
) -> dict[Job, Made]:
    """What was made or found. Missing from it are jobs that lack Pango, and those of `if_light` that would
    take a heavy job to make."""
    required = with_needs(jobs)
    sys.setswitchinterval(_SECONDS_TO_SWITCH)
    try:
        return _Run(with_needs([*required, *if_light]), set(required), cache, workers).finish(progress)
    finally:
        sys.setswitchinterval(_USUAL_SECONDS_TO_SWITCH)


class _Run:
    def __init__(self, jobs: list[Job], required: set[Job], cache: Cache, workers: Workers) -> None:
        self._required = required
        self._cache = cache
        self._workers = workers
        self._fingerprints = Fingerprints()
        self._made: dict[Job, Made] = {}
        # Jobs that are alike are made once. Both of these are by fingerprint.
        self._results: dict[str, str] = {}
        self._waiting: dict[str, list[Job]] = {}  # for one that a worker has
        self._unmet = {job: len(job.needs) for job in jobs}
        self._needed_by: dict[Job, list[Job]] = defaultdict(list)
        for job in jobs:
            for need in job.needs:
                self._needed_by[need].append(job)
        # What keeps the workers busy goes first; the pages are made while they work.
        self._urgent = set(with_needs(job for job in jobs if job.heavy or job.long))
        first = (job for job in jobs if not job.needs)
        self._ready = deque(sorted(first, key=self._rank))
        self._returned: SimpleQueue[tuple[list[tuple[Job, str]], Outcome]] = SimpleQueue()
        self._away = 0
        self._all_light = not any(job.heavy for job in required)
        self._light_jobs, self._light_seconds = 0, 0.0

    def finish(self, progress: Progress) -> dict[Job, Made]:
        while self._ready or self._away:
            if not self._ready or not self._returned.empty():
                if not self._ready and self._returned.empty() and not self._all_light:
                    self._workers.start(self._workers.unfinished)  # this process's core is free
                with suppress(Empty):  # Windows hears Ctrl-C only between waits
                    self._receive(*self._returned.get(timeout=0.1))
            elif self._worth_sharing():
                batch = self._uncached(self._last_batch())
                self._send([entry for entry in batch if not entry[0].heavy], size=0)
                self._ready.extendleft(job for job, _ in batch if job.heavy)
            else:
                for job, fingerprint in self._uncached([self._ready.popleft()]):
                    self._make(job, fingerprint)
            progress(len(self._made), len(self._unmet))
        return self._made

    def _rank(self, job: Job) -> tuple[bool, int]:
        """The smallest of the urgent go first, so that a worker soon has something to do. Light jobs are
        shared out from the far end, where the biggest needs are, so that none is left to run alone."""
        is_urgent = job in self._urgent
        return not is_urgent, self._fingerprints.size(job) if is_urgent or job in self._needed_by else 0

    def _queue(self, job: Job) -> None:
        (self._ready.appendleft if self._all_light or job in self._urgent else self._ready.append)(job)

    def _last_batch(self) -> list[Job]:
        batch: list[Job] = []
        size = 0
        while len(batch) < _BATCH and size < _BATCH_BYTES and len(self._ready) > len(batch):
            batch.append(self._ready.pop())
            size += self._fingerprints.size(batch[-1])
        return batch

    def _uncached(self, jobs: list[Job]) -> list[tuple[Job, str]]:
        """Settles those that the cache holds, and gives the rest with their fingerprints."""
        missing = []
        for job in jobs:
            fingerprint = self._fingerprints.of(job, (self._made[need].result for need in job.needs))
            if fingerprint in self._waiting:
                self._waiting[fingerprint].append(job)
            elif result := self._results.get(fingerprint) or self._cache.find(fingerprint):
                self._settle(job, Made(fingerprint, result))
            else:
                missing.append((job, fingerprint))
        return missing

    def _make(self, job: Job, fingerprint: str) -> None:
        if job.heavy or (job.long and self._is_sooner_in_a_worker()):
            if job in self._required:
                # What leads to a long job goes first, so that the build ends in small tasks.
                leads = any(each.long for each in self._needed_by.get(job, ()))
                self._send([(job, fingerprint)], self._fingerprints.size(job) + (_AHEAD if leads else 0))
            return
        started = monotonic()
        make, arguments = self._call(job)
        with suppress(PangoMissing):
            self._settle(job, Made(fingerprint, self._cache.add(fingerprint, make(*arguments))))
        self._light_jobs += 1
        self._light_seconds += min(monotonic() - started, 0.01)  # one slow map says nothing of the pages

    def _is_sooner_in_a_worker(self) -> bool:
        """One is idle, or they have all the cores, and this process only a share."""
        return self._workers.unfinished < self._workers.started or self._workers.started >= CORES

    def _worth_sharing(self) -> bool:
        if len(self._unmet) < 2 * _BATCH or len(self._ready) < 2 or self._ready[0] in self._urgent:
            return False
        # Each has a batch in hand too, as none is sent while this process makes something.
        if self._all_light and self._away < 2 * min(self._workers.started, CORES - 1):
            return True
        if self._away >= CORES - 1:
            return False
        seconds_each = self._light_seconds / self._light_jobs if self._light_jobs >= _BATCH else 0
        return len(self._ready) * seconds_each > _SECONDS_WORTH_SHARING

    def _call(self, job: Job) -> Call:
        return job.make, (*job.args, *(self._cache.read(self._made[need].result) for need in job.needs))

    def _send(self, batch: list[tuple[Job, str]], size: int) -> None:
        if not batch:
            return
        calls = [self._call(job) for job, _ in batch]
        size += sum(len(argument) for argument in calls[0][1] if isinstance(argument, bytes))
        self._waiting |= {fingerprint: [] for _, fingerprint in batch}
        self._away += 1
        self._workers.submit(calls, size, lambda outcome: self._returned.put((batch, outcome)))

    def _receive(self, batch: list[tuple[Job, str]], outcome: Outcome) -> None:
        self._away -= 1
        if isinstance(outcome, PangoMissing):
            return
        if isinstance(outcome, BaseException):
            raise outcome
        for (job, fingerprint), data in zip(batch, outcome, strict=True):
            made = Made(fingerprint, self._cache.add(fingerprint, data))
            for each in job, *self._waiting.pop(fingerprint, ()):
                self._settle(each, made)

    def _settle(self, job: Job, made: Made) -> None:
        self._made[job], self._results[made.fingerprint] = made, made.result
        for other in self._needed_by.get(job, ()):
            self._unmet[other] -= 1
            if not self._unmet[other]:
                self._queue(other)
