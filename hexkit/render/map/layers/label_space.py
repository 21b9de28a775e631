"""What already stands on a map, so that each label can take the clearest spot that is left."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from math import floor, inf
from typing import TypeVar

from msgspec import Struct

from hexkit.core.hexes import Point
from hexkit.render.map.dates import ALWAYS, Dates, at_once
from hexkit.render.map.geometry.curves import Box, Edges
from hexkit.render.map.layers.badges import badge_boxes
from hexkit.render.map.layers.numbers import number_box
from hexkit.render.map.scene import Place, Scene

T = TypeVar("T")
_Square = tuple[int, int]

_BADGE_COST = 2.5  # of making a badge move to the side of its hex
_NEARNESS_COST = 1.5
_LINE_COST = 0.35  # for each point of a path that is covered


class _Taken(Struct, frozen=True, gc=False):
    left: float
    top: float
    right: float
    bottom: float
    dates: Dates = ALWAYS
    cost: float | None = None  # of covering it, if it may be covered
    badge_of: Place | None = None


class LabelSpace:
    def __init__(self, scene: Scene, lines: Iterable[tuple[Place, list[Point]]]) -> None:
        self._scene = scene
        self._side = 150 * scene.sheet.zoom
        self._taken: dict[_Square, list[_Taken]] = defaultdict(list)
        self._noted_squares: set[_Square] = set()
        self._noted_places: set[Place] = set()
        self._refused: dict[tuple[Point, float, Dates], float] = {}
        self._lines: dict[Place, list[Point]] = defaultdict(list)
        for place, points in lines:
            self._lines[place] += points[1::2]
        self.moved: dict[Place, int] = {}  # badges that have made way, and to which of their boxes

    def take(self, box: Box, dates: Dates = ALWAYS) -> None:
        self._add(box, dates)
        if dates[1] is None:
            # In colour, motifs may peep from behind lettering. In ink that would be a tangle.
            peep = min(box.width, box.height) / (6 if self._scene.palette.coloured else 20)
            self._scene.clear(box.grown(-peep))

    def shun(self, box: Box, dates: Dates) -> None:
        """Puts labels off a box round a sign, where they might be taken for its own."""
        self._add(box, dates, _NEARNESS_COST)

    def best(self, choices: Iterable[tuple[float, Edges, T]], dates: Dates) -> tuple[Box, T] | None:
        """Takes the box that costs least, if any is free. Choices come in order of their own cost."""
        least, chosen = inf, None
        field = self._scene.sheet.field.grown(-4)
        for cost, edges, choice in choices:
            if cost >= least:
                break
            if not field.holds(edges) or (under := self._under(edges, dates)) is None:
                continue
            if (total := cost + sum(under.values())) < least:
                box, badges = Box(*edges), [each.badge_of for each in under if each.badge_of is not None]
                if all(self._refuge(place, box) for place in badges):
                    least, chosen = total, (box, badges, choice)
        if chosen is None:
            return None
        box, badges, choice = chosen
        for place in badges:
            if refuge := self._refuge(place, box):
                self.moved[place] = refuge[0]
                self.take(Box(*refuge[1]))
        self.take(box, dates)
        return box, choice

    def is_free(self, middle: Point, width: float, height: float, dates: Dates) -> bool:
        """Room only runs out, so nothing as wide is tried again where a box was refused."""
        key, (x, y) = (middle, height, dates), middle
        if width >= self._refused.get(key, inf):
            return False
        if self._under((x - width / 2, y - height / 2, x + width / 2, y + height / 2), dates) is None:
            self._refused[key] = width
            return False
        return True

    def _under(self, edges: Edges, dates: Dates) -> dict[_Taken, float] | None:
        """What a box would cover, and the cost of each; None if it meets what may not be covered."""
        left, top, right, bottom = edges
        under = {}
        for square in self._squares(edges):
            if square not in self._noted_squares:
                self._note_obstacles(square)
            for it in self._taken[square]:
                if not (it.top < bottom and top < it.bottom and it.left < right and left < it.right):
                    continue
                if (it.dates == dates or at_once(dates, it.dates)) and it.badge_of not in self.moved:
                    if it.cost is None:
                        return None
                    under[it] = it.cost
        return under

    def _refuge(self, place: Place, label: Box) -> tuple[int, Edges] | None:
        """Which of its other boxes a badge can take to make way for a label, and that box."""
        for index, edges in enumerate(badge_boxes(self._scene, place)):
            if index and not label.meets(edges) and self._under(edges, ALWAYS) is not None:
                return index, edges
        return None

    def _note_obstacles(self, square: _Square) -> None:
        """The numbers, badges and paths in it. They are noted only when asked for, as most are never."""
        scene, (left, top) = self._scene, (each * self._side for each in square)
        self._noted_squares.add(square)
        if scene.options.overview:
            return
        for place in scene.places_under((left, top, left + self._side, top + self._side)):
            if place in self._noted_places:
                continue
            self._noted_places.add(place)
            self._add(number_box(scene, place))
            for badge in badge_boxes(scene, place):
                if not scene.options.pencil:
                    self._add(badge, ALWAYS, _BADGE_COST, place)
                    break
                self._add(badge)
            for x, y in self._lines.get(place, ()):
                self._add((x - 5, y - 5, x + 5, y + 5), ALWAYS, _LINE_COST)

    def _add(
        self, edges: Edges, dates: Dates = ALWAYS, cost: float | None = None, badge_of: Place | None = None
    ) -> None:
        taken = _Taken(*edges, dates, cost, badge_of)
        for square in self._squares(edges):
            self._taken[square].append(taken)

    def _squares(self, edges: Edges) -> Iterator[_Square]:
        (left, top, right, bottom), side = edges, self._side
        return product(
            range(floor(left / side), floor(right / side) + 1),
            range(floor(top / side), floor(bottom / side) + 1),
        )
