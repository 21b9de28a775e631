"""The sheet of hexes that a new map is drawn on, and the ways of spreading across it.

A hex here is its index, counted down each column in turn, so that what is known of every hex is a list.
"""

from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from math import inf, sqrt

from msgspec import Struct

from hexkit.core.flooding import steps_from
from hexkit.core.hexes import MAIN, Hex, Layout

NOWHERE = -1
COLUMN_WIDTH = sqrt(3) / 2  # where a row is 1 high
_USUAL_SIDE = 13

StepCost = Callable[[int, int], float]


class Spread(Struct, frozen=True):
    """For each hex: its nearest source, how far off that is, and the first step towards it."""

    source: list[int]
    distance: list[float]
    step: list[int]

    def way_back(self, at: int) -> list[int]:
        """From a hex to its source, ends included."""
        way = [at]
        while self.step[way[-1]] != NOWHERE:
            way.append(self.step[way[-1]])
        return way


class Grid:
    def __init__(self, columns: int, rows: int, map: str = MAIN) -> None:
        self.columns, self.rows = columns, rows
        self.all = range(columns * rows)
        self.hexes = [Hex(map, *divmod(at, rows)) for at in self.all]
        self.points = [(h.column * COLUMN_WIDTH, h.row + h.column % 2 / 2) for h in self.hexes]
        steps = [
            [(other.column - column, other.row) for other in Layout().neighbours(Hex(MAIN, column, 0))]
            for column in (0, 1)
        ]
        self.neighbours = [
            [
                at + across * rows + down
                for across, down in steps[column % 2]
                if 0 <= column + across < columns and 0 <= row + down < rows
            ]
            for at, (_, column, row) in enumerate(self.hexes)
        ]
        # A larger map has both more features and larger ones: this is how many times wider they are.
        self.zoom = max(1.0, sqrt(sqrt(columns * rows) / _USUAL_SIDE))

    def under(self, x: float, y: float) -> int:
        """The hex at a point, or NOWHERE off the map."""
        column = round(x / COLUMN_WIDTH)
        row = round(y - column % 2 / 2)
        return column * self.rows + row if 0 <= column < self.columns and 0 <= row < self.rows else NOWHERE

    def neighbours_by_hex(self) -> dict[Hex, list[Hex]]:
        return {
            hex: [self.hexes[other] for other in self.neighbours[at]] for at, hex in enumerate(self.hexes)
        }

    def share(self, hexes: int, hexes_each: float) -> int:
        """How many of a thing go in so many hexes. Large maps are sparser, to keep the key readable."""
        return round(hexes / (hexes_each * self.zoom * sqrt(self.zoom)))

    def on_edge(self, at: int) -> bool:
        return len(self.neighbours[at]) < 6

    def spread(self, sources: Iterable[int], cost: StepCost = lambda _from, _to: 1) -> Spread:
        """The cheapest way to every hex from any of the sources. A step that costs `inf` is never taken."""
        size = len(self.all)
        source, distance, step = [NOWHERE] * size, [inf] * size, [NOWHERE] * size
        frontier = [(0.0, at) for at in sorted(sources)]
        for _, at in frontier:
            source[at], distance[at] = at, 0
        while frontier:
            so_far, at = heappop(frontier)
            if so_far > distance[at]:
                continue
            for other in self.neighbours[at]:
                if distance[other] > so_far and (total := so_far + cost(at, other)) < distance[other]:
                    source[other], distance[other], step[other] = source[at], total, at
                    heappush(frontier, (total, other))
        return Spread(source, distance, step)

    def around(self, start: int, reach: float = inf, kinds: Sequence[object] = ()) -> list[int]:
        """The hexes up to `reach` steps away, nearest first. Given `kinds`, no step leaves the start's."""
        onward = self.neighbours.__getitem__

        def alike(at: int) -> list[int]:
            return [other for other in onward(at) if kinds[other] == kinds[start]]

        return list(steps_from([start], alike if kinds else onward, reach))

    def patches(self, kinds: Sequence[object]) -> list[list[int]]:
        """Each connected run of hexes of one kind."""
        seen: set[int] = set()
        patches = []
        for at in self.all:
            if at not in seen:
                patches.append(self.around(at, kinds=kinds))
                seen.update(patches[-1])
        return patches

    def spaced(self, candidates: Iterable[int], gap: float) -> list[int]:
        """The candidates in turn, without those that lie within `gap` steps of an earlier choice."""
        crowded: set[int] = set()
        chosen = []
        for at in candidates:
            if at not in crowded:
                chosen.append(at)
                crowded.update(self.around(at, gap))
        return chosen


def top(hexes: Iterable[int], scores: Sequence[float], number: float = inf) -> list[int]:
    """The `number` hexes that score highest, best first."""
    ranked = sorted(hexes, key=lambda at: -scores[at])
    return ranked[: round(min(number, len(ranked)))]
