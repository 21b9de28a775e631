"""Finds the terrain or the icon that free text suggests."""

import re
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import normalize

import toml_rs
from msgspec import Struct

from hexkit.campaign.reading.terrain import DEFAULT_TERRAIN, built_in, built_in_letters
from hexkit.campaign.spellings import either_number
from hexkit.core.hexes import PathKind
from hexkit.core.names import fold

_PATHS: dict[str, PathKind] = {
    "river": "river",
    "canal": "river",
    "creek": "creek",
    "stream": "creek",
    "brook": "creek",
    "road": "road",
    "highway": "road",
    "trail": "trail",
    "track": "trail",
    "path": "trail",
}
_LONGEST_NAME = 3  # in words: players read terrain names, so anything longer stays with the GM
_SECRET = re.compile(r"\b(?:secret|hidden|lair)", re.I)
_CLAUSE_END = re.compile(r"[,;:/|(\[\n.!?+&]| [-–—] |\b(?:with|w(?=/)|hiding|containing|near)\b", re.I)


class NamedTerrain(Struct, frozen=True):
    """A built-in terrain, or one of the campaign's own with the built-in that it is `like`."""

    name: str
    like: str = ""


@cache
def _lists() -> dict[str, dict[str, str]]:
    """For each list, what each word means, in order of precedence."""
    lists = toml_rs.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
    lists["icons"] = {icon: f"{icon} {words}" for icon, words in lists["icons"].items()}
    return {
        name: {word: meaning for meaning, words in entries.items() for word in words.split()}
        for name, entries in lists.items()
    }


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(text[:500]))


def _meaning(words: list[str], list_name: str) -> str:
    known = _lists()[list_name]
    found = {either_number(word, known) for word in words}
    return next((meaning for word, meaning in known.items() if word in found), "")


def icon_for(text: str) -> str:
    return _meaning(_words(text), "icons")


def nearest_terrain(text: str) -> str:
    """The built-in terrain that the text speaks of, if any."""
    words = _words(text)
    if words[:1] == ["water"]:
        return "water"
    return _meaning(words, "terrain") or _meaning(words, "like")


def is_only_terrain(text: str, lists: tuple[str, ...] = ("terrain", "like", "words")) -> bool:
    return bool(nearest_terrain(text)) and _are_all_in(_words(text), lists)


def only_describes(text: str) -> bool:
    """Such as `Sparse` or `very dense`."""
    return bool(_words(text)) and _are_all_in(_words(text), ("words", "describing"))


def is_kind_of_land(text: str) -> bool:
    """`Frozen Tundra` is, but `Whispering Woods` may be the name of a place."""
    return is_only_terrain(text, ("terrain", "like", "words", "describing"))


def ends_in_terrain(text: str) -> bool:
    last = "".join(_words(text)[-1:])
    return is_only_terrain(last) and not icon_for(last)


def _are_all_in(words: list[str], lists: tuple[str, ...]) -> bool:
    return all(any(either_number(word, _lists()[name]) for name in lists) for word in words)


@lru_cache(maxsize=4096)
def read_terrain(text: str) -> NamedTerrain | None:
    """`Cliffs/Hills` is broken, `Starfruit Forest` is like forest, and `Arcane Sink` is like plains."""
    if letter := built_in_letters().get(text):
        return NamedTerrain(letter)
    clause = next((part for part in _CLAUSE_END.split(normalize("NFKC", text[:500])) if _words(part)), "")
    name = " ".join(re.sub(r"[_*`\]\)]", " ", clause).split())
    if exact := either_number(name, built_in()):
        return NamedTerrain(built_in()[exact].lineage[0])
    if is_only_terrain(name, ("terrain", "words")):
        return NamedTerrain(nearest_terrain(name))
    if name and len(name.split()) <= _LONGEST_NAME and len(name) <= 40 and not _SECRET.search(name):
        return NamedTerrain(name, nearest_terrain(name) or nearest_terrain(text) or DEFAULT_TERRAIN)
    nearest = nearest_terrain(name) or nearest_terrain(text)
    return NamedTerrain(nearest) if nearest else None


def path_kind(text: str) -> PathKind | None:
    return next((kind for word in _words(text) if (kind := _PATHS.get(word.removesuffix("s")))), None)
