"""Finds where rivers, creeks, roads, trails and the party's track run, as lines of points.

Each step crosses the side between its hexes at a point fixed by their position, and runs on to a hub in
each. So a line's shape in one hex depends on no step beyond that hex.
"""

import math
from collections import defaultdict
from itertools import combinations, pairwise

from msgspec import Struct

from hexkit.core.hexes import Point
from hexkit.render.map.dates import Dates, overlap
from hexkit.render.map.geometry.curves import along, heading, sway, turned
from hexkit.render.map.options import APOTHEM
from hexkit.render.map.scene import Place, Scene
from hexkit.views.map_view import MapEdge

WATERS = ("river", "creek")
FULL_FLOW = 12  # the steps upstream at which a river stops widening

_FLOW_FROM_FOG = 4


class _Habit(Struct, frozen=True):
    lane: float  # how far from the middle of a side it crosses, to keep clear of the other kinds
    wander: float  # radians
    meander: float
    joins: str = ""


_HABITS = {
    "river": _Habit(26, 0.55, 13),
    "creek": _Habit(30, 0.6, 11, joins="river"),
    "road": _Habit(-8, 0.2, 2.5),
    "trail": _Habit(-13, 0.25, 5, joins="road"),
    "track": _Habit(-31, 0, 0),
}
_TRACK_LANES = (0, -13, 13, 39, 52)  # from the first party's, so that tracks run side by side
_LANES_LIE = (0.97, 0.24)  # a heading that is square to no side, with flat tops or pointed


class Arm(Struct, frozen=True, gc=False):
    """Half of a step, as seen from one of its hexes."""

    side: int
    gate: Point  # where it crosses the side
    inward: Point
    dates: Dates
    flow: int  # of water: more downstream
    leaves: bool


class Reach(Struct, frozen=True):
    """A line from a gate to a hub. A stub only points into the fog; a mouth is an arm in open water."""

    kind: str
    place: Place
    arm: Arm
    points: list[Point]
    dates: Dates
    party: int = 0  # whose track it is


