"""A small map of one region, for its page."""

from collections import defaultdict
from collections.abc import Iterator

from markupsafe import escape
from msgspec.structs import replace

from hexkit.core.hexes import Hex
from hexkit.core.look import Style
from hexkit.render.jobs import Job
from hexkit.render.map.geometry.sheet import measure
from hexkit.render.map.options import MapOptions
from hexkit.render.site.addresses import address
from hexkit.render.site.drawings import MOST_HEXES_DRAWN_WHOLE, OVERVIEW_FRAME, clipped, view_box
from hexkit.views.map_view import MapEdge, MapMark, MapView


def region_insets(view: MapView, style: Style) -> Iterator[tuple[str, Job]]:
    """By the region's name. Each job is given only its own hexes, as they are today."""
    cells = {cell.hex: cell for cell in view.cells} if view.regions else {}
    marks: dict[Hex, list[MapMark]] = defaultdict(list)
    edges: dict[Hex, list[MapEdge]] = defaultdict(list)
    for mark in view.marks:
        marks[mark.hex].append(mark)
    for edge in view.edges:
        edges[edge.start].append(edge)
        edges[edge.end].append(edge)
    for region in (each for each in view.regions if each.hexes):
        part = MapView(
            name=view.name,
            title=region.name,
            layout=view.layout,
            sea=view.sea,
            miles=view.miles,
            terrains=view.terrains,
            badge_title=view.badge_title,
            cells=tuple(replace(cells[hex], seen=None, visited=None) for hex in region.hexes),
            marks=tuple(mark for hex in region.hexes for mark in marks[hex]),
            edges=tuple(dict.fromkeys(edge for hex in region.hexes for edge in edges[hex])),
        )
        yield region.name, Job(_draw, (part, style))


def _draw(view: MapView, style: Style) -> bytes:
    options = MapOptions(style=style, furniture=False, id_prefix=f"inset-{view.name}")
    where = measure(view, options)
    if len(view.cells) > MOST_HEXES_DRAWN_WHOLE:
        options = replace(options, overview=True, frame=OVERVIEW_FRAME)
    links = (
        f'<a href="../{escape(address("hex", cell.hex.id, False))}" tabindex="-1">'
        f'<circle cx="{x}" cy="{y}" r="{round(where.radius * 0.9)}" fill="transparent"/></a>'
        for cell in view.cells
        for x, y in [where.centre(cell.hex)]
    )
    widest = round(where.view_box[2] / where.radius * 2.6)
    return (
        f'<svg viewBox="{view_box(where.view_box)}" style="max-width: {widest}rem" aria-hidden="true">'
        f"{clipped(view, options, where.view_box)}{''.join(links)}</svg>"
    ).encode()
