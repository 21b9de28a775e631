"""The GM's threat die or cost in each hex, the blank beside it for a pencil, and the shading by danger."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial

from hexkit.core.colours import mixed
from hexkit.core.hexes import Point
from hexkit.render.map.dates import Dates
from hexkit.render.map.geometry.curves import Box, Edges
from hexkit.render.map.paint.lettering import CAP_HEIGHT, Type, letter
from hexkit.render.map.paint.palette import Palette
from hexkit.render.map.paint.svg import Canvas, Node, group
from hexkit.render.map.scene import Place, Scene
from hexkit.views.map_view import MapCell

_GRAVE = 0.8  # the danger from which a badge is printed in reverse
_BLANK = 44, 30
_Badge = tuple[str, float, Point]  # its text, its danger and where in its hex it stands


def badge_boxes(scene: Scene, place: Place) -> Iterator[Edges]:
    """Where the hex's badge may stand, the best first. In pencil, only the badge and then its blank."""
    cell, (x, y), options = scene.cells[place], scene.centres[place], scene.options
    if cell.badge:
        width, height = _size(cell.badge, scene.sheet.badge_type)
        inset = scene.shore_inset(place, 3, cell.terrain)
        for across, down in _spots(width, scene.view.layout.pointed, options.pencil, inset):
            left, top = x + across - width / 2, y + down - height / 2
            yield left, top, left + width, top + height
            if options.pencil:
                width, height = _BLANK


def draw_badges(scene: Scene, moved: Mapping[Place, int]) -> Node | None:
    """`moved` says which of their boxes some badges have had to take."""
    badges: dict[Dates, dict[_Badge, list[Place]]] = defaultdict(lambda: defaultdict(list))
    alike: dict[tuple[Dates, str, float, int, int], list[Place]] = defaultdict(list)
    for place in scene.centres:
        for dates, (text, danger, terrain) in scene.history(place, _aspect):
            if text:
                alike[dates, text, danger, scene.shore_inset(place, 3, terrain), moved.get(place, 0)].append(
                    place
                )
    for (dates, text, danger, inset, spot), places in alike.items():
        width, _ = _size(text, scene.sheet.badge_type)
        spots = _spots(width, scene.view.layout.pointed, scene.options.pencil, inset)
        badges[dates][text, round(danger, 1), spots[spot]] += places
        if scene.options.pencil:
            badges[dates]["", 0, spots[1]] += places
    draw = partial(badge, scene.canvas, scene.palette, scene.sheet.badge_type)

    def stamped(some: dict[_Badge, list[Place]]) -> Node | None:
        return group(scene.stamps(key, partial(draw, *key), places) for key, places in some.items())

    return scene.layer("badges", [scene.dated(badges.items(), stamped)])


def badge(canvas: Canvas, palette: Palette, size: float, text: str, danger: float, at: Point) -> Node | None:
    """With no text, a blank to write in."""
    if not text:
        return _plate(Box.about(*at, *_BLANK), fill="#fff", stroke=palette.faint, stroke_width=1)
    grave = danger >= _GRAVE
    fill = palette.ink if grave else palette.plate
    if palette.coloured:
        fill = (
            mixed(palette.accent, "#4a1712", danger - _GRAVE) if grave else mixed(fill, "#e9a23b", danger**2)
        )
    opacity = round(min(1, 0.62 + danger), 2) if palette.coloured else None
    plate = _plate(Box.about(*at, *_size(text, size)), fill=fill, fill_opacity=opacity)
    baseline = at[1] + size * CAP_HEIGHT / 2 + 0.3
    ink = palette.plate if grave else palette.ink
    return group([plate, letter(canvas, [text], Type("sans", size), at[0], baseline, fill=ink)])


def danger_paint(palette: Palette, danger: float) -> dict[str, object]:
    return {"fill": "#8c1230" if palette.coloured else palette.ink, "fill_opacity": round(0.62 * danger, 2)}


def draw_danger(scene: Scene) -> Node | None:
    shades: dict[tuple[Dates, float], list[Place]] = defaultdict(list)
    for place in scene.centres:
        for dates, danger in scene.history(place, lambda cell: round(cell.danger, 2)):
            if danger:
                shades[dates, danger].append(place)
    hexagons = (
        (dates, scene.hexagons(places, **danger_paint(scene.palette, danger)))
        for (dates, danger), places in shades.items()
    )
    return scene.layer("danger", [scene.dated(hexagons, lambda node: node)], display="none")


def _aspect(cell: MapCell) -> tuple[str, float, str | None]:
    return cell.badge, cell.danger, cell.terrain


def _plate(box: Box, **attributes: object) -> Node:
    left, top, width, height = (round(n, 1) for n in (box.left, box.top, box.width, box.height))
    return Node("rect", {"x": left, "y": top, "width": width, "height": height, "rx": 8, **attributes})


@lru_cache(maxsize=256)
def _size(text: str, size: float) -> Point:
    return Type("sans", size).width(text) + 0.36 * size, 0.86 * size


@lru_cache(maxsize=256)
def _spots(width: float, pointed: bool, pencil: bool, inset: int) -> list[Point]:
    """About the centre, the best first: the foot of the hex, then its sides and shoulders."""
    foot, side = (62 if pointed else 65) - inset, round((84 if pointed else 91) - width / 2)
    others: list[Point] = [
        (side, 0),
        (-side, 0),
        (side - 14, 30),
        (14 - side, 30),
        (side - 14, -32),
        (14 - side, -32),
    ]
    if not pencil:
        return [(0, foot), *others]
    foot -= 12 if pointed else 0
    return [(-_BLANK[0] // 2 - 1, foot), (round(width / 2) + 1, foot)]
