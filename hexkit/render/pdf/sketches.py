"""A map's sketch in a printed document: the flower of seven hexes in an entry, and each spread's crop.

They are stamped when the document is bound. So a fragment holds only a blank, and an edit to one hex does
not lay out its neighbours again.
"""

import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise

import msgspec
from markupsafe import Markup

from hexkit.core.hexes import Axial, Hex, Layout, Point
from hexkit.core.look import Style
from hexkit.render.map.options import APOTHEM, Geometry, Sketch
from hexkit.render.map.sketch import HEX_HEIGHT, sketch
from hexkit.render.pdf.galley import Galley, PdfLink, PdfPage, Piece, Placed
from hexkit.render.pdf.paper import POINTS
from hexkit.render.pdf.resources import resources_of
from hexkit.views.common import Ref
from hexkit.views.map_view import MapView

SCALE = HEX_HEIGHT * POINTS / (2 * APOTHEM)  # points to a unit
_FLOWER = 524  # units a side
_FLOWER_WIDTH = 21.5 * POINTS  # as in print/book.css; it is scaled to any other
_STAMP_REACH = 110  # units from a hex's centre
_SMALLEST_NUMBERED = 0.7 * SCALE
# In a larger map a hex is no link, as that would take too much memory to bind.
_MOST_LINKED = 2_500


def sketch_galley(view: MapView, style: Style) -> bytes:
    """A galley with no pieces, whose resources are the stamps."""
    from hexkit.render.pdf.vectors import shape_object, translate_each

    drawn, svg = sketch(view, style)
    used = {id for ids in (*drawn.stamps.values(), *drawn.numbers.values()) for id in ids}
    stamps = translate_each(svg.encode(), sorted(used))
    objects = [shape_object(each, _STAMP_REACH) for each in stamps.values()]
    names = "".join(f"/{id} {number} 0 R" for number, id in enumerate(stamps))
    resources = resources_of(f"<</XObject<<{names}>>>>".encode(), objects.__getitem__)
    flowers = {hex: _stamped_flower(drawn, hex) for hex in drawn.stamps}
    return msgspec.msgpack.encode([Galley(_source(view.name), 0, resources, (), drawn, flowers)])


def browser_sketch(view: MapView, style: Style) -> bytes:
    """An SVG that shows nothing, and defines each hex for the flowers."""
    drawn, svg = sketch(view, style)
    hexes = (
        f'<g id="at-{hex.id}">'
        + "".join(f'<use href="#{id}"/>' for id in (*ids, *drawn.numbers[hex]))
        + "</g>"
        for hex, ids in drawn.stamps.items()
    )
    defined = svg.replace("</defs>", "".join(hexes) + "</defs>")
    return defined.replace("<svg ", '<svg style="position: absolute" width="0" height="0" ', 1).encode()


def flower(hex: Hex, neighbours: Iterable[tuple[str, Ref]], layout: Layout) -> Markup:
    """The SVG is for a browser. In a PDF the element is a blank to be stamped."""
    (petals, ring), half = _flower_shape(layout), _FLOWER // 2
    ids = {layout.steps[direction]: ref.id for direction, ref in neighbours} | {(0, 0): hex.id}
    uses = [
        f'<a href="#hex-{id}"><use href="#at-{id}" {place}/></a>'
        for step, place in petals.items()
        if (id := ids.get(step))
    ]
    box = f"-{half} -{half} {_FLOWER} {_FLOWER}"
    return Markup(
        f'<div class="flower" data-flower="{hex}"><svg class="browser-only" viewBox="{box}" '
        f'fill="none" stroke-linecap="round" stroke-linejoin="round">{"".join(uses)}'
        f'<polygon points="{ring}" stroke="#000" stroke-width="9"/></svg></div>'
    )


@cache
def _flower_shape(layout: Layout) -> tuple[dict[Axial, str], str]:
    """Where each hex stands, by its step from the middle one; and the points of the ring round that."""
    geometry, middle = Geometry(layout), Hex("", 0, 0)
    left, top = geometry.centre(middle)
    centres = ((layout.offset(middle, each), *geometry.centre(each)) for each in layout.within(middle, 1))
    petals = {step: f'x="{x - left}" y="{y - top}"' for step, x, y in centres}
    return petals, " ".join(f"{x},{y}" for x, y in geometry.corners)


def flowers_on(page: PdfPage, flowers: Mapping[Hex, Piece]) -> Iterator[Placed]:
    for placed in page.placed:
        for hex, (left, top, right, _) in placed.piece.flowers:
            if piece := flowers.get(hex):
                x, y = placed.x + left * placed.scale, placed.y + (top - placed.piece.top) * placed.scale
                yield Placed(piece, x, y, placed.scale * (right - left) / piece.height)


def _stamped_flower(drawn: Sketch, hex: Hex) -> Piece:
    around = [each for each in drawn.layout.within(hex, 1) if each in drawn.stamps]
    corner = [each - _FLOWER / 2 for each in Geometry(drawn.layout).centre(hex)]
    return stamped(drawn, around, {hex}, _FLOWER_WIDTH / _FLOWER, corner, _FLOWER_WIDTH)


def stamped(
    drawn: Sketch,
    hexes: Sequence[Hex],
    marked: Collection[Hex],
    scale: float,
    corner: Sequence[float],
    height: float,
) -> Piece:
    """The hexes, with a line round those that are marked. `corner` is the piece's top left, on the map."""
    geometry, (left, top) = Geometry(drawn.layout), corner
    operators = [f"q {scale:.5f} 0 0 {-scale:.5f} {-left * scale:.2f} {top * scale:.2f} cm"]
    links, reach = [], 70 * scale
    for hex in hexes:
        x, y = geometry.centre(hex)
        ids = [*drawn.stamps[hex], *(drawn.numbers[hex] if scale >= _SMALLEST_NUMBERED else ())]
        operators.append(f"q 1 0 0 1 {x} {y} cm /{' Do /'.join(ids)} Do Q")
        if len(drawn.stamps) <= _MOST_LINKED and len(marked) == 1 and hex not in marked:
            across, down = (x - left) * scale, (y - top) * scale
            links.append(
                PdfLink(f"#hex-{hex.id}", (across - reach, down - reach, across + reach, down + reach), False)
            )
    outline = _outline(geometry, (hex for hex in hexes if hex in marked), marked)
    operators += [f"0 G {1.1 / scale:.1f} w 1 J", *outline, "S Q"]
    drawing = zlib.compress("\n".join(operators).encode(), 1)
    return Piece(_source(hexes[0].map), drawing, 0, height, role="sketch", links=tuple(links))


def _outline(geometry: Geometry, hexes: Iterable[Hex], marked: Collection[Hex]) -> Iterator[str]:
    sides = _sides(geometry)
    for hex in hexes:
        x, y = geometry.centre(hex)
        for ((x1, y1), (x2, y2)), other in zip(sides, geometry.layout.neighbours(hex), strict=True):
            if other not in marked:
                yield f"{x + x1} {y + y1} m {x + x2} {y + y2} l"


@cache
def _sides(geometry: Geometry) -> list[tuple[Point, Point]]:
    return list(pairwise([*geometry.corners, geometry.corners[0]]))


def _source(map: str) -> str:
    return f"sketch:{map}"
