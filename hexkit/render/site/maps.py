"""Each map's page: the layered drawing, with a link over each known hex, and its legend."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from markupsafe import escape
from msgspec import Struct
from msgspec.structs import replace

from hexkit.core.hexes import Hex, Layout
from hexkit.core.look import Style
from hexkit.render.jobs import Job, Output
from hexkit.render.map.geometry.legend_panel import LegendEntry, legend
from hexkit.render.map.geometry.sheet import measure
from hexkit.render.map.options import Geometry
from hexkit.render.map.paint.palette import PALETTES
from hexkit.render.map.samples import swatch_svg
from hexkit.render.site.addresses import address, page_path
from hexkit.render.site.art import Art
from hexkit.render.site.drawings import draw, patches, view_box, whole
from hexkit.render.site.hexes import HexLine
from hexkit.render.site.pages import Site, SiteFrame, render_page
from hexkit.render.theme import Theme
from hexkit.views.map_view import MapCell, MapFlag, MapView

_KNOWLEDGE = ("Visited", "Seen", "Unknown")
_OWN_LISTS = ("danger", "knowledge", "faction")  # the kinds of entry that a switch shows and hides


class MapRoute(Struct, frozen=True):
    """A way that a map's page shows when its address ends in `?route=ID`. It may cross several maps."""

    id: str
    caption: str  # such as "To Wickmouth: 3 days"
    hexes: tuple[Hex, ...]


def map_outputs(
    site: Site,
    art: Art,
    maps: tuple[MapView, ...],
    lines: Iterable[HexLine],
    routes: Sequence[MapRoute] = (),
    **shown: object,
) -> list[Output]:
    """Each map has a page, and the front page shows the one where a party last came to rest."""
    linked: dict[str, list[tuple[Hex, str]]] = {view.name: [] for view in maps}
    for line in lines:
        linked[line.hex.map].append((line.hex, ": ".join(filter(None, (line.terrain, line.names)))))
    current = max(maps, key=lambda view: max((flag.since for flag in view.flags), default=-1))
    layouts = {view.name: view.layout for view in maps}
    outputs = [site.file("routes.js", Job(_write_routes, (tuple(routes), layouts)))] if routes else []
    for view in maps:
        detail = list(patches(view, art.style))
        outputs += [site.file(f"patches/{view.name}/{patch.name}.js", patch.job) for patch in detail]
        drawing, entries = Job(draw, (view, art.style)), Job(_legend, (view, art.style))
        for front in (False, True) if view is current else (False,):
            page = site.page(
                "index.html" if front else page_path("map", view.name),
                f"{site.frame.folder}/map",
                drawing,
                Job(_draw_links, (view, art.style, linked[view.name], "" if front else "../")),
                name=view.name,
                front=front,
                map_title=view.title,
                paper=PALETTES[art.style].paper,
                patches={patch.name: patch.box for patch in detail},
                has_routes=bool(routes),
                has_picture="maps" in site.built,
                style=art.style,
                miles=int(view.miles) if view.miles % 1 == 0 else view.miles,
                badge_title=view.badge_title,
                maps=[(other.name, other.title) for other in maps],
                **shown,
            )
            outputs.append(replace(page, job=Job(_with_legend, page.job.args, (entries, *page.job.needs))))
    return outputs


def _with_legend(
    theme: Theme,
    frame: SiteFrame,
    path: str,
    template: str,
    shown: dict[str, object],
    key: bytes,
    *parts: bytes,
) -> bytes:
    return render_page(theme, frame, path, template, shown | {"legend": json.loads(key)}, *parts)


def _legend(view: MapView, style: Style) -> bytes:
    """As JSON: labels and their swatches, under `signs` or one of `_OWN_LISTS`."""
    entries = legend(view, whole(style))
    if not view.fogged:
        badges: dict[float, set[str]] = defaultdict(set)
        for cell in view.ever(MapCell):
            badges[round(cell.danger, 2)].add(cell.badge)
        for danger, texts in sorted(badges.items()):
            entries.append(LegendEntry("danger", "", ", ".join(sorted(texts - {""})) or "None", danger))
        entries += [LegendEntry("knowledge", state, state) for state in _KNOWLEDGE]
    lists: dict[str, list[tuple[str, str]]] = {}
    for number, entry in enumerate(entries):
        swatch = swatch_svg(view, entry, style, f"key{number}")
        lists.setdefault(entry.kind if entry.kind in _OWN_LISTS else "signs", []).append(
            (entry.label, swatch)
        )
    return json.dumps(lists).encode()


def _write_routes(routes: tuple[MapRoute, ...], layouts: dict[str, Layout]) -> bytes:
    """A classic script, as nothing else can be loaded from file://."""
    stop = cache(lambda hex: (hex.map, *Geometry(layouts[hex.map]).centre(hex)))
    data = [{"id": each.id, "caption": each.caption, "stops": [*map(stop, each.hexes)]} for each in routes]
    return f"hexkitRoutes({json.dumps(data, separators=(',', ':'))});\n".encode()


def _draw_links(view: MapView, style: Style, linked: list[tuple[Hex, str]], root: str) -> bytes:
    """Plain links, for a browser with no script. map.js reads them, and moves a cursor among them."""
    where = measure(view, whole(style))
    reach = round(where.radius * 0.9)
    links = []
    for hex, note in linked:
        x, y = where.centre(hex)
        links.append(
            f'<a href="{root}{address("hex", hex.id, True)}" id="hex-{escape(hex.id)}" tabindex="-1"'
            f' aria-label="{hex.number} {escape(note)}"><circle cx="{x}" cy="{y}" r="{reach}"/></a>'
        )
    newest_first = sorted(view.ever(MapFlag), key=lambda flag: -flag.since)
    flags = json.dumps([(flag.hex.id, flag.since, flag.until) for flag in newest_first])
    corners = " ".join(f"{x},{y}" for x, y in where.corners)
    return (
        f'<svg class="targets" viewBox="{view_box(where.view_box)}" data-radius="{where.radius}"'
        f' data-flags="{escape(flags)}"><g class="route"><path/><path/></g>'
        f'<g class="links">{"".join(links)}</g><polygon class="cursor" points="{corners}"/></svg>'
    ).encode()
