"""The drawings in templates/map/, and the paints that they are drawn in."""

from functools import cache, lru_cache
from typing import Any

import toml_rs

from hexkit.core.bundled import TEMPLATES
from hexkit.core.colours import mixed, toned
from hexkit.core.icons import DEFAULT_ICON
from hexkit.render.map.paint.palette import BLACK, WHITE, Palette, is_dark
from hexkit.render.map.paint.svg import Node, finished, group, path

Paints = dict[str, dict[str, object]]


@cache
def drawings(name: str) -> dict[str, Any]:
    loaded: dict[str, Any] = toml_rs.loads((TEMPLATES / "map" / f"{name}.toml").read_text(encoding="utf-8"))
    return loaded


@lru_cache(maxsize=512)
def motif(name: str, colour: str, palette: Palette) -> Node | None:
    """In tones of the colour of the ground that it stands on."""
    art = drawings("motifs")[name]["art"]
    if not palette.coloured:
        return _painted(art, _INK_MOTIF, BLACK, 1.7)
    line = (
        mixed(colour, "#ffffff", 0.7) if is_dark(colour) else mixed(toned(colour, 0.4, 0.7), "#3a3026", 0.25)
    )
    paints: Paints = {
        "fine": {"stroke_width": 1.7},
        "hatch": {"stroke_width": 1.2},
        "bold": {"stroke_width": 4.4},
        "body": {"fill": mixed(colour, palette.plate, 0.55)},
        "mound": {"fill": mixed(colour, palette.plate, 0.22)},
        "leaf": {"fill": mixed(toned(colour, 0.9, 1.1), "#98b862", 0.5)},
        "deep": {"fill": toned(colour, 0.76)},
        "peat": {"fill": toned(colour, 0.66)},
        "roof": {"fill": mixed(colour, palette.accent, 0.5)},
        "snow": {"fill": WHITE},
        "bloom": {"fill": palette.plate, "stroke_width": 1.3},
        "shade": {"fill": line, "fill_opacity": 0.24, "stroke": "none"},
        "pool": {"fill": palette.stream, "stroke": palette.shore, "stroke_width": 1.6},
        "ripple": {
            "stroke": line if is_dark(colour) else mixed(colour, palette.shore, 0.7),
            "stroke_width": 1.8,
        },
    }
    return _painted(art, paints, line, 2.1)


@lru_cache(maxsize=256)
def icon(name: str, palette: Palette, burnt: bool = False) -> Node | None:
    fills = {
        "body": palette.plate,
        "solid": palette.ink,
        "roof": "#c4553a" if palette.coloured else BLACK,
        "flag": palette.party,
        "stone": palette.ground("#cfc8ba"),
        "leaf": palette.ground("#8fb262"),
        "gold": palette.ground("#ebbf55"),
        "pool": palette.ground("#9cc8de"),
    }
    if burnt:
        fills |= dict.fromkeys(("body", "stone", "leaf", "gold", "pool"), palette.ground("#c9c2b6"))
        fills |= dict.fromkeys(("roof", "flag"), palette.ground("#7d756b"))
    paints: Paints = {paint: {"fill": fill} for paint, fill in fills.items()}
    paints["solid"]["stroke"] = "none"
    paints |= {
        "fine": {"stroke_width": 1.8},
        "bold": {"stroke_width": 5},
        "ripple": {"stroke": palette.shore},
    }
    return _painted(_icon_art(name), paints, palette.ink, 2.6)


def silhouette(name: str, colour: str, spread: float) -> Node:
    """The icon's shape, swollen: a halo to draw it on."""
    return path("".join(icon_shapes(name)), fill=colour, stroke=colour, stroke_width=spread)


def icon_shapes(name: str) -> list[str]:
    return [line.partition(" ")[2] for line in _icon_art(name).splitlines()]


def _icon_art(name: str) -> str:
    art: str = drawings("icons").get(name) or drawings("icons")[DEFAULT_ICON]
    return art


def _painted(art: str, paints: Paints, stroke: str, width: float) -> Node | None:
    """A paint that is not among `paints` is left out, as shade is in ink."""
    strokes = (line.split(" ", 1) for line in art.splitlines())
    paints = {"line": {}, **paints}
    shapes = (path(data, **paints[paint]) for paint, data in strokes if paint in paints)
    return group([finished(shapes)], stroke=stroke, stroke_width=width)


_INK_MOTIF: Paints = {
    **{paint: {"fill": WHITE} for paint in ("body", "mound", "leaf", "deep", "roof", "snow", "pool")},
    **{paint: {"stroke_width": 1.25} for paint in ("fine", "hatch", "ripple")},
    "bloom": {"fill": WHITE, "stroke_width": 1.3},
    "bold": {"stroke_width": 4.4},
    "peat": {"fill": BLACK},
}
