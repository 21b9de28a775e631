"""Hands WeasyPrint hexkit's drawings and the blanks of pictures ready-made, as its image cache."""

import re
import zlib
from base64 import b64decode
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from typing import Any
from unicodedata import bidirectional
from xml.etree.ElementTree import Element

import pydyf
from weasyprint.images import SVGImage, get_image_from_uri
from weasyprint.layout import LayoutContext

from hexkit.render.pdf.assets import DRAWING
from hexkit.render.pdf.pdf_file import Written
from hexkit.render.pdf.pictures import BLANK, PICTURE_KEY
from hexkit.render.pdf.vectors import Unsupported, Vectors, shape_object, translate

_ADDRESS = re.compile(re.escape(DRAWING) + r"[A-Za-z0-9+/=]*")
_PIXELS = 96 / 25.4  # in a mm


def ready_images(html: str, fonts: Any = None) -> tuple[str, dict[str, object]]:
    """The HTML with a short address for each drawing, which is quicker to parse; and the images by address.

    A drawing that cannot be translated is left for WeasyPrint to draw.
    """
    found: dict[str, object] = {
        blank[0]: Blank(blank[1], int(blank[2]), int(blank[3])) for blank in BLANK.finditer(html)
    }
    shortened: dict[str, str] = {}
    for number, address in enumerate(dict.fromkeys(_ADDRESS.findall(html))):
        with suppress(Unsupported):
            found[f"drawing:{number}"] = Drawing(_translated(address), fonts)
            shortened[address] = f"drawing:{number}"
    return _ADDRESS.sub(lambda match: shortened.get(match[0], match[0]), html), found


@lru_cache(maxsize=8)  # a map is about a megabyte
def _translated(address: str) -> Vectors:
    return translate(b64decode(address.removeprefix(DRAWING)))


def _plain_form(stream: Any, *box: float) -> Any:
    form = stream.add_group(*box)
    del form.extra["Group"]  # a transparency group would make some printers rasterise the page
    return form


def _as_seen(svg: Element) -> Element:
    """WeasyPrint sets an SVG's text letter by letter from the left, whichever way its script runs."""
    svg = deepcopy(svg)
    for element in svg.iter():
        if element.text and bidirectional(element.text[0]) in ("R", "AL"):
            element.text = element.text[::-1]
    return svg


class Blank:
    """Keeps a picture's place. It has the two methods that WeasyPrint asks of an image."""

    def __init__(self, name: str, width: int, height: int) -> None:
        self._name, self._width, self._height = name, width, height

    def get_intrinsic_size(self, *_: object) -> tuple[float, float, float]:
        return self._width, self._height, self._width / self._height

    def draw(self, stream: Any, width: float, height: float, *_: object) -> None:
        form = _plain_form(stream, 0, 0, 1, 1)
        form.extra[PICTURE_KEY] = pydyf.String(self._name)
        form.draw_x_object(PICTURE_KEY)
        with stream.stacked():
            stream.set_alpha(1, stroke=True, fill=True)
            stream.transform(a=width, d=-height, f=height)
            stream.draw_x_object(form.id)


class Drawing:
    """A map or an icon, with the same two methods."""

    def __init__(self, vectors: Vectors, fonts: Any) -> None:
        self._vectors, self._fonts = vectors, fonts
        self._forms: list[Any] = []
        self._listed_in: Any = None

    def get_intrinsic_size(self, *_: object) -> tuple[float | None, float | None, float]:
        width, height = [length * _PIXELS for length in self._vectors.millimetres] or (None, None)
        return width, height, self._vectors.view_box[2] / self._vectors.view_box[3]

    def draw(self, stream: Any, width: float, height: float, *_: object) -> None:
        if stream._resources is not self._listed_in:  # pages share theirs, so a poster holds its map once
            self._forms, self._listed_in = [self._form(stream), *self._lettering(stream)], stream._resources
        left, top, across, down = self._vectors.view_box
        scale = min(width / across, height / down)
        x, y = (width - across * scale) / 2 - left * scale, (height - down * scale) / 2 - top * scale
        with stream.stacked():
            stream.set_alpha(1, stroke=True, fill=True)
            stream.transform(a=scale, d=scale, e=x, f=y)
            for form in self._forms:
                stream.draw_x_object(form.id)

    def _lettering(self, stream: Any) -> list[Any]:
        if self._vectors.text is None:
            return []
        left, top, across, down = self._vectors.view_box
        form = _plain_form(stream, left, top, across, down)
        form.transform(e=left, f=top)
        context = LayoutContext(None, get_image_from_uri, self._fonts, None, None)
        SVGImage(_as_seen(self._vectors.text), "", None, context).draw(form, across, down, None)
        return [form]

    def _form(self, stream: Any) -> Any:
        form = _plain_form(stream, *self._vectors.view_box)
        # WeasyPrint would deflate it at the highest level, which takes longer than all the rest.
        form.compress, form.extra["Filter"] = False, "/FlateDecode"
        form.stream.append(zlib.compress(self._vectors.operators.encode(), 4))
        resources = form.extra["Resources"]
        for name, opacity in self._vectors.opacities.items():
            resources["ExtGState"][name] = pydyf.Dictionary(opacity)
        for name, operators in self._vectors.shapes.items():
            resources["XObject"][name] = Written(shape_object(operators))
        return form
