"""Lists every file of a game's kit, as jobs."""

from collections.abc import Collection, Iterator
from importlib import import_module

from hexkit.core.look import Style
from hexkit.play.game import Game
from hexkit.render.jobs import PARTS, Job, Output, Part, as_is
from hexkit.render.map.drawing import draw_map
from hexkit.render.map.options import MapOptions
from hexkit.render.theme import Theme
from hexkit.views.map_view import MapView


def gm_outputs(game: Game, parts: Collection[Part], built: Collection[Part] = PARTS) -> list[Output]:
    """Only those of the parts that are asked for. The site links to the parts that are `built`."""
    return [output for output in plan_gm_outputs(game, parts, built) if output.part in parts]


def plan_gm_outputs(
    game: Game, parts: Collection[Part] = PARTS, built: Collection[Part] = PARTS, wanted: str = ""
) -> Iterator[Output]:
    """At least those of the parts. Each is planned only when it is reached, and a `wanted` page soon."""
    if "site" in parts or "pdf" in parts:
        from hexkit.render.gm import booklet, pack, site
        from hexkit.views.gm.builder import GmDraft
        from hexkit.views.gm.printed import as_booklet

        draft, theme = GmDraft(game), Theme.of(game.campaign.templates)
        yield from (_map_file("gm", map, draft.outline.look.style) for map in draft.outline.maps)
        yield from site.outputs(draft, theme, built, wanted) if "site" in parts else ()
        book = as_booklet(draft.view)
        yield from booklet.outputs(book, theme)
        yield from pack.outputs(book, theme)
    elif "maps" in parts:
        from hexkit.views.gm.maps import gm_map

        yield from (_map_file("gm", gm_map(game, name), game.campaign.style) for name in game.geography.maps)
    if "data" in parts:
        from hexkit.views.gm.kit_json import kit_json

        yield Output("gm/kit.json", "data", Job(as_is, (kit_json(game),)))


def players_outputs(game: Game, built: Collection[Part] = PARTS) -> list[Output]:
    """Each audience's. Publishing must know what is stale even in the parts that it does not build."""
    from hexkit.render.players import handout, site
    from hexkit.views.audience import player_view

    theme, outputs = Theme.of(game.campaign.templates), []
    for folder in game.world.audiences:
        view = player_view(game, folder)
        maps = [_map_file("players", map, view.look.style) for map in view.maps]
        for each in *handout.outputs(view, theme), *site.outputs(view, theme, built), *maps:
            outputs.append(Output(folder + each.path.removeprefix("players"), each.part, each.job))
    return outputs


def warm_up() -> None:
    """Imports what a site's jobs need, in a worker that waits while they are planned."""
    own = "gm.booklet", "gm.pack", "gm.site", "template_engine", "template_cache", "map.paint.writing"
    for name in "jinja2.sandbox", "markdown_it", "uharfbuzz", *(f"hexkit.render.{each}" for each in own):
        import_module(name)


def _map_file(folder: str, map: MapView, style: Style) -> Output:
    return Output(f"{folder}/maps/{map.name}.svg", "maps", Job(_draw, (map, style)))


def _draw(map: MapView, style: Style) -> bytes:
    return draw_map(map, MapOptions(style=style)).encode()
