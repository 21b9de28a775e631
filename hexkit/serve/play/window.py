"""The players' window. It is served on the kit's port, where there is no token and nothing that writes."""

import asyncio
from typing import Any

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hexkit.core.calendar import day_text
from hexkit.core.hexes import MAIN, parse_hex
from hexkit.core.names import capital
from hexkit.core.problems import InputError
from hexkit.render.prose import to_html
from hexkit.serve.play.current import current
from hexkit.serve.workbench.access import page, question
from hexkit.serve.workbench.data_addresses import picture_address
from hexkit.serve.workbench.map_pieces import Viewport, map_pieces
from hexkit.serve.workbench.state import Workbench
from hexkit.views.audience import player_view
from hexkit.views.common import Prose
from hexkit.views.players.view import PlayerView

_WAIT_SECONDS = 25


class Watching(Viewport, frozen=True, kw_only=True):
    audience: str = ""  # a window stays with the one that it opened for


def shown(view: PlayerView, sight: Viewport) -> dict[str, Any]:
    party = view.party
    group = next(iter(party.groups), None)
    at = parse_hex(group.at.label) if group else None
    map = next((each for each in view.maps if each.name == (at.map if at else MAIN)), view.maps[0])
    here = next((each for each in view.hexes if each.hex == at), None)
    places = [each for each in view.places if here and each.ref in here.places and each.state == "known"]
    tracks = tuple(each for each in map.tracks if each.session == view.journal[-1].number)
    return map_pieces(replace(map, tracks=tracks), sight) | {
        "campaign": view.title,
        "day": capital(day_text(view.look.calendar, party.day)),
        "about_the_day": list(filter(None, (party.name, party.weekday, party.weather))),
        "at": at.number if at else None,
        "lost": bool(group and group.lost),
        "terrain": capital(here.terrain) if here else "",
        "regions": [each.label for each in here.regions] if here else [],
        "text": _html(here.text) if here else "",
        "places": [(each.ref.label, _html(each.text)) for each in places],
    }


def _html(text: Prose) -> str:
    return str(to_html(text, lambda kind, id: None, picture_address, top=4))


def view(bench: Workbench, asked: Watching) -> dict[str, Any]:
    try:
        game = current(bench).game
        audience = asked.audience or game.world.party.audience
        return shown(player_view(game, audience), asked) | {"audience": audience}
    except Exception:
        # The cause may name a secret.
        raise InputError("The map will be back once the GM has mended the campaign.") from None


async def _wait(request: Request) -> Response:
    """Answers when a file may have changed since the answer that was the query, or after a while."""
    bench: Workbench = request.app.state.workbench
    changes = bench.history.next_save, bench.preview.next_change
    if request.url.query == _version(bench):
        waits = map(asyncio.wrap_future, changes)
        await asyncio.wait(list(waits), timeout=_WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
    version = _version(bench)
    is_closing = changes[1].done() and version == request.url.query
    return Response(version, 503 if is_closing else 200, media_type="text/plain")


def _version(bench: Workbench) -> str:
    return bench.history.version + bench.preview.state.version


ROUTES = [
    page("/play/players/", "play/players", kind="players"),
    question("/play/players/view", view),
    Route("/play/players/wait", _wait),
]
