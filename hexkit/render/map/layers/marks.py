"""Stands landmarks, ports and the party on their hexes, and finds each name a place."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import merge
from itertools import zip_longest
from typing import NamedTuple

from hexkit.render.map.dates import Dates, at_once
from hexkit.render.map.geometry.curves import Box, Edges, along, heading, move, straight
from hexkit.render.map.layers.label_space import LabelSpace
from hexkit.render.map.layers.symbols import SYMBOL_RADIUS, symbol_href
from hexkit.render.map.options import RADIUS
from hexkit.render.map.paint.lettering import CAP_HEIGHT, Type, letter
from hexkit.render.map.paint.palette import Palette
from hexkit.render.map.paint.shaping import Face
from hexkit.render.map.paint.svg import Node, group, path, use, words
from hexkit.render.map.scene import Place, Scene
from hexkit.views.map_view import MapFlag, MapMark

_RANKS = ("known", "obvious", "sighted", "lair", "special", "hidden", "secret", "rumoured", "tale", "port")
_FLAG_TITLES = {"party": "The party", "lost": "The party, lost"}
_FACES: dict[str, Face] = {"known": "bold", "obvious": "bold", "party": "bold", "lost": "bold"}
# Where symbols stand, as (x, y, scale), in a hex that holds one, two, three, or four and more.
_STANDS = (
    ((0, -10, 1),),
    ((-32, -10, 0.84), (32, -10, 0.84)),
    ((-52, -8, 0.7), (0, -14, 0.7), (52, -8, 0.7)),
    ((-24, -28, 0.6), (24, -28, 0.6), (-48, 12, 0.6), (48, 12, 0.6), (0, 14, 0.6)),
)
# And where a flag stands beside none, one, or more. It keeps within the hex, so that a tap on it opens that.
_FLAG_STANDS = ((-8, -10, 1), (53, -12, 0.74), (40, -44, 0.6))
_FLAGS_ROUND = [
    (hand * x, y, size)
    for x, y, size in ((56, -12, 0.66), (40, -46, 0.55), (46, 32, 0.55))
    for hand in (1, -1)
]
_MOST_ON_AN_OVERVIEW = 60


class _Symbol(NamedTuple):
    state: str
    icon: str
    label: str
    dates: Dates
    ruined: bool = False
    x: float = 0
    y: float = 0
    scale: float = 1
    lean: float = 0  # towards the side of the hex that it stands on, where it shares one

    @property
    def box(self) -> Box:
        return Box.about(self.x, self.y, *(2 * SYMBOL_RADIUS * self.scale,) * 2)


class Marks:
    """Making one takes room for the symbols. `labels` then takes what it can for their names."""

    def __init__(self, scene: Scene, space: LabelSpace) -> None:
        self._scene, self._space = scene, space
        by_place = self._by_place()
        self._symbols = [each for place in sorted(by_place) for each in self._stood(place, by_place[place])]
        self._flags = list(self._party(by_place))
        for each in (*self._symbols, *self._flags):
            space.take(each.box.grown(-2 * each.scale), each.dates)
            space.shun(each.box.grown(14), each.dates)

    def symbols(self) -> Node | None:
        return self._layer("marks", [(each.dates, self._draw(each)) for each in self._symbols])

    def party(self) -> Node | None:
        return self._layer("party", [(each.dates, self._draw(each)) for each in self._flags])

    def labels(self) -> Node | None:
        """Today's go first, and of those the ones in crowded hexes, which have least choice."""
        named = [each for each in (*self._symbols, *self._flags) if each.label.strip()]
        named.sort(key=lambda each: (each.dates[1] is not None, each.scale, abs(each.lean)))
        return self._layer("labels", [(each.dates, self._label(each)) for each in named])

    def _layer(self, name: str, nodes: list[tuple[Dates, Node | None]]) -> Node | None:
        dated: dict[Dates, list[Node | None]] = defaultdict(list)
        for dates, node in nodes:
            dated[dates].append(node)
        return self._scene.layer(name, [self._scene.dated(dated.items(), self._scene.crowd)])

    def _by_place(self) -> dict[Place, list[_Symbol]]:
        scene = self._scene
        marks, ports = scene.ever(MapMark), scene.view.ports
        if scene.options.overview:
            ranked = sorted(marks, key=lambda mark: (mark.until is not None, _RANKS.index(mark.state)))
            chief = {mark.hex for mark in ranked[:_MOST_ON_AN_OVERVIEW]}
            marks, ports = [mark for mark in marks if mark.hex in chief], ()
        found: dict[Place, list[_Symbol]] = defaultdict(list)
        for mark in marks:
            dates = scene.dates(mark.since, mark.until)
            found[scene.place(mark.hex)].append(
                _Symbol(mark.state, mark.icon, mark.label, dates, mark.ruined)
            )
        for port in ports:
            if cell := scene.cells.get(place := scene.place(port.hex)):
                known = cell.seen if cell.visited is None else cell.visited
                dates = scene.dates(known if scene.view.fogged else 0)
                found[place].append(_Symbol("port", "port", f"to {port.to}", dates))
        return {place: symbols for place, symbols in found.items() if place in scene.centres}

    def _stood(self, place: Place, symbols: list[_Symbol]) -> Iterator[_Symbol]:
        x, y = self._scene.centres[place]
        zoom = self._scene.sheet.zoom**0.85 if self._scene.options.overview else 1
        for dates, shown in _runs(symbols):
            shown.sort(key=lambda each: _RANKS.index(each.state))
            stands = _stands(1 if zoom > 1 else len(shown))
            for each, (dx, dy, scale) in zip(shown, stands, strict=False):
                yield each._replace(dates=dates, x=x + dx, y=y + dy, scale=scale * zoom, lean=dx / 40)

    def _party(self, marked: dict[Place, list[_Symbol]]) -> Iterator[_Symbol]:
        scene = self._scene
        flags: dict[Place, list[_Symbol]] = defaultdict(list)
        for flag in dict.fromkeys(scene.ever(MapFlag)):
            if (place := scene.place(flag.hex)) in scene.centres:
                state = "lost" if flag.lost else "party"
                flags[place].append(_Symbol(state, state, flag.name, scene.dates(flag.since, flag.until)))
        for place, here in flags.items():
            x, y = scene.centres[place]
            for dates, shown in _runs(here):
                beside = sum(at_once(dates, each.dates) for each in marked.get(place, ()))
                alone = [_FLAG_STANDS[min(beside, len(_FLAG_STANDS) - 1)]]
                stands = alone if len(shown) == 1 else _FLAGS_ROUND if beside else _stands(len(shown))
                for each, (dx, dy, scale) in zip(shown, stands, strict=False):
                    yield each._replace(dates=dates, x=x + dx, y=y + dy, scale=scale * scene.sheet.zoom)

    def _palette(self, each: _Symbol) -> Palette:
        number = self._scene.view.party_number(each.label) if each.state in _FLAG_TITLES else 0
        return self._scene.palette.of_party(number)

    def _draw(self, each: _Symbol) -> Node:
        href = symbol_href(self._scene.canvas, self._palette(each), each.state, each.icon, each.ruined)
        label = each.label or _FLAG_TITLES.get(each.state)
        title = [Node("title", {}, text=words(label))] if label else []
        return use(href, each.x, each.y, each.scale)._replace(children=title)

    def _label(self, each: _Symbol) -> Node | None:
        scene = self._scene
        size = max(27, 6.5 * scene.sheet.point if scene.options.overview else 1.03 * scene.sheet.small_type)
        face = "italic" if each.ruined else _FACES.get(each.state, "italic")
        size *= 0.88 if each.state == "port" else 1 if face == "bold" else 1.06
        choice = self._space.best(_choices(each, face, size), each.dates)
        if choice is None:
            return None
        box, (lines, type, width, across) = choice
        align = 0.5 - across / 2 if abs(across) == 1 else 0.5
        x, y = box.middle[0] + (align - 0.5) * width, box.top + type.size * (CAP_HEIGHT + 0.1)
        palette = self._palette(each)
        inks = {"port": palette.shore, "party": palette.party, "lost": palette.party}
        ink, halo = inks.get(each.state, palette.ink), palette.plate
        name = letter(scene.canvas, lines, type, x, y, fill=ink, align=align, halo=halo, typed=each.label)
        return group([leader, name]) if (leader := _leader(each, box, ink, size)) else name


