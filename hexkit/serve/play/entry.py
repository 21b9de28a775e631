"""A hex's entry, with a button beside each thing that the players may come to know, and the way there."""

from functools import partial
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from hexkit.core.hexes import Hex
from hexkit.core.names import capital, count
from hexkit.core.problems import InputError
from hexkit.play.planner import plan
from hexkit.render.map.samples import icon_svg
from hexkit.render.prose import to_html
from hexkit.render.site.addresses import address
from hexkit.render.site.pages import plan_svg
from hexkit.render.theme import Theme
from hexkit.rules.position import Position, stamina_left
from hexkit.serve.guard import HOST
from hexkit.serve.play.current import Current, current
from hexkit.serve.play.words import said
from hexkit.serve.workbench.data_addresses import picture_address, svg_address
from hexkit.serve.workbench.state import Workbench
from hexkit.views.common import Prose
from hexkit.views.gm.itinerary import totals
from hexkit.views.gm.key import Key
from hexkit.world import Group


class Chosen(Struct, frozen=True):
    hex: str


def prose_html(bench: Workbench, text: Prose, inline: bool = False) -> str:
    return str(to_html(text, partial(_on_the_site, bench), picture_address, inline=inline, top=4))


def _on_the_site(bench: Workbench, kind: str, id: str) -> str:
    return f"http://{HOST}:{bench.kit_port}/gm/{address(kind, id, False)}"


def entry_html(bench: Workbench, now: Current, hex: Hex) -> str:
    game, refs = now.game, now.refs
    cell, met = game.geography.cells[hex], game.world.knowledge.subjects
    season = game.campaign.season(game.world.day)
    tables = {
        name: refs.tables[name].label
        for each in (cell.table, cell.hazards)
        for night in (False, True)
        if (name := each.at(season, night)) in refs.tables
    }
    return Theme().render(
        "play/entry.html",
        entry=Key(game, refs, [hex]).entry(hex),
        is_here=now.group is not None and now.group.at == hex,
        typed=now.typed(hex),
        people=[
            (each, each.id in met, *(refs.text.prose(text, each.where) for text in (each.players, each.gm)))
            for each in game.geography.subjects.people_in(hex)
        ],
        tables=tables,
        said=partial(said, now),
        href=partial(_on_the_site, bench),
        prose=lambda text: Markup(prose_html(bench, text)),
        icon=lambda name, ruined: svg_address(icon_svg(name, "colour", ruined=ruined)),
        plan=lambda view, anchor: plan_svg(view, "colour", anchor),
        count=count,
    )


def far_hex(bench: Workbench, asked: Chosen) -> dict[str, Any]:
    now = current(bench)
    hex, route, about = now.hex(asked.hex), [], []
    if now.group and now.group.at != hex:
        try:
            journey = plan(now.game, [now.group.at, hex], group=_as_tired(now.group, now.sitting.position))
            route = [leg.hex.with_map for leg in journey.legs]
            about = [*totals(now.game, journey), *journey.notes]
            about += ["It is reckoned from a fresh dawn."] if now.sitting.position.hour else []
        except InputError as error:
            about = [f"{capital(str(error))}."]
    return {"entry": entry_html(bench, now, hex), "route": route, "about": about}


def _as_tired(group: Group, position: Position) -> Group:
    left = stamina_left(group, position)
    return replace(
        group,
        members=tuple(replace(each, stamina=left.get(each.name)) for each in group.members),
        mounts=tuple(replace(each, stamina=left[each.name]) for each in group.mounts),
    )
