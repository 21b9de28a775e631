"""Draws small pictures of terrain and icons, for pages and lists."""

from collections.abc import Iterable

from hexkit.core.display import TerrainLook
from hexkit.core.hexes import Hex
from hexkit.core.look import Style
from hexkit.core.names import unique_slugs
from hexkit.render.jobs import Job, Output
from hexkit.render.map.samples import icon_svg, terrain_svg
from hexkit.render.site.addresses import icon_path
from hexkit.render.site.pages import Site
from hexkit.views.map_view import MapView


class Art:
    """A tile is the picture of one hex of a terrain."""

    def __init__(self, maps: tuple[MapView, ...], style: Style) -> None:
        self.style = style
        self.pointed = {view.name: view.layout.pointed for view in maps}
        self._looks = {look.name: look for view in maps for look in view.terrains}
        slugs = dict(zip(self._looks, unique_slugs(self._looks), strict=True))
        self._tiles = {
            (look.name, pointed): f"assets/art/{'pointed' if pointed else 'flat'}-{slugs[look.name]}.svg"
            for view in maps
            for pointed in [view.layout.pointed]
            for look in view.terrains
        }

    def tile(self, map: str, terrain: str) -> str:
        """Its path; empty for a hex under the fog."""
        return self._tiles.get((terrain, self.pointed[map]), "")

    def tops(self, hex: Hex) -> str:
        return "pointed" if self.pointed[hex.map] else "flat"

    def outputs(self, site: Site, icons: Iterable[tuple[str, bool]]) -> list[Output]:
        """Each icon is a name, and whether it is drawn as a ruin."""
        tiles = [
            site.file(path, Job(_draw_tile, (self._looks[terrain], self.style, pointed)))
            for (terrain, pointed), path in self._tiles.items()
        ]
        return tiles + [
            site.file(icon_path(name, ruined), Job(_draw_icon, (name, self.style, ruined)))
            for name, ruined in sorted(set(icons))
            if name
        ]


def _draw_tile(look: TerrainLook, style: Style, pointed: bool) -> bytes:
    return terrain_svg(look, style, pointed).encode()


def _draw_icon(name: str, style: Style, ruined: bool) -> bytes:
    return icon_svg(name, style, ruined=ruined).encode()
