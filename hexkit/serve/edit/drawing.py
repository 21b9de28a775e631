"""The map as the files state it, before any session has changed it, and what it may be painted with."""

from functools import lru_cache

from msgspec import Struct

from hexkit.campaign.hex_names import home_map
from hexkit.campaign.places import look_of
from hexkit.campaign.writing.map_lists import area_hexes
from hexkit.core.display import TerrainLook
from hexkit.render.map.samples import terrain_svg
from hexkit.serve.edit.draft import Draft, draft_of
from hexkit.serve.edit.strokes import area_text
from hexkit.serve.workbench.data_addresses import svg_address
from hexkit.serve.workbench.map_pieces import Viewport, map_pieces
from hexkit.serve.workbench.state import Workbench
from hexkit.views.map_parts import label
from hexkit.views.map_view import MapCell, MapEdge, MapFlag, MapMark, MapPort, MapRegion, MapView
from hexkit.views.shared_parts import map_title


class PaintingViewport(Viewport, frozen=True, kw_only=True):
    map: str
    area: tuple[str, str] | None = None  # the kind and name of one whose hexes are wanted


class Swatch(Struct, frozen=True):
    name: str
    picture: str  # a data: address
    colour: str


def drawing(bench: Workbench, asked: PaintingViewport) -> object:
    draft = draft_of(bench)
    bench.preview.postpone()
    land, view = draft.geography, _view(draft, asked.map)
    area = asked.area and draft.named(*asked.area)
    shaded = area_hexes(area_text(draft, area), home_map(area.file), land.cells) if area else ()
    known = {each.name: each for each in land.all_terrains}
    named = {cell.hex.number: cell.terrain for cell in view.cells}
    for mark in view.marks:
        named[mark.hex.number] = f"{named[mark.hex.number]} · {mark.label}"
    return map_pieces(view, asked) | {
        "swatches": [
            Swatch(name, _picture(look_of(each), view.layout.pointed), each.colour)
            for name, each in known.items()
        ],
        "named": named,
        "area": [hex[1:] for hex in shaded if hex.map == view.name],
    }


def _view(draft: Draft, name: str) -> MapView:
    campaign, land = draft.loaded
    map = land.map_named(name)
    cells = [land.cells[hex] for hex in map.hexes]
    regions = (
        (each.name, tuple(hex for hex in each.hexes if hex.map == name)) for each in land.regions.values()
    )
    ports = (ends for port in land.ports for ends in (port, port[::-1]))
    parties = campaign.parties
    return MapView(
        name,
        map_title(campaign, map),
        map.layout,
        map.sea,
        miles=0,
        terrains=tuple(
            look_of(each) for _, each in sorted({c.terrain.name: c.terrain for c in cells}.items())
        ),
        cells=tuple(MapCell(cell.hex, cell.terrain.name) for cell in cells),
        edges=tuple(
            MapEdge(*edge) for edge in sorted({e for hex in map.hexes for e in land.edges_at.get(hex, ())})
        ),
        marks=tuple(MapMark(m.hex, m.visibility, m.icon, m.name) for cell in cells for m in cell.landmarks),
        regions=tuple(MapRegion(title, hexes) for title, hexes in regions if hexes),
        ports=tuple(MapPort(here, there.with_map) for here, there in ports if here.map == name),
        flags=tuple(
            MapFlag(each.start, name=label(each.name, parties))
            for each in parties.values()
            if each.start and each.start.map == name
        ),
        parties=tuple(parties) if len(parties) > 1 else (),
    )


@lru_cache(maxsize=256)
def _picture(look: TerrainLook, pointed: bool) -> str:
    return svg_address(terrain_svg(look, pointed=pointed))
