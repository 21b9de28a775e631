"""Lays a section out a spread at a time: its text, the insets reached, and the crop of the map."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from hexkit.core.hexes import Hex
from hexkit.render.pdf.columns import SPARSE, Filled, Flow, Gap
from hexkit.render.pdf.crops import Cropper
from hexkit.render.pdf.galley import PdfPage, Piece, Placed
from hexkit.render.pdf.insets import Inset
from hexkit.render.pdf.paper import GUTTER, POINTS, Paper

_GAP = 3 * POINTS  # between text and a figure or a crop
# By a page's columns: the heights that a crop may have, each with the most strips that it may be cut into.
_CROPS = {2: ((33, 1), (54.1, 2), (100, 8)), 3: ((33, 1), (54.1, 1), (104, 8))}


class _Position(NamedTuple):
    """How far the pouring of a section has come."""

    piece: int = 0
    inset: int = 0  # the first that has not been reached
    figures: tuple[Inset, ...] = ()  # reached, and waiting for room
    waiting: tuple[tuple[PdfPage, ...], ...] = ()  # the pages of each inset that has been reached
    begun: bool = False  # the first of those has had some of its pages


class _Planned(NamedTuple):
    after: _Position
    filled: Filled | None  # None for an inset's page
    placed: list[Placed]  # its figures
    page: PdfPage | None = None


_Spread = tuple[_Position, int, list[_Planned], Gap | None]  # from where, on what page, and with what crop


class Section:
    """Text that runs on without a forced break."""

    def __init__(
        self,
        paper: Paper,
        cropper: Cropper | None,
        flow: Flow,
        heads: Sequence[tuple[Piece | None, Piece | None]],
        insets: list[Inset],
    ) -> None:
        self._paper, self._cropper, self._height = paper, cropper, paper.text_height * POINTS
        self._flow, self._heads, self._insets = flow, heads, insets
        self._fill = cache(flow.fill)  # each place for a crop is tried, with the other page as it was
        self._hexes = [piece.hex for piece in flow.pieces]
        self._anchors = [inset.at for inset in insets]
        # Of the pages that are to end early, by their first piece: the foot, and what counts as blank.
        self._feet: dict[int, tuple[float, float]] = {}

    def pages(self, number: int) -> list[PdfPage]:
        spreads = list(self._spreads(_Position(), number))
        text = [
            (index, page.filled)
            for index, (_, _, plan, _) in enumerate(spreads)
            for page in plan
            if page.filled
        ]
        if len(text) > 1 and text[-1][1].share < SPARSE and text[-2][1].spans:
            index, before = text[-2]
            spreads[index:] = self._evened(spreads[index:], before, text[-1][1])
        return [page for _, _, plan, gap in spreads for page in self._finished(plan, gap)]

    def _evened(self, spreads: list[_Spread], before: Filled, last: Filled) -> list[_Spread]:
        """The last two pages share what there is, so that neither is nearly empty."""
        start, count = before.spans[0].start, sum(len(plan) for _, _, plan, _ in spreads)
        even = self._height * max(0.5, (before.share + last.share) / 2 + 0.08)
        # A plan cannot be shared, so it stays.
        plans = (
            each.y + each.piece.height + 1 for each in self._flow.place(before.spans) if each.piece.fills
        )
        least, best, emptiest = max([even, *plans]), spreads, last.share
        for more, may_break in (0, False), (0, True), (0.1, True), (0.2, True):
            foot = min(self._height, least + more * self._height)
            if emptiest < SPARSE and self._flow.fill(start, before.end, 0, foot).end > start:
                self._feet[start] = foot, self._height - foot if may_break else 0
                tried = list(self._spreads(*spreads[0][:2]))
                pages = [page for _, _, plan, _ in tried for page in plan]
                share = min([page.filled.share for page in pages if page.filled][-2:])
                # Only two good pages are worth a broken entry.
                if len(pages) == count and share > (SPARSE if may_break else emptiest):
                    best, emptiest = tried, share
        return best

    def _spreads(self, at: _Position, number: int) -> Iterator[_Spread]:
        while not self._is_done(at):
            plan, gap = self._with_crop(at, number)
            yield at, number, plan, gap
            at, number = plan[-1].after, number + len(plan)

    def _is_done(self, at: _Position) -> bool:
        return (
            at.piece == len(self._flow.pieces)
            and at.inset == len(self._insets)
            and not (at.figures or at.waiting)
        )

    def _spread(self, at: _Position, number: int, gap: Gap | None = None, gap_on: int = 0) -> list[_Planned]:
        plan: list[_Planned] = []
        for page in range(number, number + 2 - number % 2):
            if not self._is_done(at):
                plan.append(self._page(at, page, gap if page == gap_on else None))
                at = plan[-1].after
        return plan

    def _with_crop(self, at: _Position, number: int) -> tuple[list[_Planned], Gap | None]:
        """The smallest crop that is legible, in the column where it wastes least."""
        plan, cropper, paper = self._spread(at, number), self._cropper, self._paper
        if not cropper or not (covered := self._covered(plan)):
            return plan, None
        tallest = max(map(cropper.tallest, {hex.map for hex in covered}))
        crops = _CROPS[paper.columns]
        sizes = [(1, *crop) for crop in crops] + [(n + 1, *crops[-1]) for n in range(1, paper.columns)]
        best: tuple[list[_Planned], Gap | None] = plan, None
        for count, millimetres, strips in sizes:
            height = min(millimetres * POINTS, tallest)
            gaps = [
                Gap(range(first, first + count), height + _GAP) for first in range(paper.columns - count + 1)
            ]
            tried = [
                (self._spread(at, number, gap, number + n), gap) for n in range(len(plan)) for gap in gaps
            ]
            tried = sorted(
                (each for each in tried if self._has_gap(each[0])), key=lambda each: -each[0][-1].after.piece
            )
            if found := next((each for each in tried if self._covered(each[0])), None):
                best = found
                crop = cropper.fit(self._covered(best[0]), self._across(count), height)
                if crop.legible and len(crop.windows) <= strips:
                    break
        return best

    def _has_gap(self, plan: list[_Planned]) -> bool:
        return any(page.filled and page.filled.gap_at for page in plan)

    def _across(self, columns: int) -> float:
        return (columns * (self._paper.column + GUTTER) - GUTTER) * POINTS

    def _covered(self, plan: list[_Planned]) -> set[Hex]:
        spans = (span for page in plan if page.filled for span in page.filled.spans)
        return set(filter(None, chain.from_iterable(self._hexes[span.start : span.end] for span in spans)))

    def _page(self, at: _Position, number: int, gap: Gap | None) -> _Planned:
        at = self._reached(at, at.piece)
        has_text = at.piece < len(self._flow.pieces) or at.figures
        # An inset of several pages opens on a left one, so that its first two face each other.
        pairs = [index for index, pages in enumerate(at.waiting) if len(pages) > 1]
        others = [index for index in range(len(at.waiting)) if index not in pairs]
        choices = (
            [0] if at.begun else pairs + others if number % 2 == 0 else others if has_text else others + pairs
        )
        if not choices:
            return self._text_page(at, gap)
        pages, rest = at.waiting[choices[0]], (*at.waiting[: choices[0]], *at.waiting[choices[0] + 1 :])
        after = at._replace(waiting=(pages[1:], *rest) if pages[1:] else rest, begun=bool(pages[1:]))
        return _Planned(after, None, [], pages[0])

    def _text_page(self, at: _Position, gap: Gap | None) -> _Planned:
        flow, start, top = self._flow, at.piece, 0.0
        (foot, blank), figures = self._feet.get(start, (self._height, 0)), list(at.figures)
        placed: list[Placed] = []
        while figures and (not placed or top + figures[0].height <= foot):
            placed += figures[0].placed_at(top)
            top += figures.pop(0).height + _GAP
        filled = self._fill(start, len(flow.pieces), top, foot, gap, blank)
        under, next_inset = [], at.inset
        for inset in self._insets[at.inset : bisect_right(self._anchors, filled.end)]:
            if inset.at > filled.end:
                break
            next_inset += 1
            if inset.pages:
                at = at._replace(waiting=(*at.waiting, inset.pages))
                continue
            shorter = flow.fill(start, len(flow.pieces), top, foot - inset.height - _GAP, gap)
            if shorter.end >= inset.at and not figures and top + inset.height <= foot:
                filled, foot = shorter, foot - inset.height - _GAP
                under.append(inset)
            else:
                figures.append(inset)
        y = foot + _GAP if filled.end < len(flow.pieces) else filled.foot + _GAP
        for inset in under:
            placed += inset.placed_at(y)
            y += inset.height + _GAP
        share = filled.share + (top + sum(each.height for each in under)) / self._height
        after = _Position(filled.end, next_inset, tuple(figures), at.waiting, at.begun)
        return _Planned(after, Filled(filled.spans, filled.end, filled.foot, share, filled.gap_at), placed)

    def _reached(self, at: _Position, piece: int) -> _Position:
        """With the insets that stand before the piece."""
        count = bisect_right(self._anchors, piece)
        if not (new := self._insets[at.inset : count]):
            return at
        return at._replace(
            inset=count,
            figures=(*at.figures, *(each for each in new if not each.pages)),
            waiting=(*at.waiting, *(each.pages for each in new if each.pages)),
        )

    def _finished(self, plan: list[_Planned], gap: Gap | None) -> Iterator[PdfPage]:
        for after, filled, figures, page in plan:
            if page or not filled:
                yield page or PdfPage([])
                continue
            placed = [*self._flow.place(filled.spans), *figures]
            if gap and filled.gap_at and self._cropper:
                box = *filled.gap_at, self._across(len(gap.columns)), gap.height - _GAP
                placed += self._cropper.place(self._covered(plan), *box)
            first = filled.spans[0].start if filled.spans else after.piece - 1
            yield PdfPage(placed, *(self._heads[first] if self._heads else ()))
