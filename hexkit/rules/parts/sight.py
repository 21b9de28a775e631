"""What is seen from a hex: heights, dense terrain and climbing."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct

from hexkit.campaign.geography import Geography
from hexkit.campaign.places import Cell, Landmark, Map
from hexkit.campaign.schema import Entry
from hexkit.core.display import Chart, Fact
from hexkit.core.hexes import Axial, Hex, offsets_within, span
from hexkit.core.icons import DEFAULT_ICON
from hexkit.core.names import count

Range = Annotated[int, Meta(ge=1, le=20, description="Hexes.")]
Shows = Callable[[Landmark], bool]
# A hex's code and an offset's code add up to another hex's, which keeps a 469-hex scan cheap.
_STRIDE = 4096


class SightEntry(Entry, frozen=True, kw_only=True):
    """How far things of each height are seen. Without it, entering a hex shows its six neighbours."""

    low: Range = 1
    high: Range = 2
    mountain: Range = 12
    always_climb: Annotated[bool, Meta(description="The party sees as if it logged `climb`.")] = False


class Seen(Struct, frozen=True):
    hexes: list[Hex]
    landmarks: list[Landmark]


class Sight:
    """`shows` says whether a landmark is there to be seen."""

    def __init__(self, entry: SightEntry | None, geography: Geography) -> None:
        self.entry, self._geography = entry, geography
        self._lookout = cache(self._lookout_on)

    def _lookout_on(self, map: str) -> "Lookout":
        assert self.entry
        high = max(self.entry.low, self.entry.high)
        ranges = {"low": self.entry.low, "high": high, "mountain": max(high, self.entry.mountain)}
        return Lookout(self._geography, self._geography.maps[map], ranges)

    def has_height(self, landmark: Landmark) -> bool:
        """Where the rules show low things, an obvious landmark is one unless it says otherwise."""
        if landmark.height is None:
            return self.entry is not None and landmark.visibility == "obvious"
        return landmark.height != "none"

    def seen(self, hex: Hex, climbing: bool, shows: Shows) -> Seen:
        if self.entry:
            return self._lookout(hex.map).sight(hex, climbing or self.entry.always_climb, shows)
        hexes = [hex, *self._geography.neighbours(hex)]
        return Seen(
            hexes, [each for near in hexes for each in self._geography.cells[near].landmarks if shows(each)]
        )

    def outlook(self, hex: Hex, shows: Shows) -> tuple[Fact, ...]:
        return self._lookout(hex.map).outlook(hex, self.entry.always_climb, shows) if self.entry else ()

    def charts(self) -> dict[str, Chart]:
        if self.entry is None:
            return {}
        things = {
            "Low things": self.entry.low,
            "Hills, towers": self.entry.high,
            "Mountains": self.entry.mountain,
        }
        rows = tuple((thing, count(hexes, "hex", "hexes")) for thing, hexes in things.items())
        note = "From the top of one, everything is seen that far."
        return {"sight": Chart("Sight", ("Thing", "Seen from"), rows, note)}


def _code(axial: Axial) -> int:
    return axial[0] * _STRIDE + axial[1]


class Lookout:
    """Sight on one map."""

    def __init__(self, geography: Geography, map: Map, ranges: dict[str, int]) -> None:
        self._map, self._layout, self._range = map.name, map.layout, ranges
        self._cells: dict[int, Cell] = {}
        self._mountains: set[int] = set()
        self._from_the_ground: dict[Hex, Seen] = {}  # a party passes the same way many times
        for hex in map.hexes:
            self._index(geography.cells[hex])
        geography.watch(self._index)
        nearest_first = sorted(offsets_within(self._range["mountain"]), key=span)
        self._offsets = [
            (_code(offset), span(offset), map.layout.bearing(offset)) for offset in nearest_first
        ]

    def _index(self, cell: Cell) -> None:
        if cell.hex.map == self._map:
            self._from_the_ground.clear()
            code = _code(self._layout.axial(cell.hex))
            self._cells[code] = cell
            if cell.terrain.height == "mountain":
                self._mountains.add(code)
            else:
                self._mountains.discard(code)

    def sight(self, hex: Hex, climbing: bool, shows: Shows) -> Seen:
        if climbing:
            return self._sight(hex, climbing, shows)
        if hex not in self._from_the_ground:
            self._from_the_ground[hex] = self._sight(hex, climbing, lambda each: each.height != "none")
        seen = self._from_the_ground[hex]
        return Seen(seen.hexes, list(filter(shows, seen.landmarks)))

    def _sight(self, hex: Hex, climbing: bool, shows: Shows) -> Seen:
        seen, here = Seen([], []), _code(self._layout.axial(hex))
        near = max(self._vantage(self._cells[here], climbing, shows)[0], self._range["high"])
        for cell, _, _, terrain_seen, landmarks in self._scan(hex, climbing, shows, near):
            seen.hexes.extend([cell.hex] if terrain_seen else [])
            seen.landmarks.extend(landmarks)
        # Further off, only mountains show.
        far = [here + offset for offset, distance, _ in self._offsets if distance > near]
        seen.hexes.extend([self._cells[code].hex for code in far if code in self._mountains])
        return seen

    def outlook(self, hex: Hex, climbing: bool, shows: Shows) -> tuple[Fact, ...]:
        """What is worth reading out, and what a climb adds. The map has the terrain round about."""
        here = _code(self._layout.axial(hex))
        reach, blocked = self._vantage(self._cells[here], climbing, shows)
        landmarks = self._landmarks(hex, climbing, shows)
        peaks = (
            f"mountains {_way(point, distance)}"
            for offset, distance, point in (self._offsets if self._mountains else ())
            if distance and here + offset in self._mountains
        )
        seen = "; ".join([*landmarks, *islice(peaks, 1)])
        if blocked:
            seen = f"only {seen}" if seen else "nothing"
        facts = [Fact("See", seen)] if seen else []
        higher, _ = self._vantage(self._cells[here], True, shows)
        if blocked or higher > reach:
            more = [each for each in self._landmarks(hex, True, shows) if each not in landmarks]
            facts.append(Fact("Climb", "; ".join([count(higher, "hex", "hexes"), *more])))
        return tuple(facts)

    def _landmarks(self, hex: Hex, climbing: bool, shows: Shows) -> list[str]:
        """Those within sight of a height, nearest first. Each goes by its looks, so it can be read out."""
        found = (
            f"{_looks(landmark)} {_way(point, distance)}"
            for _, distance, point, _, landmarks in self._scan(hex, climbing, shows, self._range["high"])
            for landmark in (landmarks if distance else ())
        )
        return list(dict.fromkeys(found))

    def _scan(
        self, hex: Hex, climbing: bool, shows: Shows, radius: int
    ) -> Iterator[tuple[Cell, int, str, bool, list[Landmark]]]:
        """Each hex in the radius, its distance and bearing, if its terrain shows, and which landmarks do."""
        here = _code(self._layout.axial(hex))
        own_range, blocked = self._vantage(self._cells[here], climbing, shows)

        def in_sight(height: str, distance: int) -> bool:
            return not distance or (
                distance <= max(self._range[height], own_range) and (height == "mountain" or not blocked)
            )

        for offset, distance, point in self._offsets:
            if distance > radius:
                break
            if cell := self._cells.get(here + offset):
                landmarks = [
                    each
                    for each in cell.landmarks
                    if shows(each) and in_sight(each.height or "low", distance)
                ]
                yield cell, distance, point, in_sight(cell.terrain.height, distance), landmarks

    def _vantage(self, cell: Cell, climbing: bool, shows: Shows) -> tuple[int, bool]:
        """How far the observer sees low things, and whether dense terrain is in the way."""
        if not climbing:
            return min(self._range[cell.terrain.height], self._range["high"]), cell.terrain.dense
        tops = (each.height or "low" for each in cell.landmarks if shows(each))
        return max(self._range[height] for height in (cell.terrain.height, *tops)), False


def _looks(landmark: Landmark) -> str:
    if landmark.destroyed:
        return "a ruin"
    if landmark.icon == DEFAULT_ICON:
        return "something tall" if landmark.height == "high" else "something low"
    return (
        landmark.icon
        if landmark.icon == "stones"
        else f"{'an' if landmark.icon[0] in 'aeiou' else 'a'} {landmark.icon}"
    )


def _way(point: str, distance: int) -> str:
    return f"{point} ({distance})" if distance > 1 else point
