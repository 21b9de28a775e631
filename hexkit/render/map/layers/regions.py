"""Regions: a chain line along their borders, and their names in spaced capitals."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from heapq import heapify, heappop, heappush, nsmallest
from itertools import product, zip_longest

from hexkit.core.hexes import Point
from hexkit.render.map.dates import Dates, at_once, overlap
from hexkit.render.map.geometry.curves import Box, Edges, chained, move, straight
from hexkit.render.map.layers.label_space import LabelSpace
from hexkit.render.map.options import APOTHEM
from hexkit.render.map.paint.lettering import CAP_HEIGHT, Type, letter
from hexkit.render.map.paint.palette import Palette
from hexkit.render.map.paint.svg import Node, group, merged
from hexkit.render.map.scene import Place, Scene, Side
from hexkit.views.map_view import MapRegion

_HEXES_TRIED = 14
_FAR_OFF = 2  # the zoom past which letters are as tall as a hex, so that one spot in each is enough
_SIZES = ((0, 44), (1.5, 38), (4, 32), (8, 25))  # and what each costs
_STRAYING_COST = 4  # for each end or quarter of a name that lies outside its region
_QUARTERS = (-0.5, -0.25, 0.25, 0.5)
_Lettered = tuple[list[str], Type]


def border(pieces: list[str], palette: Palette, zoom: float = 1) -> Node | None:
    dashes = " ".join(f"{dash * zoom:.3g}" for dash in (17, 8, 0.1, 8.2))
    band = merged(pieces, stroke=palette.border, stroke_width=round(13 * zoom), stroke_opacity=0.16)
    line = merged(pieces, stroke=palette.border, stroke_width=round(3 * zoom, 1), stroke_dasharray=dashes)
    return group([band if palette.coloured else merged(pieces, stroke=palette.paper, stroke_width=5), line])


def draw_borders(scene: Scene) -> Node | None:
    bounded: dict[Dates, set[Side]] = defaultdict(set)
    for region in scene.ever(MapRegion):
        places = scene.places(region.hexes)
        for side, step in enumerate(scene.steps):
            edge = ((place, side) for place in places if place + step not in places)
            bounded[scene.dates(region.since, region.until)].update(edge)
    starts: dict[tuple[Side, float], int] = {}  # by a side, and the session in which it ends
    for (since, until), sides in bounded.items():
        for place, side in sides:
            if (found := _found(scene, place, side)) is not None:
                shared = (place, side) if side < 3 else (place + scene.steps[side], side - 3)
                key, start = (shared, until or math.inf), max(since, found)
                starts[key] = min(starts.get(key, start), start)
    lines: dict[Dates, list[list[Point]]] = defaultdict(list)
    for (shared, end), since in sorted(starts.items()):
        dates = scene.dates(since, None if end == math.inf else int(end))
        lines[dates].append([_snapped(scene, corner) for corner in scene.side(*shared)])

    def draw(some: list[list[Point]]) -> Node | None:
        pieces = [move(line[0]) + straight(line) for line in chained(some)]
        return border(pieces, scene.palette, scene.sheet.zoom**0.75)

    return scene.layer("regions", [scene.dated(lines.items(), draw)])


def draw_names(scene: Scene, space: LabelSpace) -> Node | None:
    names: dict[Dates, list[Node | None]] = defaultdict(list)
    # Hexes that had no room for one name are not tried for the next, however many regions share them.
    full: dict[Dates, set[Place]] = defaultdict(set)
    for region in (region for region in scene.ever(MapRegion) if region.name.strip()):
        for dates, known in _stages(scene, region):
            if not (untried := known - full[dates]):
                continue
            tried = _central(scene, known, untried)
            if chosen := space.best(
                _choices(scene, region.name, known, tried, partial(space.is_free, dates=dates)), dates
            ):
                box, (lines, type) = chosen
                x, y = box.middle[0], box.top + 2 + type.size * CAP_HEIGHT
                fill, halo = scene.palette.border, scene.palette.plate
                name = letter(scene.canvas, lines, type, x, y, fill=fill, halo=halo, typed=region.name)
                names[dates].append(name)
            else:
                full[dates].update(tried)
    return scene.layer("regions", [scene.dated(names.items(), group)])


def _stages(scene: Scene, region: MapRegion) -> list[tuple[Dates, set[Place]]]:
    """The players' name for a region moves only when they have doubled what they know of it. Newest first."""
    places, whole = scene.places(region.hexes) & scene.centres.keys(), scene.dates(region.since, region.until)
    if not scene.view.fogged:
        return [(whole, places)]
    visits = {place: max(region.since, scene.cells[place].visited or 0) for place in places}
    stages: dict[int, set[Place]] = {}
    count = 0
    for session in sorted(set(visits.values())):
        known = {place for place in places if visits[place] <= session}
        if len(known) >= 2 * count:
            stages[session], count = known, len(known)
    spans = [(scene.dates(since, until), since) for since, until in zip_longest(stages, list(stages)[1:])]
    dated = [(overlap(dates, whole), stages[since]) for dates, since in spans if at_once(dates, whole)]
    return dated[::-1] if scene.has_history else dated[-1:]


