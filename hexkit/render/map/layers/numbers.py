"""Hex numbers, in single-stroke figures: a tenth of the size of a font's outlines, and quick to print."""

from collections import defaultdict
from collections.abc import Container
from functools import cache, partial

from hexkit.core.colours import mixed
from hexkit.core.display import TerrainLook
from hexkit.render.map.dates import ALWAYS, Dates, overlap
from hexkit.render.map.geometry.curves import Edges, numbers
from hexkit.render.map.layers.fog import FADE
from hexkit.render.map.paint.lettering import CAP_HEIGHT
from hexkit.render.map.paint.palette import is_dark
from hexkit.render.map.paint.svg import Node, group, merged
from hexkit.render.map.scene import Place, Scene

_HEIGHT, _ADVANCE = 20, 16
_CROWDED = 28  # the size at which numbers reach the terrain's glyphs
# Where the pen goes down, its strokes, and where it lifts.
_FIGURES = {
    "0": ((6, 0), "c-8 0-8 20 0 20s8-20 0-20", (6, 0)),
    "1": ((2, 4), "l5-4v20", (7, 20)),
    "2": ((1, 4), "c2-6 12-5 10 3q-2 5-10 13h11", (12, 20)),
    "3": ((1, 2), "c10-6 14 7 3 7c12 0 8 15-4 10", (0, 19)),
    "4": ((9, 20), "v-20l-9 14h13", (13, 14)),
    "5": ((11, 0), "h-9l-1 9c14-4 14 15-1 10", (0, 19)),
    "6": ((10, 0), "c-12 1-12 20-4 20c8 0 8-17-5-9", (1, 11)),
    "7": ((0, 0), "h12l-8 20", (4, 20)),
    "8": ((6, 9), "c-8-3-5-9 0-9s8 6 0 9s-6 11 0 11s8-8 0-11", (6, 9)),
    "9": ((2, 20), "c12-1 12-20 4-20c-8 0-8 17 5 9", (11, 9)),
}


def number_box(scene: Scene, place: Place) -> Edges:
    scale, (x, y) = _scale(scene), scene.centres[place]
    width = _ADVANCE * len(scene.cells[place].hex.number) * scale
    top = y + _top(scene, place, scene.cells[place].terrain)
    return x - width / 2, top - 2, x + width / 2, top + _HEIGHT * scale + 2


def draw_numbers(scene: Scene, crossed: Container[Place]) -> Node | None:
    """A number has a halo where lines may run under it, as paths do in the `crossed` hexes."""
    scale, palette, fogged = _scale(scene), scene.palette, scene.view.fogged
    figures: dict[Dates, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    halos: dict[Dates, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    inks = {
        t.name: palette.plate if is_dark(palette.ground(t.colour)) else palette.faint
        for t in scene.view.terrains
    }
    crowded, coastal = scene.sheet.small_type > _CROWDED, {place for place, _ in scene.shores}
    unknown = mixed(palette.faint, palette.paper, 0.28) if palette.coloured else palette.ink
    for place in scene.centres:
        cell = scene.cells[place]
        _, column, row = cell.hex
        if column < 0 or row < 0:
            continue
        seen = scene.unveiled(place) if fogged else 0
        if seen or not cell.terrain:
            figures[0, seen or None][unknown].append(_number(scene, place, None, scale))
        for dates, look in scene.looks_of(place):
            shown, data = (
                (seen, dates[1]) if seen > dates[0] else dates,
                _number(scene, place, look.name, scale),
            )
            figures[shown][inks[look.name]].append(data)
            if crowded or place in crossed or (not palette.coloured and (fogged or place in coastal)):
                for when, colour in _backdrops(scene, place, look):
                    halos[overlap(shown, when)][colour].append(data)
    nodes = [
        scene.dated(halos.items(), partial(_stroked, 11)),
        scene.dated(figures.items(), partial(_stroked, 2.5)),
    ]
    return scene.layer("numbers", nodes, transform=f"scale({scale:g})")


def _number(scene: Scene, place: Place, terrain: str | None, scale: float) -> str:
    (_, column, row), (x, y) = scene.cells[place].hex, scene.centres[place]
    digits = 3 if column > 99 or row > 99 else 2
    left, top, strokes = _head(column, digits)
    left, top = left + round(x / scale), top + round((y + _top(scene, place, terrain)) / scale)
    return f"M{left} {top}{strokes}{_tail(column % 10, row, digits)}"


@cache
def _head(column: int, digits: int) -> tuple[int, int, str]:
    """Where the pen goes down for a column's figures, and their strokes."""
    figures = f"{column:0{digits}}"
    (left, top), first, _ = _FIGURES[figures[0]]
    return left - digits * _ADVANCE + 2, top, first + _strokes(figures)


@cache
def _tail(after: int, row: int, digits: int) -> str:
    return _strokes(f"{after}{row:0{digits}}")


def _stroked(width: float, by_colour: dict[str, list[str]]) -> Node | None:
    return group((merged(data, stroke=colour) for colour, data in by_colour.items()), stroke_width=width)


def _backdrops(scene: Scene, place: Place, look: TerrainLook) -> list[tuple[Dates, str]]:
    """The colour of the hex as the sessions go by."""
    cell, palette = scene.cells[place], scene.palette
    colour = palette.ground(look.colour)
    if not scene.view.fogged:
        return [(ALWAYS, colour)]
    faded = (
        scene.dates(cell.seen, cell.visited),
        mixed(colour, palette.paper, FADE) if palette.coloured else colour,
    )
    return [faded] if cell.visited is None else [faded, (scene.dates(cell.visited), colour)]


def _scale(scene: Scene) -> float:
    return round(scene.sheet.small_type * CAP_HEIGHT / _HEIGHT + 0.005, 2)


def _top(scene: Scene, place: Place, terrain: str | None) -> int:
    return (-70 if scene.view.layout.pointed else -77) + scene.shore_inset(place, 0, terrain)


def _strokes(digits: str) -> str:
    """From where the pen lifts after the first figure, the rest."""
    return "".join(map(_next_figure, digits, digits[1:]))


@cache
def _next_figure(before: str, digit: str) -> str:
    (x, y), (down, strokes, _) = _FIGURES[before][2], _FIGURES[digit]
    return f"m{numbers((down[0] + _ADVANCE - x, down[1] - y))}{strokes}"
