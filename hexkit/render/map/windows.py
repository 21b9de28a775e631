"""Cutting a map into windows that stay legible in a frame, and a view down to one window."""

import math
from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from hexkit.core.hexes import Hex, Layout
from hexkit.render.map.geometry.sheet import LARGEST_POINT, PADDING, POINTER_MARGIN, lay_out, size_inside
from hexkit.render.map.layers.courses import FULL_FLOW
from hexkit.render.map.options import (
    APOTHEM,
    MM_IN_A_POINT,
    RADIUS,
    AtlasPage,
    Frame,
    MapOptions,
    Pointer,
    Window,
)
from hexkit.views.map_view import MapCell, MapEdge, MapFaction, MapFlag, MapMark, MapRegion, MapView

Span = tuple[int, int]  # the first and the last

_ATLAS_POINT = 5.5  # units: a little roomier than the least that is legible
_SIDES: tuple[Literal["N", "E", "S", "W"], ...] = ("N", "E", "S", "W")


def fits(view: MapView, options: MapOptions) -> bool:
    """Whether the map is legible in the options' frame, with room for a pencil if they ask for it."""
    largest = _ATLAS_POINT if options.pencil else LARGEST_POINT
    # A large map fails the first test, and is spared the making of its legend.
    return all(lay_out(view, each).point <= largest for each in (replace(options, furniture=False), options))


def atlas(view: MapView, frame: Frame) -> tuple[AtlasPage, ...]:
    """The pages on which hex numbers are 6 pt or more, overlapping by a hex or more, row by row.

    One page, with no label, means that its `window` holds all that is known and fits with its furniture.
    Otherwise draw an overview (`overview=True, pages=pages`), then each page with its `window` and
    `pointers` and `furniture=False`.
    """
    whole = Window.about(cell.hex for cell in view.cells)
    # Blank hexes under the fog are not worth a page.
    known = [*(cell.hex for cell in view.cells if cell.terrain), *(mark.hex for mark in view.marks)]
    if not known or fits(view, MapOptions(frame=frame)):
        return (AtlasPage("", whole),)
    explored = Window.about(known)
    for window in dict.fromkeys(explored.grown(rim).within(whole) for rim in (3, 2, 1, 0)):
        if window != whole and fits(view, MapOptions(frame=frame, window=window)):
            return (AtlasPage("", window),)
    columns, rows = _cuts(view.layout, explored, frame)
    spots = {(hex.column, hex.row) for hex in known}
    windows = {
        (across, down): Window(left, right, top, bottom)
        for down, (top, bottom) in enumerate(rows)
        for across, (left, right) in enumerate(columns)
        if any((c, r) in spots for c in range(left, right + 1) for r in range(top, bottom + 1))
    }
    pages = []
    for (across, down), window in windows.items():
        beside = [(across, down - 1), (across + 1, down), (across, down + 1), (across - 1, down)]
        pointers = (
            Pointer(s, page_label(*at)) for s, at in zip(_SIDES, beside, strict=True) if at in windows
        )
        pages.append(AtlasPage(page_label(across, down), window, tuple(pointers)))
    return tuple(pages)


def page_label(across: int, down: int) -> str:
    """A1 at the top left. After Z comes AA."""
    letters = ""
    while across >= 0:
        letters, across = chr(ord("A") + across % 26) + letters, across // 26 - 1
    return f"{letters}{down + 1}"


def window_around(view: MapView, hex: Hex, frame: Frame, hex_size: float = 18) -> Window:
    """As much about the hex as fits the frame with no furniture, at `hex_size` mm from side to side."""
    whole = Window.about(cell.hex for cell in view.cells)
    most = _window_in(view.layout, frame, 2 * APOTHEM / hex_size * MM_IN_A_POINT, 0)
    return Window(
        *_span_about(hex.column, whole.first_column, whole.last_column, most.last_column),
        *_span_about(hex.row, whole.first_row, whole.last_row, most.last_row),
    )


