"""Shares out a sheet between a map and its furniture, and sets the sizes of type that suit its scale."""

import math
from collections.abc import Iterator

from msgspec import Struct

from hexkit.core.hexes import Hex, Layout
from hexkit.render.map.geometry.curves import Box
from hexkit.render.map.geometry.legend_panel import (
    LegendEntry,
    Panel,
    panel_below,
    panel_beside,
    printed_legend,
)
from hexkit.render.map.options import APOTHEM, MM_IN_A_POINT, RADIUS, Frame, Geometry, MapOptions, Window
from hexkit.views.map_view import MapView

SMALLEST_TYPE = 6  # points
LARGEST_POINT = 6.5  # units: at a smaller scale than this, the smallest type does not fit in a hex
BORDER = 6  # points
POINTER_MARGIN = 11  # points
PADDING = 26  # units between the hexes and the border

_SMALLEST_POINT = 2.1  # units: hexes are never blown up past about 30 mm
_SCREEN_POINT = 3.7
_LARGEST_BADGE = 35  # units
_SCREEN_BADGE = 34  # units: 11 px where a site first shows a hex
_NARROWEST_PANEL = 300  # points


class MapLayout(Struct, frozen=True):
    """All in the SVG's units. `field` is where the hexes are, and `border` is round that and the panel."""

    edge: Box
    border: Box | None
    field: Box
    point: float  # units in a printed point
    panel: Panel | None = None
    panel_box: Box | None = None
    least_badge: float = 0

    @property
    def view_box(self) -> tuple[int, int, int, int]:
        left, top, right, bottom = map(round, self.edge)
        return left, top, right - left, bottom - top

    @property
    def small_type(self) -> float:
        """The size of hex numbers."""
        return max(23, SMALLEST_TYPE * min(self.point, LARGEST_POINT))

    @property
    def badge_type(self) -> float:
        """Bold type can be a little smaller, which on a tight map leaves room for the names."""
        return max(self.least_badge, min(self.small_type, _LARGEST_BADGE))

    @property
    def zoom(self) -> float:
        """How much lines and signs must grow to be seen, on an overview."""
        return max(1, self.point / LARGEST_POINT)


def measure(view: MapView, options: MapOptions) -> Geometry:
    return Geometry(view.layout, lay_out(view, options).view_box)


def lay_out(view: MapView, options: MapOptions) -> MapLayout:
    cells = options.window.among(view.cells) if options.window else view.cells
    field = extent(view.layout, Window.about([cell.hex for cell in cells or view.cells[:1]])).grown(PADDING)
    if options.frame:
        return _in_frame(view, options, field, options.frame)
    if not options.furniture:
        return MapLayout(
            field, None, field, _SCREEN_POINT, least_badge=_SCREEN_BADGE if options.layered else 0
        )
    scale = max(_SCREEN_POINT, max(field.width, field.height) / 700)
    entries = printed_legend(view, options)
    panel = panel_beside(view.title, entries, field.height / scale)
    if not panel or panel.columns > 1 or field.width > 1.5 * field.height:
        panel = panel_below(view.title, entries, max(_NARROWEST_PANEL, field.width / scale))
    else:  # let it grow down the side of the map
        scale = min(1.4 * scale, field.height / panel.height)
    return _assembled(field, _SCREEN_POINT, panel, scale, 0)


def extent(layout: Layout, window: Window) -> Box:
    """The box that holds every hex of the window."""
    columns = (window.first_column, min(window.first_column + 1, window.last_column), window.last_column)
    rows = (window.first_row, min(window.first_row + 1, window.last_row), window.last_row)
    xs, ys = zip(*(Geometry(layout).centre(Hex("", c, r)) for c in columns for r in rows), strict=True)
    across, down = (APOTHEM, RADIUS) if layout.pointed else (RADIUS, APOTHEM)
    return Box(min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down)


def size_inside(frame: Frame, margin: float) -> tuple[float, float]:
    """The points inside the border, less a hair for rounding."""
    width, height = (max(1, 0.998 * side / MM_IN_A_POINT - 2 * (BORDER + margin)) for side in frame)
    return width, height


def _in_frame(view: MapView, options: MapOptions, field: Box, frame: Frame) -> MapLayout:
    margin = POINTER_MARGIN if options.pointers else 0
    width, height = size_inside(frame, margin)
    if options.furniture:
        # Furniture is smaller on a small page, and smaller still where it would crowd out the map.
        fitting = min(1, max(0.76, math.sqrt(width * height) / 640, width / 560))
        entries = printed_legend(view, options)
        for shrink in (fitting * 0.85**step for step in range(30)):
            if choices := list(_choices(view.title, entries, field, width / shrink, height / shrink)):
                scale, panel = min(choices, key=lambda choice: choice[0])
                return _assembled(field, scale / shrink, panel, scale, margin)
    point = max(_SMALLEST_POINT, field.width / width, field.height / height)
    return _assembled(field, point, None, point, margin)


def _choices(
    title: str, entries: tuple[LegendEntry, ...], field: Box, width: float, height: float
) -> Iterator[tuple[float, Panel]]:
    """Each panel that leaves the map half the room, with the units that a point then comes to."""
    for panel in (panel_below(title, entries, width), panel_beside(title, entries, height)):
        if panel:
            across, down = (width - panel.width, height) if panel.beside else (width, height - panel.height)
            if across >= width / 2 and down >= height / 2 and width >= _NARROWEST_PANEL * 0.8:
                yield max(_SMALLEST_POINT, field.width / across, field.height / down), panel


def _assembled(field: Box, point: float, panel: Panel | None, scale: float, margin: float) -> MapLayout:
    """`scale` is the units in one of the furniture's points."""
    panel_box, border = None, field
    if panel and panel.beside:
        field = Box.about(*field.middle, field.width, max(field.height, panel.height * scale))
        panel_box = Box(field.right, field.top, field.right + panel.width * scale, field.bottom)
    elif panel:
        field = Box.about(*field.middle, max(field.width, panel.width * scale), field.height)
        panel_box = Box(field.left, field.bottom, field.right, field.bottom + panel.height * scale)
    if panel_box:
        border = Box(field.left, field.top, panel_box.right, panel_box.bottom)
    edge = border.grown(math.floor(BORDER * scale + margin * point))
    return MapLayout(edge, border, field, point, panel, panel_box)
