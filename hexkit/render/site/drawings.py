"""Plans the jobs that draw a map for a browser.

A browser chokes on a large map drawn whole. That gets an overview, and patches of detail that patches.js lays
over the part in sight. Patches are classic scripts, as nothing else can be loaded from file://.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from hexkit.core.hexes import Hex
from hexkit.core.look import Style
from hexkit.render.jobs import Job
from hexkit.render.map.drawing import draw_map
from hexkit.render.map.geometry.sheet import measure
from hexkit.render.map.options import Geometry, MapOptions, Window
from hexkit.render.map.windows import crop
from hexkit.views.map_view import MapRegion, MapView

Box = tuple[int, int, int, int]  # left, top, width and height, in the map's units

MOST_HEXES_DRAWN_WHOLE = 1600
_PATCH = 16  # hexes a side; even, so that patches meet on a straight line
_OVERLAP = 2  # hexes drawn beyond a patch's edge, so that a label can cross it
OVERVIEW_FRAME = (190, 190)


class Patch(Struct, frozen=True):
    name: str
    box: Box
    view: MapView
    options: MapOptions

    @property
    def job(self) -> Job:
        return Job(_draw_patch, (self,))

    def svg(self) -> str:
        return clipped(self.view, self.options, self.box)


def whole(style: Style) -> MapOptions:
    return MapOptions(style=style, furniture=False, layered=True)


def draw(view: MapView, style: Style) -> bytes:
    options = whole(style)
    box = measure(view, options).view_box
    if len(view.cells) > MOST_HEXES_DRAWN_WHOLE:
        options = replace(options, overview=True, frame=OVERVIEW_FRAME)
    drawing = clipped(view, options, box)
    return f'<svg class="drawing" viewBox="{view_box(box)}" aria-hidden="true">{drawing}</svg>'.encode()


def patches(view: MapView, style: Style, sight: Box | None = None) -> Iterator[Patch]:
    """All of them, or those that are in sight."""
    if len(view.cells) <= MOST_HEXES_DRAWN_WHOLE:
        return
    extent = Window.about([cell.hex for cell in view.cells])
    first_column, first_row = extent.first_column - _OVERLAP, extent.first_row - _OVERLAP
    regions = view.ever(MapRegion)
    named_in = {(each.name, each.since): _chief_patch(each, first_column, first_row) for each in regions}
    for column in range(first_column, extent.last_column + 1, _PATCH):
        boxes = {row: _box(view, column, row) for row in range(first_row, extent.last_row + 1, _PATCH)}
        if not (rows := [row for row, box in boxes.items() if not sight or _overlap(box, sight)]):
            continue
        strip = crop(view, Window(column, column + _PATCH, rows[0], rows[-1] + _PATCH).grown(_OVERLAP))
        for row in rows:
            window = Window(column, column + _PATCH, row, row + _PATCH).grown(_OVERLAP)
            part = crop(strip, window)
            if any(cell.hex in window for cell in part.cells):
                named = [
                    each if named_in[each.name, each.since] == (column, row) else replace(each, name="")
                    for each in part.ever(MapRegion)
                ]
                past = tuple(each for each in part.past if not isinstance(each, MapRegion))
                part = replace(part, regions=(), past=past).adding(named)
                name = f"c{column}r{row}"
                yield Patch(name, boxes[row], part, replace(whole(style), window=window, id_prefix=name))


def _box(view: MapView, column: int, row: int) -> Box:
    centre = Geometry(view.layout).centre
    (left, top), (right, bottom) = (centre(Hex("", column + on, row + on)) for on in (0, _PATCH))
    return int(left), int(top), int(right - left) + 3, int(bottom - top) + 3


def _overlap(one: Box, other: Box) -> bool:
    return all(-other[axis + 2] < other[axis] - one[axis] < one[axis + 2] for axis in (0, 1))


def view_box(box: Box) -> str:
    return " ".join(map(str, box))


def _chief_patch(region: MapRegion, first_column: int, first_row: int) -> tuple[int, int]:
    """The first column and row of the patch that holds most of the region, and alone letters its name."""
    shares = Counter(
        (hex.column - (hex.column - first_column) % _PATCH, hex.row - (hex.row - first_row) % _PATCH)
        for hex in region.hexes
    )
    return max(sorted(shares), key=shares.__getitem__, default=(first_column, first_row))


def _draw_patch(patch: Patch) -> bytes:
    return f"hexkitPatch({json.dumps(patch.name)}, {json.dumps(patch.svg())});\n".encode()


def clipped(view: MapView, options: MapOptions, box: Box) -> str:
    """The drawing in its place among the map's units, and cut off at the box."""
    drawing = draw_map(view, options)
    # A frame gives it a size on paper, which the place that it is put in must override.
    head, _, rest = drawing.partition(">")
    head = re.sub(r' (width|height)="[0-9.]+mm"', "", head)
    place = _placed(measure(view, options).view_box)
    return f'<svg {_placed(box)} viewBox="{view_box(box)}">{head} {place}>{rest}</svg>'


def _placed(box: Box) -> str:
    return 'x="{}" y="{}" width="{}" height="{}"'.format(*box)
