"""Edits a file as plain text. Lines that stay keep their bytes, and new ones take the file's line end."""

import re
from collections import defaultdict, deque
from typing import Any

from hexkit.campaign.writing.merging import shared_ends
from hexkit.campaign.writing.saving import TextFile
from hexkit.core.decoding import printable
from hexkit.core.problems import Keys

TEXT = "text"
_LINE_END = re.compile(r"\r\n?|\n")
_LINE = re.compile(r"[^\r\n\x0b\x0c]*+(?:\r\n|[\r\n\x0b\x0c])|.+")


class TextEditor:
    """Its one path is `(TEXT,)`."""

    def __init__(self, file: str, data: bytes = b"") -> None:
        self.file = file
        self._saved = TextFile.of(data)
        self.text = printable(self._saved.text.removeprefix("\ufeff"))

    def get(self, path: Keys, default: Any = None) -> Any:
        return self.text

    def set(self, path: Keys, value: Any) -> None:
        self.text = printable(str(value or ""))

    def to_bytes(self) -> bytes:
        saved = self._saved.text
        mark = "\ufeff" if saved.startswith("\ufeff") else ""
        lines, line_end = _LINE.findall(saved[len(mark) :]), _LINE_END.search(saved)
        old, new = [printable(line) for line in lines], _LINE.findall(self.text)
        head, tail = shared_ends(old, new)
        # Lines are matched by their text alone, as a true comparison takes minutes over a long note.
        as_saved = defaultdict[str, deque[str]](deque)
        for at in range(head, len(old) - tail):
            as_saved[old[at]].append(lines[at])
        lines[head : len(old) - tail] = (
            as_saved[each].popleft()
            if as_saved[each]
            else each.replace("\n", line_end[0] if line_end else "\n")
            for each in new[head : len(new) - tail]
        )
        return self._saved.encode(mark + "".join(lines))
