"""One build's hold on a kit: the lock, a folder to make things in, and the moves that put them in place."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hexkit.core.problems import InputError
from hexkit.publish.cache import remove
from hexkit.publish.kit_contents import folders_above, is_link
from hexkit.publish.last_build import PRIVATE


@contextmanager
def staging_folder(kit: Path, waiting: Callable[[], None]) -> Iterator[Path]:
    """An empty folder on the kit's disk, once no other build is at work there."""
    private = kit / PRIVATE
    if is_link(private) or private.is_file():
        raise InputError(
            f"{private} is in the way of hexkit's cache (move it, or choose another folder with -o)"
        )
    private.mkdir(parents=True, exist_ok=True)
    _clear_oddities(private)
    lock = FileLock(private / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        waiting()
        lock.acquire()
    staging = private / "staging"
    try:
        remove(staging)  # a build that was killed leaves it behind
        staging.mkdir()
        yield staging
    except OSError as error:
        if error.errno and not error.filename:  # a full disk names no file
            error.filename = str(kit)
        raise
    finally:
        with suppress(OSError):
            remove(staging)
        lock.release()


def stage(staging: Path, batch: str, files: Mapping[str, bytes]) -> dict[str, Path]:
    staged = {path: staging / f"{batch}-{number}" for number, path in enumerate(files)}
    for path, data in files.items():
        staged[path].write_bytes(data)
    return staged


def make_folders(kit: Path, paths: Collection[str]) -> None:
    for folder in sorted({path.rpartition("/")[0] for path in paths}):
        (kit / folder).mkdir(parents=True, exist_ok=True)


def move_in(kit: Path, staged: Mapping[str, Path]) -> None:
    for path, source in staged.items():
        with _closed(target := f"{kit}/{path}"):
            os.replace(source, target)  # noqa: PTH105 (pathlib would double the time)


def move_aside(kit: Path, places: Mapping[str, str]) -> None:
    make_folders(kit, places.values())
    for path, place in places.items():
        with _closed(kit / path):
            (kit / path).rename(kit / place)


def remove_files(kit: Path, paths: Collection[str]) -> None:
    for path in paths:
        (kit / path).unlink(missing_ok=True)


def remove_empty_folders(kit: Path, removed: Collection[str]) -> None:
    for folder in sorted({folder for path in removed for folder in folders_above(path)}, reverse=True):
        with suppress(OSError):
            (kit / folder).rmdir()


@contextmanager
def _closed(file: Path | str) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:  # on Windows, a PDF that is open in a reader
        advice = "close it if it is open, and build again"
        raise InputError(f"{Path(file)} cannot be replaced ({advice})") from error


def _clear_oddities(private: Path) -> None:
    """Links, and files where folders belong or the reverse."""
    for name, is_folder in (("cache", True), ("ledger", False), ("results", False), ("lock", False)):
        path = private / name
        if path.is_symlink() or (path.exists() and path.is_dir() != is_folder):
            remove(path)
