"""Reads the JSON that Watabou's Perilous Shores exports."""

import re
from collections.abc import Collection

import msgspec
from msgspec import Struct

from hexkit.core.hexes import MAIN, Hex, Layout, numbers_text
from hexkit.core.names import fold
from hexkit.core.problems import InputError
from hexkit.importers.markup import bare_name
from hexkit.importers.reading import Bounds, FileReading, ImportedEntry, ImportedText, Run, Stray, too_wide

_ID = re.compile(r"q(-?[0-9]{1,9})_r(-?[0-9]{1,9})")
_TERRAIN = {"forest-dark": "dark forest", "forest-light": "light forest", "forest-dead": "dead forest"}
_AGAIN = "export it again from Perilous Shores"


class _Place(Struct):
    name: str = ""
    type: str = ""
    walled: bool = False
    info: str | None = None
    link: str | None = None


class _Cell(Struct):
    q: int
    r: int
    terrain: str | None = None
    town: _Place | None = None
    danger: _Place | None = None


class _River(Struct):
    channel: list[str]  # edges from the mouth up, each as the hexes on its two banks: `q1_r2:q2_r2`


class _Feature(Struct):
    name: str
    hexes: list[str]


class _Export(Struct):
    layout: str
    hexes: dict[str, _Cell]
    name: str = ""
    origin: str = ""
    rivers: dict[str, _River] | list[_River] | None = None
    roads: dict[str, list[str]] | list[list[str]] | None = None
    searoutes: dict[str, list[str]] | list[list[str]] | None = None
    features: list[_Feature] | None = None


def is_perilous_shores(text: str) -> bool:
    return bool(re.search(r'"hexes"\s*:\s*\{\s*"q-?[0-9]+_r', text))


def read_perilous_shores(file: str, text: str) -> FileReading:
    try:
        export = msgspec.json.decode(text, type=_Export, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"this Perilous Shores export is damaged: {error} ({_AGAIN})") from error
    if not (tiling := re.fullmatch("(odd|even)[-_ ]?([qr])", fold(export.layout))):
        raise InputError(f'its layout "{export.layout[:20]}" is not one of hexes ({_AGAIN}, with hexes on)')
    layout = Layout(pointed=tiling[2] == "r", odd_shifted=tiling[1] == "odd")
    reading, bounds = FileReading(file, "a Perilous Shores map", layout), Bounds(file)
    reading.introduction += ImportedText(export.name), ImportedText(export.origin, label="From")

    def hexes(*ids: str) -> list[Hex]:
        found = [Hex(MAIN, int(q), int(r)) for q, r in _ID.findall(" ".join(ids))]
        if any(map(bounds.is_far_from, found)):
            raise InputError(too_wide("a path or feature"))
        return found

    for cell in export.hexes.values():
        bounds.add(hex := Hex(MAIN, cell.q, cell.r))
        reading.terrain[hex] = _TERRAIN.get(cell.terrain or "", cell.terrain or "plains")
        reading.entries += (_entry(hex, place) for place in (cell.town, cell.danger) if place)
    wet: set[Hex] = set()
    for river in export.rivers.values() if isinstance(export.rivers, dict) else export.rivers or ():
        edges = [banks for edge in river.channel if len(banks := hexes(edge)) == 2]
        reading.runs.append(Run("river", layout.through(_bank(edges, wet, layout), reading.terrain)))
        wet.update(reading.runs[-1].hexes)
    for road in _routes(export.roads):
        reading.runs.append(Run("road", layout.through(hexes(*road), reading.terrain)))
    for route in _routes(export.searoutes):
        reading.strays.append(Stray(0, "hexkit draws no sea routes", numbers_text(hexes(*route))))
    places = {(entry.hex, fold(entry.name)) for entry in reading.entries}
    for feature in export.features or ():
        name, area = bare_name(feature.name), hexes(*feature.hexes)
        if len(area) > 1:
            reading.entries += (ImportedEntry(hex, region=name) for hex in area)
        elif area and (area[0], fold(name)) not in places:
            reading.entries.append(ImportedEntry(area[0], name=name))
    if wet:
        reading.guesses.append("Rivers ran between hexes, and now run through those on one bank.")
    return reading


def _routes(routes: dict[str, list[str]] | list[list[str]] | None) -> Collection[list[str]]:
    return routes.values() if isinstance(routes, dict) else routes or ()


def _entry(hex: Hex, place: _Place) -> ImportedEntry:
    kind = f"walled {place.type}" if place.walled else place.type
    texts = (
        ImportedText(place.info or ""),
        ImportedText(kind, label="On the map"),
        ImportedText(place.link or "", label="Plan"),
    )
    return ImportedEntry(hex, 0, bare_name(place.name) or kind.capitalize(), texts, kind=place.type)


def _bank(edges: list[list[Hex]], wet: set[Hex], layout: Layout) -> list[Hex]:
    """The hexes along one bank from the source, and on into the sea or the river that this one joins."""
    if not edges:
        return []
    left, right = edges[0]
    upstream = edges[1] if edges[1:] else ()
    mouth = [
        hex for hex in layout.neighbours(left) if hex in layout.neighbours(right) and hex not in upstream
    ]
    joined = [hex for hex in (left, right, *mouth) if hex in wet]
    course = [edge[0] for edge in reversed(edges)] + (joined or mouth)[:1]
    # A tributary ends where it first touches its river.
    return course[: next((at + 1 for at, hex in enumerate(course) if at and hex in wet), None)]
