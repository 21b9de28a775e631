"""A game's kit in which each file is made when it is asked for, so a page never waits for a PDF."""

import threading
from collections.abc import Callable, Iterable, Iterator

from hexkit.build.pipeline import WARM_UP
from hexkit.build.summary import pango_help
from hexkit.core.problems import InputError
from hexkit.play.game import Game
from hexkit.publish.cache import MemoryCache
from hexkit.publish.runner import run_jobs, with_needs
from hexkit.publish.workers import Workers
from hexkit.publish.written_files import GM, folder_of, is_players
from hexkit.render.jobs import Job, Output
from hexkit.render.kit import plan_gm_outputs, players_outputs


class JobRunner:
    """Runs jobs for any thread. Its workers stay warm from one save to the next."""

    def __init__(self) -> None:
        self._workers = Workers(WARM_UP)
        self._pages = MemoryCache()
        self._pdfs = MemoryCache()
        self._pdf_edition: object = None
        self._printing = threading.Lock()

    def run(self, job: Job, edition: object) -> bytes:
        if not any(need.heavy for need in with_needs([job])):
            return self._run(job, self._pages)
        with self._printing:
            if edition is not self._pdf_edition:  # chunks outlast any number of saves with no PDF asked for
                self._pdfs, self._pdf_edition = MemoryCache(self._pdfs), edition
            return self._run(job, self._pdfs)

    def forget_old_pages(self) -> None:
        self._pages = MemoryCache(self._pages)

    def stop(self) -> None:
        self._workers.stop()

    def _run(self, job: Job, results: MemoryCache) -> bytes:
        try:
            made = run_jobs([job], results, self._workers)
        except ChildProcessError:
            self._workers.stop()  # the next request starts new ones
            raise
        if job not in made:
            raise InputError("\n".join(("this PDF cannot be made.", *pango_help())))
        return results.read(made[job].result)


class _Plan:
    """Lists a folder's files only as far as the one that is asked for."""

    def __init__(self, outputs: Callable[[str], Iterable[Output]]) -> None:
        """`outputs` is told the first path that is asked for."""
        self._outputs = outputs
        self._rest: Iterator[Output] | None = None
        self._jobs: dict[str, Job] = {}
        self._planning = threading.Lock()

    def find(self, path: str) -> Job | None:
        with self._planning:
            if path not in self._jobs:
                # After an error there is no rest, so the next request starts again and meets it too.
                rest, self._rest = self._rest or iter(self._outputs(path)), None
                for output in rest:
                    self._jobs[output.path] = output.job
                    if output.path == path:
                        break
                self._rest = rest
            return self._jobs.get(path)

    def paths(self) -> list[str]:
        self.find("")
        return list(self._jobs)


class LazyKit:
    def __init__(self, game: Game, jobs: JobRunner) -> None:
        self.audiences = list(game.world.audiences)
        self._jobs = jobs
        self._players = _Plan(lambda _: players_outputs(game))
        self._gm = _Plan(lambda path: plan_gm_outputs(game, wanted=path))

    def has(self, path: str) -> bool:
        return self._find(path) is not None

    def read(self, path: str) -> bytes:
        if (job := self._find(path)) is None:
            raise KeyError(path)
        return self._jobs.run(job, self)

    def try_templates(self) -> None:
        """Makes a page of each kind, so that a template's error shows before its page is opened."""
        pages = [path for path in (*self._players.paths(), *self._gm.paths()) if path.endswith(".html")]
        by_kind = {path.rpartition("/")[0] if path.count("/") > 1 else path: path for path in pages}
        for path in by_kind.values():
            self.read(path)

    def _find(self, path: str) -> Job | None:
        if is_players(path):
            return self._players.find(path)
        return self._gm.find(path) if folder_of(path) == GM else None
