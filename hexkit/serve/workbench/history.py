"""Saves each change to the campaign as one step, which can be undone and redone."""

import secrets
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from pathlib import Path, PurePosixPath
from typing import TypeVar

from msgspec import Struct

from hexkit.campaign.folder import SOURCE_FOLDERS, Folder, read_folder, too_much_input
from hexkit.campaign.writing.merging import merge_files
from hexkit.campaign.writing.saving import Change, ChangedMeanwhile, save
from hexkit.core import limits
from hexkit.core.problems import InputError
from hexkit.render.theme import is_portable

T = TypeVar("T")
# From the campaign as it is on disk, to the new bytes of the files that are to change. None deletes one.
Edit = Callable[[Folder], Mapping[str, bytes | None]]

_ATTEMPTS = 3
_KEPT_BYTES = 100_000_000  # of old files, after which the oldest steps are forgotten


class UndoStep(Struct, frozen=True):
    label: str
    changes: dict[str, Change]
    run: str = ""

    @property
    def size(self) -> int:
        return sum(len(each.before or b"") + len(each.after or b"") for each in self.changes.values())


class History:
    def __init__(self, campaign: Path, saving: Callable[[], None] = lambda: None) -> None:
        """`saving` is called just before each save."""
        self._campaign, self._saving = campaign, saving
        self._done: list[UndoStep] = []
        self._undone: list[UndoStep] = []
        self._writing = threading.Lock()
        self.version = ""
        self.next_save: Future[None] = Future()  # done once `version` has changed

    @property
    def labels(self) -> dict[str, str]:
        """What each of `undo` and `redo` would do."""
        stacks = {"undo": self._done[-1:], "redo": self._undone[-1:]}
        return {name: top[0].label if top else "" for name, top in stacks.items()}

    def change(self, label: str, edit: Edit, run: str = "") -> None:
        """The edit is made on the files as they are at this moment, so a text editor's change stays.

        It may raise InputError, and then nothing is saved. Steps of one `run`, such as typing, become one.
        """
        with self._writing:
            for attempts_left in reversed(range(_ATTEMPTS)):
                folder = read_folder(self._campaign)
                changes = {name: Change(folder.files.get(name), data) for name, data in edit(folder).items()}
                self._saving()
                try:
                    _require_sources(folder, changes)
                    _save(folder, changes)
                    break
                except ChangedMeanwhile:
                    if not attempts_left:
                        raise
            self._remember(UndoStep(label, changes, run))
            self._announce()

    def record(self, label: str, command: Callable[[], T]) -> T:
        """Makes a step of what a command does, which saves the files for itself."""
        with self._writing:
            folder = read_folder(self._campaign)
            old, root = folder.files, folder.root
            # Which files it will write is not known, so none within its reach may lead outside.
            for path in (*map(root.joinpath, old), *root.glob("[!.]*/"), *root.glob("[!.]*/*")):
                if path.is_symlink():
                    _require_inside(folder, path.relative_to(root).as_posix())
            others = _other_files(folder)
            outcome = command()
            folder = read_folder(self._campaign)
            new = folder.files | {name: _read(folder, name) for name in _other_files(folder) - others}
            changes = {name: Change(old.get(name), new.get(name)) for name in old | new}
            self._remember(UndoStep(label, changes))
            return outcome

    def undo(self) -> None:
        self._reverse(self._done, self._undone)

    def redo(self) -> None:
        self._reverse(self._undone, self._done)

    def _remember(self, step: UndoStep) -> None:
        changes = {name: each for name, each in step.changes.items() if each.before != each.after}
        if not changes:
            return
        last = self._done[-1] if self._done else None
        reached = {name: each.after for name, each in last.changes.items()} if last else {}
        if (
            last
            and step.run
            and last.run == step.run
            and reached == {n: c.before for n, c in changes.items()}
        ):
            first = self._done.pop().changes
            changes = {name: Change(first[name].before, each.after) for name, each in changes.items()}
        self._done.append(UndoStep(step.label, changes, step.run))
        self._undone.clear()
        while len(self._done) > 1 and sum(each.size for each in self._done) > _KEPT_BYTES:
            del self._done[0]

    def _reverse(self, source: list[UndoStep], target: list[UndoStep]) -> None:
        with self._writing:
            if not source:
                return
            folder, step, changes = read_folder(self._campaign), source[-1], {}
            for name, change in step.changes.items():
                now, wanted = _read(folder, name), change.before
                if now not in (change.after, wanted):
                    wanted = _merged(name, change.after, wanted, now)
                    if wanted is None:
                        source.pop()  # it would bar the way to the steps before it
                        raise InputError(
                            f'"{step.label}" is passed over, as that part of {name} has since been changed'
                            " in another program (change it back by hand)"
                        )
                changes[name] = Change(now, wanted)
            self._saving()
            _save(folder, changes)
            target.append(UndoStep(source.pop().label, changes))
            self._announce()

    def _announce(self) -> None:
        self.version, saved, self.next_save = secrets.token_hex(8), self.next_save, Future()
        saved.set_result(None)


def is_source(folder: Folder, name: str) -> bool:
    """Whether a campaign's own words belong at this path. Its theme is code, and is never written."""
    if name in folder.files:
        return name not in folder.under("templates")
    suffixes = SOURCE_FOLDERS.get(name.partition("/")[0].casefold()) or ()
    is_plain = is_portable(name) and "/." not in name and str(PurePosixPath(name)) == name
    return is_plain and name.casefold().endswith(suffixes)


def _other_files(folder: Folder) -> set[str]:
    """Those that a command may add beside the sources, such as pictures."""
    beside = (path.name for path in folder.root.glob("[!.]*") if path.is_file())
    return {*folder.pictures, *folder.skipped, *beside}


def _read(folder: Folder, name: str) -> bytes | None:
    path = folder.root / name
    return folder.files[name] if name in folder.files else path.read_bytes() if path.is_file() else None


def _merged(name: str, base: bytes | None, ours: bytes | None, theirs: bytes | None) -> bytes | None:
    """A file that has been made or removed cannot be merged."""
    return None if base is None or ours is None or theirs is None else merge_files(name, base, ours, theirs)


def _require_sources(folder: Folder, changes: Mapping[str, Change]) -> None:
    for name in changes:
        if not is_source(folder, name):
            raise InputError(f"{name} is not one of the campaign's own files (choose another name)")
    files = folder.files | {name: change.after or b"" for name, change in changes.items()}
    if sum(map(len, files.values())) > limits.INPUT_BYTES:
        raise InputError(too_much_input())


def _save(folder: Folder, changes: Mapping[str, Change]) -> None:
    for name in changes:
        _require_inside(folder, name)
    save(folder.root, changes)


def _require_inside(folder: Folder, name: str) -> None:
    if not (folder.root / name).resolve().is_relative_to(folder.root):
        raise InputError(f"{name} is a link to outside the campaign, which no page writes to (copy it in)")
