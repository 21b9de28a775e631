"""Lays HTML out as one tall page, and draws each of its bands as a piece."""

import re
import zlib
from hashlib import sha256
from itertools import count
from typing import Any

from hexkit.core.hexes import parse_hex
from hexkit.render.pdf.engine.column_breaks import Band, bands, wide_tables
from hexkit.render.pdf.engine.documents import lay_out
from hexkit.render.pdf.galley import Bookmark, Box, Galley, PdfLink, Piece
from hexkit.render.pdf.pictures import PICTURE_KEY
from hexkit.render.pdf.resources import Resources, resources_of
from hexkit.render.theme import Theme

_POINTS = 0.75  # in a CSS pixel
_TABLE = re.compile(r"<table\b")
_NOT_IN_A_NAME = re.compile(rb"[^\w-]+")  # WeasyPrint writes a font's family as it is, brackets and all


def cut_galleys(name: str, html: str, theme: Theme, stylesheet: str, page: str) -> list[Galley]:
    """One galley, unless the text is longer than the page."""
    numbers = count()
    html = _TABLE.sub(lambda _: f'<table data-number="{next(numbers)}"', html)
    document = lay_out(html, theme, stylesheet, page)
    if fits := dict(table for each in document.pages for table in wide_tables(each._page_box)):
        for number, fit in fits.items():
            html = html.replace(f'<table data-number="{number}"', f'<table data-fit="{fit}"')
        document = lay_out(html, theme, stylesheet, page)
    return [_galley(f"{name}-{n}", document.copy([each])) for n, each in enumerate(document.pages)]


def _galley(name: str, document: Any) -> Galley:
    page = document.pages[0]
    page_box = page._page_box
    cut = bands(page_box.children[0])
    pieces: list[Piece] = []

    def paint(stream: Any, scale: float) -> None:
        """Stands in for the page's own: the pieces take the drawing, and the page keeps the resources."""
        cutter = _Cutter(name, page_box, stream, page.height)
        pieces.extend(cutter.piece(band, cut[n - 1] if n else None) for n, band in enumerate(cut))
        for font in document.fonts.values():
            font.name = _own_name(font.name, name)

    page.height = max(cut[-1].bottom, 0) + 100
    page.paint, page.links, page.anchors, page.bookmarks = paint, [], {}, []
    resources = _resources(document)
    return Galley(name, page.height * _POINTS, resources, tuple(pieces))


def _resources(document: Any) -> Resources:
    """Paints the page."""
    from weasyprint import DEFAULT_OPTIONS
    from weasyprint.pdf import generate_pdf

    pdf = generate_pdf(document, None, 1, **DEFAULT_OPTIONS)
    for each in pdf.objects:
        if picture := getattr(each, "extra", {}).pop(PICTURE_KEY, None):
            each.extra["Resources"] = f"@{picture.string}"
    own = pdf.objects[int(pdf.objects[pdf.pages["Kids"][0]]["Resources"].split()[0])]
    return resources_of(own.data, lambda number: pdf.objects[number].data, bool(own["Pattern"]))


def _own_name(font: bytes, galley: str) -> bytes:
    """Each galley has its own subset of a font. A printer may take two subsets of one name to be the same."""
    tag = bytes(ord("A") + byte % 26 for byte in sha256(font + galley.encode()).digest()[:6])
    return b"/%b+%b" % (tag, _NOT_IN_A_NAME.sub(b"-", font.partition(b"+")[2]))


class _Cutter:
    def __init__(self, source: str, page_box: Any, stream: Any, height: float) -> None:
        self._source, self._page_box, self._stream = source, page_box, stream
        self._to_points = f"q .75 0 0 -.75 0 {height * _POINTS:.3f} cm\n".encode()
        self._heads: dict[float, Piece] = {}
        self._started: set[int] = set()

    def piece(self, band: Band, previous: Band | None) -> Piece:
        from weasyprint.anchors import gather_anchors

        tree = band.tree()
        links: list[Any] = []
        bookmarks: list[Any] = []
        gather_anchors(tree, {}, links, bookmarks, {None: []})
        left, width = band.picture or (0, 0)
        return Piece(
            self._source,
            self._drawing(tree),
            band.top * _POINTS,
            band.bottom * _POINTS,
            space=(band.top - (previous.bottom if previous else 0)) * _POINTS,
            depth=band.depth,
            column=band.column_width * _POINTS,
            starts=self._starts(band),
            role=band.role,
            width=(band.ink_width if band.role else width) * _POINTS,
            hex=parse_hex(band.hex),
            keep=band.keep,
            inset="/".join(f"{each} {self._source}" for each in band.insets),
            fills=bool(width),
            indent=-left * _POINTS,
            flowers=tuple((hex, _box(box)) for text, box in band.flowers if (hex := parse_hex(text))),
            leads=band.leads,
            table_head=self._table_head(band),
            anchors=tuple((name, max(top, band.top) * _POINTS) for name, top in _anchors(tree, {}).items()),
            links=tuple(_link(*link) for link in links),
            bookmarks=tuple(Bookmark(level, label, y * _POINTS) for level, label, (_, y), _ in bookmarks),
        )

    def _starts(self, band: Band) -> str:
        """`data-starts` counts for the first band of the element that has it."""
        for box in band.paths[0]:
            starts = box.element.get("data-starts")
            if starts and id(box.element) not in self._started:
                self._started.add(id(box.element))
                return str(starts)
        return ""

    def _table_head(self, band: Band) -> Piece | None:
        head = band.table_head
        if head and head.top not in self._heads:
            top, bottom = head.top * _POINTS, head.bottom * _POINTS
            self._heads[head.top] = Piece(self._source, self._drawing(head.tree()), top, bottom)
        return self._heads[head.top] if head else None

    def _drawing(self, tree: Any) -> bytes:
        from weasyprint.draw import draw_stacking_context
        from weasyprint.stacking import StackingContext

        operators = self._stream.stream
        with self._stream.stacked():
            self._stream.transform(a=_POINTS, d=_POINTS)
            start = len(operators)
            draw_stacking_context(self._stream, StackingContext.from_box(tree, self._page_box))
            drawn = [item if isinstance(item, bytes) else str(item).encode() for item in operators[start:]]
            del operators[start:]
        # WeasyPrint writes a kern of 0 between any two glyphs that need none.
        return zlib.compress(self._to_points + b"\n".join(drawn).replace(b">0<", b"") + b"\nQ\n")


def _anchors(box: Any, found: dict[str, float]) -> dict[str, float]:
    """The top of the first box of each element that has an `id`."""
    if name := box.element.get("id"):
        found.setdefault(name, box.hit_area()[1])
    for child in box.all_children():
        _anchors(child, found)
    return found


def _box(edges: tuple[float, ...]) -> Box:
    left, top, right, bottom = (edge * _POINTS for edge in edges)
    return left, top, right, bottom


def _link(kind: str, target: str, edges: tuple[float, ...], box: Any) -> PdfLink:
    address = f"#{target}" if kind == "internal" else target
    return PdfLink(address, _box(edges), box.element.get("class") == "page-number")