def window_filling(layout: Layout, width: float, height: float) -> Window:
    """From hex 0000, the most that fit in so many units, and at least one."""
    across, along = (height, width) if layout.pointed else (width, height)
    lines = max(1, int((across - RADIUS / 2) / (1.5 * RADIUS)))
    length = max(1, int((along - APOTHEM) / (2 * APOTHEM)))
    return Window(0, length - 1, 0, lines - 1) if layout.pointed else Window(0, lines - 1, 0, length - 1)


def crop(view: MapView, window: Window) -> MapView:
    """All that drawing the window needs. Draw it with the same `window`: it keeps a rim of hexes."""
    rim, upstream = window.grown(1), window.grown(FULL_FLOW + 2)
    edges = [
        e
        for e in view.ever(MapEdge)
        if e.end in (upstream if e.kind == "river" else window) or e.start in window
    ]
    cells = rim.among(view.ever(MapCell))
    kept = {cell.hex for cell in cells}.__contains__
    if view.fogged:  # a river that comes out of the fog is wider than one that rises in sight
        sources = {edge.start for edge in edges if edge.kind == "river"}
        cells = [c for c in view.ever(MapCell) if kept(c.hex) or (c.hex in sources and not c.terrain)]
    regions = (replace(each, hexes=tuple(filter(kept, each.hexes))) for each in view.ever(MapRegion))
    tracks = (
        replace(track, hexes=tuple(hexes))
        for track in view.tracks
        for inside, hexes in groupby(track.hexes, kept)
        if inside
    )
    ports = tuple(port for port in view.ports if port.hex in window)
    return replace(view.emptied(), ports=ports, tracks=tuple(tracks)).adding(
        [
            *cells,
            *edges,
            *(mark for mark in view.ever(MapMark) if mark.hex in window),
            *(region for region in regions if region.hexes),
            # Every faction stays, as its place in the list picks its colour.
            *(replace(each, hexes=tuple(filter(kept, each.hexes))) for each in view.ever(MapFaction)),
            *(flag for flag in view.ever(MapFlag) if flag.hex in window),
        ]
    )


def _window_in(layout: Layout, frame: Frame, point: float, margin: float) -> Window:
    width, height = (side * point - 2 * PADDING - 2 for side in size_inside(frame, margin))
    return window_filling(layout, width, height)


def _cuts(layout: Layout, whole: Window, frame: Frame) -> tuple[list[Span], list[Span]]:
    """The columns and rows of as few pages as will do, at the largest scale that needs no more of them."""
    across, down = whole.last_column - whole.first_column, whole.last_row - whole.first_row

    def pages(most: Window) -> tuple[int, int]:
        return _count(across, most.last_column), _count(down, most.last_row)

    points = (_ATLAS_POINT * 0.98**step for step in range(48))
    windows = [_window_in(layout, frame, point, POINTER_MARGIN) for point in points]
    # Where it is only the furniture that does not fit, one page would be the overview again.
    windows = [window for window in windows if pages(window) != (1, 1)] or windows
    most = [window for window in windows if pages(window) == pages(windows[0])][-1]
    return _spans(whole.first_column, across, most.last_column), _spans(whole.first_row, down, most.last_row)


def _count(steps: int, most: int) -> int:
    return max(1, math.ceil(steps / max(1, most)))


def _spans(first: int, steps: int, most: int) -> list[Span]:
    """Runs of one length, evenly spread, each sharing at least an end with the next."""
    count, length = _count(steps, most), min(steps, max(1, most))
    starts = (first + (steps - length) * index // max(1, count - 1) for index in range(count))
    return [(start, start + length) for start in starts]


def _span_about(middle: int, first: int, last: int, steps: int) -> Span:
    start = max(first, min(middle - steps // 2, last - steps))
    return start, min(last, start + steps)
