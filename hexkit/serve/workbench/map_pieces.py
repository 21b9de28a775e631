"""Gives workbench/map.js what it needs to show a MapView, with only the drawings that it lacks."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from hexkit.core.hexes import Hex
from hexkit.core.look import Style
from hexkit.publish.fingerprints import digest_of_value
from hexkit.render.map.geometry.sheet import measure
from hexkit.render.map.options import Window
from hexkit.render.map.paint.palette import PALETTES
from hexkit.render.site.drawings import MOST_HEXES_DRAWN_WHOLE, Box, draw, patches, whole
from hexkit.views.map_view import MapView

_STYLE: Style = "colour"  # on a screen, whatever the campaign is printed in


class Viewport(Struct, frozen=True, kw_only=True):
    """What the page has. Subclass it for an action's other keys."""

    close: Box | None = None  # what is in sight, if it is near enough to read
    have: dict[str, str] = {}  # the digest of each piece, by name


def map_pieces(view: MapView, sight: Viewport) -> dict[str, Any]:
    """A piece's `svg` is None where the page has it already."""
    view = view.undated()  # or each name would be lettered anew for every session that changed its hex
    where, extent = measure(view, whole(_STYLE)), Window.about(cell.hex for cell in view.cells)
    name = f"{view.name} {where.view_box}"
    # Close up, a large map's overview is covered by patches, so an old one will do.
    is_covered = sight.close and len(view.cells) > MOST_HEXES_DRAWN_WHOLE and name in sight.have
    digest = sight.have[name] if is_covered else digest_of_value(view)

    def in_place() -> str:
        return '<svg x="{}" y="{}" width="{}" height="{}">{}</svg>'.format(
            *where.view_box, draw(view, _STYLE).decode()
        )

    pieces: list[tuple[str, str, Callable[[], str]]] = [(name, digest, in_place)]
    for patch in patches(view, _STYLE, sight.close) if sight.close else ():
        pieces.append((patch.name, digest_of_value(patch), patch.svg))
    return {
        "name": view.name,
        "title": view.title,
        "box": where.view_box,
        "radius": where.radius,
        "corners": where.corners,
        "extent": extent,
        # From 0000, 0100, 0001 and 0101, every centre is some double steps away.
        "centres": [view.layout.centre(Hex("", column, row)) for row in (0, 1) for column in (0, 1)],
        "double_step": [
            far - near
            for near, far in zip(*(view.layout.centre(Hex("", at, at)) for at in (0, 2)), strict=True)
        ],
        "paper": PALETTES[_STYLE].paper,
        "pieces": [
            {"name": name, "digest": digest, "svg": None if sight.have.get(name) == digest else svg()}
            for name, digest, svg in pieces
        ],
    }
