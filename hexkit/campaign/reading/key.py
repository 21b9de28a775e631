"""Reads [hex] and [region] entries, and makes the Geography from them and the grids."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from hexkit.campaign.geography import Geography
from hexkit.campaign.notes import HEX, NoteEntry
from hexkit.campaign.places import Landmark, Region, Room, landmark_id
from hexkit.campaign.reading.maps import Atlas
from hexkit.campaign.reading.rooms import read_rooms
from hexkit.campaign.reading.terrain import Terrains
from hexkit.campaign.reading.times import read_by_time
from hexkit.campaign.schema.files import KeyFile, MapFile
from hexkit.campaign.schema.key import HexEntry, LandmarkEntry, RoomEntry, Settings
from hexkit.campaign.spellings import read_die, read_icon
from hexkit.core.hexes import Hex
from hexkit.core.icons import DEFAULT_ICON
from hexkit.core.names import fold, unknown
from hexkit.core.problems import InputError, Problems, Where
from hexkit.core.times import ByTime, layered
from hexkit.core.weather import DEFAULT_STRIP

_BUILT_IN_DEFAULTS = {
    "threat": 12,
    "table": ByTime(),
    "hazards": ByTime(),
    "weather": ByTime.always(DEFAULT_STRIP),
}
# For each hex that several files describe: each one's text, and where that stands.
JoinedTexts = dict[Hex, list[tuple[str, Where]]]


class KeyReader:
    def __init__(
        self,
        atlas: Atlas,
        terrains: Terrains,
        tables: Collection[str],
        strips: Collection[str],
        seasons: Sequence[str],
        problems: Problems,
    ) -> None:
        self._atlas, self.terrains, self._problems = atlas, terrains, problems
        self._tables, self._strips, self._seasons = tables, strips, seasons
        self.stated_threats: list[tuple[int, Where]] = []
        self.joined_texts: JoinedTexts = {}

    def geography(
        self, files: Mapping[str, KeyFile], notes: Iterable[NoteEntry], defaults: Settings, where: Where
    ) -> Geography:
        """`where` is the [defaults] table."""
        atlas, terrains = self._atlas, self.terrains.by_key()
        campaign_wide = layered(_BUILT_IN_DEFAULTS, self.settings(defaults, where))
        by_terrain = {terrain.name: campaign_wide for terrain in terrains.values()} | {
            name: layered(campaign_wide, *(self.settings(*entry) for entry in reversed(entries)))
            for name, entries in self.terrains.entries.items()
        }
        geography = Geography(atlas.maps, atlas.ports, terrains, by_terrain)
        geography.regions = self._read_regions(files)
        in_regions: dict[Hex, tuple[str, ...]] = defaultdict(tuple)
        for region in geography.regions.values():
            for hex in region.hexes:
                in_regions[hex] += (region.name,)
        keyed = self._read_hexes(files)
        self._add_notes(notes, keyed)
        grids = {name: map.where.at("grid") for name, map in atlas.maps.items()}
        for hex, terrain in atlas.terrain.items():
            fields = keyed.get(hex) or {"where": grids[hex.map]}
            fields.setdefault("terrain", terrain)
            geography.put_cell(hex, regions=in_regions.get(hex, ()), **fields)
        for path in atlas.paths:
            geography.add_path(path)
        return geography

    def settings(self, entry: Settings, where: Where) -> dict[str, Any]:
        """Those that the entry states, as fields of a Cell."""
        stated: dict[str, Any] = {}
        if entry.threat is not None:
            with self._problems.reporting(where.at("threat")):
                stated["threat"] = read_die(entry.threat)
                self.stated_threats.append((stated["threat"], where.at("threat")))
        for key, typed in ("table", entry.table), ("hazards", entry.hazards), ("weather", entry.weather):
            if typed is not None:
                read = self._strip if key == "weather" else self._table
                stated[key] = read_by_time(typed, self._seasons, where.at(key), self._problems, read)
        return stated

    def _table(self, name: str, where: Where) -> str:
        if name and fold(name) not in self._tables:
            known = self._problems.worth_suggesting(self._tables)
            self._problems.error(where, unknown("table", name, known, "add it under [tables]"))
        return fold(name)

    def _strip(self, name: str, where: Where) -> str:
        if fold(name) in (*self._strips, DEFAULT_STRIP):
            return fold(name)
        fix = "add it under [weather.strips]"
        self._problems.error(where, unknown("weather strip", name, self._strips, fix))
        return DEFAULT_STRIP

    def _read_regions(self, files: Mapping[str, KeyFile]) -> dict[str, Region]:
        regions: dict[str, Region] = {}
        for file, document in files.items():
            for name, entry in document.region.items() if isinstance(document, MapFile) else ():
                where = Where(file, ("region", name))
                if first := regions.get(fold(name)):
                    self._problems.defined_twice(f'the region "{name}"', where, first.where, "rename one")
                hexes = self._atlas.area(entry.hexes, where.at("hexes"))
                settings = tuple(self.settings(entry, where).items())
                regions[fold(name)] = Region(name, hexes, entry.gm, entry.players, where, settings)
        return regions

    def _read_hexes(self, files: Mapping[str, KeyFile]) -> dict[Hex, dict[str, Any]]:
        keyed: dict[Hex, dict[str, Any]] = {}
        for file, document in files.items():
            for number, entry in document.hex.items():
                where = Where(file, ("hex", number))
                hex = self._atlas.hex(number, where)
                fields = self._fields(hex, HexEntry(gm=entry) if isinstance(entry, str) else entry, where)
                if hex in keyed:
                    self._problems.defined_twice(
                        f"hex {hex}", where, keyed[hex]["where"], "move its keys to one entry"
                    )
                elif hex:
                    keyed[hex] = fields
        return keyed

    def _add_notes(self, notes: Iterable[NoteEntry], keyed: dict[Hex, dict[str, Any]]) -> None:
        for each in notes:
            where = each.note.where
            if each.kind == HEX and (hex := self._atlas.hex(each.key, where.at("hex"))):
                fields = self._fields(hex, each.entry, where)
                keyed[hex] = self._joined(hex, keyed[hex], fields) if hex in keyed else fields

    def _joined(self, hex: Hex, old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
        """A note adds to what other notes and the TOML say of its hex, but may not contradict them."""
        where, joined = new["where"], new | old
        texts = self.joined_texts.setdefault(hex, [])
        for fields in (new,) if texts else (old, new):
            texts += ((fields[key], fields["where"].at(key)) for key in ("gm", "players"))
        for key in "gm", "players":
            joined[key] = "\n\n".join(filter(None, (old[key], new[key])))
        for key in "safe", "fixed":
            joined[key] = old[key] or new[key]
        joined["settings"] = tuple(dict((*new["settings"], *old["settings"])).items())
        stated = {"terrain": joined.get("terrain"), **dict(joined["settings"])}
        for key, value in ("terrain", new.get("terrain")), *new["settings"]:
            if value is not None and value != stated[key]:
                other = f"{old['where'].file} or another note"
                message = f"hex {hex} is given another {key} in {other} (keep one)"
                self._problems.error(where.at(key), message)
        here = {each.id: each for each in old["landmarks"]}
        for landmark in new["landmarks"]:
            first = here.setdefault(landmark.id, landmark)
            if first is not landmark:
                self._problems.defined_twice(
                    f'the landmark "{landmark.name}"', landmark.where, first.where, "keep one"
                )
        return joined | {"landmarks": tuple(here.values())}

    def _fields(self, hex: Hex | None, entry: HexEntry, where: Where) -> dict[str, Any]:
        """Those of a Cell."""
        fields = {
            "where": where,
            "settings": tuple(self.settings(entry, where).items()),
            "name": entry.name,
            "gm": entry.gm,
            "players": entry.players,
            "safe": entry.safe,
            "fixed": entry.fixed,
            "landmarks": self.landmarks(hex, entry.landmarks, where) if hex and entry.landmarks else (),
        }
        if entry.terrain is not None:
            fields["terrain"] = self.terrains.find(entry.terrain, where.at("terrain"))
        return fields

    def landmarks(self, hex: Hex, entries: Iterable[LandmarkEntry], where: Where) -> tuple[Landmark, ...]:
        """`where` is the hex's entry."""
        landmarks: dict[str, Landmark] = {}
        for index, each in enumerate(entries):
            landmark = self._landmark(hex, each, where.at("landmarks", index))
            if first := landmarks.get(landmark.id):
                self._problems.defined_twice(
                    f'the landmark "{each.name}"', landmark.where, first.where, "rename one"
                )
            landmarks[landmark.id] = landmark
        return tuple(landmarks.values())

    def icon(self, typed: str, where: Where) -> str:
        try:
            return read_icon(typed)
        except InputError as error:
            self._problems.error(where, str(error))
            return DEFAULT_ICON

    def rooms(self, entries: list[RoomEntry], landmark: Where) -> tuple[Room, ...]:
        return read_rooms(entries, landmark, self._problems) if entries else ()

    def _landmark(self, hex: Hex, entry: LandmarkEntry, where: Where) -> Landmark:
        if not entry.name.strip():
            self._problems.error(where, 'name is missing (add name = "...")')
        return Landmark(
            id=landmark_id(hex, entry.name),
            hex=hex,
            name=" ".join(entry.name.split()),
            where=where,
            alias=" ".join(entry.alias.split()),
            gm=entry.gm,
            players=entry.players,
            visibility=entry.visibility,
            height=entry.height,
            icon=self.icon(entry.icon, where.at("icon")),
            since=entry.since,
            link_names=tuple(entry.link_names),
            rooms=self.rooms(entry.rooms, where),
        )
