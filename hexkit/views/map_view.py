"""All that goes into drawing one map. The players' holds only what they know."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from hexkit.core.display import TerrainLook
from hexkit.core.hexes import Hex, Layout


class Dated(Struct, frozen=True, kw_only=True):
    """Is on the map after session `since` (0 is the start), and no longer after session `until`."""

    since: int = 0
    until: int | None = None  # None if it is there today


D = TypeVar("D", bound=Dated)


class MapCell(Dated, frozen=True):
    """A hex has a cell for each run of sessions in which its terrain and badge stay the same.

    `seen` and `visited` are the sessions from which the players have done so, whatever the cell's own span.
    """

    hex: Hex
    terrain: str | None  # None under the fog, and in the margin of blank hexes
    badge: str = ""  # the GM's: a threat die or a cost, such as "d12", "safe" or "4 h"
    danger: float = 0  # the GM's: the badge as a shade, from 0 (least) to 1 (most)
    seen: int | None = None
    visited: int | None = None


class MapMark(Dated, frozen=True):
    """A landmark.

    For the players it is `sighted` (an icon with no label), `rumoured` (a label with no icon) or `known`;
    a `tale` is the name of a piece of lore that points to the hex, and has no icon.
    For the GM it is `known`, `obvious`, `hidden` or `secret`, or a `lair` or `special` placed in play.
    """

    hex: Hex
    state: Literal["sighted", "rumoured", "tale", "known", "obvious", "hidden", "secret", "lair", "special"]
    icon: str
    label: str
    ruined: bool = False


class MapEdge(Dated, frozen=True, order=True):
    """One step of a path. Water flows from `start` to `end`. Either end may be under the fog."""

    kind: Literal["river", "creek", "road", "trail"]
    start: Hex
    end: Hex


class MapRegion(Dated, frozen=True):
    name: str
    hexes: tuple[Hex, ...]


class MapFaction(Dated, frozen=True):
    """The hexes that a faction holds, for the GM. Several may hold one hex."""

    name: str
    hexes: tuple[Hex, ...]


class MapFlag(Dated, frozen=True):
    """Where a group stands. A `lost` one is where the players last knew themselves to be."""

    hex: Hex
    lost: bool = False
    name: str = ""  # of its party, where there are several


class MapPort(Struct, frozen=True):
    hex: Hex
    to: str  # the title of the map that it leads to


class MapTrack(Struct, frozen=True):
    """An unbroken walk, in one session. It may be one hex long."""

    session: int
    hexes: tuple[Hex, ...]
    name: str = ""  # of its party, where there are several


class MapView(Struct, frozen=True):
    """Every field but `past` holds today's."""

    name: str
    title: str
    layout: Layout
    sea: bool
    miles: float  # across a hex
    terrains: tuple[TerrainLook, ...]  # those of today's cells and of past ones, by name
    cells: tuple[MapCell, ...]  # by column, then row; never empty. A margin may have negative numbers
    edges: tuple[MapEdge, ...] = ()
    marks: tuple[MapMark, ...] = ()
    regions: tuple[MapRegion, ...] = ()
    factions: tuple[MapFaction, ...] = ()
    flags: tuple[MapFlag, ...] = ()
    past: tuple[Dated, ...] = ()  # all that has an `until`. Only the sites draw it
    ports: tuple[MapPort, ...] = ()
    tracks: tuple[MapTrack, ...] = ()
    parties: tuple[str, ...] = ()  # the names on flags and tracks, in the order that gives them their colours
    badge_title: str = ""  # such as "Threat die"; empty on the players' map
    badges_change: bool = False  # in play, so the pack's map leaves room to pencil new ones
    fogged: bool = False  # the players' map

    @property
    def party(self) -> tuple[Hex, ...]:
        return tuple(dict.fromkeys(flag.hex for flag in self.flags))

    def party_number(self, name: str) -> int:
        return self.parties.index(name) if name in self.parties else 0

    def ever(self, kind: type[D]) -> list[D]:
        """Today's things of one kind, and then those of the past."""
        return [*getattr(self, _FIELDS[kind]), *(thing for thing in self.past if isinstance(thing, kind))]

    def undated(self) -> "MapView":
        """As it is today, and as if it had always been so."""
        today = {
            field: tuple(replace(each, since=0) if each.since else each for each in getattr(self, field))
            for field in _FIELDS.values()
        }
        return replace(self, past=(), **today)

    def emptied(self) -> "MapView":
        """With nothing dated in it."""
        return replace(self, past=(), **dict.fromkeys(_FIELDS.values(), ()))

    def adding(self, things: Iterable[Dated]) -> "MapView":
        """Puts each thing at the end of its own field, or of `past` if it has ended."""
        added: dict[str, list[Dated]] = {}
        for thing in things:
            added.setdefault(_FIELDS[type(thing)] if thing.until is None else "past", []).append(thing)
        return replace(self, **{field: (*getattr(self, field), *more) for field, more in added.items()})


_FIELDS: dict[type[Dated], str] = {
    MapCell: "cells",
    MapEdge: "edges",
    MapMark: "marks",
    MapRegion: "regions",
    MapFaction: "factions",
    MapFlag: "flags",
}


def spans(versions: Iterable[tuple[int, D | None]]) -> Iterator[D]:
    """Dates one thing's versions, which come undated, in order, each with the session that brought it.

    None means that it is gone. Only a session's last version counts, and a repeat is no change.
    """
    since, held = 0, None
    for session, version in dict(versions).items():
        if version != held:
            if held is not None:
                yield replace(held, since=since, until=session)
            since, held = session, version
    if held is not None:
        yield replace(held, since=since) if since else held
