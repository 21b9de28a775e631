"""Finds where each heading, key and value stands in the text of a valid TOML file.

tomlkit writes the keys and values, but its document will not do for this: it takes seven times as long
(0.24 s for a key of 1,000 hexes), and it moves together the items of a list of tables that stand apart.
"""

import re
from collections import Counter, defaultdict
from typing import Any

import toml_rs
from msgspec import Struct

from hexkit.campaign.spellings import plain_key
from hexkit.core.decoding import printable
from hexkit.core.hexes import parse_hex
from hexkit.core.names import fold
from hexkit.core.problems import Keys

Span = tuple[int, int]

_STRING = r'"(?:[^"\\]++|\\.)*+"' + r"|'[^']*+'"
_LONG_STRING = r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}' + r"|'''.*?'{3,5}"
_SCALAR = re.compile(rf"{_LONG_STRING}|{_STRING}|[^\s,\]}}#]+(?: [0-9][^\s,\]}}#]*)?", re.S)
# The hex in [hex.03.04] is one key.
_KEY = re.compile(rf"[ \t]*({_STRING}|[0-9]{{1,3}}\.[0-9]{{1,3}}(?![\w-])|[\w-]+)[ \t]*([.=]?)[ \t]*")
_GAP = re.compile(r"(?:[\s,]++|#[^\n]*+)*+")
# What loading takes for a line break or passes over. Each stands in for one character, so places hold.
_ODD_BREAK = re.compile("\r(?!\n)|[\x0b\x0c]")
_ODD_SPACE = re.compile("[\xa0\ufeff\x00-\x08\x0e-\x1f\x7f]")


class Part(Struct):
    """A heading with the lines under it, a key with its value, or an item of a list."""

    path: Keys
    holder: "Part | None"  # the heading or brackets that it is written in; the top of the file has none
    start: int
    keys: list[Span]  # of the names that are written here, which are the last in `path`
    value: int | None = None  # where it starts; a heading has none
    end: int = 0

    @property
    def is_inline(self) -> bool:
        return self.holder is not None and self.holder.value is not None


class Outline:
    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = _ODD_SPACE.sub(" ", _ODD_BREAK.sub("\n", text))
        self.top = Part((), None, 0, [])
        self.parts: dict[Keys, Part] = {(): self.top}
        self.within: dict[Keys, list[Part]] = defaultdict(list)  # the parts at or under each path
        self.children: dict[Keys, dict[str | int, None]] = defaultdict(dict)
        self._items: Counter[Keys] = Counter()  # in each list of tables so far
        heading, at = self.top, self._skip(0)
        while at < len(text):
            if text[at] == "[":
                heading = self._heading(at)
            else:
                heading.end = self._pair(at, heading).end
            at = self._skip(heading.end)

    def has(self, path: Keys) -> bool:
        return not path or path in self.within

    def is_list(self, path: Keys) -> bool:
        part = self.parts.get(path)
        return self.has((*path, 0)) or bool(part and part.value and self.text[part.value] == "[")

    def value(self, path: Keys) -> Any:
        part = self.parts.get(path)
        if part and part.value is not None:
            return parse_value(self.text[part.value : part.end])
        values = {key: self.value((*path, key)) for key in self.children[path]}
        return list(values.values()) if self.is_list(path) else values

    def as_written(self, path: Keys) -> Keys:
        """The path with each key that the file has spelled as it is there."""
        found: Keys = ()
        for key in path:
            if key == 0 and self.has(found) and not self.is_list(found):
                continue  # one value may stand for a list of one
            if isinstance(key, str) and not self.has((*found, key)):
                key = self._spelling(found, key)
            found += (key,)
        return found

    def find(self, path: Keys) -> Keys:
        """The path as written, at which the value stands. That of a bare hex's `gm` is the hex's own."""
        path = self.as_written(path)
        return path[:2] if path[2:] == ("gm",) and self.is_bare_hex(path[:2]) else path

    def is_bare_hex(self, path: Keys) -> bool:
        """`0101 = "text"` is short for `0101.gm = "text"`."""
        part = self.parts.get(path)
        is_text = bool(part and part.value and self.text[part.value] in "\"'")
        return is_text and len(path) == 2 and plain_key(str(path[0])) == "hex"

    def line_start(self, at: int) -> int:
        return max(self.plain.rfind("\n", 0, at) + 1, int(self.text.startswith("\ufeff")))

    def line_end(self, at: int) -> int:
        """Just past the line break."""
        return self.plain.find("\n", at) + 1 or len(self.text)

    def _spelling(self, table: Keys, key: str) -> str:
        is_hex = len(table) == 1 and plain_key(str(table[0])) == "hex" and parse_hex(key)
        form = parse_hex if is_hex else plain_key if re.fullmatch("[a-z_]+", key) else fold
        wanted = form(key)
        return next((name for name in map(str, self.children[table]) if form(name) == wanted), key)

    def _skip(self, at: int) -> int:
        gap = _GAP.match(self.plain, at)
        return gap.end() if gap else at

    def _add(self, part: Part) -> Part:
        self.parts[part.path] = part
        for depth, key in enumerate(part.path):
            self.children[part.path[:depth]][key] = None
            self.within[part.path[: depth + 1]].append(part)
        return part

    def _key(self, at: int) -> tuple[list[str], list[Span], int]:
        names, spans = [], []
        while match := _KEY.match(self.plain, at):
            written = self.text[match.start(1) : match.end(1)]
            names.append(parse_value(written) if written[0] in "\"'" else written)
            spans.append(match.span(1))
            at = match.end()
            if match[2] != ".":
                break
        return names, spans, at

    def _heading(self, start: int) -> Part:
        brackets = 2 if self.text.startswith("[[", start) else 1
        names, spans, at = self._key(start + brackets)
        path: Keys = ()
        for name in names:
            path += (self._items[path] - 1, name) if path in self._items else (name,)
        if brackets == 2:
            self._items[path] += 1
            path += (self._items[path] - 1,)
        return self._add(Part(path, self.top, start, spans, end=at + brackets))

    def _pair(self, start: int, holder: Part) -> Part:
        names, spans, at = self._key(start)
        return self._read_value(Part((*holder.path, *names), holder, start, spans, at), at)

    def _read_value(self, part: Part, at: int) -> Part:
        self._add(part)
        opening = self.text[at]
        if opening not in "[{":
            scalar = _SCALAR.match(self.plain, at)
            assert scalar, "the file is valid TOML"
            part.end = scalar.end()
            return part
        at = self._skip(at + 1)
        while self.text[at] not in "]}":
            if opening == "{":
                inner = self._pair(at, part)
            else:
                inner = self._read_value(
                    Part((*part.path, len(self.children[part.path])), part, at, [], at), at
                )
            at = self._skip(inner.end)
        part.end = at + 1
        return part


def parse_value(written: str) -> Any:
    return toml_rs.loads(f"value = {printable(written)}")["value"]
