"""The routes that every writing page uses: its files, the campaign's problems, undo, and building."""

import re

from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route

from hexkit.core.bundled import TEMPLATES
from hexkit.core.media_types import media_type
from hexkit.serve.workbench.access import action
from hexkit.serve.workbench.building import Progress
from hexkit.serve.workbench.state import Workbench

_ASSET = re.compile(r"(?:[\w-]+/)+[\w-]+\.(?:js|css|woff2|svg)", re.ASCII)
_PROGRESS_SECONDS = 0.15


def _asset(request: Request) -> Response:
    """From hexkit's own templates, and never from a campaign's."""
    name = request.path_params["name"]
    if not _ASSET.fullmatch(name) or not (TEMPLATES / name).is_file():
        return PlainTextResponse("There is no such file.\n", 404)
    return Response((TEMPLATES / name).read_bytes(), media_type=media_type(name))


def _built_pdf(request: Request) -> Response:
    path = request.app.state.workbench.builder.pdf(request.path_params["name"])
    if path is None or not path.is_file():
        return PlainTextResponse("Build the kit first.\n", 404)
    return FileResponse(path, media_type="application/pdf")


def _status(bench: Workbench) -> object:
    bench.preview.refresh(saved=False)
    state = bench.preview.state
    return {"version": state.version, "problems": state.problems}


def _build(bench: Workbench) -> Progress:
    bench.builder.start()
    return bench.builder.wait(0)


def _progress(bench: Workbench) -> Progress:
    """A page asks as it offers to build, which is the time to have the workers ready."""
    bench.builder.warm_up()
    return bench.builder.wait(_PROGRESS_SECONDS)


ASSETS = Route("/assets/{name:path}", _asset)
ROUTES = [
    ASSETS,
    Route("/built/{name:path}", _built_pdf),
    action("/status", _status),
    action("/undo", lambda bench: bench.history.undo()),
    action("/redo", lambda bench: bench.history.redo()),
    action("/build", _build),
    action("/progress", _progress),
]
