"""How a map is to be drawn, and what callers may learn of where things are on it."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from hexkit.core.hexes import Hex, Layout, Point
from hexkit.core.look import Style
from hexkit.views.map_view import MapCell

Frame = tuple[float, float]  # width and height in mm

RADIUS = 100  # SVG units from a hex's centre to a corner, on every map
APOTHEM = RADIUS * 3**0.5 / 2  # and from its centre to a side
MM_IN_A_POINT = 25.4 / 72


class Window(Struct, frozen=True):
    """A block of hexes, ends included."""

    first_column: int
    last_column: int
    first_row: int
    last_row: int

    def __contains__(self, hex: Hex) -> bool:
        return (
            self.first_column <= hex.column <= self.last_column and self.first_row <= hex.row <= self.last_row
        )

    def among(self, cells: Iterable[MapCell]) -> list[MapCell]:
        """Those that are in it."""
        left, right, top, bottom = self.first_column, self.last_column, self.first_row, self.last_row
        return [cell for cell in cells if left <= cell.hex.column <= right and top <= cell.hex.row <= bottom]

    @classmethod
    def about(cls, hexes: Iterable[Hex]) -> "Window":
        _, columns, rows = zip(*hexes, strict=True)
        return cls(min(columns), max(columns), min(rows), max(rows))

    def grown(self, by: int) -> "Window":
        return Window(self.first_column - by, self.last_column + by, self.first_row - by, self.last_row + by)

    def within(self, other: "Window") -> "Window":
        return Window(
            max(self.first_column, other.first_column),
            min(self.last_column, other.last_column),
            max(self.first_row, other.first_row),
            min(self.last_row, other.last_row),
        )


class Pointer(Struct, frozen=True):
    """Printed in the margin: the map goes on, on that side, on the atlas page with that label."""

    side: Literal["N", "E", "S", "W"]
    label: str


class AtlasPage(Struct, frozen=True):
    label: str  # such as "B3": the letter goes east and the number south. Empty for a map on one page
    window: Window
    pointers: tuple[Pointer, ...] = ()


class MapOptions(Struct, frozen=True, kw_only=True):
    style: Style = "colour"
    id_prefix: str = "map"  # starts every id; give two maps on one page different ones
    window: Window | None = None  # draw only these hexes
    furniture: bool = True  # title, legend, scale bar and compass
    pencil: bool = False  # leave room beside each badge to write a new one
    frame: Frame | None = None  # fit this, with the furniture beside or below as suits its shape
    overview: bool = False  # for a map too large for its frame: no numbers, badges or small detail
    bare: bool = False  # for the cover: no numbers, border or paper
    layered: bool = False  # for the sites: see the package's docstring
    pointers: tuple[Pointer, ...] = ()  # an atlas page's
    pages: tuple[AtlasPage, ...] = ()  # on an overview: outline and label these


class Geometry(Struct, frozen=True):
    """Where things are, in the SVG's own units. A hex's place does not depend on the rest of the map."""

    layout: Layout
    view_box: tuple[int, int, int, int] = (0, 0, 0, 0)  # left, top, width, height
    radius: int = RADIUS

    def centre(self, hex: Hex) -> Point:
        x, y = self.layout.centre(hex)
        return round(x * RADIUS), round(y * RADIUS)

    @property
    def corners(self) -> list[Point]:
        """Clockwise about a centre."""
        return [(round(x * RADIUS), round(y * RADIUS)) for x, y in self.layout.corners]


class Sketch(Struct, frozen=True):
    """A plain map that is made of stamps: see sketch.py."""

    layout: Layout
    stamps: dict[Hex, list[str]]  # their ids, from the bottom up
    numbers: dict[Hex, list[str]]
