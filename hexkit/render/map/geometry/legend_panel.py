"""What a map's legend lists, and how much room the furniture takes. All lengths are in points."""

import math

from msgspec import Struct

from hexkit.core.names import capital
from hexkit.render.map.options import MapOptions
from hexkit.render.map.paint.lettering import Type
from hexkit.views.map_view import D, MapCell, MapEdge, MapFaction, MapFlag, MapMark, MapRegion, MapView

INSET = 10
ROW = 16.5
SWATCH = 23
HEAD = 50  # of a panel below the map: the title, scale bar and compass
INSTRUMENTS = 86  # the height of the compass and scale bar at the foot of a panel beside it
ENTRY_TYPE = Type("italic", 8.5)
TITLE_TYPE = Type("capitals", 19, 0.03)

_WIDEST_ENTRY, _WIDEST_WRAPPED = 90, 120
_NARROWEST_COLUMN = 100
_MOST_FACTIONS_PRINTED = 16
_PATHS = {"river": "River", "creek": "Creek", "road": "Road", "trail": "Trail"}
_STATES = {
    "known": "Known place",
    "sighted": "Sighted",
    "rumoured": "Rumoured",
    "tale": "A tale points here",
    "obvious": "Obvious",
    "hidden": "Hidden",
    "secret": "Secret",
    "lair": "Lair",
    "special": "Special",
    "ruin": "Destroyed",
}


class LegendEntry(Struct, frozen=True):
    kind: str  # terrain, path, mark, fog, sign, party, faction or badge; for the sites, danger or knowledge
    name: str
    label: str
    danger: float = 0


class Panel(Struct, frozen=True):
    beside: bool
    width: float
    height: float
    title: tuple[str, ...]
    title_type: Type
    entries: tuple[LegendEntry, ...]
    columns: int

    @property
    def rows(self) -> int:
        return math.ceil(len(self.entries) / self.columns)

    @property
    def legend_top(self) -> float:
        return self.title_type.height(len(self.title)) + 3.4 * INSET if self.beside else HEAD


def panel_below(heading: str, entries: tuple[LegendEntry, ...], width: float) -> Panel:
    columns = max(1, int((width - 2 * INSET) // _column_width(entries)))
    title, type = _title(heading, max(60, width - 170), 2)
    height = HEAD + math.ceil(len(entries) / columns) * ROW + INSET * 0.7
    return Panel(False, width, height, title, type, entries, columns)


def panel_beside(heading: str, entries: tuple[LegendEntry, ...], height: float) -> Panel | None:
    """None if the legend is too long for that height."""
    for columns in (1, 2, 3):
        width = max(_NARROWEST_COLUMN, columns * _column_width(entries))
        panel = Panel(True, width + 2 * INSET, 0, *_title(heading, width, 3), entries, columns)
        needed = panel.legend_top + panel.rows * ROW + INSTRUMENTS
        if needed <= height:
            return Panel(True, panel.width, needed, panel.title, panel.title_type, entries, columns)
    return None


def legend(view: MapView, options: MapOptions) -> list[LegendEntry]:
    """Only what is on the map, or on a layered map what ever was."""

    def drawn(kind: type[D]) -> list[D]:
        return [thing for thing in view.ever(kind) if options.layered or thing.until is None]

    cells = options.window.among(drawn(MapCell)) if options.window else drawn(MapCell)
    hexes, terrains = {cell.hex for cell in cells}, {cell.terrain for cell in cells}
    paths = {edge.kind for edge in drawn(MapEdge) if edge.start in hexes or edge.end in hexes}
    marks = [mark for mark in drawn(MapMark) if mark.hex in hexes]
    states = {*(mark.state for mark in marks), *("ruin" for mark in marks if mark.ruined)}
    fog = {"Unknown" if not c.terrain else "Seen" if c.visited is None else "Visited" for c in cells}
    flags = {(flag.name, flag.lost) for flag in drawn(MapFlag) if flag.hex in hexes}
    walkers = {each.name for each in view.tracks if len(each.hexes) > 1 and not hexes.isdisjoint(each.hexes)}
    parties = walkers | {name for name, _ in flags}
    factions = dict.fromkeys(each.name for each in drawn(MapFaction) if not hexes.isdisjoint(each.hexes))
    close = not options.overview
    badged = next((cell for cell in cells if cell.badge), None) if close and view.badge_title else None
    signs = {
        ("port", "Port"): close and any(port.hex in hexes for port in view.ports),
        ("region", "Region"): any(not hexes.isdisjoint(region.hexes) for region in drawn(MapRegion)),
        ("party", "The party"): ("", False) in flags,
        ("lost", "Lost since here"): any(lost for _, lost in flags),
        ("track", "Their track"): "" in walkers,
    }
    return [
        *(LegendEntry("terrain", t.name, capital(t.name)) for t in view.terrains if t.name in terrains),
        *(LegendEntry("path", kind, label) for kind, label in _PATHS.items() if kind in paths),
        *(
            LegendEntry("fog", name, name)
            for name in ("Visited", "Seen", "Unknown")
            if view.fogged and name in fog
        ),
        *(LegendEntry("mark", state, label) for state, label in _STATES.items() if state in states),
        *(LegendEntry("sign", name, label) for (name, label), shown in signs.items() if shown),
        *(LegendEntry("party", name, name) for name in view.parties if name in parties),
        *([LegendEntry("badge", badged.badge, view.badge_title, badged.danger)] if badged else []),
        *(LegendEntry("faction", name, name) for name in factions),
    ]


def printed_legend(view: MapView, options: MapOptions) -> tuple[LegendEntry, ...]:
    """Cut down to what a panel has room for."""
    entries = legend(view, options)
    surplus = set([entry for entry in entries if entry.kind == "faction"][_MOST_FACTIONS_PRINTED:])
    return tuple(entry for entry in entries if entry not in surplus)


def entry_lines(label: str) -> tuple[list[str], Type]:
    """A long label takes two lines of its row, and smaller type if it must."""
    if ENTRY_TYPE.width(label) <= _WIDEST_ENTRY:
        return [label], ENTRY_TYPE
    lines = ENTRY_TYPE.balanced(label, 2)
    for size in (7.5, 7, 6.5):
        type = Type(ENTRY_TYPE.face, size)
        if max(map(type.width, lines)) <= _WIDEST_ENTRY:
            return lines, type
    return type.wrapped(label, _WIDEST_WRAPPED, 2), type


def _column_width(entries: tuple[LegendEntry, ...]) -> float:
    labels = (entry_lines(entry.label) for entry in entries)
    return SWATCH + 5 + max((type.width(line) for lines, type in labels for line in lines), default=0)


def _title(title: str, width: float, most: int) -> tuple[tuple[str, ...], Type]:
    """As large as will fit, on so many lines at most."""
    for size in (19, 17, 15, 13, 11):
        type = Type(TITLE_TYPE.face, size, TITLE_TYPE.tracking)
        for count in range(1, most + 1):
            lines = type.balanced(title, count)
            if max(map(type.width, lines)) <= width and type.height(count) < 16 * most - 4:
                return tuple(lines), type
    return tuple(type.wrapped(title, width, most)), type
