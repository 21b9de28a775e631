"""A view made ready to draw: its hexes indexed by place, with the paints and sizes that all layers share."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import TypeVar

from hexkit.core.display import TerrainLook
from hexkit.core.hexes import Axial, Hex, Point
from hexkit.render.map.dates import ALWAYS, Dates
from hexkit.render.map.geometry.curves import Box, Edges, heading, straight
from hexkit.render.map.geometry.sheet import MapLayout
from hexkit.render.map.options import APOTHEM, RADIUS, Geometry, MapOptions
from hexkit.render.map.paint.palette import PALETTES
from hexkit.render.map.paint.svg import Canvas, Node, group, merged, uses
from hexkit.views.map_view import D, MapCell, MapView

T = TypeVar("T")
Place = int  # a hex as one number, such that each neighbour is a fixed step away
Side = tuple[Place, int]

_LINE = 4096
_ACROSS, _ALONG = 1.5 * RADIUS, 2 * APOTHEM  # from a line of hexes to the next, and from hex to hex in one
_MANY_HEXES = 2000
_MANY_TO_PAN = 600
_FEW, _CROWD = 3, 40
_FLATTENED = 10  # things in one marker, which patches.js lays in one step


class Scene:
    """`cells` and `looks` include the rim beyond a window. `centres` holds only the hexes that are drawn."""

    def __init__(self, view: MapView, options: MapOptions, sheet: MapLayout) -> None:
        self.view, self.options, self.sheet = view, options, sheet
        self.palette = PALETTES[options.style]
        self.canvas = Canvas(options.id_prefix)
        self.has_history = options.layered
        self.steps = [line * _LINE + slant for line, slant in view.layout.steps.values()]
        self._drop = 0 if view.layout.odd_shifted else 0.5
        self.corners = Geometry(view.layout).corners
        self.outward = [
            heading((0, 0), (x + to_x, y + to_y))
            for (x, y), (to_x, to_y) in zip(self.corners, [*self.corners[1:], self.corners[0]], strict=True)
        ]
        self.cells = {self.place(cell.hex): cell for cell in view.cells}
        self._looks = looks = {look.name: look for look in view.terrains}
        self.looks = {place: looks[cell.terrain] for place, cell in self.cells.items() if cell.terrain}
        self.past_cells: dict[Place, list[MapCell]] = {}  # the earliest first
        for cell in sorted(self.ever(MapCell)[len(view.cells) :], key=lambda cell: cell.since):
            if cell.terrain and (place := self.place(cell.hex)) in self.looks:
                self.past_cells.setdefault(place, []).append(cell)
        window = options.window
        self.centres = {
            at: self.centre(at) for at, cell in self.cells.items() if not window or cell.hex in window
        }
        self.cleared: dict[Place, int] = defaultdict(int)  # where no terrain motif may stand: see `mask`
        self.shores: dict[Side, list[Point]] = {}  # by water hex and side; the ground fills it in
        self._is_large = (
            len(self.centres) >= _MANY_TO_PAN or window is not None
            if options.layered
            else len(self.centres) >= _MANY_HEXES and not options.frame
        )
        self._outline = straight(self.corners) + "z"

    def place(self, hex: Hex) -> Place:
        line, slant = self.view.layout.axial(hex)
        return line * _LINE + slant

    @cached_property
    def _places(self) -> dict[Hex, Place]:
        return {cell.hex: place for place, cell in self.cells.items()}

    def places(self, hexes: Iterable[Hex]) -> set[Place]:
        """Of those that are in the view."""
        return {self._places[hex] for hex in hexes if hex in self._places}

    def place_at(self, x: float, y: float) -> Place | None:
        """The drawn hex whose centre is nearest, if any is close."""
        across, along = (y, x) if self.view.layout.pointed else (x, y)
        across, along = across / _ACROSS, along / _ALONG - self._drop
        found, least = None, math.inf
        for line in (first := math.floor(across)), first + 1:
            slant = round(along - line / 2)
            aside, ahead = (across - line) * _ACROSS, (along - line / 2 - slant) * _ALONG
            place, square = line * _LINE + slant, aside * aside + ahead * ahead
            if square < least and -RADIUS <= aside <= RADIUS and place in self.centres:
                found, least = place, square
        return found

    def centre(self, place: Place) -> tuple[int, int]:
        """Of any hex, on the map or not."""
        line, slant = axial(place)
        across, along = round(line * _ACROSS), round((slant + line / 2 + self._drop) * _ALONG)
        return (along, across) if self.view.layout.pointed else (across, along)

    def hexagons(self, places: Iterable[Place], **attributes: object) -> Node | None:
        return merged(self.outlines(places), **attributes)

    def outlines(self, places: Iterable[Place]) -> list[str]:
        (x, y), rest = self.corners[0], self._outline
        centres = [self.centres.get(place) or self.centre(place) for place in places]
        return [f"M{across + x} {down + y}{rest}" for across, down in centres]

    def side(self, place: Place, side: int) -> list[Point]:
        (x, y), start, end = self.centre(place), self.corners[side], self.corners[side - 5]
        return [(x + start[0], y + start[1]), (x + end[0], y + end[1])]

    def shore_inset(self, place: Place, side: int, terrain: str | None) -> int:
        """How far lettering at the head (side 0) or foot (side 3) of a hex moves in, to stay off a coast."""
        if (shore := self.shores.get((place, side))) is None or not (terrain and self._looks[terrain].water):
            return 0
        if self.view.layout.pointed:
            return 32 if (place, (side - 1) % 6) in self.shores else 0
        depth = APOTHEM - min(abs(y - self.centres[place][1]) for _, y in shore[1:-1])
        return min(40, 8 * round(depth / 8))

    def stamps(self, key: Hashable, make: Callable[[], Node | None], places: Sequence[Place]) -> Node | None:
        """One drawing on each of many hexes."""
        if not self._is_large:
            href = self.canvas.define(key, make)
            return uses((href, *self.centres[place], 1) for place in places)
        runs = (places[at : at + _CROWD] for at in range(0, len(places), _CROWD))
        return group(self.canvas.marked(key, make, [self.centres[place] for place in run]) for run in runs)

    def crowd(self, nodes: Sequence[Node | None]) -> Node | None:
        """A group of very many small things, which are best given in order of place."""
        if not self._is_large or len(nodes) < _FEW:
            return group(nodes)
        size = _FLATTENED if self.options.window else _CROWD
        return group(self.canvas.flattened(nodes[at : at + size]) for at in range(0, len(nodes), size))

    def ever(self, kind: type[D]) -> list[D]:
        """Today's things of a kind and, on a map with history, those of the past."""
        return [thing for thing in self.view.ever(kind) if self.has_history or thing.until is None]

    def history(self, place: Place, aspect: Callable[[MapCell], T]) -> list[tuple[Dates, T]]:
        """One aspect of a hex, for each run of sessions in which it stays the same."""
        if place not in self.past_cells:
            return [(ALWAYS, aspect(self.cells[place]))]
        runs: list[tuple[Dates, T]] = []
        since = 0
        for value, cells in groupby([*self.past_cells[place], self.cells[place]], aspect):
            until = list(cells)[-1].until
            runs.append(((since, until), value))
            since = until or 0
        return runs

    def looks_of(self, place: Place) -> list[tuple[Dates, TerrainLook]]:
        """The history of a hex's terrain; empty under the fog."""
        if place in self.past_cells:
            return self.history(place, lambda cell: self._looks[cell.terrain or ""])
        return [(ALWAYS, self.looks[place])] if place in self.looks else []

    def unveiled(self, place: Place) -> int:
        """The session from which a hex's terrain is shown."""
        return (self.cells[place].seen or 0) if self.has_history and self.view.fogged else 0

    def dated(self, things: Iterable[tuple[Dates, T]], draw: Callable[[T], Node | None]) -> Node | None:
        """Each thing in a group that gives its sessions. On a map with no history, only today's."""
        nodes = []
        for (since, until), thing in things:
            if until is None and not (since and self.has_history):
                nodes.append(draw(thing))
            elif self.has_history and (until is None or since < until):
                display = None if until is None else "none"
                nodes.append(group([draw(thing)], data_since=since, data_until=until, display=display))
        return group(nodes)

    def dates(self, since: int | None, until: int | None = None) -> Dates:
        """A key for `dated`. With no history, all that is shown today has one key and is drawn together."""
        return (since or 0) if self.has_history else 0, until

    def layer(self, name: str, children: Iterable[Node | None], **attributes: object) -> Node | None:
        return group(children, class_=f"map-{name}" if self.options.layered else None, **attributes)

    def clear(self, box: Box) -> None:
        """Keeps terrain motifs out of a box."""
        for place in self.places_under(box):
            x, y = self.centres[place]
            self.cleared[place] |= mask(box.left - x, box.top - y, box.right - x, box.bottom - y)

    def places_under(self, box: Edges) -> Iterator[Place]:
        """The drawn hexes that may meet the box."""
        left, top, right, bottom = box
        if self.view.layout.pointed:
            left, top, right, bottom = top, left, bottom, right
        first, last = (top - RADIUS) / _ALONG - self._drop, (bottom + RADIUS) / _ALONG - self._drop
        for line in range(math.ceil((left - RADIUS) / _ACROSS), math.floor((right + RADIUS) / _ACROSS) + 1):
            for slant in range(math.ceil(first - line / 2), math.floor(last - line / 2) + 1):
                if line * _LINE + slant in self.centres:
                    yield line * _LINE + slant


def axial(place: Place) -> Axial:
    line = (place + _LINE // 2) // _LINE
    return line, place - line * _LINE


_SQUARE, _SQUARES = 10, 20
_FIRST_ROWS = [sum(1 << _SQUARES * row for row in range(count)) for count in range(_SQUARES + 1)]


def mask(left: float, top: float, right: float, bottom: float) -> int:
    """A box about a hex's centre as the bits of a coarse grid, so that two overlap if `one & other`."""
    first, last = max(0, int(left + RADIUS) // _SQUARE), min(_SQUARES, int(right + RADIUS) // _SQUARE + 1)
    upper, lower = max(0, int(top + RADIUS) // _SQUARE), min(_SQUARES, int(bottom + RADIUS) // _SQUARE + 1)
    if first >= last or upper >= lower:
        return 0
    return ((1 << last) - (1 << first)) * (_FIRST_ROWS[lower] - _FIRST_ROWS[upper])
