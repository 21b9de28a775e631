"""A sea map: the home coast down one side, and islands with ports and landmarks of their own."""

from msgspec import Struct

from hexkit.core.hexes import Hex
from hexkit.core.rolls import Rolls
from hexkit.generate.grid import Grid
from hexkit.generate.land import WATER, Land
from hexkit.generate.sites import PlaceSite

SEA = "sea"
_COLUMNS, _ROWS = 10, 7
_ISLANDS = (
    ("settlement", "village"),
    ("landmark",),
    ("landmark",),
    ("dungeon",),
    ("settlement", "town"),
    ("landmark",),
)
_ISLAND_TERRAIN = ("hills", "forest", "plains", "mountains")
_KEYED_WATERS = 4


class Sea(Struct, frozen=True):
    terrain: dict[Hex, str]
    neighbours: dict[Hex, list[Hex]]
    sites: list[PlaceSite]
    waters: list[PlaceSite]
    landings: list[Hex]  # on the home coast, for its ports


def make_sea(land: Land, ports: list[int], rolls: Rolls) -> Sea:
    grid = Grid(_COLUMNS, _ROWS, SEA)
    hexes = grid.hexes
    # The home coast lies on the side away from the main map's water.
    wet = [land.grid.hexes[at].column for at in land.grid.all if land.terrain[at] == WATER]
    coast = 0 if 2 * sum(wet) >= len(wet) * (land.grid.columns - 1) else _COLUMNS - 1
    terrain = [rolls.choice(_ISLAND_TERRAIN[:3]) if hex.column == coast else WATER for hex in hexes]
    offshore = rolls.shuffled([at for at in grid.all if abs(hexes[at].column - coast) > 1])
    spots = grid.spaced(offshore, 1)[: len(_ISLANDS) + _KEYED_WATERS]
    islands = sorted(spots[: len(_ISLANDS)], key=lambda at: abs(hexes[at].column - coast))
    sites = []
    for at, (kind, *size) in zip(islands, _ISLANDS, strict=True):
        terrain[at] = rolls.choice(_ISLAND_TERRAIN[:3] if size else _ISLAND_TERRAIN)
        sites.append(PlaceSite(hexes[at], kind, (terrain[at], "shore", *size, *(["port"] if size else []))))
    from_north = sorted(ports, key=lambda at: land.grid.hexes[at].row)
    return Sea(
        dict(zip(hexes, terrain, strict=True)),
        grid.neighbours_by_hex(),
        sites,
        [PlaceSite(hexes[at], "afloat", (WATER,)) for at in spots[len(_ISLANDS) :]],
        [Hex(SEA, coast, _ROWS // 2 + from_north.index(at) - from_north.index(ports[0])) for at in ports],
    )