class Courses:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._edges = scene, scene.ever(MapEdge)
        self._hubs: dict[tuple[str, Place], Point] = {}
        self.reaches: list[Reach] = []
        self.stubs: list[Reach] = []
        self.mouths: list[Reach] = []
        parties = sorted({scene.view.party_number(track.name) for track in scene.view.tracks})
        for kind in _HABITS:
            for party in parties if kind == "track" else [0]:
                self._party, self._lane = party, _HABITS[kind].lane + _TRACK_LANES[party % len(_TRACK_LANES)]
                for place, arms in self._arms(kind).items():
                    self._run(kind, place, arms)

    def _steps(self, kind: str) -> list[tuple[Place, Place, Dates]]:
        """Each once, from the first session in which it is known."""
        scene = self._scene
        edges = [edge for edge in self._edges if edge.kind == kind]
        if kind == "track":
            tracks = (each for each in scene.view.tracks if scene.view.party_number(each.name) == self._party)
            walked = ((step, each.session) for each in tracks for step in pairwise(each.hexes))
            edges = [MapEdge("trail", *step, since=session) for step, session in walked]
        firsts: dict[tuple[Place, Place, int | None], int] = {}
        for edge in sorted(edges, key=lambda edge: edge.since):
            start, end = scene.place(edge.start), scene.place(edge.end)
            if end - start in scene.steps and (end, start, edge.until) not in firsts:
                firsts.setdefault((start, end, edge.until), edge.since)
        steps = [(start, end, (since, until)) for (start, end, until), since in firsts.items()]
        return sorted(steps, key=lambda step: step[:2])

    def _arms(self, kind: str) -> dict[Place, list[Arm]]:
        scene, habit, steps = self._scene, _HABITS[kind], self._steps(kind)
        flows = self._flows({step[:2] for step in steps}) if kind == "river" else {}
        arms: dict[Place, list[Arm]] = defaultdict(list)
        for start, end, dates in steps:
            if start not in scene.centres and end not in scene.centres:
                continue  # it is upstream of a window, and only adds to the flow
            side = scene.steps.index(end - start)
            out = scene.outward[side]
            across = (-out[1], out[0])
            lane = self._lane + 9 * habit.wander * sway(start + end, 2)
            lane *= math.copysign(1, across[0] * _LANES_LIE[0] + across[1] * _LANES_LIE[1])
            gate = along(along(scene.centre(start), out, APOTHEM), across, lane)
            gate = round(gate[0]), round(gate[1])
            x, y = turned(out, habit.wander * sway(start + end, len(kind)))
            flow = flows.get(start, 0)
            arms[start].append(Arm(side, gate, (-x, -y), dates, flow, True))
            arms[end].append(Arm((side + 3) % 6, gate, (x, y), dates, flow, False))
        return {place: each for place, each in arms.items() if place in scene.centres}

    def _flows(self, steps: set[tuple[Place, Place]]) -> dict[Place, int]:
        """How much water leaves each hex. It is counted in rounds, so a river in a ring does no harm."""
        scene = self._scene
        springs = {start: 1 for start, _ in steps}
        if scene.view.fogged:
            springs |= {at: _FLOW_FROM_FOG for at in springs if at in scene.cells and at not in scene.looks}
        flows = springs
        for _ in range(FULL_FLOW):
            gathered = dict(springs)
            for start, end in steps:
                if end in gathered:
                    gathered[end] = min(FULL_FLOW, gathered[end] + flows[start])
            flows = gathered
        return flows

    def _run(self, kind: str, place: Place, arms: list[Arm]) -> None:
        scene = self._scene
        known, seen = place in scene.looks, scene.unveiled(place)
        for arm in arms:
            if not known or arm.dates[0] < seen:
                stub = [along(arm.gate, arm.inward, distance) for distance in (0, 20, 44)]
                unseen = overlap(arm.dates, (0, seen if known else None))
                self.stubs.append(Reach(kind, place, arm, stub, scene.dates(*unseen)))
        for (since, until), look in scene.looks_of(place):
            dates = max(since, seen), until
            shown = [scene.dates(*overlap(arm.dates, dates)) for arm in arms]
            if look.water and kind in WATERS:
                self.mouths += [
                    Reach(kind, place, a, [], dates) for a, dates in zip(arms, shown, strict=True)
                ]
            else:
                self._cross(kind, place, arms, shown)

    def _cross(self, kind: str, place: Place, arms: list[Arm], shown: list[Dates]) -> None:
        main = _main_arms(kind, arms)
        hub = self._hubs[kind, place] = self._hubs.get((_HABITS[kind].joins, place)) or self._hub(
            kind, place, main
        )
        axis = heading(main[0].gate, main[-1].gate)
        for arm, dates in zip(arms, shown, strict=True):
            if len(main) == 2 and arm in main:
                arrival = axis if arm is main[0] else (-axis[0], -axis[1])
            elif kind in WATERS and not arm.leaves:
                arrival = heading((0, 0), along(heading(arm.gate, hub), axis, 0.6))
            else:
                arrival = heading(arm.gate, hub)
            bend = _HABITS[kind].meander * math.copysign(0.6, swing := sway(place, 20 + arm.side))
            points = _bent(arm.gate, arm.inward, hub, arrival, bend * (1 + abs(swing)))
            self.reaches.append(Reach(kind, place, arm, points, dates, self._party))

    def _hub(self, kind: str, place: Place, main: list[Arm]) -> Point:
        habit = _HABITS[kind]
        x, y = along(self._scene.centres[place], _LANES_LIE, self._lane * 0.9)
        x, y = x + 12 * habit.wander * sway(place, 4), y + 16 * habit.wander * sway(place, 5)
        if len(main) == 2:  # cut the corner
            x += 0.2 * (main[0].gate[0] + main[1].gate[0] - 2 * x)
            y += 0.2 * (main[0].gate[1] + main[1].gate[1] - 2 * y)
        return round(x), round(y)


def _main_arms(kind: str, arms: list[Arm]) -> list[Arm]:
    """The two that run through the hex as one line; of water, the upstream one first."""
    if len(arms) < 2:
        return arms

    def claim(pair: tuple[Arm, Arm]) -> tuple[float, ...]:
        first, second = pair
        through = kind in WATERS and first.leaves != second.leaves
        return (
            through,
            first.flow + second.flow,
            -first.dates[0] - second.dates[0],
            math.dist(first.gate, second.gate),
        )

    first, second = arms if len(arms) == 2 else max(combinations(arms, 2), key=claim)
    return [second, first] if first.leaves and not second.leaves else [first, second]


# The weights of a cubic's four points, and of a bend to one side and then the other, along a reach.
_SAMPLES = [
    ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3, bend)
    for t, bend in ((0.14, 0), (0.38, 1), (0.64, -0.55), (0.87, 0))
]


def _bent(start: Point, leaving: Point, end: Point, arriving: Point, bend: float) -> list[Point]:
    length = math.dist(start, end)
    (ax, ay), (dx, dy) = start, end
    (bx, by), (cx, cy) = along(start, leaving, length / 3), along(end, arriving, -length / 3)
    side_x, side_y = (ay - dy) * bend / 85, (dx - ax) * bend / 85
    between = [
        (a * ax + b * bx + c * cx + d * dx + e * side_x, a * ay + b * by + c * cy + d * dy + e * side_y)
        for a, b, c, d, e in _SAMPLES
    ]
    return [start, *between, end]
