"""The map that a bare hex number lies on, and the errors for numbers that name no hex."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from hexkit.campaign.places import Map
from hexkit.core.hexes import MAIN, Hex
from hexkit.core.names import fold, unknown


def home_map(file: str) -> str:
    """The map on which a bare hex number in this file lies."""
    if file.casefold().startswith("maps/"):
        return fold(PurePosixPath(file).stem).replace(" ", "-")
    return MAIN


def not_a_hex(text: str) -> str:
    return f'"{text[:40]}" is not a hex (write the column and then the row, two digits each: 0304)'


def off_the_map(hex: Hex, maps: Mapping[str, Map]) -> str:
    if hex.map not in maps:
        return unknown("map", hex.map, maps)
    first, last = maps[hex.map].corners
    if maps[hex.map].is_within_corners(hex):
        return f'hex {hex} is off the map: the grid has "-" there (use another hex, or give it terrain)'
    return f"hex {hex} is off the map (use a hex from {first} to {last.number}, or extend the grid)"
