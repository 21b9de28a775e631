"""Pictures that are not of a campaign's map: an icon, a terrain, a swatch, and a sheet of empty hexes."""

from hexkit.core.display import TerrainLook
from hexkit.core.hexes import Hex, Layout
from hexkit.core.look import Style
from hexkit.render.map.geometry.legend_panel import LegendEntry
from hexkit.render.map.geometry.sheet import MapLayout, extent
from hexkit.render.map.layers.swatches import swatch, terrain_hex
from hexkit.render.map.options import APOTHEM, Frame, Geometry, MapOptions
from hexkit.render.map.paint.art import icon
from hexkit.render.map.paint.palette import PALETTES
from hexkit.render.map.paint.ruins import ruin
from hexkit.render.map.paint.svg import Canvas
from hexkit.render.map.scene import Scene
from hexkit.render.map.windows import window_filling
from hexkit.views.map_view import MapCell, MapView

_BLANK_HEX = 16  # mm from side to side


def icon_svg(name: str, style: Style = "colour", ruined: bool = False) -> str:
    """A square picture of one of `LANDMARK_ICONS`."""
    canvas, palette = Canvas(f"ruined-{name}"), PALETTES[style]
    picture = ruin(canvas, name, palette) if ruined else icon(name, palette)
    return canvas.document([picture], viewBox="-35 -35 70 70", aria_hidden="true")


def swatch_svg(view: MapView, entry: LegendEntry, style: Style, id_prefix: str) -> str:
    """The picture beside one entry of a legend."""
    canvas = Canvas(id_prefix)
    picture = swatch(canvas, PALETTES[style], view, entry)
    return canvas.document([picture], viewBox="-10.5 -9 21 18", aria_hidden="true")


def terrain_svg(look: TerrainLook, style: Style = "colour", pointed: bool = False) -> str:
    """A square picture of one hex of the terrain."""
    picture = terrain_hex(PALETTES[style], Geometry(Layout(pointed)).corners, look)
    return Canvas("").document([picture], viewBox="-104 -104 208 208", aria_hidden="true")


def blank_sheet(layout: Layout, frame: Frame, style: Style = "colour") -> str:
    """As many empty hexes as fit the frame."""
    units = 2 * APOTHEM / _BLANK_HEX
    window = window_filling(layout, frame[0] * units - 6, frame[1] * units - 6)
    hexes = (Hex("", c, r) for c in range(window.last_column + 1) for r in range(window.last_row + 1))
    view = MapView("", "", layout, False, 0, (), tuple(MapCell(hex, None) for hex in hexes))
    edge = extent(layout, window).grown(2)
    scene = Scene(view, MapOptions(), sheet := MapLayout(edge, None, edge, 1))
    colour, line = ("#8a8378", 0.15) if style == "colour" else (PALETTES[style].ink, 0.08)  # mm
    return scene.canvas.document(
        [scene.hexagons(scene.centres, stroke=colour, stroke_width=round(units * line, 2))],
        viewBox=" ".join(map(str, sheet.view_box)),
        width=f"{edge.width / units:.2f}mm",
        height=f"{edge.height / units:.2f}mm",
        role="img",
        aria_label="Blank hexes",
    )
