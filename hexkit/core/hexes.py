"""Hex numbers, and the geometry of a grid with flat or pointed tops."""

import math
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise, product
from typing import Literal, NamedTuple

from msgspec import Struct

from hexkit.core.regex import regex

MAIN = "main"
COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")

Axial = tuple[int, int]
Point = tuple[float, float]

_ROOT3 = math.sqrt(3)
_FLAT_STEPS = {"N": (0, -1), "NE": (1, -1), "SE": (1, 0), "S": (0, 1), "SW": (-1, 1), "NW": (-1, 0)}
_POINTED_STEPS = {"NE": (-1, 1), "E": (0, 1), "SE": (1, 0), "SW": (1, -1), "W": (0, -1), "NW": (-1, 0)}
_HEX = regex(r"(?:([\w-]+):)?(?:([0-9]{2})([0-9]{2})|([0-9]{3})([0-9]{3})|([0-9]{1,3})[.,]([0-9]{1,3}))")


class Hex(NamedTuple):
    map: str
    column: int
    row: int

    @property
    def number(self) -> str:
        """`0304`, or `003104` where either number passes 99."""
        return _number(self.column, self.row)

    @property
    def id(self) -> str:
        """The form for anchors and file names: `0304` or `sea-0304`."""
        return self.number if self.map == MAIN else f"{self.map}-{self.number}"

    @property
    def with_map(self) -> str:
        """`main:0304`, which means the same in any file."""
        return f"{self.map}:{self.number}"

    def as_typed_on(self, home: str) -> str:
        """For a file or a log in which a bare number is on the map `home`."""
        return self.number if self.map == home else self.with_map

    def __str__(self) -> str:
        return self.number if self.map == MAIN else f"{self.map}:{self.number}"


@lru_cache(maxsize=1 << 14)
def _number(column: int, row: int) -> str:
    return f"{column:03}{row:03}" if column > 99 or row > 99 else f"{column:02}{row:02}"


PathKind = Literal["river", "creek", "road", "trail"]


class Edge(NamedTuple):
    """One step of a path. Water flows from `start` to `end`."""

    kind: PathKind
    start: Hex
    end: Hex


@lru_cache(maxsize=1 << 14)
def parse_hex(text: str, home: str = MAIN) -> Hex | None:
    """Reads `0304`, `003104`, `03.04`, `3,4` or `sea:0304`. A bare number is on the map `home`."""
    match = _HEX.fullmatch(text.strip())
    if match is None:
        return None
    column, row = filter(None, match.groups()[1:])
    return Hex(match[1].casefold() if match[1] else home, int(column), int(row))


def column_runs(hexes: Iterable[Hex]) -> list[tuple[Hex, Hex]]:
    """The top and bottom of each unbroken run down a column. The hexes are in key order."""
    groups = groupby(enumerate(hexes), key=lambda pair: (pair[1].map, pair[1].column, pair[1].row - pair[0]))
    runs = ([hex for _, hex in run] for _, run in groups)
    return [(run[0], run[-1]) for run in runs]


def runs_text(hexes: Iterable[Hex]) -> str:
    """Such as `0200–0203, 0300`."""
    return ", ".join(str(top) if top == end else f"{top}–{end.number}" for top, end in column_runs(hexes))


def numbers_text(hexes: Iterable[Hex]) -> str:
    """Such as `0200 0201 0300`, as a map's own file has them."""
    return " ".join(hex.number for hex in hexes)


def box_round(hexes: Sequence[Hex]) -> list[Hex]:
    """All those in the least rectangle that holds them, in key order. They are on the first one's map."""
    _, columns, rows = zip(*hexes, strict=True)
    spots = product(range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1))
    return [Hex(hexes[0].map, column, row) for column, row in spots]


