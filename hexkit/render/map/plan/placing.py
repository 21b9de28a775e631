"""Puts each room in a square of a grid, so that squares are about as far apart as their rooms are.

Graph libraries give ranks or free positions, and none that installs everywhere keeps to compass points.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from operator import itemgetter

from hexkit.core.flooding import steps_from
from hexkit.core.ways import BEARINGS, OUTSIDE
from hexkit.views.plan_view import PlanView

Square = tuple[int, int]

_REACH = 4  # rooms further apart than this many ways have no pull on each other
_NEAREST = 14  # of those, so that a hub's many rooms do not make the work grow as their square
_TRIES = 240  # divided by the number of rooms
_PASSES = 4
_AGAINST_BEARING = 12
_TALL = 0.03  # the cost of a row, as pages have more room across than down


@lru_cache(maxsize=1024)  # a plan is drawn for the site and for each size of page
def place_rooms(plan: PlanView) -> dict[int, Square]:
    """Columns and rows count from 0, and none is empty."""
    placer = _Placer(plan)
    rooms = range(1, len(plan.names) + 1)
    firsts = rooms[:: max(1, len(rooms) ** 2 // _TRIES)]
    best = min((placer.arranged(first) for first in firsts), key=placer.total_cost)
    columns, rows = (sorted({square[axis] for square in best.values()}) for axis in (0, 1))
    placed = {room: (columns.index(x), rows.index(y)) for room, (x, y) in sorted(best.items())}
    if len(rows) > len(columns) and not any(way.bearing for way in plan.ways):
        return {room: (y, x) for room, (x, y) in placed.items()}
    return placed


class _Placer:
    def __init__(self, plan: PlanView) -> None:
        self._joined: dict[int, list[int]] = {room: [] for room in range(1, len(plan.names) + 1)}
        bearings: dict[tuple[int, int], Square] = {}
        for way in (each for each in plan.ways if each.end != OUTSIDE):
            self._joined[way.start].append(way.end)
            self._joined[way.end].append(way.start)
            if way.bearing:
                east, south = BEARINGS[way.bearing]
                bearings |= {(way.start, way.end): (east, south), (way.end, way.start): (-east, -south)}
        self._steered = {start for start, _ in bearings}  # these may make the plan wider
        near: dict[int, dict[int, int]] = {room: {} for room in self._joined}
        for room, joined in self._joined.items():
            for other, steps in list(self._steps_from(room).items())[1 : len(joined) + _NEAREST]:
                if steps <= _REACH:
                    near[room][other] = near[other][room] = steps
        self._near = {  # nearest first: each room, how many ways off it is, and its bearing
            room: sorted(((o, n, bearings.get((room, o))) for o, n in others.items()), key=itemgetter(1))
            for room, others in near.items()
        }
        self._columns = max(3, math.ceil(math.sqrt(len(self._joined) * 1.6)))

    def _steps_from(self, first: int) -> dict[int, int]:
        return steps_from([first], self._joined.__getitem__)

    def arranged(self, first: int) -> dict[int, Square]:
        at: dict[int, Square] = {}
        for start in (first, *self._joined):
            for room in self._steps_from(start) if start not in at else ():
                at[room] = self._best_free(room, at)
        costs = {room: self._cost(room, square, at) for room, square in at.items()}
        unmoved = 0
        for room in [*self._joined] * _PASSES:
            unmoved = 0 if self._improve(room, at, costs) else unmoved + 1
            if unmoved == len(at):
                break
        return at

    def _best_free(self, room: int, at: dict[int, Square]) -> Square:
        taken, least, best = set(at.values()), math.inf, None
        for square in self._about(room, at):
            if square not in taken and (cost := self._cost(room, square, at, least)) < least:
                least, best = cost, square
        return best or next((x, y) for y in count() for x in range(self._columns) if (x, y) not in taken)

    def _about(self, room: int, at: dict[int, Square]) -> Iterator[Square]:
        """The squares near the rooms that it joins; for a room that joins none, near any."""
        anchors = [at[other] for other in self._joined[room][:3] if other in at] or list(at.values())
        xs = [x for other, (x, _) in at.items() if other != room] or [0]
        low, high = max(xs) - self._columns, min(xs) + self._columns
        squares = dict.fromkeys((x + dx, y + dy) for x, y in anchors for dx, dy in _STEPS)
        return (each for each in squares if low < each[0] < high or room in self._steered)

    def _improve(self, room: int, at: dict[int, Square], costs: dict[int, float]) -> bool:
        """Moves the room to a better square, or swaps it with the room there. It keeps `costs` true."""
        holders, home = {square: each for each, square in at.items()}, at[room]
        for square in list(self._about(room, at)) if self._joined[room] else ():
            other = holders.get(square)
            if other == room:
                continue
            left = costs[room] + (costs[other] if other else 0) - 1e-6
            if other:
                at[other] = home
            at[room] = square
            left -= self._cost(room, square, at, left)
            if left > 0 and (not other or self._cost(other, home, at, left) < left):
                moved = (room, other) if other else (room,)
                touched = {*moved, *(near for each in moved for near, _, _ in self._near[each])}
                costs |= {each: self._cost(each, at[each], at) for each in touched}
                return True
            at[room] = home
            if other:
                at[other] = square
        return False

    def _cost(self, room: int, square: Square, at: dict[int, Square], most: float = math.inf) -> float:
        """Counting stops once it has passed the `most` that is of interest."""
        x, y = square
        cost = _TALL * abs(y) + 0.001 * abs(x)
        for other, steps, wanted in self._near[room]:
            if there := at.get(other):
                dx, dy = there[0] - x, there[1] - y
                astray = abs(abs(dx) + abs(dy) - steps)
                cost += 2 * astray if steps == 1 else astray / (2 * steps * steps)
                if wanted:
                    for offset, way in zip((dx, dy), wanted, strict=True):
                        cost += _AGAINST_BEARING * max(0, 1 - offset * way) if way else 3 * abs(offset)
                if cost > most:
                    break
        return cost

    def total_cost(self, at: dict[int, Square]) -> float:
        xs, ys = zip(*at.values(), strict=True)
        area: float = (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1)
        return math.fsum(self._cost(room, square, at) for room, square in at.items()) + 0.3 * area


_STEPS = sorted(
    ((dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if 0 < abs(dx) + abs(dy) <= 3),
    key=lambda step: (abs(step[0]) + abs(step[1]), -step[0], -step[1]),
)
