"""The built-in terrain, with a campaign's changes and additions."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import toml_rs
from msgspec.structs import replace

from hexkit.campaign.places import Terrain
from hexkit.campaign.schema.key import TerrainEntry
from hexkit.campaign.spellings import either_number, plain_key
from hexkit.core.names import unknown
from hexkit.core.problems import Problems, Where

DEFAULT_TERRAIN = "plains"
UNMAPPED = "unmapped"  # what an import gives a hex whose terrain no file states


@cache
def _entries() -> dict[str, dict[str, Any]]:
    return toml_rs.loads(Path(__file__).with_name("terrain.toml").read_text(encoding="utf-8"))


@cache
def built_in() -> dict[str, Terrain]:
    """By plain key, other names included."""
    terrains: dict[str, Terrain] = {}
    for key, entry in _entries().items():
        like = terrains.get(entry.get("like", ""), Terrain("", (), "", ""))
        stated = {field: entry[field] for field in ("colour", "height", "dense", "water") if field in entry}
        terrains[key] = replace(
            like, name=key.replace("-", " "), lineage=(key, *like.lineage), glyph=key, **stated
        )
        terrains.update((plain_key(name), terrains[key]) for name in entry.get("also", ()))
    return terrains


def built_in_letters() -> dict[str, str]:
    return {entry["letter"]: key for key, entry in _entries().items() if "letter" in entry}


class Terrains:
    """Finds terrain by any spelling, and the [terrain] entries from which each takes its settings."""

    def __init__(self, entries: Mapping[str, TerrainEntry], where: Where, problems: Problems) -> None:
        self._problems = problems
        self._all = dict(built_in())
        self._pending: dict[str, tuple[str, TerrainEntry, Where]] = {}
        self.entries: dict[str, list[tuple[TerrainEntry, Where]]] = {}  # by name; its own first
        for name, entry in entries.items():
            known = (
                None if entry.like and plain_key(name) not in self._all else either_number(name, self._all)
            )
            key = self._all[known].lineage[0] if known else plain_key(name)
            if key in self._pending:
                problems.error(where.at(name), f'the terrain "{name}" is defined twice (keep one)')
            self._pending[key] = name, entry, where.at(name)
        self._keys = {*self._all, *self._pending}
        while self._pending:
            self._define_with_its_likes(next(iter(self._pending)))

    def by_key(self) -> dict[str, Terrain]:
        """Every terrain, under each of its names."""
        return {key: terrain for key in self._all if (terrain := self.lookup(key))}

    def lookup(self, word: str) -> Terrain | None:
        key = self._key(word)
        return None if key is None else self._all.get(key)

    def find(self, word: str, where: Where, otherwise: str = "") -> Terrain:
        """Reports a word that is no terrain, and stands plains in for it."""
        if terrain := self.lookup(word):
            return terrain
        fix = otherwise or f'add it under [terrain], such as "{word[:80]}" = {{ like = "plains" }}'
        known = self._problems.worth_suggesting(each.name for each in self._all.values())
        self._problems.error(where, unknown("terrain", word, known, fix))
        return self._all[DEFAULT_TERRAIN]

    def _key(self, word: str) -> str | None:
        key = either_number(word, self._keys)
        return built_in()[key].lineage[0] if key in built_in() else key

    def _define_with_its_likes(self, key: str | None) -> None:
        chain: dict[str, tuple[str, TerrainEntry, Where]] = {}
        while key in self._pending:
            chain[key] = self._pending.pop(key)
            key = self._key(chain[key][1].like or "")
        for key, (name, entry, where) in reversed(chain.items()):
            self._all[key] = self._define(self._all.get(key), name, entry, where)

    def _define(self, existing: Terrain | None, name: str, entry: TerrainEntry, where: Where) -> Terrain:
        base = existing or self._all[DEFAULT_TERRAIN]
        if entry.like and self._key(entry.like) and not self.lookup(entry.like):
            self._problems.error(
                where.at("like"), f'"{name}" is like itself (make it like a built-in terrain)'
            )
        elif entry.like:
            base = self.find(entry.like, where.at("like"))
        elif not existing and not (entry.difficulty or entry.colour or entry.icon):
            self.find(name, where, 'a new terrain needs like = "plains" or the like')
        name = existing.name if existing else name
        self.entries[name] = [(entry, where), *(self.entries.get(base.name, []) if entry.like else [])]
        return replace(
            base,
            name=name,
            colour=self._colour(entry.colour, where.at("colour")) or base.colour,
            glyph=self._glyph(entry.icon, where.at("icon")) or base.glyph,
            height=entry.height or base.height,
            dense=base.dense if entry.dense is None else entry.dense,
            difficulty=entry.difficulty or base.difficulty,
        )

    def _glyph(self, icon: str | None, where: Where) -> str | None:
        key = either_number(icon or "", built_in())
        if icon and key is None:
            self._problems.error(where, unknown("terrain icon", icon, _entries()))
        return built_in()[key].glyph if key else None

    def _colour(self, colour: str | None, where: Where) -> str | None:
        if colour is None:
            return None
        if digits := re.fullmatch(r"#?([0-9a-f]{6})", colour.strip().lower()):
            return f"#{digits[1]}"
        from tinycss2.color3 import RGBA, parse_color

        parsed = parse_color(colour.strip())
        if not isinstance(parsed, RGBA):
            self._problems.error(
                where, f'cannot read the colour "{colour}" (write it like "#b9b2a8" or "tan")'
            )
            return None
        return "#" + "".join(f"{round(255 * min(1, max(0, channel))):02x}" for channel in parsed[:3])
