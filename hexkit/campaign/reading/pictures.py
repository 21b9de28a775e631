"""Reads the files of the pictures that a campaign's Markdown shows."""

import re
from pathlib import PurePosixPath

from hexkit.campaign.folder import Folder, too_much_input
from hexkit.campaign.model import PictureFile
from hexkit.core import limits
from hexkit.core.markdown.links import PICTURE_SUFFIXES
from hexkit.core.names import listing, unknown
from hexkit.core.problems import InputError, Problems, Where


class PictureReader:
    def __init__(self, folder: Folder, problems: Problems) -> None:
        self.by_path: dict[str, PictureFile] = {}
        self._root, self._problems = folder.root, problems
        # key/ may be a link to a vault, but to no other folder whose pictures would then be published.
        vault = folder.root / "key"
        self._allowed = [folder.root, vault.resolve()] if (vault / ".obsidian").is_dir() else [folder.root]
        self._bytes_left = limits.INPUT_BYTES - sum(map(len, folder.files.values()))

    def read(self, path: str, where: Where) -> None:
        """`path` is from the campaign's folder, and `where` is the text that shows it."""
        if path in self.by_path:
            return
        try:
            self.by_path[path] = PictureFile(self._source(path), where)
        except InputError as error:
            self._problems.error(where, str(error))
        except OSError as error:
            self._problems.error(where, f"this picture cannot be read: {error.strerror} (check its path)")

    def _source(self, path: str) -> bytes:
        root = self._root
        file = (root / path.replace("\0", "")).resolve()
        if re.match(r"[a-zA-Z][\w+.-]*:", path) or not any(map(file.is_relative_to, self._allowed)):
            raise InputError(
                f'the picture "{path}" is outside the campaign (copy it in, and give its path from there)'
            )
        if file.suffix.casefold() not in PICTURE_SUFFIXES:
            raise InputError(f'"{path}" is not a picture (use {listing(PICTURE_SUFFIXES, "or")})')
        if not file.is_file():
            beside = (
                str(PurePosixPath(path).with_name(each.name)) for each in sorted(file.parent.glob("*.*"))
            )
            raise InputError(unknown("picture", path, beside, "give its path from the campaign's folder"))
        if file.stat().st_size > self._bytes_left:
            raise InputError(f'"{path}": {too_much_input()}')
        data = file.read_bytes()
        self._bytes_left -= len(data)
        return data
