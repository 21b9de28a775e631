"""A new campaign as plain values, ready to be written out."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from hexkit.core.hexes import Hex, column_runs

Entries = dict[str, dict[str, dict[str, Any]]]  # keys, by kind and name: entries["person"]["Ibb Yeo"]["gm"]


class PlannedPlace(Struct, frozen=True):
    """A settlement or another landmark."""

    hex: Hex
    name: str
    keys: Mapping[str, Any]  # in the order to write them
    kind: str = "settlement"
    kept: Mapping[str, str] = {}  # what other entries say of it, which a reroll must leave true
    people: Mapping[str, dict[str, Any]] = {}
    safe: bool = False


class PlannedPath(Struct, frozen=True):
    hexes: list[Hex]
    note: str = ""


class Plan(Struct, frozen=True, kw_only=True):
    title: str
    subtitle: str = ""
    rules: str
    seed: str
    players: str
    gm: str
    terrain: Mapping[Hex, str]
    paths: Mapping[str, list[PlannedPath]] = {}  # by their key under [map]
    ports: list[str] = []
    defaults: Mapping[str, Any] = {}
    by_terrain: Mapping[str, Mapping[str, Any]] = {}
    regions: Mapping[str, Mapping[str, Any]] = {}
    calendar: Mapping[str, Any] = {}
    start: Hex
    party: Mapping[str, Any]
    settlements: list[PlannedPlace] = []
    landmarks: list[PlannedPlace] = []
    factions: Entries = {}  # with their leaders, clocks and changes
    lore: Mapping[str, Mapping[str, Any]] = {}
    tables: Mapping[str, list[str]]
    specials: Mapping[str, str] = {}
    creatures: Mapping[str, Mapping[str, Any]] = {}
    sea: Mapping[str, Any] = {}  # the whole of its file
    facts: Mapping[str, str] = {}  # those that all places share


def area_text(hexes: list[Hex]) -> str:
    """The hexes as rectangles: runs down a column, joined where the next column has the same run."""
    rectangles: dict[tuple[int, int, int], int] = {}  # (last column, top, bottom) to the first column
    for (_, column, top), (_, _, bottom) in column_runs(hexes):
        rectangles[column, top, bottom] = rectangles.pop((column - 1, top, bottom), column)
    corners = sorted(
        (Hex(hexes[0].map, left, top), Hex(hexes[0].map, right, bottom))
        for (right, top, bottom), left in rectangles.items()
    )
    return " ".join(str(first) if first == last else f"{first}-{last}" for first, last in corners)
