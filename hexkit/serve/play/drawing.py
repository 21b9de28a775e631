"""The GM's map as it is today. The page lays the party and its track over it, so a step redraws nothing."""

from msgspec.structs import replace

from hexkit.core.problems import InputError
from hexkit.serve.play.current import current
from hexkit.serve.workbench.map_pieces import Viewport, map_pieces
from hexkit.serve.workbench.state import Workbench
from hexkit.views.gm.maps import gm_map
from hexkit.views.map_parts import label
from hexkit.views.map_view import MapCell


class PlayingViewport(Viewport, frozen=True, kw_only=True):
    map: str


def drawing(bench: Workbench, asked: PlayingViewport) -> object:
    game = current(bench).game
    if asked.map not in game.geography.maps:
        raise InputError(f"the campaign has no map {asked.map[:40]}")
    view, own = gm_map(game, asked.map), label(game.world.party.name, game.world.parties)
    view = replace(
        view,
        cells=tuple(MapCell(each.hex, each.terrain, each.badge, each.danger) for each in view.cells),
        flags=tuple(each for each in view.flags if each.name != own),
        factions=(),
        tracks=(),
    )
    return map_pieces(view, asked) | {"hexes": [each.hex.number for each in view.cells]}
