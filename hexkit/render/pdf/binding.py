"""Binds galleys as a finished PDF: flat, or imposed for folding. Neither needs WeasyPrint."""

from collections.abc import Mapping

from hexkit.render.pdf.furniture import Compositor
from hexkit.render.pdf.galley import PdfPage, Placed, read_galleys
from hexkit.render.pdf.imposition import signatures
from hexkit.render.pdf.navigation import Navigator, anchors
from hexkit.render.pdf.pagination import paginate
from hexkit.render.pdf.paper import Paper
from hexkit.render.pdf.sheet_writer import SheetWriter
from hexkit.render.pdf.sketches import flowers_on


def bind(title: str, language: str, paper: Paper, *chunks: bytes) -> bytes:
    book = _Book(paper, chunks)
    writer = SheetWriter(book.galleys, paper, len(book.pages))
    navigator = Navigator(writer.file, writer.sheets, paper, book.anchors)
    for number, page in enumerate(book.pages, 1):
        writer.add_sheet([book.page(number)], navigator.links(number, page))
    return writer.finish(title, language, long_edge=True, **navigator.catalog(book.pages))


def fold(title: str, language: str, paper: Paper, duplex: str, *chunks: bytes) -> bytes:
    """Two pages a side. A printer that flips on the long edge needs the backs upside down."""
    book = _Book(paper, chunks)
    long_edge = duplex == "long-edge"
    gatherings = signatures(len(book.pages))
    writer = SheetWriter(book.galleys, paper, sum(map(len, gatherings)))
    for number, sides in enumerate(gatherings, 1):
        for index, side in enumerate(sides):
            left, right = (book.page(page) if page else None for page in side)
            if right and index == 0 and len(gatherings) > 1:
                right[1].extend(book.compositor.signature_mark(number, len(gatherings), len(sides) // 2))
            writer.add_sheet([left, right], upside_down=long_edge and index % 2 == 1)
    return writer.finish(title, language, long_edge)


def _sort_contents(page: PdfPage, page_of: Mapping[str, int]) -> None:
    """Text runs on round insets, so only now is it known in which order the sections begin."""
    lines = {
        index: (page_of.get(link.target, 0), placed.piece)
        for index, placed in enumerate(page.placed)
        for link in placed.piece.links[:1]
        if link.page_number and not link.target.startswith(("#inside-", "#table-"))
    }
    if len({round(piece.height) for _, piece in lines.values()}) == 1:
        for index, (_, piece) in zip(lines, sorted(lines.values(), key=lambda line: line[0]), strict=True):
            page.placed[index] = Placed(piece, page.placed[index].x, page.placed[index].y)


class _Book:
    def __init__(self, paper: Paper, chunks: tuple[bytes, ...]) -> None:
        self.galleys = galleys = read_galleys(*chunks)
        pieces = [piece for galley in galleys for piece in galley.pieces]
        sketches = {next(iter(each.sketch.stamps)).map: each.sketch for each in galleys if each.sketch}
        self.pages = paginate(pieces, paper, sketches)
        self.anchors = anchors(self.pages)
        self.compositor = Compositor(pieces, paper)
        flowers = {hex: piece for each in galleys for hex, piece in each.flowers.items()}
        self._page_of = {name: spot.page for name, spot in self.anchors.items()}
        for page in self.pages:
            page.placed += list(flowers_on(page, flowers))
        for page in self.pages[1:2]:
            _sort_contents(page, self._page_of)

    def page(self, number: int) -> tuple[int, list[Placed]]:
        page = self.pages[number - 1]
        return number, [*page.placed, *self.compositor.furniture(page, number, self._page_of)]
