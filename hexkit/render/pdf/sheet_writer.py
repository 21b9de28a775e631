"""Puts placed pieces on the sheets of a PDF."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from hexkit.render.pdf.galley import Galley, Placed
from hexkit.render.pdf.paper import POINTS, Paper
from hexkit.render.pdf.pdf_file import ACTUAL_SIZE, PdfFile, text_string
from hexkit.render.pdf.resources import ResourceWriter

_EDGE = 2  # points beyond the text, at which rules that run on are cut


class SheetWriter:
    def __init__(self, galleys: Iterable[Galley], paper: Paper, count: int) -> None:
        self.file = PdfFile()
        self.sheets = [self.file.reserve() for _ in range(count)]
        self._unwritten = iter(self.sheets)
        self._paper = paper
        self._galleys = {galley.name: galley for galley in galleys}
        self._resources = ResourceWriter(
            self.file, {name: each.resources for name, each in self._galleys.items()}
        )

    def add_sheet(
        self, pages: Sequence[tuple[int, Sequence[Placed]] | None], links: str = "", upside_down: bool = False
    ) -> None:
        """One side of a sheet, with these numbered pages side by side. None leaves a blank."""
        paper = self._paper
        width, height = len(pages) * paper.width * POINTS, paper.height * POINTS
        operators = [f"-1 0 0 -1 {width:.2f} {height:.2f} cm"] if upside_down else []
        forms: list[str] = []
        for slot, page in enumerate(pages):
            number, placed = page or (0, ())
            left, top = (slot * paper.width + paper.left(number)) * POINTS, height - paper.top * POINTS
            edge, across = left - _EDGE, paper.text_width * POINTS + 2 * _EDGE
            if placed and placed[0].piece.inset.startswith("spread"):
                edge, across = slot * paper.width * POINTS, paper.width * POINTS
            operators.append(f"q {edge:.2f} 0 {across:.2f} {height:.2f} re W n")
            for source, group in groupby(placed, key=lambda each: each.piece.source):
                for move, drawing in self._drawings(source, group, left, top):
                    operators.append(f"q {move}/P{len(forms)} Do Q")
                    forms.append(f"/P{len(forms)} {self._form(source, drawing)} 0 R")
            operators.append("Q")
        contents = self.file.add_stream("", "\n".join(operators).encode())
        sheet = (
            f"<</Type/Page/Parent {self.file.page_tree} 0 R/MediaBox[0 0 {width:.2f} {height:.2f}]"
            f"/Resources<</XObject<<{''.join(forms)}>>>>/Contents {contents} 0 R{links}>>"
        )
        self.file.add(sheet.encode(), next(self._unwritten))

    def finish(self, title: str, language: str, long_edge: bool, **navigation: str) -> bytes:
        duplex = "/DuplexFlipLongEdge" if long_edge else "/DuplexFlipShortEdge"
        preferences = f"<<{ACTUAL_SIZE}/Duplex{duplex}>>"
        return self.file.finish(
            title, self.sheets, Lang=text_string(language), ViewerPreferences=preferences, **navigation
        )

    def _drawings(
        self, source: str, placed: Iterable[Placed], left: float, top: float
    ) -> list[tuple[str, bytes]]:
        """What each form draws, and the operator that puts it in place. The fewer forms, the quicker."""
        drawings = []
        for run in _runs(placed):
            first = run[0]
            rise = (self._galleys[source].height - first.piece.top) * first.scale
            scale, x, y = first.scale, left + first.x, top - first.y - rise
            drawing = b"".join(zlib.decompress(each.piece.drawing) for each in run)
            drawings.append((f"{scale:.6f} 0 0 {scale:.6f} {x:.2f} {y:.2f} cm ", drawing))
        if self._galleys[source].resources.has_patterns:  # a tiled background moves only with its whole form
            return drawings
        return [("", b"".join(b"q %b%b\nQ\n" % (move.encode(), drawing) for move, drawing in drawings))]

    def _form(self, source: str, drawing: bytes) -> int:
        reach = int(self._galleys[source].height + 2 * self._paper.height * POINTS)
        box, resources = f"[-{reach} -{reach} {reach} {reach}]", self._resources.number(source)
        return self.file.add_stream(
            f"/Type/XObject/Subtype/Form/BBox{box}/Resources {resources} 0 R", drawing
        )


def _runs(placed: Iterable[Placed]) -> Iterator[list[Placed]]:
    """Pieces that lie on the page as they lay in their galley are drawn as one."""
    run: list[Placed] = []
    for one in placed:
        if run and not _follows(run[-1], one):
            yield run
            run = []
        run.append(one)
    if run:
        yield run


def _follows(before: Placed, after: Placed) -> bool:
    a, b = before.piece, after.piece
    alike = (before.x, before.scale) == (after.x, after.scale)
    return alike and not b.role and abs(after.y - before.y - (b.top - a.top) * after.scale) < 0.01
