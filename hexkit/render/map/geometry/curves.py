"""Writes points as path data, and does the little plane geometry that maps need."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from hexkit.core.hexes import Point

Edges = tuple[float, float, float, float]  # a Box, or a plain tuple where very many are tried


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def about(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def outline(self) -> str:
        left, top, right, bottom = (round(side, 1) for side in self)
        return f"M{left:g} {top:g}H{right:g}V{bottom:g}H{left:g}Z"

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def meets(self, other: Edges) -> bool:
        return self[0] < other[2] and other[0] < self[2] and self[1] < other[3] and other[1] < self[3]

    def holds(self, other: Edges) -> bool:
        return self[0] <= other[0] and self[1] <= other[1] and other[2] <= self[2] and other[3] <= self[3]


def noise(place: int, purpose: int) -> int:
    """A number that looks random, and depends on nothing but a position."""
    mixed = (place * 0x9E3779B1 + purpose * 0x85EBCA6B + 0x27D4EB2F) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    return (mixed ^ mixed >> 13) >> 4


def sway(place: int, purpose: int) -> float:
    """Noise from -1 to 1."""
    return noise(place, purpose) % 201 / 100 - 1


def numbers(values: Sequence[int]) -> str:
    return ("%d " * len(values) % tuple(values))[:-1].replace(" -", "-")


def move(point: Point) -> str:
    return f"M{round(point[0])} {round(point[1])}"


def straight(points: Sequence[Point]) -> str:
    """Relative path data from the first point through the rest."""
    whole = [(round(x), round(y)) for x, y in points]
    data, last = "", ""
    for (x, y), (to_x, to_y) in pairwise(whole):
        across, down = to_x - x, to_y - y
        letter, values = ("h", [across]) if not down else ("l", [across, down]) if across else ("v", [down])
        data += (" " if letter == last else letter) + numbers(values)
        last = letter
    return data.replace(" -", "-")


def smooth(points: Sequence[Point]) -> str:
    """Relative path data from the first point to the last, rounding the corners between."""
    if len(points) < 3:
        return straight(points)
    x, y = round(points[0][0]), round(points[0][1])
    values: list[int] = []
    last = len(points) - 2
    for index, ((bend_x, bend_y), (next_x, next_y)) in enumerate(pairwise(points[1:]), 1):
        if index < last:
            next_x, next_y = (bend_x + next_x) / 2, (bend_y + next_y) / 2
        to_x, to_y = round(next_x), round(next_y)
        values += round(bend_x) - x, round(bend_y) - y, to_x - x, to_y - y
        x, y = to_x, to_y
    return "q" + numbers(values)


def circle(radius: float) -> str:
    arc = f"a{radius:g} {radius:g} 0 0 0"
    return f"M{-radius:g} 0{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0Z"


def along(point: Point, direction: Point, distance: float) -> Point:
    return point[0] + direction[0] * distance, point[1] + direction[1] * distance


def heading(start: Point, end: Point) -> Point:
    """The unit vector from one point towards another."""
    length = math.dist(start, end) or 1
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def turned(direction: Point, radians: float) -> Point:
    cos, sin = math.cos(radians), math.sin(radians)
    return direction[0] * cos - direction[1] * sin, direction[0] * sin + direction[1] * cos


def crossing(first: Sequence[Point], second: Sequence[Point]) -> tuple[Point, Point] | None:
    """Where two lines of points first cross, and the heading of the first there."""
    for (ax, ay), (bx, by) in pairwise(first):
        for (cx, cy), (dx, dy) in pairwise(second):
            if turn := (bx - ax) * (dy - cy) - (by - ay) * (dx - cx):
                share = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / turn
                if 0 <= share <= 1 and 0 <= ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / turn <= 1:
                    return (ax + share * (bx - ax), ay + share * (by - ay)), heading((ax, ay), (bx, by))
    return None


def chained(lines: Iterable[Sequence[Point]]) -> list[list[Point]]:
    """Joins lines that share an end, so that dashes run evenly along them."""
    by_end: dict[Point, list[Point]] = {}
    chains: dict[int, list[Point]] = {}
    for line in lines:
        chain = list(line)
        for _ in range(2):
            if (before := by_end.pop(chain[0], None)) is not None:
                del chains[id(before)]
                if before[-1] != chain[0]:
                    before.reverse()
                by_end.pop(before[0], None)
                before.extend(chain[1:])
                chain = before
            chain.reverse()
        chains[id(chain)] = by_end[chain[0]] = by_end[chain[-1]] = chain
    return list(chains.values())
