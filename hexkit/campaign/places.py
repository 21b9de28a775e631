"""What a map is made of: its terrain, hexes, landmarks, regions and paths.

Text fields hold Markdown without its comments.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal

from msgspec import Struct

from hexkit.core.display import TerrainLook
from hexkit.core.hexes import Hex, Layout, PathKind
from hexkit.core.names import fold
from hexkit.core.problems import Where
from hexkit.core.times import ByTime
from hexkit.core.ways import Exit

Difficulty = Literal["light", "moderate", "hard"]
Height = Literal["low", "high", "mountain"]
LandmarkHeight = Literal["none", "low", "high"]
Visibility = Literal["hidden", "obvious", "secret", "known"]

# The fields that a hex inherits, and those of them that something states for itself.
INHERITED = ("threat", "table", "hazards", "weather")
Stated = tuple[tuple[str, Any], ...]


class Terrain(Struct, frozen=True):
    name: str
    lineage: tuple[str, ...]  # the built-in terrain that it is or is like, nearest first
    colour: str
    glyph: str
    height: Height = "low"
    dense: bool = False
    water: bool = False
    difficulty: Difficulty | None = None


@cache
def look_of(terrain: Terrain) -> TerrainLook:
    return TerrainLook(terrain.name, terrain.glyph, terrain.colour, terrain.water)


class Room(Struct, frozen=True):
    """Its number is its place among its landmark's rooms, from 1."""

    name: str
    where: Where
    gm: str = ""
    players: str = ""
    exits: tuple[Exit, ...] = ()  # also those that the room at the other end states


class Landmark(Struct, frozen=True):
    id: str  # stays the same through every change
    hex: Hex
    name: str
    where: Where
    alias: str = ""
    gm: str = ""
    players: str = ""
    visibility: Visibility = "hidden"
    height: LandmarkHeight | None = None
    icon: str = "marker"
    since: int = 0
    destroyed: bool = False
    link_names: tuple[str, ...] = ()  # others by which the GM's links and logs may call it
    rooms: tuple[Room, ...] = ()

    @property
    def public_name(self) -> str:
        return self.alias or self.name


def landmark_id(hex: Hex, first_name: str) -> str:
    return f"landmark/{hex}/{fold(first_name)}"


class Region(Struct, frozen=True):
    name: str
    hexes: tuple[Hex, ...]
    gm: str
    players: str
    where: Where
    settings: Stated = ()

    @property
    def id(self) -> str:
        return f"region/{fold(self.name)}"


class Cell(Struct, frozen=True):
    """One hex, with all that it inherits from its regions, its terrain and the campaign settled."""

    hex: Hex
    terrain: Terrain
    where: Where
    settings: Stated = ()
    threat: int = 0
    table: ByTime = ByTime()
    hazards: ByTime = ByTime()
    weather: ByTime = ByTime()  # its strip
    safe: bool = False
    fixed: bool = False
    name: str = ""
    gm: str = ""
    players: str = ""
    landmarks: tuple[Landmark, ...] = ()
    regions: tuple[str, ...] = ()

    @property
    def id(self) -> Hex:
        return self.hex


class Path(Struct, frozen=True):
    """A run of neighbouring hexes. Water flows in the order given."""

    kind: PathKind
    hexes: tuple[Hex, ...]


class Map(Struct, frozen=True):
    name: str
    title: str
    layout: Layout
    sea: bool
    hexes: tuple[Hex, ...]  # in key order: down each column in turn
    corners: tuple[Hex, Hex]  # top left and bottom right; either may be a gap in the grid
    where: Where
    miles: float | None = None  # across a hex, where the campaign says
    letters: Mapping[str, Terrain] = {}  # what each stands for in its grid

    def is_within_corners(self, hex: Hex) -> bool:
        """True of a gap in the grid too."""
        first, last = self.corners
        inside = first.column <= hex.column <= last.column and first.row <= hex.row <= last.row
        return inside and hex.map == self.name
