"""Finds the keys that only some rule sets use, so that the rest can say that they do nothing."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from hexkit.campaign.schema.files import SheetsEntry
from hexkit.core.problems import Keys, Where

_KEYS = {
    "threat",
    "fixed",
    "stamina",
    "slots",
    "move",
    "pace",
    "dense",
    "height",
    "difficulty",
    *SheetsEntry.__struct_fields__,
}
# The keys under which they may stand. The rest are passed over, as a key of 10,000 hexes takes time to walk.
_HOLDERS = {
    "hex",
    "region",
    "terrain",
    "defaults",
    "party",
    "parties",
    "members",
    "mounts",
    "sheets",
    "change",
}


def stated_keys(entries: Iterable[tuple[object, Where]]) -> dict[str, list[Where]]:
    found: dict[str, list[Where]] = defaultdict(list)
    for entry, top in entries:
        _gather(entry, top.file, top.keys, found)
    return found


def _gather(entry: object, file: str, keys: Keys, found: dict[str, list[Where]]) -> None:
    if isinstance(entry, Struct):
        for key in _wanted(entry.__struct_fields__):
            if not (value := getattr(entry, key)):
                continue
            if key in _HOLDERS:
                _gather(value, file, (*keys, key), found)
            else:
                found[key].append(Where(file, (*keys, key)))
    elif isinstance(entry, dict):
        for name, each in entry.items():
            if isinstance(each, int) and keys[-1] == "members":
                found["stamina"].append(Where(file, (*keys, name)))
            elif isinstance(each, Struct):
                _gather(each, file, (*keys, name), found)


@cache
def _wanted(fields: tuple[str, ...]) -> list[str]:
    return [key for key in fields if key in _KEYS or key in _HOLDERS]
