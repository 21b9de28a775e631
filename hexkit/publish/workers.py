"""Worker processes, at most one a core, which take the biggest task first and can be stopped in one."""

# Not loky or pebble: neither orders tasks by size, so the queue and its threads would stay. And to start
# two workers they took 0.25 s and 0.21 s of CPU time against 0.10 s, which every build would pay.

import multiprocessing
import os
import shutil
import tempfile
import threading
from collections.abc import Callable
from itertools import count
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import PriorityQueue
from typing import Self

from hexkit.publish.interrupts import ignoring_ctrl_c
from hexkit.publish.worker_process import Call, Outcome, work

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
SPARE_CORES = max(1, CORES - 1)  # while this process is busy too

# A thick book's galleys are large, so only one task is pickled at a time, and it is let go once sent.
_sending = threading.Lock()
_Task = tuple[list[Call], Callable[[Outcome], None]]


class Workers:
    """`warm_up` names a function, as `module:name`, that each worker calls as it starts."""

    def __init__(self, warm_up: str = "") -> None:
        self._warm_up = warm_up
        self._processes: list[BaseProcess] = []
        self._tasks: PriorityQueue[tuple[int, int, _Task | None]] = PriorityQueue()
        self._order = count()
        self._scratch = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def unfinished(self) -> int:
        return self._tasks.unfinished_tasks

    @property
    def started(self) -> int:
        return len(self._processes)

    def start(self, wanted: int) -> None:
        """Brings the number of workers up to `wanted`, or to the number of cores."""
        context = multiprocessing.get_context("spawn")
        while len(self._processes) < min(wanted, CORES):
            self._scratch = self._scratch or tempfile.mkdtemp(prefix="hexkit-")
            ours, theirs = context.Pipe()
            process = context.Process(target=work, args=(theirs, self._warm_up, self._scratch), daemon=True)
            with ignoring_ctrl_c():
                process.start()
                self._processes.append(process)
            theirs.close()
            threading.Thread(target=_feed, args=(ours, self._tasks), daemon=True).start()

    def submit(self, calls: list[Call], size: int, done: Callable[[Outcome], None]) -> None:
        """`done` is called from another thread. No worker is started for this process's own core."""
        self._tasks.put((-size, next(self._order), (calls, done)))
        self.start(min(self.unfinished, SPARE_CORES))

    def stop(self) -> None:
        """Ends every worker now, and drops their tasks. More can be started afterwards."""
        processes, tasks = self._processes, self._tasks
        self._processes, self._tasks = [], PriorityQueue()
        for process in processes:
            process.kill()
            tasks.put((1, next(self._order), None))
        for process in processes:
            process.join()
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)
            self._scratch = ""


def _feed(pipe: Connection, tasks: "PriorityQueue[tuple[int, int, _Task | None]]") -> None:
    with pipe:
        _exchange(pipe, None)  # no task is taken until the worker is warm, as a bigger one may yet come
        while task := tasks.get()[2]:
            calls, done = task
            outcome = _exchange(pipe, calls)
            tasks.task_done()
            done(outcome)


def _exchange(pipe: Connection, calls: list[Call] | None) -> Outcome:
    try:
        if calls:
            with _sending:
                pipe.send(calls)
                calls.clear()
        outcome: Outcome = pipe.recv()
    except (EOFError, OSError):
        return ChildProcessError("a worker process was stopped (is the machine short of memory?)")
    except Exception as error:
        return error
    return outcome
