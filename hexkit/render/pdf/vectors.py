"""Translates hexkit's own drawings from SVG into PDF operators.

WeasyPrint takes seconds over a map, as it draws every tree and letter afresh. Maps use only paths,
rectangles, groups, clips and `use`, which PDF has too. So they are translated, and each shape is kept once.
Only words in scripts that the bundled faces lack are left to WeasyPrint, as an SVG of their own.
"""

import math
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from hexkit.render.pdf.outlines import SHAPE, outline
from hexkit.render.pdf.pdf_file import stream

Paint = dict[str, str]

_DEFAULT_PAINT = {
    "fill": "#000",
    "stroke": "none",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-dasharray": "none",
    "fill-opacity": "1",
    "stroke-opacity": "1",
    "fill-rule": "nonzero",
}
_UNPAINTED = {*SHAPE, "href", "transform", "viewBox", "clip-path", "id", "class", "role"}
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")
_TRANSFORM = re.compile(r"(\w+)\((.*?)\)")
_OPACITY = re.compile(r"/A([\d.]+)-([\d.]+) gs")
_USES_WORTH_SHARING = 4
_FAR = 30_000  # no shared shape reaches this far from its origin


class Unsupported(Exception):
    """The SVG has something that is not translated here."""


class Vectors(NamedTuple):
    view_box: tuple[float, ...]
    millimetres: tuple[float, ...]  # width and height, if it states them
    operators: str
    shapes: dict[str, str]  # the operators of each shared shape, by the name that `Do` gives it
    opacities: dict[str, dict[str, float]]  # graphics states, by the name that `gs` gives them
    text: Element | None  # an SVG to draw over it


def translate(svg: bytes) -> Vectors:
    root = fromstring(svg)
    translator = _Translator(root)
    operators = translator.draw(root, _DEFAULT_PAINT)
    size = _numbers(f"{root.get('width', '')} {root.get('height', '')}")
    box, text = _numbers(root.attrib["viewBox"]), translator.only_text(root) if b"<text" in svg else None
    return Vectors(box, size, operators, translator.shapes, translator.opacities, text)


def translate_each(svg: bytes, ids: Iterable[str]) -> dict[str, str]:
    """The operators of some of its definitions, each complete in itself."""
    root = fromstring(svg)
    translator = _Translator(root)
    translator.uses.clear()
    paint = _DEFAULT_PAINT | {"fill": "none", "stroke-linecap": "round", "stroke-linejoin": "round"}
    return {id: translator.draw(Element("use", href=f"#{id}"), paint) for id in ids}


@lru_cache(maxsize=1024)  # the pages of an atlas have much the same trees and letters
def shape_object(operators: str, reach: int = _FAR) -> bytes:
    """A shared shape, as a PDF object that is complete in itself."""
    states = "".join(
        f"/A{ca}-{CA}<</ca {ca}/CA {CA}>>" for ca, CA in dict.fromkeys(_OPACITY.findall(operators))
    )
    form = (
        f"/Type/XObject/Subtype/Form/BBox[-{reach} -{reach} {reach} {reach}]"
        f"/Resources<</ExtGState<<{states}>>>>"
    )
    return stream(form, zlib.compress(operators.encode()))


