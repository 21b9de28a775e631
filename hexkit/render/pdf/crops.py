"""Fits the part of the map that a spread covers into a box: whole, or as strips side by side."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import groupby
from typing import NamedTuple

from hexkit.core.hexes import Hex, Layout
from hexkit.render.map.geometry.sheet import extent
from hexkit.render.map.options import Sketch, Window
from hexkit.render.pdf.galley import Placed
from hexkit.render.pdf.sketches import SCALE, stamped

_BETWEEN = 6  # points
_MOST_STRIPS = 8
_LEGIBLE = 0.93 * SCALE


class Crop(NamedTuple):
    scale: float
    windows: list[tuple[str, Window]]  # each with its map's name

    @property
    def legible(self) -> bool:
        return self.scale >= _LEGIBLE


class Cropper:
    def __init__(self, sketches: Mapping[str, Sketch]) -> None:
        self._sketches = sketches
        self._wholes = {name: Window.about(each.stamps) for name, each in sketches.items()}

    def tallest(self, map: str) -> float:
        """The height of the whole map, in points."""
        return self._size(map, self._wholes[map])[1] * SCALE

    def fit(self, covered: Collection[Hex], width: float, height: float) -> Crop:
        crops, hexes = [], sorted(covered)
        for count in range(1, _MOST_STRIPS + 1):
            windows = list(_strips(hexes, count))
            crops.append(Crop(self._scale(windows, width, height), windows))
            if crops[-1].legible:
                break
        return max(crops, key=lambda crop: crop.scale)

    def place(
        self, covered: Collection[Hex], x: float, y: float, width: float, height: float
    ) -> Iterator[Placed]:
        scale, windows = self.fit(covered, width, height)
        windows = self._grown(windows, scale, width, height)
        sizes = [self._size(*each) for each in windows]
        x += (width + _BETWEEN - sum(size[0] * scale + _BETWEEN for size in sizes)) / 2
        for (name, window), (across, down) in zip(windows, sizes, strict=True):
            drawn = self._sketches[name]
            columns = range(window.first_column, window.last_column + 1)
            rows = range(window.first_row, window.last_row + 1)
            hexes = [
                hex for column in columns for row in rows if (hex := Hex(name, column, row)) in drawn.stamps
            ]
            corner = extent(drawn.layout, window)[:2]
            yield Placed(stamped(drawn, hexes, covered, scale, corner, down * scale), x, y)
            x += across * scale + _BETWEEN

    def _grown(
        self, windows: list[tuple[str, Window]], scale: float, width: float, height: float
    ) -> list[tuple[str, Window]]:
        """With as much of the country round about as there is room for."""
        while True:
            before = windows
            for steps in (-1, 0, 0, 0), (0, 1, 0, 0), (0, 0, -1, 0), (0, 0, 0, 1):
                wider = [(name, _moved(window, steps).within(self._wholes[name])) for name, window in windows]
                if self._scale(wider, width, height) >= scale:
                    windows = wider
            if windows == before:
                return windows

    def _scale(self, windows: list[tuple[str, Window]], width: float, height: float) -> float:
        widths, heights = zip(*(self._size(*each) for each in windows), strict=True)
        free_width = max(1, width - _BETWEEN * (len(windows) - 1))
        return min(SCALE, free_width / sum(widths), height / max(heights))

    def _size(self, map: str, window: Window) -> tuple[float, float]:
        across, down = window.last_column - window.first_column, window.last_row - window.first_row
        return _measured(self._sketches[map].layout, across, down)


@cache
def _measured(layout: Layout, across: int, down: int) -> tuple[float, float]:
    box = extent(layout, Window(0, across, 0, down))
    return box.width, box.height


def _strips(covered: list[Hex], count: int) -> Iterator[tuple[str, Window]]:
    """Each map's covered rows, in order, shared among so many windows. Rows between two runs are left out."""
    for name, group in groupby(covered, key=lambda hex: hex.map):
        hexes = list(group)
        rows = sorted({hex.row for hex in hexes})
        length, firsts = -(-len(rows) // count), [rows[0]]
        for row in rows if count > 1 else ():
            if row >= firsts[-1] + length:
                firsts.append(row)
        for first, end in zip(firsts, [*firsts[1:], rows[-1] + 1], strict=True):
            yield name, Window.about(hex for hex in hexes if first <= hex.row < end)


def _moved(window: Window, steps: tuple[int, ...]) -> Window:
    sides = window.first_column, window.last_column, window.first_row, window.last_row
    return Window(*(side + step for side, step in zip(sides, steps, strict=True)))
