"""The other ways in which people type keys, choices, numbers, dice and dates."""

import datetime
import re
from collections.abc import Container, Sequence
from contextlib import suppress
from functools import lru_cache

from hexkit.core.icons import DEFAULT_ICON, LANDMARK_ICONS
from hexkit.core.names import fold, unknown
from hexkit.core.problems import InputError, Keys
from hexkit.core.regex import regex

TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_NUMBER = regex(r"""([-+]?[0-9]{1,9})(?:\.0*)?\s*(?:'|ft\.?|feet|%|[- ]in[- ]6)?""")
_DIE = regex(r"(?:1?d|1[- ]in[- ])?([0-9]{1,9}|%)")
_DATE_FORMATS = ("%Y %m %d", "%Y%m%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d %m %Y", "%m %d %Y")
_WEEKDAY_OR_TIME = regex(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|[t ][0-9]{1,2}:[0-9]{2}.*|(?<=[0-9])(?:st|nd|rd|th)"
)


@lru_cache(maxsize=1 << 10)
def plain_key(word: str) -> str:
    """`Low-Columns` and `low_columns` are one key, as are `color` and `colour`."""
    return re.sub(r"[\s_-]+", "-", fold(word)).replace("color", "colour")


def plain_keys(keys: Keys) -> Keys:
    return tuple(plain_key(str(key)) for key in keys)


def named_keys(path: Sequence[object]) -> list[str]:
    """The plain keys of a path, without its places in lists."""
    return [plain_key(step) for step in path if isinstance(step, str)]


def either_number(word: str, names: Container[str]) -> str | None:
    """The name that the word is, in the singular or the plural. `names` are plain keys."""
    key = plain_key(word)
    forms = (key, f"{key}s", key.removesuffix("s"), key.removesuffix("es"))
    return next((form for form in forms if form in names), None)


def read_number(text: str) -> int | None:
    match = _NUMBER.fullmatch(fold(text))
    return int(match[1]) if match else None


def read_die(typed: int | str) -> int:
    """The sides of `12`, `d12`, `D12` or `1d12`."""
    match = _DIE.fullmatch(fold(str(typed)))
    sides = 0 if match is None else 100 if match[1] == "%" else int(match[1])
    if not sides:
        raise InputError(f'cannot read the die "{typed}" (write it like 12 or "d12")')
    return sides


def read_icon(typed: str) -> str:
    if icon := either_number(typed or DEFAULT_ICON, LANDMARK_ICONS):
        return icon
    raise InputError(unknown("icon", typed, LANDMARK_ICONS))


def read_date(text: str) -> datetime.date:
    words = " ".join(re.findall(r"[^\W_]+", _WEEKDAY_OR_TIME.sub("", fold(text))))
    dates = set()
    for form in _DATE_FORMATS:
        with suppress(ValueError):
            dates.add(datetime.datetime.strptime(words, form).date())
    if len(dates) > 1:
        readings = " or ".join(map(str, sorted(dates)))
        raise InputError(f'"{text}" could be day first or month first (write date = {readings})')
    if not dates:
        raise InputError(f'cannot read the date "{text}" (write it year first, like date = 2027-01-09)')
    return dates.pop()