class _Translator:
    def __init__(self, root: Element) -> None:
        self.shapes: dict[str, str] = {}
        self.opacities: dict[str, dict[str, float]] = {}
        self._by_href = {f"#{id}": element for element in root.iter() if (id := element.get("id"))}
        self.uses = Counter([element.get("href") for element in root.iter()])
        self._used: dict[tuple[str, ...], str] = {}
        self.only_text = cache(self._only_text)

    def _only_text(self, element: Element) -> Element | None:
        """A copy with nothing but its text, and the groups and `use`s that place it."""
        if element.tag.rpartition("}")[2] == "text":
            return element
        children = [kept for child in element if (kept := self.only_text(child)) is not None]
        href = element.get("href")
        if not children and (href is None or self.only_text(self._by_href[href]) is None):
            return None
        copy = Element(element.tag, element.attrib)
        copy.extend(children)
        return copy

    def draw(self, element: Element, inherited: Paint) -> str:
        tag, given = element.tag.rpartition("}")[2], element.attrib
        if tag in ("defs", "title", "text"):
            return ""
        paint = inherited if _UNPAINTED.issuperset(given) else inherited | _paint(given)
        moves = _transform(given["transform"]) if "transform" in given else ""
        if clip := given.get("clip-path"):
            shapes = self._by_href[clip.removeprefix("url(").removesuffix(")")]
            moves += "".join(map(_outline, shapes)) + "W n "
        if tag in ("svg", "g"):
            drawn = "".join([self.draw(child, paint) for child in element])
        elif tag == "use":
            if "x" in given or "y" in given:
                moves += f"1 0 0 1 {given.get('x', 0)} {given.get('y', 0)} cm "
            drawn = self._use(given["href"], paint)
        else:
            drawn = self._painted(_outline(element), paint)
        return f"q {moves}{drawn}Q\n" if moves else drawn

    def _use(self, href: str, paint: Paint) -> str:
        key = (href, *paint.values())
        if key not in self._used:
            drawn = self.draw(self._by_href[href], paint)
            if self.uses[href] >= _USES_WORTH_SHARING and " Do " not in drawn:  # shapes hold no others
                name = f"S{len(self.shapes)}"
                self.shapes[name], drawn = drawn, f"/{name} Do "
            self._used[key] = drawn
        return self._used[key]

    def _painted(self, outline: str, paint: Paint) -> str:
        fills = paint["fill"] != "none"
        strokes = paint["stroke"] != "none" and float(paint["stroke-width"]) > 0
        if not outline or not (fills or strokes):
            return ""
        state = f"{_colour(paint['fill'])} rg\n" if fills else ""
        if strokes:
            cap, join = _CAPS.index(paint["stroke-linecap"]), _JOINS.index(paint["stroke-linejoin"])
            dashes = " ".join(f"{length:g}" for length in _numbers(paint["stroke-dasharray"]))
            state += f"{_colour(paint['stroke'])} RG\n"
            state += f"{paint['stroke-width']} w {cap} J {join} j 4 M [{dashes}] 0 d\n"
        rule = "*" if paint["fill-rule"] == "evenodd" else ""
        finish = ("B" if strokes else "f") + rule if fills else "S"
        opacity = {"ca": float(paint["fill-opacity"]), "CA": float(paint["stroke-opacity"])}
        if min(opacity.values()) == 1:
            return f"\n{state}{outline}{finish}\n"
        name = f"A{opacity['ca']}-{opacity['CA']}"
        self.opacities[name] = opacity
        return f"q /{name} gs\n{state}{outline}{finish} Q\n"


def _paint(attributes: dict[str, str]) -> Paint:
    given = {name: value for name, value in attributes.items() if name not in _UNPAINTED}
    if any(not name.startswith(("aria-", "data-")) for name in given.keys() - _DEFAULT_PAINT):
        raise Unsupported(given)
    return {name: value for name, value in given.items() if name in _DEFAULT_PAINT}


def _outline(element: Element) -> str:
    if (operators := outline(element.tag, element.attrib)) is None:
        raise Unsupported(element.tag)
    return operators


def _numbers(text: str) -> tuple[float, ...]:
    return tuple(map(float, re.findall(r"-?[\d.]+(?:e-?\d+)?", text)))


@cache
def _colour(value: str) -> str:
    if not re.fullmatch(r"#(?:[0-9a-fA-F]{3}){1,2}", value):
        raise Unsupported(value)
    digits = value[1:] if len(value) == 7 else "".join(digit * 2 for digit in value[1:])
    return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(digits))


@lru_cache(maxsize=4096)
def _transform(text: str) -> str:
    operators = ""
    for name, arguments in _TRANSFORM.findall(text):
        if name == "matrix":  # hexkit writes its numbers as PDF does
            operators += f"{arguments} cm "
            continue
        first, *rest = _numbers(arguments)
        cos, sin = math.cos(math.radians(first)), math.sin(math.radians(first))
        matrix = {
            "translate": (1, 0, 0, 1, first, sum(rest)),
            "scale": (first, 0, 0, rest[0] if rest else first, 0, 0),
            "rotate": () if rest else (cos, sin, -sin, cos, 0, 0),
        }.get(name)
        if not matrix:
            raise Unsupported(text)
        operators += " ".join(f"{value:.5f}".rstrip("0").rstrip(".") for value in matrix) + " cm "
    return operators
