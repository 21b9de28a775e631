"""A plain, small-scale map that is made of stamps, so that any few of its hexes can be drawn at no cost.

Each stamp is drawn about (0, 0), and a hex is a list of them.
"""

from collections import defaultdict
from functools import partial

from hexkit.core.colours import mixed
from hexkit.core.display import TerrainLook
from hexkit.core.hexes import Hex
from hexkit.core.look import Style
from hexkit.render.map.layers.glyphs import emblem, initial, initial_tag
from hexkit.render.map.layers.paths import strokes
from hexkit.render.map.options import Geometry, Sketch
from hexkit.render.map.paint.art import icon, silhouette
from hexkit.render.map.paint.lettering import Type, letter
from hexkit.render.map.paint.palette import PALETTES
from hexkit.render.map.paint.ruins import ruin
from hexkit.render.map.paint.svg import Canvas, Node, group, path
from hexkit.views.map_view import MapView

HEX_HEIGHT = 7.2  # mm from side to side, at which its number is 6 pt
_DIGITS = Type("sans", 52)
_KINDS = ("creek", "river", "trail", "road")


def sketch(view: MapView, style: Style) -> tuple[Sketch, str]:
    """With an SVG that defines the stamps."""
    maker = _Stamps(view, style)
    stamps = {cell.hex: maker.of(cell.hex, cell.terrain or "") for cell in view.cells}
    numbers = {hex: maker.number(hex.number) for hex in stamps}
    return Sketch(view.layout, stamps, numbers), maker.canvas.document([], viewBox="0 0 1 1")


class _Stamps:
    def __init__(self, view: MapView, style: Style) -> None:
        self.canvas, self._palette = Canvas(f"s{view.name}"), PALETTES[style]
        self._view, self._corners = view, Geometry(view.layout).corners
        self._looks = {look.name: look for look in view.terrains}
        self._marks = {mark.hex: mark for mark in reversed(view.marks)}
        self._sides: dict[Hex, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        for edge in view.edges:
            for here, there in (edge.start, edge.end), (edge.end, edge.start):
                self._sides[here][edge.kind].add(view.layout.neighbours(here).index(there))

    def of(self, hex: Hex, terrain: str) -> list[str]:
        define, mark, look = self.canvas.define, self._marks.get(hex), self._looks[terrain]
        hrefs = [define(("ground", terrain), partial(self._ground, look))]
        for kind in _KINDS if hex in self._sides and not look.water else ():
            if sides := tuple(sorted(self._sides[hex].get(kind, ()))):
                hrefs.append(define((kind, sides), partial(self._path, kind, sides)))
        if mark:
            hrefs.append(
                define(("icon", mark.icon, mark.ruined), partial(self._icon, mark.icon, mark.ruined))
            )
        else:
            hrefs.append(define(("glyph", terrain), partial(self._glyph, look)))
        return [href[1:] for href in hrefs]

    def number(self, text: str) -> list[str]:
        """Two digits to a stamp."""
        pairs = ((text[at : at + 2], at + 1 - len(text) / 2, len(text)) for at in range(0, len(text), 2))
        return [self.canvas.define(pair, partial(self._digits, *pair))[1:] for pair in pairs]

    def _colour(self, look: TerrainLook) -> str:
        return self._palette.ground(mixed(look.colour, "#ffffff", 0.2))

    def _ground(self, look: TerrainLook) -> Node:
        outline = "M" + "L".join(f"{x} {y}" for x, y in self._corners) + "Z"
        return path(outline, fill=self._colour(look), stroke=self._palette.faint, stroke_width=2.5)

    def _glyph(self, look: TerrainLook) -> Node | None:
        tag = initial(look, self._view.terrains, self._palette)
        parts = [
            emblem(self._palette, look),
            initial_tag(self.canvas, self._palette, tag, 70, -85) if tag else None,
        ]
        return group(parts, transform="translate(0 28) scale(.66)")

    def _icon(self, name: str, ruined: bool) -> Node | None:
        picture = ruin(self.canvas, name, self._palette) if ruined else icon(name, self._palette)
        return group(
            [silhouette(name, self._palette.plate, 8), picture], transform="translate(0 30) scale(1.45)"
        )

    def _path(self, kind: str, sides: tuple[int, ...]) -> Node | None:
        ends = []
        for side in sides:
            (x1, y1), (x2, y2) = self._corners[side], self._corners[(side + 1) % 6]
            ends.append(f"{(x1 + x2) / 2:g} {(y1 + y2) / 2:g}")
        data = f"M{ends[0]}Q0 0 {ends[1]}" if len(ends) == 2 else "".join(f"M{end}L0 0" for end in ends)
        pens = strokes(kind, self._palette, flow=3, zoom=1.7)
        return group(
            (path(data, **pen) for pen in pens if not pen.get("stroke_opacity")), stroke_linecap="butt"
        )

    def _digits(self, pair: str, place: float, count: int) -> Node | None:
        size = Type(_DIGITS.face, _DIGITS.size * (1 if count == 4 else 0.8))
        x, palette = place * size.width("0"), self._palette
        y = -22 if self._view.layout.pointed else -34
        return letter(self.canvas, [pair], size, x, y, fill=palette.ink, halo=palette.plate)
