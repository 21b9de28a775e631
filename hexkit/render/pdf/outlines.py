"""The outline of an SVG shape, as PDF operators."""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import add
from xml.etree.ElementTree import Element

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from fontTools.svgLib.path.shapes import PathBuilder

from hexkit.core.hexes import Point

SHAPE = frozenset({"d", "x", "y", "width", "height", "rx", "ry", "cx", "cy", "r"})

# A move, and strokes that are the same wherever they start. A map is mostly a few of these, many times over.
_FIGURE = re.compile(r"([Mm])(-?\d+) ?(-?\d+)([a-ln-z][-\d a-ln-z]*)")
_FIGURES = re.compile(f"(?:{_FIGURE.pattern})++")


def outline(tag: str, attributes: dict[str, str]) -> str | None:
    """None if the element is no shape."""
    if tag.endswith("path"):
        return _traced(attributes.get("d", ""))
    builder = PathBuilder()
    if not builder.add_path_from_element(Element(tag, {n: v for n, v in attributes.items() if n in SHAPE})):
        return None
    return _traced("".join(builder.paths))


@lru_cache(maxsize=64)  # a line and its halo are traced alike
def stroked(data: str) -> str:
    """Strokes each of a path's figures by itself, which spares working out its points. Empty for other paths.

    Only an opaque line looks the same so.
    """
    figures = _figures(data) if _FIGURES.fullmatch(data) else ()
    return "".join([f"q 1 0 0 1 {x} {y} cm {_traced(figure)}S Q\n" for x, y, figure in figures])


@lru_cache(maxsize=2048)  # every map has much the same trees and letters
def _traced(data: str) -> str:
    operators = []
    for x, y, figure in _figures(data) if _FIGURES.fullmatch(data) else [(0, 0, data)]:
        template, numbers, _ = _template(figure)
        operators.append(template % tuple(map(add, numbers, (x, y) * (len(numbers) // 2))))
    return "".join(operators)


def _figures(data: str) -> Iterator[tuple[int, int, str]]:
    """Where each starts, and its path from the origin."""
    x, y, figure = 0, 0, ""
    for move, across, down, strokes in _FIGURE.findall(data):
        right, below = _template(figure)[2] if move == "m" else (-x, -y)
        x, y, figure = x + right + int(across), y + below + int(down), "M0 0" + strokes
        yield x, y, figure


@lru_cache(maxsize=2048)
def _template(data: str) -> tuple[str, tuple[float, ...], tuple[int, int]]:
    """The operators with a blank for each number, those numbers, and where the pen is left."""
    pen = _Pen()
    parse_path(data, pen)
    numbers = tuple(int(each) if each == int(each) else each for each in pen.numbers)
    blanks = tuple("%d" if isinstance(each, int) else "%.2f" for each in numbers)
    return pen.operators % blanks, numbers, (round(pen.at[0]), round(pen.at[1]))


class _Pen(BasePen):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.operators = ""
        self.numbers: list[float] = []
        self._start = self.at = (0.0, 0.0)

    def _moveTo(self, to: Point) -> None:
        self.operators += "%s %s m "
        self.numbers += to
        self._start = self.at = to

    def _lineTo(self, to: Point) -> None:
        self.operators += "%s %s l "
        self.numbers += to
        self.at = to

    def _curveToOne(self, first: Point, second: Point, to: Point) -> None:
        self.operators += "%s %s %s %s %s %s c "
        self.numbers += first + second + to
        self.at = to

    def _closePath(self) -> None:
        self.operators += "h "
        self.at = self._start
