"""Gathers changes to several of a campaign's files, so that they can be saved as one."""

from collections import defaultdict
from itertools import count
from pathlib import PurePosixPath
from typing import Any

from hexkit.campaign.folder import Folder
from hexkit.campaign.writing.editor import TomlEditor
from hexkit.campaign.writing.saving import Change
from hexkit.core.problems import Keys


class FolderEditor:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._editors: dict[str, TomlEditor] = {}
        self._waiting: dict[str, dict[Keys, Any]] = defaultdict(dict)
        self.new_files: dict[str, bytes] = {}

    def editor(self, file: str) -> TomlEditor:
        if file not in self._editors:
            self._editors[file] = TomlEditor(file, self._folder.files[file])
        return self._editors[file]

    def set_later(self, file: str, path: Keys, value: Any) -> None:
        """These are all set together at the end, which takes only a few passes over each file."""
        self._waiting[file][path] = value

    def as_spelled(self, name: str) -> str:
        """The campaign may have `Key/` for `key/`."""
        folder, slash, rest = name.partition("/")
        beside = (each.name for each in self._folder.root.iterdir() if slash and each.is_dir())
        return next((each for each in beside if each.casefold() == folder), folder) + slash + rest

    def on_disk(self, name: str) -> bytes | None:
        path = self._folder.root / name
        return path.read_bytes() if path.exists() else None

    def add_numbered(self, name: str, data: bytes) -> str:
        """Under the first name that is free or has the same in it: `a.txt`, `a-2.txt` and so on."""
        path = PurePosixPath(self.as_spelled(name))
        names = (str(path.with_stem(f"{path.stem}-{number}") if number > 1 else path) for number in count(1))
        name = next(name for name in names if self.on_disk(name) in (None, data))
        if self.on_disk(name) is None:
            self.new_files[name] = data
        return name

    def changes(self) -> dict[str, Change]:
        for file, values in self._waiting.items():
            self.editor(file).update(values)
        old = self._folder.files
        changes = {file: Change(old[file], each.to_bytes()) for file, each in self._editors.items()}
        changes |= {name: Change(None, data) for name, data in self.new_files.items()}
        return {name: change for name, change in changes.items() if change.before != change.after}
