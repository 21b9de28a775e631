"""Goes through a parsed document: tables and lists, within each other to any depth."""

from collections.abc import Iterator
from typing import Any

from hexkit.core.problems import Keys


def values_in(value: Any, path: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    """The value and all that it holds, each with the keys that lead to it."""
    yield path, value
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from values_in(each, (*path, key))


def texts_in(value: Any) -> dict[Keys, str]:
    return {path: each for path, each in values_in(value) if isinstance(each, str)}
