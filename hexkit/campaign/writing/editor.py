"""Edits a TOML file by key path, and changes only the lines that it must."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from hexkit.campaign.toml.files import read_toml
from hexkit.campaign.writing.new_toml import key_text
from hexkit.campaign.writing.outline import Outline
from hexkit.campaign.writing.saving import TextFile
from hexkit.campaign.writing.splices import Splice, adding, removing, replacing, widening
from hexkit.core.problems import InputError, InvalidInput, Keys, Problems

# What can be done to the text as it stands, and what is to be set after that.
_Step = tuple[list[Splice], list[tuple[Keys, Any]]]


class TomlEditor:
    """A path is such as `("hex", "0304", "landmarks", 0, "gm")`. It finds keys however they are spelled."""

    def __init__(self, file: str, data: bytes = b"") -> None:
        self.file = file
        self._require_valid(data)
        self._saved = TextFile.of(data)
        self._outline = Outline(self._saved.text)

    def to_bytes(self) -> bytes:
        """In the encoding that the file had."""
        data = self._saved.encode(self._outline.text)
        self._require_valid(data)
        return data

    def get(self, path: Keys, default: Any = None) -> Any:
        path = self._outline.find(path)
        return self._outline.value(path) if self._outline.has(path) else default

    def set(self, path: Keys, value: Any) -> None:
        """Adds the value, with any tables that lead to it, or replaces it. None removes it."""
        self.update({path: value})

    def append(self, path: Keys, value: Any) -> None:
        items = self.get(path, [])
        self.set((*path, len(items) if isinstance(items, list) else 1), value)

    def remove(self, path: Keys) -> None:
        self.set(path, None)

    def rename(self, path: Keys, name: str) -> None:
        outline, path = self._outline, self._outline.as_written(path)
        if (new := outline.as_written((*path[:-1], name))) != path and outline.has(new):
            raise InputError(f'{self.file} already has "{name}" (choose another name)')
        self.rename_all({path: name})

    def rename_all(self, names: Mapping[Keys, str]) -> None:
        """In one pass, so that a key may take the name that another gives up."""
        splices = []
        for path, name in names.items():
            for part in self._outline.within.get(path, ()):
                from_end = 1 + sum(isinstance(key, str) for key in part.path[len(path) :])
                if from_end <= len(part.keys):
                    splices.append(Splice(*part.keys[-from_end], key_text(name)))
        self._apply(splices)

    def update(self, values: Mapping[Keys, Any]) -> None:
        """Sets many values, none inside another, in a few passes over the file."""
        waiting = list(values.items())
        while waiting:
            taken: dict[int | Keys, Keys] = {}  # each place, and the row that it is in
            ready, later = list[Splice](), list[tuple[Keys, Any]]()
            for path, value in waiting:
                found = self._outline.find(path)
                splices, rest = self._next_step(found, value)
                # A pass makes one change to an entry, and none that touch, but for additions in a row.
                row = self._row(found, splices)
                places = {at for each in splices for at in (each.start, each.end, self._entry(found))}
                if any(at in taken and (not row or taken[at] != row) for at in places):
                    splices, rest, row = [], [(path, value)], ()
                taken |= dict.fromkeys(places, row)
                if row and not self._outline.has(self._entry(found)):
                    taken[self._entry(found)] = ()  # it is made only once
                ready += splices
                later += rest
            self._apply(ready)
            waiting = later

    def _entry(self, path: Keys) -> Keys:
        part = self._outline.parts.get(path[:1])
        return path[:1] if part and part.value else path[:2]

    def _row(self, path: Keys, splices: list[Splice]) -> Keys:
        """The list that gains an item or the table that gains a section, if more can follow at that place."""
        outline = self._outline
        if outline.has(path) or len(splices) != 1 or splices[0].start != splices[0].end:
            return ()
        is_section = splices[0].text.startswith("\n[")
        if outline.has((*path[:-1], 0)):
            return path[:-1] if is_section or path[:-1] in outline.parts else ()
        return path[:1] if is_section and outline.has(path[:1]) and not outline.has(path[:2]) else ()

    def _next_step(self, path: Keys, value: Any) -> _Step:
        outline = self._outline
        if not outline.has(path):
            return ([], []) if value is None else self._addition(path, value)
        old, part = outline.value(path), outline.parts.get(path)
        if old == value and type(old) is type(value):
            return [], []
        if isinstance(value, Mapping) and (isinstance(old, dict) or outline.is_bare_hex(path)):
            kept = {outline.as_written((*path, key)): item for key, item in value.items()}
            had = old if isinstance(old, dict) else ["gm"]
            return [], [*kept.items(), *(((*path, key), None) for key in had if (*path, key) not in kept)]
        if isinstance(value, list) and isinstance(old, list):
            if len(value) < len(old):
                gone = next((at for at, item in enumerate(value) if item != old[at]), len(value))
                return self._removal((*path, gone)), [(path, value)] if value or len(old) > 1 else []
            return [], [((*path, at), item) for at, item in enumerate(value)]
        if value is not None and part and part.value is not None:
            return [replacing(outline, part, value)], []
        return self._removal(path), [] if value is None else [(path, value)]

    def _addition(self, path: Keys, value: Any) -> _Step:
        depth = max(depth for depth in range(len(path)) if self._outline.has(path[:depth]))
        parent, key = path[:depth], path[depth]
        if splices := widening(self._outline, parent, key):
            return splices, [(path, value)]
        part = self._outline.parts.get(parent)
        if isinstance(key, str) and part and part.value and self._outline.text[part.value] != "{":
            raise InputError(f"{key_text(*parent)} in {self.file} is no table, so it cannot hold {key}")
        for inner in reversed(path[depth + 1 :]):
            value = [value] if isinstance(inner, int) else {inner: value}
        return [adding(self._outline, parent, key, value)], []

    def _removal(self, path: Keys) -> list[Splice]:
        parts = self._outline.within[path]
        outermost = [part for part in parts if part.holder and len(part.holder.path) < len(path)]
        return [removing(self._outline, part) for part in outermost]

    def _apply(self, splices: Iterable[Splice]) -> None:
        text, pieces, done = self._outline.text, list[str](), 0
        line_end = re.search("\r\n?|\n", text)
        for splice in sorted(splices, key=lambda each: (each.start, each.end)):
            pieces += text[done : splice.start], splice.text.replace("\n", line_end[0] if line_end else "\n")
            done = max(done, splice.end)
        if pieces:
            self._outline = Outline("".join(pieces) + text[done:])

    def _require_valid(self, data: bytes) -> None:
        problems = Problems()
        if read_toml(self.file, data, dict, problems) is None:
            raise InvalidInput(problems.all())
