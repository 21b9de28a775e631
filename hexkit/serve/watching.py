"""Keeps a preview up to date with its campaign's folder."""

import gc
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from hexkit.serve.preview import Preview

_MOST_SAVES_UNSWEPT = 6


def follow_saves(preview: Preview, folder: Path, stop: threading.Event | None = None) -> None:
    """It also looks once a second, since linked folders and network drives send no word of a save."""
    stop = stop or threading.Event()
    while not folder.is_dir():  # until /edit/ makes it
        if stop.wait(0.2):
            return
    unswept = 0
    for saved in _looks(folder, stop):
        version = preview.state.version
        if not preview.is_postponed:
            preview.refresh(saved=saved)
        # Each save leaves a whole campaign for the collector, which is held back. It runs in the next pause.
        is_busy = saved or preview.state.version != version
        unswept += 1 if is_busy else 0
        if unswept > (_MOST_SAVES_UNSWEPT if is_busy else 0):
            gc.collect()
            unswept = 0


def _looks(folder: Path, stop: threading.Event) -> Iterator[bool]:
    """For each time to look, whether a save was heard."""
    # The watcher gives up at a file name that is not UTF-8, or at the system's limit on watched folders.
    with suppress(RuntimeError, OSError):
        saves = watch(
            folder,
            step=10,
            debounce=200,
            rust_timeout=1000,
            yield_on_timeout=True,
            stop_event=stop,
            ignore_permission_denied=True,
        )
        yield from map(bool, saves)
    while not stop.wait(1):
        yield False
