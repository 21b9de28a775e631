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
        self._bearings: dict[tuple[int, int], Square] = {}
        for way in (each for each in plan.ways if each.end != OUTSIDE):
            self._joined[way.start].append(way.end)
            self._joined[way.end].append(way.start)
            if way.bearing:
                east, south = BEARINGS[way.bearing]
                self._bearings |= {(way.start, way.end): (east, south), (way.end, way.start): (-east, -south)}
        self._steered = {start for start, _ in self._bearings}  # these may make the plan wider
        self._near: dict[int, dict[int, int]] = {room: {} for room in self._joined}
        for room, joined in self._joined.items():
            for other, steps in list(self._steps_from(room).items())[1 : len(joined) + _NEAREST]:
                if steps <= _REACH:
                    self._near[room][other] = self._near[other][room] = steps
        self._near = {
            room: dict(sorted(near.items(), key=itemgetter(1))) for room, near in self._near.items()
        }
        self._columns = max(3, math.ceil(math.sqrt(len(self._joined) * 1.6)))

    def _steps_from(self, first: int) -> dict[int, int]:
        return steps_from([first], self._joined.__getitem__)

    def arranged(self, first: int) -> dict[int, Square]:
        at: dict[int, Square] = {}
        for start in (first, *self._joined):
            for room in self._steps_from(start) if start not in at else ():
                taken = set(at.values())
                free = (each for each in self._about(room, at) if each not in taken)
                at[room] = min(free, key=lambda square: self._cost(room, square, at), default=None) or next(
                    (x, y) for y in count() for x in range(self._columns) if (x, y) not in taken
                )
        for _ in range(_PASSES):
            if not [room for room in self._joined if self._improve(room, at)]:
                break
        return at

    def _about(self, room: int, at: dict[int, Square]) -> Iterator[Square]:
        """The squares near the rooms that it joins; for a room that joins none, near any."""
        anchors = [at[other] for other in self._joined[room][:3] if other in at] or list(at.values())
        xs = [x for other, (x, _) in at.items() if other != room] or [0]
        low, high = max(xs) - self._columns, min(xs) + self._columns
        squares = dict.fromkeys((x + dx, y + dy) for x, y in anchors for dx, dy in _STEPS)
        return (each for each in squares if low < each[0] < high or room in self._steered)

    def _improve(self, room: int, at: dict[int, Square]) -> bool:
        """Moves the room to a better square, or swaps it with the room that is there."""
        holders, home = {square: each for each, square in at.items()}, at[room]
        at_home = self._cost(room, home, at)
        for square in list(self._about(room, at)) if self._joined[room] else ():
            other = holders.get(square)
            if other == room:
                continue
            left = at_home + (self._cost(other, square, at) if other else 0) - 1e-6
            if other:
                at[other] = home
            at[room] = square
            left -= self._cost(room, square, at, left)
            if left > 0 and (not other or self._cost(other, home, at, left) < left):
                return True
            at[room] = home
            if other:
                at[other] = square
        return False

    def _cost(self, room: int, square: Square, at: dict[int, Square], most: float = math.inf) -> float:
        """Counting stops once it has passed the `most` that is of interest."""
        x, y = square
        cost = _TALL * abs(y) + 0.001 * abs(x)
        for other, steps in self._near[room].items():
            if there := at.get(other):
                dx, dy = there[0] - x, there[1] - y
                if steps > 1:
                    cost += abs(abs(dx) + abs(dy) - steps) / (2 * steps * steps)
                    continue
                cost += 2 * (abs(dx) + abs(dy) - 1)
                if wanted := self._bearings.get((room, other)):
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
