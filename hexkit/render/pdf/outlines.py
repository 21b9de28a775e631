"""The outline of an SVG shape, as PDF operators."""

import re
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


@lru_cache(maxsize=1024)  # every map has much the same trees and letters
def _traced(data: str) -> str:
    if not _FIGURES.fullmatch(data):
        template, numbers, _ = _template(data)
        return template % numbers
    operators, x, y = [], 0, 0
    for move, across, down, strokes in _FIGURE.findall(data):
        x, y = (int(across), int(down)) if move == "M" else (x + int(across), y + int(down))
        template, numbers, (right, below) = _template("M0 0" + strokes)
        operators.append(template % tuple(map(add, numbers, (x, y) * (len(numbers) // 2))))
        x, y = x + right, y + below
    return "".join(operators)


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
