"""The state of the preview: the last kit that loaded, what is wrong now, and a version that pages wait on."""

import secrets
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future

from msgspec import Struct, structs

from hexkit.build.loading import load
from hexkit.build.request import Request
from hexkit.build.sources import is_current, sources_digest
from hexkit.campaign.folder import read_folder
from hexkit.core.problems import InputError, InvalidInput, Problem
from hexkit.publish.last_build import Edition
from hexkit.render.theme import Theme
from hexkit.serve.lazy_kit import JobRunner, LazyKit


class State(Struct, frozen=True):
    version: str = ""
    edition: Edition = Edition()  # of the files as they are now, even if they have errors
    error: str = ""
    kit: LazyKit | None = None
    problems: tuple[Problem, ...] = ()


class Preview:
    def __init__(self, request: Request, changed: Callable[[State], None]) -> None:
        self.state = State()
        self.next_change: Future[None] = Future()  # done once the state is replaced, or the preview closed
        self.request = request
        self._changed = changed
        self._jobs = JobRunner()
        self._refreshing = threading.Lock()
        self._tried = Theme()  # the last theme whose templates worked
        self._postponed_until = 0.0

    def postpone(self) -> None:
        """A page that is saving has the processor to itself, and asks for a refresh when it pauses."""
        self._postponed_until = time.monotonic() + 1

    @property
    def is_postponed(self) -> bool:
        return time.monotonic() < self._postponed_until

    def refresh(self, saved: bool = True) -> None:
        """`saved` says that some file was touched, which may be a picture that was missing."""
        with self._refreshing:
            old = self.state
            new = self._read(old, retry=saved and bool(old.error or old.edition.warnings))
            if (new.edition, new.error) == (old.edition, old.error):
                return
            self._jobs.forget_old_pages()
            # Not a count, which would start again with the server and leave an open page unreloaded.
            self.state = structs.replace(new, version=secrets.token_hex(8))
            self._wake_pages(Future())
            self._changed(self.state)

    def close(self) -> None:
        closed: Future[None] = Future()
        closed.set_result(None)
        # A page that asks again at once must not be kept waiting, or the server could not stop cleanly.
        self._wake_pages(closed)
        self._jobs.stop()

    def _wake_pages(self, next_change: Future[None]) -> None:
        if not (change := self.next_change).done():
            self.next_change = next_change
            change.set_result(None)

    def _read(self, old: State, retry: bool) -> State:
        edition = Edition()
        try:
            folder = read_folder(self.request.campaign)
            if not retry and is_current(old.edition, folder, self.request):
                return old
            edition = Edition(sources_digest(folder, self.request))
            game, edition = load(folder, self.request)
            kit = LazyKit(game, self._jobs)
            theme = Theme.of(
                {name: data for name, data in game.campaign.templates.items() if name.endswith(".html")}
            )
            if theme.files and theme != self._tried:
                theme.compile()
                kit.try_templates()
            self._tried = theme
        except Exception as error:
            whole = Problem("", 0, "error", explain(error).removeprefix("error: "))
            problems = error.problems if isinstance(error, InvalidInput) else (whole,)
            return State(edition=edition, error=explain(error), kit=old.kit, problems=problems)
        return State(edition=edition, kit=kit, problems=game.warnings)


def explain(error: Exception) -> str:
    """The server outlives any error, so even a fault of hexkit's own is shown and not raised."""
    if isinstance(error, InvalidInput):
        return str(error)
    if isinstance(error, InputError | OSError):
        return f"error: {error}"
    return "".join(traceback.format_exception(error))
