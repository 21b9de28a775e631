"""Inks the courses: rivers between banks, thin creeks, solid roads, dashed trails, and a dotted track."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from hexkit.core.hexes import Point
from hexkit.render.map.dates import Dates, at_once, overlap
from hexkit.render.map.geometry.curves import along, chained, crossing, move, smooth, straight
from hexkit.render.map.layers.courses import WATERS, Courses, Reach
from hexkit.render.map.layers.ground import shallows
from hexkit.render.map.paint.palette import Palette
from hexkit.render.map.paint.svg import Node, group, merged, path, use
from hexkit.render.map.scene import Place, Scene, mask

Stroke = dict[str, Any]

_BANK = 2.4
# In ink these alone tell parties apart.
_TRACK_DOTS = ((0.1, 15), (0.1, 11, 0.1, 26), (12, 15, 0.1, 15), (0.1, 11, 0.1, 11, 0.1, 28), (0.1, 34))


def strokes(kind: str, palette: Palette, flow: int = 6, zoom: float = 1, party: int = 0) -> list[Stroke]:
    """The strokes that make a kind of line, from the bottom up."""

    def stroke(colour: str, width: float, *dashes: float, **rest: object) -> Stroke:
        pattern = " ".join(f"{dash * zoom:.3g}" for dash in dashes) or None
        return {"stroke": colour, "stroke_width": round(width * zoom, 1), "stroke_dasharray": pattern, **rest}

    def halo(width: float) -> Stroke:
        return stroke(palette.plate, width, stroke_opacity=0.6 if palette.coloured else None)

    if kind == "river":
        return [stroke(palette.shore, _width(flow) + 2 * _BANK), stroke(palette.stream, _width(flow))]
    if kind == "creek":
        return [stroke(palette.stream, 7), stroke("#3f7ca6" if palette.coloured else palette.ink, 3)]
    if kind == "road":
        return [halo(12), stroke(palette.road, 6)]
    if kind == "trail":
        return [halo(9), stroke(palette.road, 3.8, 11, 10)]
    dots = _TRACK_DOTS[0 if palette.coloured else party % len(_TRACK_DOTS)]
    return [stroke(palette.plate, 13, *dots), stroke(palette.of_party(party).party, 8.5, *dots)]


def draw_paths(scene: Scene, courses: Courses) -> list[Node | None]:
    """The waters, roads and trails; the track is apart, as it is a layer of its own."""
    for reach in courses.reaches:
        if reach.kind != "track":
            (x, y), cleared = scene.centres[reach.place], 0
            for across, down in reach.points:
                cleared |= _spot(int(across - x) // 4, int(down - y) // 4)
            scene.cleared[reach.place] |= cleared
    banks, water = _lines(scene, courses.reaches, "river")
    creek_bed, creek = _lines(scene, courses.reaches, "creek")
    road_halo, road = _lines(scene, courses.reaches, "road")
    trail_halo, trail = _lines(scene, courses.reaches, "trail")
    mouths = _by_dates(scene, courses.mouths, lambda some: group(_mouth(scene, m) for m in some))
    stubs = _by_dates(scene, courses.stubs, lambda some: group(_stub(scene, stub) for stub in some))
    bridges = None if scene.options.overview else _bridges(scene, courses.reaches)
    return [creek_bed, creek, banks, water, mouths, stubs, trail_halo, road_halo, bridges, trail, road]


def draw_track(scene: Scene, courses: Courses) -> Node | None:
    parties = sorted({reach.party for reach in courses.reaches})
    return scene.layer(
        "track", (each for n in parties for each in _lines(scene, courses.reaches, "track", n))
    )


def _width(flow: int) -> float:
    return round(1 + 4 * math.pow(flow, 0.55))


@cache
def _spot(across: int, down: int) -> int:
    return mask(4 * across - 6, 4 * down - 6, 4 * across + 8, 4 * down + 8)


def _by_dates(
    scene: Scene, reaches: Iterable[Reach], draw: Callable[[list[Reach]], Node | None]
) -> Node | None:
    dated: dict[Dates, list[Reach]] = defaultdict(list)
    for reach in reaches:
        dated[reach.dates].append(reach)
    return scene.dated(dated.items(), draw)


def _lines(scene: Scene, reaches: list[Reach], kind: str, party: int = 0) -> list[Node | None]:
    """One node for each of the kind's two strokes."""
    lines: dict[Dates, dict[int, list[list[Point]]]] = defaultdict(lambda: defaultdict(list))
    for reach in reaches:
        if reach.kind == kind and reach.party == party:
            lines[reach.dates][reach.arm.flow].append(reach.points)
    shapes = {
        dates: {
            flow: _define(scene, (kind, party, dates, flow), some) for flow, some in sorted(by_flow.items())
        }
        for dates, by_flow in lines.items()
    }

    def inked(level: int) -> Node | None:
        zoom = scene.sheet.zoom**0.75
        return scene.dated(
            shapes.items(),
            lambda hrefs: group(
                use(hrefs[f], **strokes(kind, scene.palette, f, zoom, party)[level]) for f in hrefs
            ),
        )

    return [inked(0), inked(1)]


