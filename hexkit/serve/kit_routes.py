"""Serves the files of the kit. A path is only ever looked up in the kit's list, never on a disk."""

from pathlib import PurePosixPath
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from hexkit.core.media_types import media_type
from hexkit.publish.written_files import GM, folder_of, is_players
from hexkit.render.theme import Theme
from hexkit.serve.preview import State, explain
from hexkit.serve.reloading import is_for_gm, live_page


def front_page(request: Request) -> Response:
    return _notice(200, "Preview", "", request.app.state.preview.state)


def _kit_file(request: Request) -> Response:
    state: State = request.app.state.preview.state
    name: str = request.path_params["name"]
    if "/" not in name and (name == GM or is_players(name)):
        return RedirectResponse(f"/{quote(name)}/", 302)
    name += "index.html" if name.endswith("/") else ""
    suffix = PurePosixPath(name).suffix
    if state.kit is None or (state.error and suffix == ".pdf"):  # an old PDF could get printed
        return _notice(503, "This will show when the campaign loads", name, state)
    if not state.kit.has(name):
        return _notice(404, "The kit has no such page", name, state)
    if suffix in (".pdf", ".svg") and request.headers.get("sec-fetch-dest") == "document":
        # In a tab of its own it could neither reload nor show a problem, so a page frames it.
        viewer = Theme().render("serve/viewer.html", name=name)
        return live_page(viewer.encode(), f"/{name}", state, state.error)
    try:
        data = state.kit.read(name)
    except Exception as error:
        return _notice(500, "This cannot be made", name, state, explain(error))
    if suffix == ".html":
        return live_page(data, f"/{name}", state, state.error)
    return Response(data, media_type=media_type(name))


def _notice(status: int, heading: str, name: str, state: State, error: str = "") -> Response:
    for_gm = is_for_gm(f"/{name}")
    page = Theme().render(
        "serve/page.html",
        heading=heading,
        for_gm=for_gm,
        audiences=state.kit.audiences if state.kit and for_gm else ["players"],
        recap=state.edition.recap if for_gm else (),
        players=folder_of(name) if is_players(name) else "players",
    )
    return live_page(page.encode(), f"/{name}", state, state.error or error, status)


ROUTES = [Route("/{name:path}", _kit_file)]