def _snapped(scene: Scene, corner: Point) -> Point:
    """A corner as all three of its hexes would give it, had their centres not been rounded."""
    x, y = (round(round(length / APOTHEM) * APOTHEM) for length in corner)
    return (x, corner[1]) if scene.view.layout.pointed else (corner[0], y)


def _found(scene: Scene, place: Place, side: int) -> int | None:
    """The session from which a border there is drawn. The players must have stood on both sides of it."""
    other = place + scene.steps[side]
    if place not in scene.centres or other not in scene.cells:
        return None
    if (place, side) in scene.shores or (other, (side + 3) % 6) in scene.shores:
        return None  # the coast is border enough
    if not scene.view.fogged:
        return 0
    beyond = scene.cells[other].visited
    return None if beyond is None else max(beyond, scene.cells[place].visited or 0)


def _middle(scene: Scene, places: set[Place]) -> Point:
    xs, ys = zip(*map(scene.centres.__getitem__, places), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _central(scene: Scene, places: set[Place], among: set[Place]) -> list[Place]:
    middle = _middle(scene, places)
    count = round(_HEXES_TRIED * (scene.sheet.zoom if scene.options.overview else 1))
    return nsmallest(count, sorted(among), key=lambda place: math.dist(scene.centres[place], middle))


def _choices(
    scene: Scene,
    name: str,
    places: set[Place],
    tried: list[Place],
    is_free: Callable[[Point, float, float], bool],
) -> Iterator[tuple[float, Edges, _Lettered]]:
    """Inside the region and near its middle, in the bands that hex numbers leave free. The best is first."""
    middle, zoom = _middle(scene, places), scene.sheet.zoom if scene.options.overview else 1
    bands = (0, 26, -26, 50) if scene.view.layout.pointed else (-42, 44, 0, -36, 38, 60)
    shifts = [(0, 0)] if zoom > _FAR_OFF else list(product((0, -75, 75), bands))
    spots = [(x + dx, y + dy) for x, y in map(scene.centres.__getitem__, tried) for dx, dy in shifts]
    letterings = list(_letterings(name, zoom * (1.15 if scene.options.overview else 1)))
    least = [min(sides) for sides in zip(*(size for _, _, _, size in letterings), strict=True)]
    # Each check is dearer than the last, so a choice is queued again and has the next only at the front.
    queue = [(math.dist(spot, middle) / 70 / zoom, "spot", 0, spot) for spot in spots]
    heapify(queue)
    while queue:
        cost, stage, index, (x, y) = heappop(queue)
        _, lines, type, (length, height) = letterings[index]
        if stage == "measured":
            yield cost, Box.about(x, y, length, height), (lines, type)
        elif stage == "spot":
            if is_free((x, y), *least) and scene.place_at(x, y) in places:
                for index, (own, *_) in enumerate(letterings):
                    heappush(queue, (cost + own, "unmeasured", index, (x, y)))
        elif is_free((x, y), length, height):
            strays = sum([scene.place_at(x + share * length, y) not in places for share in _QUARTERS])
            heappush(queue, (cost + _STRAYING_COST * strays, "measured", index, (x, y)))


def _letterings(name: str, zoom: float) -> Iterator[tuple[float, list[str], Type, Point]]:
    """The cost, lines, type, and length and height of each way to set a name."""
    gap = 14 * zoom if zoom > _FAR_OFF else 8  # or two names side by side would read as one
    for cost, size in _SIZES:
        type = Type("capitals", size * zoom, 0.17)
        for count in range(1, min(2, len(name.split())) + 1):
            lines = [
                cut for line in type.balanced(name, count) for cut in type.wrapped(line, 22 * type.size, 1)
            ]
            yield (
                cost + count - 1,
                lines,
                type,
                (max(map(type.width, lines), default=0) + gap, type.height(len(lines)) + 4),
            )
