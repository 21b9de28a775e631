"""Lays pieces out in pages: divides them into sections, and sets apart the insets that text runs on round.

An inset is a "figure" as wide as the page, some "pages" of its own, or a picture over a "spread".
Lengths are in points, from the top left of a page's text.
"""

from collections.abc import Iterable, Mapping
from itertools import groupby

from hexkit.render.map.options import Sketch
from hexkit.render.pdf.columns import SPARSE, Flow
from hexkit.render.pdf.crops import Cropper
from hexkit.render.pdf.galley import PdfPage, Piece, Placed
from hexkit.render.pdf.insets import Inset, figure, fitted, over_spread
from hexkit.render.pdf.paper import POINTS, Paper
from hexkit.render.pdf.spreads import Section

_LEAST_PLAN = 84 * POINTS  # wide, at which its rooms' names can still be read
_PLAN_STEP = 0.06  # of the page's width


def paginate(
    pieces: Iterable[Piece], paper: Paper, sketches: Mapping[str, Sketch] | None = None
) -> list[PdfPage]:
    """With `sketches`, each spread that describes hexes gets a crop of the map."""
    return _Paginator(paper, Cropper(sketches) if sketches else None).paginate(pieces, {})


class _Paginator:
    def __init__(self, paper: Paper, cropper: Cropper | None, plan_share: float = 1) -> None:
        self.paper, self.cropper, self.plan_share = paper, cropper, plan_share
        self.width, self.height = paper.text_width * POINTS, paper.text_height * POINTS

    def paginate(self, pieces: Iterable[Piece], running: dict[str, Piece], inset: str = "") -> list[PdfPage]:
        pages: list[PdfPage] = []
        for section in self._sections(pieces, inset):
            flow: list[Piece] = []
            heads, insets = [], []
            for name, group in groupby(section, key=lambda piece: piece.inset_within(inset)):
                if name:
                    insets.append(self._inset(name, list(group), len(flow), running))
                for piece in () if name else group:
                    if piece.role:
                        running[piece.role] = piece
                    else:
                        flow.append(fitted(piece, self.width, self.height, self.plan_share))
                        heads.append((running.get("head"), running.get("foot")))
            shrunk = self._shrunk_to_one(flow) if section[0].starts == "one-page" and not insets else None
            if shrunk:
                pages.append(PdfPage(shrunk, *heads[0]))
            else:
                pages += Section(
                    self.paper, self.cropper, Flow(flow, self.width, self.height), heads, insets
                ).pages(len(pages) + 1)
        return pages

    def _inset(self, name: str, pieces: list[Piece], at: int, running: dict[str, Piece]) -> Inset:
        kind = name.rpartition("/")[2].partition(" ")[0]
        if kind == "figure":
            return Inset(at, *figure(pieces, self.width, self.height))
        if kind == "spread":
            halves = over_spread(pieces[0], self.paper)
            return Inset(at, pages=tuple(PdfPage([half], None, running.get("foot")) for half in halves))
        own = {"foot": running["foot"]} if "foot" in running else {}
        return Inset(at, pages=tuple(self._own_pages(pieces, own, name)))

    def _own_pages(self, pieces: list[Piece], running: dict[str, Piece], inset: str) -> list[PdfPage]:
        """A plan is drawn smaller where that puts it on one page with all its rooms."""

        def poured(share: float) -> list[PdfPage]:
            return _Paginator(self.paper, None, share).paginate(pieces, dict(running), inset)

        pages, share = poured(1), 1 - _PLAN_STEP
        may_shrink = len(pages) == 2 and any(each.fills and each.inset == inset for each in pieces)
        while may_shrink and share * self.width >= _LEAST_PLAN:
            if len(fewer := poured(share)) == 1:
                return fewer
            share -= _PLAN_STEP
        return pages

    def _shrunk_to_one(self, pieces: list[Piece]) -> list[Placed] | None:
        """Where even four fifths of the size would not do, it keeps its size and runs over."""
        for percent in range(100, 79, -2):
            scale = percent / 100
            flow = Flow(pieces, self.width, self.height / scale)
            filled = flow.fill(0, len(pieces), 0, self.height / scale)
            if filled.end == len(pieces):
                left = self.width * (1 - scale) / 2
                return [
                    Placed(p.piece, left + p.x * scale, p.y * scale, p.scale * scale)
                    for p in flow.place(filled.spans)
                ]
        return None

    def _sections(self, pieces: Iterable[Piece], inset: str) -> list[list[Piece]]:
        sections: list[list[Piece]] = []
        for piece in pieces:
            opening = sections[-1][0] if sections else None
            # What must fit one page ends with its own galley.
            one_page = opening and opening.starts == "one-page" and opening.inset == inset
            ended = not opening or (one_page and piece.source != opening.source)
            # An inset need not leave the page before it nearly empty.
            if ended or (piece.starts and (piece.inset == inset or not self._is_sparse(sections[-1]))):
                sections.append([])
            sections[-1].append(piece)
        return sections

    def _is_sparse(self, pieces: list[Piece]) -> bool:
        area = sum(
            (each.space + each.height) * (each.column or self.width) for each in pieces if not each.role
        )
        return area < SPARSE * self.width * self.height
