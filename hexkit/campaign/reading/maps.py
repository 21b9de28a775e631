"""Reads the grids, paths and ports of [map] tables, and the hexes that are named anywhere."""

import re
from collections.abc import Mapping

from hexkit.campaign.geography import path_through
from hexkit.campaign.hex_names import home_map, not_a_hex, off_the_map
from hexkit.campaign.places import Map, Path, Terrain
from hexkit.campaign.reading.grid import read_grid
from hexkit.campaign.reading.terrain import Terrains
from hexkit.campaign.schema.key import MapEntry
from hexkit.core.hexes import Hex, Layout, PathKind, box_round, parse_hex
from hexkit.core.problems import InputError, Problems, Where
from hexkit.core.regex import regex

HEX_TEXT = r"(?:[^\W\d][\w-]{0,255}+:)?(?:[0-9]{6}|[0-9]{4}|[0-9]{1,3}[.,][0-9]{1,3})(?!\w)"
_WAYPOINT = regex(rf"{HEX_TEXT}|[^\s,;>→–-]+")
AREA = regex(rf"({HEX_TEXT})\s*[-–—]\s*({HEX_TEXT})|({HEX_TEXT}|[^\s,;]+)")
_PATH_KEYS: dict[str, PathKind] = {"rivers": "river", "creeks": "creek", "roads": "road", "trails": "trail"}


class Atlas:
    """Every map of a campaign."""

    def __init__(self, entries: Mapping[str, MapEntry], terrains: Terrains, problems: Problems) -> None:
        """`entries` are by file."""
        self._problems = problems
        self.terrain: dict[Hex, Terrain] = {}
        self.maps: dict[str, Map] = {}
        self.paths: list[Path] = []
        for file, entry in entries.items():
            self._add_map(entry, Where(file, ("map",)), terrains)
        self.ports = tuple(dict.fromkeys(port for item in entries.items() for port in self._ports(*item)))

    def hex(self, text: str, where: Where) -> Hex | None:
        """Reports text that is no hex, or a hex that is not on a map."""
        hex = parse_hex(text, home_map(where.file))
        if hex is None:
            self._problems.error(where, not_a_hex(text))
        elif hex in self.terrain:
            return hex
        elif hex.map not in self.maps or self.maps[hex.map].hexes:  # an unusable grid has its own error
            self._problems.error(where, off_the_map(hex, self.maps))
        return None

    def area(self, text: str, where: Where) -> tuple[Hex, ...]:
        """Rectangles and single hexes, in key order."""
        hexes: set[Hex | None] = set()
        for start, end, single in dict.fromkeys(AREA.findall(text)):
            hexes.update([self.hex(single, where)] if single else self._rectangle(start, end, where))
        return tuple(sorted(hex for hex in hexes if hex in self.terrain))

    def _add_map(self, entry: MapEntry, where: Where, terrains: Terrains) -> None:
        name = home_map(where.file)
        if name in self.maps or not re.fullmatch(r"[^\W\d][\w-]*", name):
            cause = "is taken" if name in self.maps else "must be letters, digits and hyphens, from a letter"
            self._problems.error(Where(where.file), f'the map name "{name}" {cause} (rename the file)')
            return
        first = parse_hex(entry.first, name)
        if first is None:
            self._problems.error(where.at("first"), not_a_hex(entry.first))
        first = first._replace(map=name) if first else Hex(name, 0, 0)
        grid, letters = read_grid(entry, first, where, terrains, self._problems)
        self.terrain.update(grid)
        layout = self._layout(entry, first, where)
        last = Hex(name, max(hex.column for hex in (first, *grid)), max(hex.row for hex in (first, *grid)))
        self.maps[name] = Map(
            name,
            entry.title,
            layout,
            entry.mode == "sea",
            tuple(grid),
            (first, last),
            where,
            entry.miles,
            letters=letters,
        )
        paths = (
            self._path(kind, text, where.at(key, index))
            for key, kind in _PATH_KEYS.items()
            for index, text in enumerate(as_runs(getattr(entry, key)))
        )
        self.paths += filter(None, paths)

    def _layout(self, entry: MapEntry, first: Hex, where: Where) -> Layout:
        pointed = entry.tops == "pointed"
        key, other = ("right_rows", "low_columns") if pointed else ("low_columns", "right_rows")
        if getattr(entry, other):
            self._problems.error(where.at(other), f"a map with {entry.tops} tops has no {other} (use {key})")
        elif not getattr(entry, key) and (first.column, first.row) != (0, 0):
            lines = "rows sit to the right" if pointed else "columns sit lower"
            message = f'a map from {first.number} must say which {lines} (add {key} = "even" or "odd")'
            self._problems.error(where.at("first"), message)
        return Layout(pointed, getattr(entry, key) != "even")

    def _waypoints(self, text: str, where: Where) -> list[Hex] | None:
        hexes = [self.hex(word, where) for word in waypoints_in(text)]
        return None if None in hexes else [hex for hex in hexes if hex]

    def _path(self, kind: PathKind, text: str, where: Where) -> Path | None:
        if not (waypoints := self._waypoints(text, where)):
            return None
        try:
            return path_through(kind, waypoints, self.maps[home_map(where.file)], self.terrain)
        except InputError as error:
            self._problems.error(where, str(error))
            return None

    def _ports(self, file: str, entry: MapEntry) -> list[tuple[Hex, Hex]]:
        ports = []
        for index, text in enumerate(as_runs(entry.ports)):
            where = Where(file, ("map", "ports", index))
            ends = self._waypoints(text, where)
            if ends and len(ends) == 2 and ends[0].map != ends[1].map:
                ports.append((min(ends), max(ends)))
            elif ends is not None:
                self._problems.error(
                    where, 'a port joins a hex on each of two maps (write it like "0001 sea:0102")'
                )
        return ports

    def _rectangle(self, start_text: str, end_text: str, where: Where) -> list[Hex]:
        start = parse_hex(start_text, home_map(where.file))
        end = parse_hex(end_text, start.map) if start else None
        if not (start and end and start.map in self.maps and self.maps[start.map].hexes):
            self.hex(start_text, where)
            return []
        for corner in start, end:
            if not self.maps[start.map].is_within_corners(corner):
                self._problems.error(where, off_the_map(corner, self.maps))
                return []
        return box_round([start, end])


def waypoints_in(text: str) -> list[str]:
    return _WAYPOINT.findall(text)


def as_runs(texts: list[str]) -> list[str]:
    """`["0000", "0100"]` is one run, since a single hex is none."""
    return [" ".join(texts)] if texts and all(parse_hex(text) for text in texts) else texts
