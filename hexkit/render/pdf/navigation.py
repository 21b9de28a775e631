"""Links and bookmarks, made once the pieces have found their pages."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hexkit.render.pdf.galley import PdfPage, Placed
from hexkit.render.pdf.paper import POINTS, Paper
from hexkit.render.pdf.pdf_file import PdfFile, text_string

_LINK = b"<</Type/Annot/Subtype/Link/Border[0 0 0]/Rect[%.1f %.1f %.1f %.1f]%b>>"


class Destination(NamedTuple):
    page: int  # from 1
    placed: Placed
    top: float  # in the piece's galley


class _Entry(NamedTuple):
    """Of the outline."""

    level: int
    number: int
    text: str
    children: list["_Entry"]


def anchors(pages: Sequence[PdfPage]) -> dict[str, Destination]:
    """By "#name". An element that is split has its anchor on every piece, and the first counts."""
    found: dict[str, Destination] = {}
    for number, page in enumerate(pages, 1):
        for placed in page.placed:
            for name, top in placed.piece.anchors:
                found.setdefault(f"#{name}", Destination(number, placed, top))
    return found


class Navigator:
    """`sheets` are the numbers of the pages' objects."""

    def __init__(
        self, file: PdfFile, sheets: Sequence[int], paper: Paper, spots: Mapping[str, Destination]
    ) -> None:
        self._file, self._sheets, self._paper, self._spots = file, sheets, paper, spots
        self._names: dict[str, bytes] = {}  # of the spots that are linked to

    def links(self, number: int, page: PdfPage) -> str:
        """The entry for a page's dictionary."""
        # The standard wants each to be an object of its own, and some readers pass over any other.
        added = " ".join([f"{self._file.add(each)} 0 R" for each in self._annotations(number, page)])
        return f"/Annots[{added}]" if added else ""

    def catalog(self, pages: Sequence[PdfPage]) -> dict[str, str]:
        """The entries for the catalog, once all pages have their links."""
        places = (name + self._destination(self._spots[each]).encode() for each, name in self._names.items())
        destinations = self._file.add(b"<<%b>>" % b"".join(places))
        return {"Dests": f"{destinations} 0 R", "Outlines": f"{self._outline(pages)} 0 R"}

    def _annotations(self, number: int, page: PdfPage) -> Iterator[bytes]:
        """A link to something that is not in this document is left as text."""
        for placed in (each for each in page.placed if each.piece.links):
            (x, y), scale = self._point(number, placed, 0), placed.scale
            for link in placed.piece.links:
                if link.target in self._spots:
                    action = b"/Dest" + self._names.setdefault(link.target, b"/D%d" % len(self._names))
                elif not link.target.startswith("#"):
                    action = f"/A<</S/URI/URI<{link.target.encode().hex()}>>>".encode()
                else:
                    continue
                left, top, right, bottom = link.box
                yield _LINK % (
                    x + left * scale,
                    y - bottom * scale,
                    x + right * scale,
                    y - top * scale,
                    action,
                )

    def _outline(self, pages: Sequence[PdfPage]) -> int:
        path = [root := _Entry(0, self._file.reserve(), "/Type/Outlines", [])]
        for number, page in enumerate(pages, 1):
            for placed in page.placed:
                for mark in placed.piece.bookmarks:
                    while path[-1].level >= mark.level:
                        path.pop()
                    spot = self._destination(Destination(number, placed, mark.top))
                    text = f"/Title{text_string(mark.label)}/Dest{spot}/Parent {path[-1].number} 0 R"
                    path.append(_Entry(mark.level, self._file.reserve(), text, []))
                    path[-2].children.append(path[-1])
        self._add_entry(root, "")
        return root.number

    def _add_entry(self, entry: _Entry, siblings: str) -> None:
        text, numbers = entry.text + siblings, [each.number for each in entry.children]
        if numbers:
            count = -len(numbers) if entry.level else len(numbers)  # a negative one is closed
            text += f"/First {numbers[0]} 0 R/Last {numbers[-1]} 0 R/Count {count}"
        self._file.add(f"<<{text}>>".encode(), entry.number)
        for before, child, after in zip([0, *numbers], entry.children, [*numbers[1:], 0], strict=False):
            self._add_entry(
                child, (f"/Prev {before} 0 R" if before else "") + (f"/Next {after} 0 R" if after else "")
            )

    def _destination(self, spot: Destination) -> str:
        x, y = self._point(spot.page, spot.placed, spot.top)
        return f"[{self._sheets[spot.page - 1]} 0 R/XYZ {int(x)} {int(y) + 6} null]"

    def _point(self, number: int, placed: Placed, y: float) -> tuple[float, float]:
        """From the left edge of a piece's galley to the PDF's page, where y runs upward."""
        paper, down = self._paper, placed.y + (y - placed.piece.top) * placed.scale
        return paper.left(number) * POINTS + placed.x, (paper.height - paper.top) * POINTS - down
