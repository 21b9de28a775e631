"""The colour of the land and water, the wandering edges between terrains, coasts, and the grid.

One terrain always spills a little over the side of a hex on to the next, and land on to water. A spill
depends only on the three hexes at each of its ends, so nothing far off, or under the fog, can move it.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from itertools import compress

from hexkit.core.colours import brightness, mixed
from hexkit.core.hexes import Point
from hexkit.render.map.geometry.curves import along, heading, move, noise, smooth, straight, sway
from hexkit.render.map.options import APOTHEM, RADIUS
from hexkit.render.map.paint.svg import Node, group, merged, path, use
from hexkit.render.map.scene import Place, Scene

_RIPPLES = ((84, 0.2), (50, 0.45), (22, 0.8))  # each band's width, and how shallow it is
_TINY_HEXES = 4  # the zoom at which a hex's shape can no longer be made out


class GroundLayer:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._spills: dict[str, list[str]] = defaultdict(list)
        order = sorted(scene.view.terrains, key=lambda t: (not t.water, -brightness(t.colour), t.name))
        self._colours = {look.name: scene.palette.ground(look.colour) for look in order}
        ranks = {look.name: rank for rank, look in enumerate(order)}
        self._ranks = {place: ranks[look.name] for place, look in scene.looks.items()}
        self._first_land = sum(look.water for look in order)
        self._find_spills()

    def draw(self) -> list[Node | None]:
        scene = self._scene
        places: dict[str, list[Place]] = {name: [] for name in self._colours}
        for place in scene.centres:
            if look := scene.looks.get(place):
                places[look.name].append(place)
        fills = [self._fill(places[name], colour) for name, colour in self._colours.items()]
        return [
            *fills[: self._first_land],
            self._surf(),
            *fills[self._first_land :],
            *(
                merged(self._spills[name], fill=colour, stroke=colour)
                for name, colour in self._colours.items()
            ),
            merged(
                _lines(list(scene.shores.values())),
                stroke=scene.palette.shore,
                stroke_width=3 * scene.sheet.zoom**0.7,
            ),
        ]

    def _fill(self, places: list[Place], colour: str) -> Node | None:
        scene = self._scene
        if scene.sheet.zoom < _TINY_HEXES:
            return scene.hexagons(places, fill=colour, stroke=colour if scene.options.overview else None)
        width, height = (174, 151) if scene.view.layout.pointed else (151, 174)
        centres = (scene.centres[place] for place in places)
        bricks = [f"M{x - width // 2} {y - height // 2}h{width}v{height}h-{width}z" for x, y in centres]
        return merged(bricks, fill=colour, stroke=colour, stroke_width=scene.sheet.point / 5)

    def _find_spills(self) -> None:
        scene, ranks = self._scene, self._ranks
        soft_edges = scene.palette.coloured and scene.sheet.zoom < _TINY_HEXES / 2
        corners, steps = tuple(scene.corners), scene.steps
        beside = ([ranks.get(place + step, -1) for place in scene.centres] for step in steps)
        for place, around in zip(scene.centres, zip(*beside, strict=True), strict=True):
            rank = ranks.get(place)
            if rank is None or rank >= max(around) or not (soft_edges or rank < self._first_land):
                continue
            (x, y), least = scene.centres[place], max(rank + 1, self._first_land)
            spilling = [each >= least for each in around]
            for side in compress(range(6), spilling):
                bays = spilling[side - 1], spilling[side - 5]
                if rank < self._first_land:
                    shape = self._shore(place, side, bays)
                else:
                    shape = _soft_edge(corners, side, bays, (place * 7 >> 2) % 3)
                start = f"M{x + corners[side][0]} {y + corners[side][1]}"
                self._spills[scene.looks[place + steps[side]].name].append(start + shape)

    def _shore(self, place: Place, side: int, bays: tuple[bool, bool]) -> str:
        scene = self._scene
        # The three places at a corner add up to the same number whichever of them is asked.
        ends = (3 * place + scene.steps[side] + scene.steps[other] for other in (side - 1, side - 5))
        depths = [
            33 + 13 * sway(end, 1) if bay else 12 + 9 * sway(end, 1)
            for end, bay in zip(ends, bays, strict=True)
        ]
        bumps = [11 * sway(place, 10 * side + bump) for bump in range(3 + noise(place, side) % 2)]
        points = _edge(tuple(scene.corners), side, bays, depths, bumps)
        x, y = scene.centres[place]
        scene.shores[place, side] = [(x + dx, y + dy) for dx, dy in points]
        return _patch(tuple(scene.corners), side, points)

    def _surf(self) -> Node | None:
        """Ripples overrun the water, so blank hexes are laid over them here, and the land after."""
        scene, paper = self._scene, self._scene.palette.paper
        if not scene.shores:
            return None
        beyond = {place + step for place, _ in scene.shores for step in scene.steps}
        blank = sorted(place for place in beyond if place not in scene.centres or place not in scene.looks)
        field = scene.canvas.define("field", lambda: Node("clipPath", {}, [path(scene.sheet.field.outline)]))
        return group(
            [*self._ripples(), scene.hexagons(blank, fill=paper, stroke=paper)], clip_path=f"url({field})"
        )

    def _ripples(self) -> list[Node | None]:
        scene, palette = self._scene, self._scene.palette
        by_colour: dict[str, list[str]] = defaultdict(list)
        for (place, _), points in scene.shores.items():
            by_colour[scene.looks[place].colour] += _lines([points])
        bands: list[Node | None] = []
        for width, shallow in _RIPPLES[: 3 if scene.sheet.zoom < _TINY_HEXES else 0]:
            for colour, lines in by_colour.items():
                href = scene.canvas.define(tuple(lines), partial(merged, lines))
                line = mixed(colour, palette.shore, 0.1 + 0.3 * shallow) if palette.coloured else palette.ink
                bands.append(
                    use(
                        href,
                        stroke=line,
                        stroke_width=width + (2.4 if palette.coloured else 1 + 1.6 * shallow),
                    )
                )
                bands.append(use(href, stroke=shallows(scene, colour, shallow), stroke_width=width))
        return bands


def shallows(scene: Scene, colour: str, share: float = _RIPPLES[-1][1]) -> str:
    """The colour of water near the shore."""
    return scene.palette.ground(mixed(colour, "#dcedef", 0.75 * share))


def grid(scene: Scene) -> Node | None:
    if scene.sheet.zoom >= _TINY_HEXES / 2 and scene.options.overview:
        return None
    corners, steps, looks = scene.corners, scene.steps, scene.looks
    (x, y), upper = corners[0], straight(corners[:4])
    drawn = {place: centre for place, centre in scene.centres.items() if place in looks}
    rim = {place for step in steps[3:] for place in drawn if place + step not in drawn}
    lines = []
    for place, (across, down) in drawn.items():
        lines.append(f"M{across + x} {down + y}{upper}")
        if place in rim:
            lines += _lines([scene.side(place, n) for n in (3, 4, 5) if place + steps[n] not in drawn])
    if scene.palette.coloured:
        return group([merged(lines)], stroke=scene.palette.faint, stroke_width=1.7, stroke_opacity=0.5)
    return merged(lines, stroke=scene.palette.ink, stroke_width=1)


def _lines(lines: list[list[Point]]) -> list[str]:
    return [move(points[0]) + smooth(points) for points in lines]


@cache
def _soft_edge(corners: tuple[Point, ...], side: int, bays: tuple[bool, bool], variant: int) -> str:
    bumps = ((7, -6), (-5, 8), (9, 3))[variant]
    return _patch(corners, side, _edge(corners, side, bays, [22 if bay else 3 for bay in bays], bumps))


def _edge(
    corners: tuple[Point, ...],
    side: int,
    bays: tuple[bool, bool],
    depths: Sequence[float],
    bumps: Sequence[float],
) -> list[Point]:
    """A line just inside a side. It ends towards the centre in a bay, and otherwise on the next side."""
    own, beyond = (corners[side], corners[side - 5]), (corners[side - 1], corners[side - 4])
    start, end = (
        along(corner, heading(corner, (0, 0) if bay else other), depth)
        for corner, other, bay, depth in zip(own, beyond, bays, depths, strict=True)
    )
    inward = heading((own[0][0] + own[1][0], own[0][1] + own[1][1]), (0, 0))
    points = [start]
    for index, bump in enumerate(bumps, 1):
        point = along(start, heading(start, end), math.dist(start, end) * index / (len(bumps) + 1))
        depth = APOTHEM + point[0] * inward[0] + point[1] * inward[1]
        points.append(along(point, inward, max(bump, RADIUS / 50 - depth)))
    return [(round(x), round(y)) for x, y in (*points, end)]


def _patch(corners: tuple[Point, ...], side: int, edge: list[Point]) -> str:
    return straight([corners[side], edge[0]]) + smooth(edge) + straight([edge[-1], corners[side - 5]]) + "z"