def _define(scene: Scene, key: tuple[object, ...], lines: list[list[Point]]) -> str:
    return scene.canvas.define(
        key, lambda: group(path(move(line[0]) + smooth(line)) for line in chained(lines))
    )


def _stub(scene: Scene, stub: Reach) -> Node | None:
    """The line breaks up as it runs into the fog."""
    under, over = strokes(stub.kind, scene.palette, stub.arm.flow)
    width = 5 if stub.kind in ("river", "road") else 3.4
    colour = (under if stub.kind == "river" else over)["stroke"]
    data = move(along(stub.points[0], stub.arm.inward, 4)) + straight(stub.points[::2])
    return path(data, stroke=colour, stroke_width=width, stroke_dasharray="9 9 4 9 0.1 10 0.1 20")


def _mouth(scene: Scene, mouth: Reach) -> Node | None:
    """From the side of the water's hex to the shore, where a river opens out."""
    shore = scene.shores.get((mouth.place, mouth.arm.side))
    if not shore:
        return None
    gate, inward = mouth.arm.gate, mouth.arm.inward
    out = scene.outward[mouth.arm.side]
    seaward, across = (-out[0], -out[1]), (-out[1], out[0])

    def landfall(offset: float) -> Point:
        start = along(gate, across, offset)
        met = crossing([along(start, seaward, -5), along(start, seaward, 70)], shore)
        return met[0] if met else min(shore[0], shore[-1], key=lambda end: math.dist(end, start))

    zoom = scene.sheet.zoom**0.75
    if mouth.kind == "creek":
        return path(
            move(gate) + straight([gate, landfall(0)]), **strokes("creek", scene.palette, zoom=zoom)[1]
        )
    half = (_width(mouth.arm.flow) + _BANK) / 2 * zoom
    left, right = (
        [
            along(along(gate, (inward[1], -inward[0]), hand * half), inward, -3),
            along(landfall(hand * half), seaward, -2),
            landfall(hand * (half + 9)),
        ]
        for hand in (1, -1)
    )
    open_water = [left[-1], along(left[-1], seaward, 5), along(right[-1], seaward, 5), right[-1]]
    fill = move(left[0]) + smooth(left) + straight(open_water) + smooth(right[::-1])
    banks = move(left[0]) + smooth(left) + move(right[0]) + smooth(right)
    return group(
        [
            path(fill, fill=shallows(scene, scene.looks[mouth.place].colour)),
            path(banks, stroke=scene.palette.shore, stroke_width=round(_BANK * zoom, 1)),
        ]
    )


def _bridges(scene: Scene, reaches: list[Reach]) -> Node | None:
    waters: dict[Place, list[Reach]] = defaultdict(list)
    for reach in reaches:
        if reach.kind in WATERS:
            waters[reach.place].append(reach)
    built: dict[Place, list[tuple[Point, Dates]]] = defaultdict(list)
    bridges: dict[Dates, list[Node]] = defaultdict(list)
    for way in (reach for reach in reaches if reach.kind in ("road", "trail")):
        for water in waters.get(way.place, ()):
            met = crossing(way.points, water.points)
            dates = overlap(way.dates, water.dates)
            others = (point for point, its in built[way.place] if at_once(dates, its))
            if met and all(math.dist(met[0], other) > 30 for other in others):
                built[way.place].append((met[0], dates))
                bridges[dates].append(_bridge(scene, way, water, *met))
    return scene.dated(bridges.items(), group)


def _bridge(scene: Scene, way: Reach, water: Reach, at: Point, direction: Point) -> Node:
    span = round(_width(water.arm.flow) / 2 + 8) if water.kind == "river" else 7
    half = 9 if way.kind == "road" else 7

    def make() -> Node | None:
        rails = [f"M{-span - 5} {y * (half + 5)}l5 {-5 * y}H{span}l5 {5 * y}" for y in (1, -1)]
        deck = path(f"M{-span} {-half}H{span}V{half}H{-span}Z", fill=scene.palette.plate)
        return group([deck, merged(rails, stroke=scene.palette.ink, stroke_width=2.8)])

    angle = math.degrees(math.atan2(direction[1], direction[0]))
    href = scene.canvas.define(("bridge", span, half), make)
    return use(href, transform=f"translate({round(at[0])} {round(at[1])}) rotate({round(angle)})")
