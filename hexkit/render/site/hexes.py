"""Hexes as other pages show them: a line in a list, the rose of neighbours, and the list of them all."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from hexkit.core.hexes import Hex
from hexkit.render.jobs import Output
from hexkit.render.site.pages import Site
from hexkit.views.common import Ref
from hexkit.views.map_view import MapView

HEXES_A_PAGE = 1000


class HexLine(Struct, frozen=True):
    ref: Ref
    hex: Hex
    tile: str
    terrain: str
    names: str  # of the hex and what is in it
    state: str  # "visited" and the like, where the reader should be told


class Petal(Struct, frozen=True):
    """A hex in a rose. It holds no names, so that renaming a place leaves its neighbours' pages alone."""

    direction: str
    ref: Ref
    number: str
    tile: str
    terrain: str


class KeyPage(Struct, frozen=True):
    path: str
    label: str


def rose(here: Ref, neighbours: Iterable[tuple[str, Ref]], line: Callable[[str], HexLine]) -> list[Petal]:
    """The hex itself, then those around it. `line` takes a hex's id."""
    return [
        Petal(direction, ref, each.hex.number, each.tile, each.terrain)
        for direction, ref in (("here", here), *neighbours)
        for each in [line(ref.id)]
    ]


def key_outputs(site: Site, maps: Sequence[MapView], lines: Iterable[HexLine], title: str) -> list[Output]:
    """hexes.html, and more pages for other maps and for a map too large for one. No column is split."""
    by_map: dict[str, list[HexLine]] = {view.name: [] for view in maps}
    for line in lines:
        by_map[line.hex.map].append(line)
    pages: list[tuple[KeyPage, list[list[HexLine]]]] = []
    for view in maps:
        runs = _runs_of_columns(by_map[view.name])
        for run in runs:
            span = f", {run[0][0].hex.number}–{run[-1][-1].hex.number}" if len(runs) > 1 else ""
            path = f"hexes-{len(pages) + 1}.html" if pages else "hexes.html"
            pages.append((KeyPage(path, view.title + span), run))
    pages = pages or [(KeyPage("hexes.html", ""), [])]
    contents = [page for page, _ in pages]
    return [site.page(page.path, "hexes", title=title, columns=run, pages=contents) for page, run in pages]


def _runs_of_columns(lines: list[HexLine]) -> list[list[list[HexLine]]]:
    runs: list[list[list[HexLine]]] = []
    lines_left = 0
    for _, group in groupby(sorted(lines, key=lambda line: line.hex), lambda line: line.hex.column):
        column = list(group)
        if len(column) > lines_left:
            runs.append([])
            lines_left = HEXES_A_PAGE
        runs[-1].append(column)
        lines_left -= len(column)
    return runs
