"""Makes one map and its key from readings. Every place is a hidden landmark."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from hexkit.campaign.reading.terrain import DEFAULT_TERRAIN, built_in
from hexkit.campaign.spellings import either_number
from hexkit.core.hexes import Hex, Layout, parse_hex
from hexkit.core.names import fold, listing
from hexkit.core.problems import InputError
from hexkit.importers.keys.hex_labels import Numbering, trimmed
from hexkit.importers.markup import to_markdown
from hexkit.importers.merging.land import clip_runs, says_the_same, settle_terrain, typed_terrain
from hexkit.importers.merging.landmarks import text_and_landmarks
from hexkit.importers.merging.numbering import renumber
from hexkit.importers.reading import FileReading, ImportedEntry, ImportedText, Run, Stray
from hexkit.importers.vocabulary import NamedTerrain, icon_for, nearest_terrain, read_terrain


class ImportedPlace(Struct, frozen=True):
    name: str
    icon: str
    gm: str
    players: str


class ImportedHex(Struct, frozen=True):
    name: str
    gm: str
    players: str
    places: tuple[ImportedPlace, ...]


class Imported(Struct, frozen=True):
    """One map. Text is Markdown, and hexes are numbered as if it were the main map."""

    name: str
    title: str
    layout: Layout
    terrain: Mapping[Hex, NamedTerrain]
    new_terrain: list[NamedTerrain]
    runs: list[Run]
    key: Mapping[Hex, ImportedHex]
    regions: Mapping[str, list[Hex]]
    introduction: str
    guesses: list[str]


def merge(
    readings: list[FileReading], name: str, title: str = "", standing: FileReading | None = None
) -> Imported:
    """`standing` is the map that a campaign has already. Entries off the map join their reading's strays."""
    before = [standing] if standing else []
    maps = [reading for reading in readings if reading.terrain]
    keys = [reading for reading in readings if not reading.terrain]
    guesses = [guess for reading in readings for guess in reading.guesses]
    layout, moved = renumber(before + maps, keys, guesses)
    if standing and moved:
        raise InputError("hexes numbered below 0 cannot join the campaign's map (add them with --map NAME)")
    known = _terrain_in_notes(keys) | {
        text: NamedTerrain(text) for each in before for text in each.terrain.values()
    }
    terrain = settle_terrain(typed_terrain(maps + before, keys, may_grow=not maps), known, layout, guesses)
    by_hex = _entries_by_hex(keys + maps, terrain)
    overruled = [hex for hex, own in by_hex.items() if any(_disagrees(entry, terrain[hex]) for entry in own)]
    if overruled and (maps or standing):
        guesses.append(f"The map's terrain stays, though the key differs, in {listing(overruled, most=8)}.")
    regions = _regions(by_hex)
    old = {new: _old_number(hex) for hex, new in moved.items()}
    for hex, own in by_hex.items():
        old.update((hex, entry.typed) for entry in own if entry.typed[:1].isalpha() or entry.typed[:1] == "(")
    contents = {hex: text_and_landmarks(hex, by_hex[hex], terrain[hex]) for hex in sorted(by_hex)}
    names = [*regions, *(place.name for _, places in contents.values() for place in places)]
    links = _Links(
        name, terrain, moved, names + [each for reading in readings + before for each in reading.names]
    )
    key = {hex: _keyed(old.get(hex, ""), texts, places, links) for hex, (texts, places) in contents.items()}
    introduction = to_markdown((text for reading in readings for text in reading.introduction), links.resolve)
    if links.dead:
        guesses.append(f"Links that lead nowhere are now plain text: {listing(links.dead.values(), most=8)}.")
    runs = clip_runs((run for each in maps for run in each.runs), terrain, standing.runs if standing else ())
    key = {hex: keyed for hex, keyed in key.items() if any(astuple(keyed))}
    grounds = dict.fromkeys([*(terrain[hex] for hex in sorted(terrain)), *known.values()])
    new_terrain = [each for each in grounds if each.like]
    return Imported(name, title, layout, terrain, new_terrain, runs, key, regions, introduction, guesses)


def _terrain_in_notes(keys: list[FileReading]) -> dict[str, NamedTerrain]:
    """A note is read as it stands, so the campaign must have its terrain under that very name."""
    names = dict.fromkeys(entry.terrain for reading in keys for entry in reading.entries if entry.note)
    return {
        name: NamedTerrain(name, nearest_terrain(name) or DEFAULT_TERRAIN)
        for name in names
        if name and not either_number(name, built_in())
    }


def _entries_by_hex(
    readings: list[FileReading], land: Mapping[Hex, object]
) -> dict[Hex, list[ImportedEntry]]:
    by_hex: dict[Hex, list[ImportedEntry]] = defaultdict(list)
    for reading in readings:
        for entry in (entry for entry in reading.entries if not entry.note):
            if entry.hex in land:
                by_hex[entry.hex].append(entry)
            else:
                reading.strays.append(Stray(entry.line, "its hex is not on the map", _in_full(entry)))
    return by_hex


def _disagrees(entry: ImportedEntry, settled: NamedTerrain) -> bool:
    said = read_terrain(entry.terrain)
    return bool(said and not says_the_same(said.name, settled) and not says_the_same(entry.terrain, settled))


def _keyed(name: str, texts: list[ImportedText], places: list[ImportedEntry], links: "_Links") -> ImportedHex:
    def both(texts: Sequence[ImportedText]) -> tuple[str, str]:
        gm = to_markdown((text for text in texts if not text.for_players), links.resolve)
        return gm, to_markdown((text for text in texts if text.for_players), links.resolve)

    landmarks = (
        ImportedPlace(each.name, icon_for(each.kind) or icon_for(each.name), *both(each.texts))
        for each in places
    )
    return ImportedHex(name, *both(texts), tuple(landmarks))


def _old_number(hex: Hex) -> str:
    return (
        "".join(f"{number:0{3 if number < 0 else 2}}" for number in hex[1:])
        if min(hex[1:]) < 0
        else hex.number
    )


def _in_full(entry: ImportedEntry) -> str:
    texts = (
        f"{text.label}: {text.words}" if text.label else text.words for text in entry.texts if text.words
    )
    number = entry.typed or _old_number(entry.hex)
    return " | ".join(filter(None, (number, entry.terrain, entry.region, entry.name, *texts)))


def _regions(by_hex: Mapping[Hex, list[ImportedEntry]]) -> dict[str, list[Hex]]:
    spellings: dict[str, str] = {}
    regions: dict[str, list[Hex]] = defaultdict(list)
    for hex in sorted(by_hex):
        for name in dict.fromkeys(
            spellings.setdefault(fold(e.region), e.region) for e in by_hex[hex] if e.region
        ):
            regions[name].append(hex)
    return regions


class _Links:
    def __init__(
        self, map: str, land: Mapping[Hex, object], moved: Mapping[Hex, Hex], names: list[str]
    ) -> None:
        self._map, self._land, self._moved = map, land, moved
        self._names = {fold(name) for name in names}
        self.dead: dict[str, str] = {}

    def resolve(self, target: str) -> str | None:
        as_hex = parse_hex(target)
        if as_hex is None and fold(target) in self._names:
            return target
        hex = Numbering().read(target) if len(trimmed(target)) > 2 or not trimmed(target).isdigit() else None
        if hex and self._moved:
            hex = self._moved.get(hex)
        if hex and hex in self._land:
            placed = hex._replace(map=self._map)
            return target if placed == as_hex else str(placed)
        self.dead.setdefault(fold(target), " ".join(target.split())[:40])
        return None