def _runs(symbols: list[_Symbol]) -> Iterator[tuple[Dates, list[_Symbol]]]:
    """Each run of sessions in which a hex shows the same symbols, with those symbols."""
    changes = sorted({date for each in symbols for date in each.dates if date is not None})
    for dates in zip_longest(changes, changes[1:]):
        if shown := [each for each in symbols if at_once(dates, each.dates)]:
            yield dates, shown


def _stands(count: int) -> Sequence[tuple[float, float, float]]:
    return _STANDS[min(count, len(_STANDS)) - 1]


def _leader(each: _Symbol, box: Box, ink: str, size: float) -> Node | None:
    """A line from a symbol to a label that had to stand apart from it."""
    centre, radius = (each.x, each.y), SYMBOL_RADIUS * each.scale
    nearest = min(max(each.x, box.left + 4), box.right - 4), min(max(each.y, box.top + 4), box.bottom - 4)
    if math.dist(centre, nearest) < radius * 1.35:
        return None
    start = along(centre, heading(centre, nearest), radius)
    return path(move(start) + straight([start, nearest]), stroke=ink, stroke_width=round(size / 10, 1))


# (cost, across, down): which way a label's box lies from its symbol, from -1 to 1.
_SPOTS = (
    *((0, 0, 1), (0.6, 0.3, 1), (0.6, -0.3, 1), (1.2, 1, 0), (1.4, -1, 0), (1.5, 0.6, 1), (1.5, -0.6, 1)),
    *((1.6, 1, 0.5), (1.6, 1, -0.5), (1.8, -1, 0.5), (1.8, -1, -0.5), (2, 0, -1), (2.4, 0.9, 0.9)),
    *(
        (2.4, -0.9, 0.9),
        (2.8, 0.9, -0.9),
        (2.8, -0.9, -0.9),
        (3, 1, -1),
        (3, -1, -1),
        (4.5, 0, 1.7),
        (7, 0, 2.5),
    ),
    # At the end of a leader, where the name would otherwise be left off.
    *((8 + abs(down), across, down) for down in (1.6, -1.6, 2.3, -2.3, 3) for across in (0.5, -0.5, 1, -1)),
    *((9, across, down) for down in (0, 0.6, -0.6) for across in (1.4, -1.4)),
)
_Lettered = tuple[list[str], Type, float, float]  # with its width, and its way across