class Layout(Struct, frozen=True):
    """How hexes tile. Flat tops: every other column sits lower. Pointed tops: every other row sits right."""

    pointed: bool = False
    odd_shifted: bool = True

    def axial(self, hex: Hex) -> Axial:
        """Coordinates in which each direction is the same step everywhere."""
        line, along = (hex.row, hex.column) if self.pointed else (hex.column, hex.row)
        return line, along - (line + (not self.odd_shifted)) // 2

    def from_axial(self, map: str, line: int, slant: int) -> Hex:
        along = slant + (line + (not self.odd_shifted)) // 2
        return Hex(map, along, line) if self.pointed else Hex(map, line, along)

    @property
    def steps(self) -> dict[str, Axial]:
        """The six directions, clockwise from the north."""
        return _POINTED_STEPS if self.pointed else _FLAT_STEPS

    def neighbours(self, hex: Hex) -> list[Hex]:
        """All six, on the map or not, in the order of `steps`."""
        map, column, row = hex
        return [Hex(map, column + across, row + down) for across, down in self.shifts(hex)]

    def shifts(self, hex: Hex) -> list[tuple[int, int]]:
        """The change of column and row to each of those."""
        return _shifts(self, (hex.row if self.pointed else hex.column) % 2)

    def offset(self, start: Hex, end: Hex) -> Axial:
        (line1, slant1), (line2, slant2) = self.axial(start), self.axial(end)
        return line2 - line1, slant2 - slant1

    def distance(self, start: Hex, end: Hex) -> int:
        return span(self.offset(start, end))

    def within(self, hex: Hex, radius: int) -> list[Hex]:
        """The hex and all that lie up to `radius` steps from it."""
        line, slant = self.axial(hex)
        return [self.from_axial(hex.map, line + dl, slant + ds) for dl, ds in offsets_within(radius)]

    def line(self, start: Hex, end: Hex, prefer: Container[Hex] = ()) -> list[Hex]:
        """A straight run of neighbours, ends included. Where two are as straight, one in `prefer` wins."""
        (line, slant), (dl, ds) = self.axial(start), self.offset(start, end)
        length = span((dl, ds))
        hexes = [start]
        for step in range(1, length):
            at = line + dl * step / length, slant + ds * step / length
            sides = (
                self.from_axial(start.map, *_nearest(at[0] + nudge, at[1] + 2 * nudge))
                for nudge in (1e-6, -1e-6)
            )
            left = next(sides)
            hexes.append(
                left if left in prefer else next((right for right in sides if right in prefer), left)
            )
        return [*hexes, end] if length else hexes

    def through(self, waypoints: Sequence[Hex], prefer: Container[Hex]) -> tuple[Hex, ...]:
        """A run of neighbours, with a straight line from each waypoint to the next."""
        onward = (hex for start, end in pairwise(waypoints) for hex in self.line(start, end, prefer)[1:])
        return (*waypoints[:1], *onward)

    def centre(self, hex: Hex) -> Point:
        """Where the hex is on the page, with y downward and 1 from a centre to a corner."""
        x, y = self._point(self.axial(hex))
        drop = 0 if self.odd_shifted else _ROOT3 / 2
        return (x + drop, y) if self.pointed else (x, y + drop)

    @property
    def corners(self) -> list[Point]:
        """Clockwise about a centre. The side towards neighbour N runs from corner N to the next."""
        first = -90 if self.pointed else -120
        angles = (math.radians(first + 60 * corner) for corner in range(6))
        return [(math.cos(angle), math.sin(angle)) for angle in angles]

    def bearing(self, offset: Axial) -> str:
        """The nearest of the eight points of the compass."""
        x, y = self._point(offset)
        return COMPASS[round(math.degrees(math.atan2(x, -y)) / 45) % 8]

    def _point(self, axial: Axial) -> Point:
        across, along = 1.5 * axial[0], _ROOT3 * (axial[1] + axial[0] / 2)
        return (along, across) if self.pointed else (across, along)


@cache
def _shifts(layout: Layout, parity: int) -> list[tuple[int, int]]:
    """They are the same for every odd or even line."""
    line, slant = layout.axial(Hex(MAIN, parity, parity))
    around = (layout.from_axial(MAIN, line + dl, slant + ds) for dl, ds in layout.steps.values())
    return [(other.column - parity, other.row - parity) for other in around]


def span(offset: Axial) -> int:
    return max(abs(offset[0]), abs(offset[1]), abs(offset[0] + offset[1]))


def offsets_within(radius: int) -> Iterator[Axial]:
    for line in range(-radius, radius + 1):
        for slant in range(max(-radius, -line - radius), min(radius, radius - line) + 1):
            yield line, slant


def _nearest(line: float, slant: float) -> Axial:
    exact = (line, slant, -line - slant)
    whole = [round(value) for value in exact]
    worst = max(range(3), key=lambda axis: abs(whole[axis] - exact[axis]))
    whole[worst] -= sum(whole)
    return whole[0], whole[1]
