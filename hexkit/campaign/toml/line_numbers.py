"""From a value's keys to its line in a TOML file. This is slow, so it runs only once there is a problem."""

import re
from functools import cached_property
from typing import Any

import toml_rs

from hexkit.campaign.spellings import plain_key, plain_keys
from hexkit.core.problems import Keys, Where
from hexkit.core.regex import regex

_HEADER = regex(r"\s*\[\[?(.+?)\]\]?\s*(?:#.*)?")
_KEY_PART = regex(r""""([^"]*)"|'([^']*)'|([\w-]+)""")


class TomlLines:
    def __init__(self, text: str) -> None:
        self._text = text
        self._lines: dict[Keys, int] = {}

    def __call__(self, where: Where) -> int:
        keys = self._as_parsed(where.keys)
        node, line = self._nodes, 1
        for depth, key in enumerate(keys, 1):
            children = node["value"] if _is_located(node) else node
            if isinstance(children, dict) and isinstance(key, int):
                continue  # one table where a list of them was expected
            if (node := _child(children, key)) is None:
                return line
            if keys[:depth] not in self._lines:
                header = None if _is_located(node) else self._headers.get(plain_keys(keys[:depth]))
                self._lines[keys[:depth]] = header or _first_line(node) or line
            line = self._lines[keys[:depth]]
        if where.line and _is_located(node):
            first, last = _span(node)
            opens_alone = bool(re.match(r"(\"\"\"|'''|\[)[ \t]*\\?\n", node.get("value_raw", "[\n")))
            return min(last, first + opens_alone + where.line - 1)
        return line

    def _as_parsed(self, keys: Keys) -> Keys:
        """TOML reads the hex in `[hex.03.04]` as two keys."""
        if keys[0] == "hex" and len(keys) > 1 and keys[1] not in self._nodes.get("hex", keys):
            return ("hex", *str(keys[1]).split("."), *keys[2:])
        return keys

    @cached_property
    def _nodes(self) -> Any:
        return toml_rs.load_with_metadata(self._text).meta["nodes"]

    @cached_property
    def _headers(self) -> dict[Keys, int]:
        """The parser gives no line for a [table] header."""
        lines: dict[Keys, int] = {}
        for number, line in enumerate(self._text.split("\n"), 1):
            if header := _HEADER.fullmatch(line):
                lines.setdefault(
                    plain_keys(tuple("".join(part) for part in _KEY_PART.findall(header[1]))), number
                )
        return lines


def _is_located(node: Any) -> bool:
    """A plain table is only its children. An array of tables has a line for its key alone."""
    return isinstance(node.get("value_line", node.get("key_line")), int | tuple)


def _span(node: Any) -> tuple[int, int]:
    lines = node.get("value_line") or node["key_line"]
    return (lines, lines) if isinstance(lines, int) else lines


def _child(children: Any, key: str | int) -> Any:
    if isinstance(children, list):
        return children[key] if isinstance(key, int) and key < len(children) else None
    if not isinstance(children, dict):
        return None
    if key in children:
        return children[key]
    return next((child for name, child in children.items() if plain_key(name) == plain_key(str(key))), None)


def _first_line(node: Any) -> int:
    if _is_located(node):
        return int(node.get("key_line") or _span(node)[0])
    return min(filter(None, map(_first_line, node.values())), default=0)