def _choices(each: _Symbol, face: Face, size: float) -> Iterator[tuple[float, Edges, _Lettered]]:
    """Every way to set the label near its symbol, the best first."""
    costs, letterings = [], []
    widest = 3.2 * RADIUS * max(1, size / 36)
    for shrink_cost, type in ((0, Type(face, size)), (3.5, Type(face, size * 0.86))):
        for count in range(1, min(3, len(each.label.split())) + 1):
            lines = type.balanced(each.label, count)
            if max(map(type.width, lines)) > widest:
                lines, count = type.wrapped(each.label, widest, 3), 5
            width = max(map(type.width, lines), default=0)
            costs.append(shrink_cost + 0.7 * (count - 1) + max(0, width / size - 7) / 1.5)
            letterings.append((lines, type, width, type.height(len(lines)) + 0.26 * type.size))
    reach = SYMBOL_RADIUS * each.scale - 1
    ways = (_ways(own, index, each.lean) for index, own in enumerate(costs))
    for cost, index, across, down in merge(*ways):
        lines, type, width, height = letterings[index]
        x, y = each.x + across * (reach + width / 2 + 4), each.y + down * (reach + height / 2)
        edges = x - (width + 7) / 2, y - height / 2, x + (width + 7) / 2, y + height / 2
        yield cost, edges, (lines, type, width, across)


def _ways(own: float, index: int, lean: float) -> Iterator[tuple[float, int, float, float]]:
    """A lettering, by its index, at each spot: the cheapest first."""
    return ((own + cost, index, across, down) for cost, across, down in _spots(lean))


@cache
def _spots(lean: float) -> list[tuple[float, float, float]]:
    return sorted(
        (cost + abs(lean) * abs(across - 0.55 * lean), across, down) for cost, across, down in _SPOTS
    )
