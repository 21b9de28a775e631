"""The texts of a rules file, with this campaign's figures in them.

`{name}` shows a figure. `{name? words}` shows the words if it has a value, and `{name! words}` if not.
"""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from hexkit.core.names import listing, unknown
from hexkit.core.problems import Keys
from hexkit.core.regex import regex
from hexkit.rules.context import Context

_FIGURE = regex(r"\{([\w.-]+)\}")
_CLAUSE = regex(r"\{([\w.-]+)([?!]) ?([^{}]*)\}")
_MOST_NESTED = 5


def value_at(entry: object, keys: Keys) -> Any:
    """Raises LookupError where the file has no such key."""
    for key in keys:
        if isinstance(entry, Struct) and key in entry.__struct_fields__:
            entry = getattr(entry, str(key))
        elif isinstance(entry, dict):
            entry = entry[key]
        else:
            raise LookupError(key)
    return entry


def shown(value: object) -> str:
    """Empty for what is off or absent."""
    if value is None or isinstance(value, bool | Struct):
        return "yes" if value else ""
    if isinstance(value, dict):
        return listing(f"{key} {shown(each)}" for key, each in value.items())
    if isinstance(value, list):
        return listing(map(shown, value))
    return f"{value:g}" if isinstance(value, float) else str(value)


class Wording:
    def __init__(self, file: Struct, figures: Mapping[str, str], context: Context) -> None:
        self._file, self._figures, self._context = file, figures, context

    def fill(self, text: str, place: Keys, **more: str) -> str:
        def figure(match: re.Match[str]) -> str:
            name = match[1]
            if name in more or name in self._figures:
                return more[name] if name in more else self._figures[name]
            try:
                return shown(value_at(self._file, tuple(name.split("."))))[:500]
            except LookupError:
                line = text.count("\n", 0, max(0, text.find(match[0].partition(" ")[0]))) + 1
                message = unknown(
                    "figure", name, self._figures, "name a key of this file, like {day.travel_hours}"
                )
                self._context.problems.error(self._context.where(place).on_line(line), message)
                return ""

        def clause(match: re.Match[str]) -> str:
            return match[3] if (figure(match) not in ("", "0")) == (match[2] == "?") else ""

        filled = _FIGURE.sub(figure, text)
        for _ in range(_MOST_NESTED):
            filled = _CLAUSE.sub(clause, filled)
        return re.sub(" +$", "", re.sub(r"(?<=\S)  +", " ", filled), flags=re.MULTILINE).strip()
