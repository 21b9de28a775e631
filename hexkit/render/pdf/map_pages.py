"""A map as chunks: one if it fits the page, or else an overview and an atlas."""

from itertools import groupby

from msgspec.structs import replace

from hexkit.render.map.geometry.sheet import lay_out
from hexkit.render.map.options import Frame, MapOptions, Window
from hexkit.render.map.windows import atlas, crop, fits
from hexkit.render.pdf.chunks import Chunk, map_chunk
from hexkit.render.pdf.styles import Design
from hexkit.views.map_view import MapView

# In mm: the heading over part of a map; and the most that a row of hexes and the legend need.
HEADING, _ROW, _LEGEND = 13, 18, 62
_ROOMY = 3.8  # units to a point: hexes of 16 mm


def whole_map_frame(design: Design, view: MapView) -> Frame:
    """The page, or less of it for a small map, whose hexes would be needlessly large."""
    width, height = design.paper.frame()
    rows = [cell.hex.row for cell in view.cells]
    return width, min(height, (max(rows) - min(rows) + 1) * _ROW + _LEGEND)


def map_over_spread(design: Design, view: MapView, title: str) -> list[Chunk]:
    """Nothing for a map that is no larger on two half-size pages than on one, or is too large for both."""
    on_one, on_two = (MapOptions(frame=each) for each in (whole_map_frame(design, view), design.paper.spread))
    if design.paper.half or not fits(view, on_two):
        return []
    is_small, point = on_one.frame != design.paper.frame(), lay_out(view, on_one).point
    if lay_out(view, on_two).point >= 0.95 * point or (is_small and point < _ROOMY):
        return []
    return [map_chunk(design, view, on_two, title=title, anchor=f"map-{view.name}", spread=True)]


def map_pages(design: Design, view: MapView, title: str, plate: bool = False) -> list[Chunk]:
    """A `plate` that fills a page lets the text run on round it."""
    anchor, whole = f"map-{view.name}", whole_map_frame(design, view)
    first, *more = atlas(view, whole)
    if not more:
        options = MapOptions(frame=whole, window=first.window)
        return [map_chunk(design, view, options, title=title, anchor=anchor, plate=plate)]
    frame = design.paper.frame(HEADING)
    pages = atlas(view, frame)
    # An overview shows no badges, so a die that drops does not draw it again.
    plain = replace(view, cells=tuple(replace(cell, badge="", danger=0, since=0) for cell in view.cells))
    overview = MapOptions(frame=whole, overview=True, pages=pages)
    chunks = [map_chunk(design, plain, overview, title=title, anchor=anchor, plate=plate)]
    columns = sorted({cell.hex.column for cell in view.cells})
    for rows, beside in groupby(pages, lambda page: (page.window.first_row, page.window.last_row)):
        strip = crop(view, Window(columns[0], columns[-1], *rows))  # so that no page sifts the whole map
        for page in beside:
            options = MapOptions(frame=frame, window=page.window, pointers=page.pointers, furniture=False)
            heading = {"title": title, "label": page.label, "anchor": f"atlas-{view.name}-{page.label}"}
            chunks.append(map_chunk(design, crop(strip, page.window), options, plate=plate, **heading))
    return chunks
