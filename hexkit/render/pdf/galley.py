"""A galley is a chunk of a book, set as one long strip and cut into pieces that are ready to place.

Pieces know nothing of pages, so a galley is cached and reused wherever the pages happen to break.
Lengths are in points; `top` and `bottom` run down from the top of the galley.
"""

import msgspec
from msgspec import Struct

from hexkit.core.hexes import Hex
from hexkit.render.map.options import Sketch
from hexkit.render.pdf.resources import Resources

Box = tuple[float, float, float, float]  # left, top, right, bottom


class PdfLink(Struct, frozen=True, array_like=True, gc=False):
    target: str  # an anchor's name after "#", or an address on the web
    box: Box
    page_number: bool  # the target's page number is to be printed in the box


class Bookmark(Struct, frozen=True, array_like=True, gc=False):
    level: int
    label: str
    top: float


class Piece(Struct, frozen=True, omit_defaults=True, gc=False):
    source: str  # the name of its galley, which has its fonts and pictures
    drawing: bytes  # PDF operators in the galley's own coordinates, deflated: a large key has many
    top: float
    bottom: float
    space: float = 0  # above it, unless it starts a column
    depth: int = 0  # a break before a shallow piece is tidier than one before a deep piece
    column: float = 0  # the width of its column; 0 where it spans the page
    starts: str = ""  # "page" on a new page, or "one-page" on a page to which all that follows must shrink
    role: str = ""  # not in the flow: the running "head" or "foot", or "sort:" and its text
    width: float = 0  # of its text, if it has a role; of its picture, if it `fills`
    hex: Hex | None = None  # that it describes
    keep: str = ""  # "column" or "page", and a name shared by all that should be in the same one
    inset: str = ""  # a kind and a name for each inset that it is in, the outermost first: "pages 1/figure 2"
    fills: bool = False  # it is a picture that is to be as wide as the page
    zoom: float = 1
    indent: float = 0
    flowers: tuple[tuple[Hex, Box], ...] = ()
    leads: bool = False  # it ends in a heading, and so may not end a page
    table_head: "Piece | None" = None
    anchors: tuple[tuple[str, float], ...] = ()
    links: tuple[PdfLink, ...] = ()
    bookmarks: tuple[Bookmark, ...] = ()

    @property
    def height(self) -> float:
        return (self.bottom - self.top) * self.zoom

    def inset_within(self, outer: str) -> str:
        """The inset that holds it, one level below `outer`; empty if it is in that one's own flow."""
        if self.inset == outer:
            return ""
        return "/".join(self.inset.split("/")[: outer.count("/") + 2 if outer else 1])


class Placed(Struct, frozen=True, gc=False):
    """`x` and `y` are from the top left of a page's text."""

    piece: Piece
    x: float
    y: float
    scale: float = 1


class PdfPage(Struct):
    placed: list[Placed]
    head: Piece | None = None
    foot: Piece | None = None


class Galley(Struct, frozen=True):
    name: str
    height: float
    resources: Resources
    pieces: tuple[Piece, ...]
    sketch: Sketch | None = None  # of the map whose stamps are its resources
    flowers: dict[Hex, Piece] = {}  # made of those stamps


def read_galleys(*chunks: bytes) -> list[Galley]:
    return [galley for chunk in chunks for galley in msgspec.msgpack.decode(chunk, type=list[Galley])]
