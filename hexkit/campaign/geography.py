"""The maps and all that is on them.

There is one Geography. Loading makes it as it is before session 1, and replay changes it in place, so no
copy of the starting map is left for anything to read by mistake.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from hexkit.campaign.hex_names import not_a_hex, off_the_map
from hexkit.campaign.places import Cell, Landmark, Map, Path, Region, Terrain
from hexkit.campaign.spellings import either_number
from hexkit.campaign.subjects import Subjects
from hexkit.core.hexes import MAIN, Edge, Hex, Layout, PathKind, parse_hex
from hexkit.core.names import fold, listing, unknown
from hexkit.core.problems import InputError, Problems
from hexkit.core.times import layered


class Geography:
    def __init__(
        self,
        maps: Mapping[str, Map],
        ports: tuple[tuple[Hex, Hex], ...],
        terrains: Mapping[str, Terrain],
        terrain_settings: Mapping[str, Mapping[str, Any]],
    ) -> None:
        """`terrains` holds all that a hex may have, by plain key. Their settings are by name."""
        self.maps = maps  # `main` first
        self.ports = ports
        self.cells: dict[Hex, Cell] = {}  # in key order, map by map
        self.regions: dict[str, Region] = {}  # by folded name
        self.subjects = Subjects()
        self.paths: list[Path] = []
        self.path_kinds: dict[tuple[Hex, Hex], frozenset[PathKind]] = {}  # each step, both ways
        self.edges_at: dict[Hex, list[Edge]] = defaultdict(list)
        self._all_terrains, self._terrain_settings = terrains, terrain_settings
        self._landmarks: dict[str, Landmark] = {}
        self._ids_by_name: dict[str, dict[str, None]] = defaultdict(dict)
        self._watchers: list[Callable[[Cell], None]] = []

    def copy(self) -> "Geography":
        """For another replay, with no need to load the files again."""
        other = Geography(self.maps, self.ports, self._all_terrains, self._terrain_settings)
        other.cells, other.regions = dict(self.cells), dict(self.regions)
        other.subjects = self.subjects.copy()
        other.paths, other.path_kinds = list(self.paths), dict(self.path_kinds)
        other.edges_at.update((hex, list(edges)) for hex, edges in self.edges_at.items())
        other._landmarks = dict(self._landmarks)
        other._ids_by_name.update((name, dict(ids)) for name, ids in self._ids_by_name.items())
        return other

    # Changing

    def watch(self, watcher: Callable[[Cell], None]) -> None:
        """Calls the watcher with each cell that changes from now on, so that it can keep an index true."""
        self._watchers.append(watcher)

    def put_cell(self, hex: Hex, **fields: Any) -> None:
        """Makes or changes a cell, and settles all that it inherits."""
        old = self.cells.get(hex)
        cell = replace(old, **fields) if old else Cell(hex, **fields)
        settings = self._terrain_settings[cell.terrain.name]
        if cell.regions or cell.settings:
            stated = [*(self.regions[fold(name)].settings for name in cell.regions), cell.settings]
            settings = layered(settings, *map(dict, stated))
        self.cells[hex] = cell = replace(cell, **settings)
        for landmark in fields.get("landmarks", ()):
            self._landmarks[landmark.id] = landmark
            for name in filter(None, (landmark.name, landmark.alias, *landmark.link_names)):
                self._ids_by_name[fold(name)][landmark.id] = None
        for watcher in self._watchers:
            watcher(cell)

    def put_landmark(self, landmark: Landmark) -> None:
        here = {each.id: each for each in self.cells[landmark.hex].landmarks} | {landmark.id: landmark}
        self.put_cell(landmark.hex, landmarks=tuple(here.values()))

    def put_region(self, region: Region) -> None:
        old = self.regions.get(fold(region.name))
        self.regions[fold(region.name)] = region
        if old and (old.hexes, old.settings) == (region.hexes, region.settings):
            return
        inside, order = set(region.hexes), {each.name: at for at, each in enumerate(self.regions.values())}
        for hex in inside.union(old.hexes if old else ()):
            others = [name for name in self.cells[hex].regions if name != region.name]
            names = [*others, region.name] if hex in inside else others
            self.put_cell(hex, regions=tuple(sorted(names, key=order.__getitem__)))

    def add_path(self, path: Path) -> None:
        self.paths.append(path)
        for edge in edges_of(path):
            kinds = self.path_kinds.get((edge.start, edge.end), frozenset()) | {path.kind}
            self.path_kinds[edge.start, edge.end] = self.path_kinds[edge.end, edge.start] = kinds
            if edge not in self.edges_at[edge.start]:
                self.edges_at[edge.start].append(edge)
                self.edges_at[edge.end].append(edge)

    # Looking up

    def landmark(self, id: str) -> Landmark:
        return self._landmarks[id]

    def has_landmark(self, id: str) -> bool:
        return id in self._landmarks

    def landmarks(self) -> list[Landmark]:
        return [landmark for cell in self.cells.values() for landmark in cell.landmarks]

    def landmarks_named(self, text: str, home: str) -> list[Landmark]:
        """By any name that one has had, or by `0304 Name`, which tells apart those that share a name."""
        if ids := self._ids_by_name.get(fold(text)):
            return sorted(map(self.landmark, ids), key=lambda each: fold(each.name) != fold(text))
        number, name = (*text.split(maxsplit=1), "", "")[:2]
        named = map(self.landmark, self._ids_by_name.get(fold(name), ()))
        return [each for each in named if each.hex == parse_hex(number, home)]

    def hex_named(self, text: str, home: str = MAIN) -> Hex:
        hex = parse_hex(text, home)
        if hex is None:
            raise InputError(not_a_hex(text))
        if hex not in self.cells:
            raise InputError(off_the_map(hex, self.maps))
        return hex

    def locate(self, text: str, home: str, problems: Problems) -> tuple[Hex, str]:
        """The hex that a number or a landmark's name means, and that landmark's id."""
        if parse_hex(text, home):
            return self.hex_named(text, home), ""
        found = self.landmarks_named(text, home)
        if len(found) > 1:
            hexes, fix = listing((each.hex for each in found), most=5), f"{found[0].hex} {found[0].name}"
            raise InputError(f'"{text}" could be the landmark in {hexes} (write "{fix}" to choose one)')
        if not found:
            names = problems.worth_suggesting(each.name for each in self._landmarks.values())
            raise InputError(unknown("landmark", text, names, 'name a landmark, or a hex such as "0304"'))
        return found[0].hex, found[0].id

    def map_named(self, name: str) -> Map:
        if name not in self.maps:
            raise InputError(unknown("map", name, self.maps))
        return self.maps[name]

    def terrain_named(self, word: str, map: str | None = None) -> Terrain:
        """With a map, a letter of its grid will do too."""
        letters = self.maps[map].letters if map else {}
        if word in letters:
            return letters[word]
        if key := either_number(word, self._all_terrains):
            return self._all_terrains[key]
        if any_case := [terrain for letter, terrain in letters.items() if fold(letter) == fold(word)]:
            return any_case[-1]
        known = (each.name for each in self._all_terrains.values())
        raise InputError(unknown("terrain", word, known, "add it under [terrain]"))

    @property
    def all_terrains(self) -> list[Terrain]:
        """All that a hex may have."""
        return list(dict.fromkeys(self._all_terrains.values()))

    def land_terrains(self) -> list[Terrain]:
        """Those that are on a land map, by name."""
        cells = (each for each in self.cells.values() if not self.maps[each.hex.map].sea)
        terrains = {cell.terrain.name: cell.terrain for cell in cells}
        return [terrains[name] for name in sorted(terrains)]

    def layout(self, hex: Hex) -> Layout:
        return self.maps[hex.map].layout

    def neighbours(self, hex: Hex) -> list[Hex]:
        """Those that are on the map."""
        return [cell.hex for cell in self._around(hex) if cell]

    def directions(self, hex: Hex) -> list[tuple[str, Hex]]:
        """The neighbours that are on the map, clockwise from the north."""
        around = zip(self.layout(hex).steps, self._around(hex), strict=True)
        return [(point, cell.hex) for point, cell in around if cell]

    def _around(self, hex: Hex) -> list[Cell | None]:
        # A plain tuple finds the same cell, and takes a fifth of the time to make.
        cells: dict[Any, Cell] = self.cells
        map, column, row = hex
        return [
            cells.get((map, column + across, row + down)) for across, down in self.layout(hex).shifts(hex)
        ]

    def across_ports(self, hex: Hex) -> list[Hex]:
        return [end if start == hex else start for start, end in self.ports if hex in (start, end)]

    def one_step_from(self, hex: Hex) -> list[Hex]:
        return self.neighbours(hex) + self.across_ports(hex)


def path_through(kind: PathKind, waypoints: list[Hex], map: Map, on_map: Container[Hex]) -> Path:
    """Fills the gaps between the waypoints with straight runs."""
    if any(hex.map != map.name for hex in waypoints):
        raise InputError(f"a {kind} cannot leave its map (join maps with ports)")
    hexes = map.layout.through(waypoints, prefer=on_map)
    if gap := next((hex for hex in hexes if hex not in on_map), None):
        raise InputError(f"this {kind} runs off the map at {gap} (list the hexes that lead round)")
    if len(hexes) < 2:
        raise InputError(f'a {kind} needs two hexes or more (write it like "0000 0100")')
    return Path(kind, hexes)


def edges_of(path: Path) -> list[Edge]:
    """A road's or trail's run from the lower hex, which says nothing of how the path was typed."""
    flows = path.kind in ("river", "creek")
    return [Edge(path.kind, *(step if flows else sorted(step))) for step in pairwise(path.hexes)]
