"""Searching a hex in blocks of time, each with a chance to spot a landmark."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from math import ceil
from typing import Annotated

from msgspec import Meta

from hexkit.campaign.places import Terrain
from hexkit.campaign.schema import Entry
from hexkit.campaign.spellings import read_number
from hexkit.core.display import Chart, Fact
from hexkit.core.hexes import Hex
from hexkit.core.names import count
from hexkit.core.problems import Where
from hexkit.rules.context import Text
from hexkit.rules.ground import ByGround, Grounds, SpeedTable
from hexkit.world import Difference, Event, World
from hexkit.world.learning import Learner
from hexkit.world.words import Play, Word

Whole = Annotated[int, Meta(ge=1, le=9999)]
NOTE = (
    "One box for each block. **A number as large as the hex’s Spot figure, or "
    "larger, finds the next landmark.** The last block of a full search finds all that is left but secrets."
)


class SearchEntry(Entry, frozen=True, kw_only=True):
    """Searching. A full search finds every hidden landmark of a hex."""

    block_hours: Annotated[int, Meta(ge=1, le=24, description="What one `search` in a log takes.")] = 2
    hours: Annotated[Whole | dict[str, Whole] | None, Meta(description="For a full search.")] = None
    spot: Annotated[Whole | dict[str, Whole] | None, Meta(description="A block finds one, 1 in N.")] = None
    hours_by_speed: Annotated[dict[str, list[Whole]], Meta(description="Speed = hours in each column.")] = {}
    spot_by_speed: Annotated[dict[str, list[Whole]], Meta(description="Speed = N in each column.")] = {}
    columns: Annotated[dict[str, list[str]], Meta(description="Heading = the ground that reads it.")] = {}
    note: Annotated[Text, Meta(description="How to read its sheet.")] = ""


class Searches:
    """The state: how much of each hex has been searched."""

    def __init__(self) -> None:
        self.shares: dict[Hex, Fraction] = {}
        self.sessions: dict[Hex, int] = {}  # the latest in which each was searched
        self.finished: dict[Hex, tuple[int, Where]] = {}


def searches_of(world: World) -> Searches:
    """A party that is apart gains nothing from the others' searching."""
    return world.state(Searches, world.party.audience)


class Searched(Event, frozen=True):
    hex: Hex
    hours: int
    share: Fraction  # of the hex
    line: Where

    @property
    def hexes(self) -> tuple[Hex]:
        return (self.hex,)

    @property
    def changes_hexes(self) -> bool:
        return False

    def apply(self, world: World) -> None:
        if self.share:
            searches = searches_of(world)
            searches.shares[self.hex] = min(Fraction(1), searches.shares.get(self.hex, 0) + self.share)
            searches.sessions[self.hex] = world.session
            if searches.shares[self.hex] == 1:
                searches.finished.setdefault(self.hex, (world.session, self.line))

    def teach(self, learner: Learner) -> None:
        learner.search(self.hex, self.hours)

    def told(self) -> str:
        return f"searched {self.hex} for {count(self.hours, 'hour')}"


class Search:
    def __init__(self, entry: SearchEntry, grounds: Grounds) -> None:
        self.entry, self._grounds = entry, grounds
        self._hours = self._figures("hours", entry.hours or entry.block_hours, entry.hours_by_speed)
        self._spot = self._figures("spot", entry.spot or 0, entry.spot_by_speed)
        self.uses_move = bool(entry.hours_by_speed or entry.spot_by_speed)
        self.varies = self.uses_move or isinstance(entry.hours, dict) or bool(entry.spot)
        self._geography = grounds.context.geography
        self.blocks = cache(self._blocks)

    def _figures(self, key: str, typed: object, rows: dict[str, list[int]]) -> ByGround[int] | SpeedTable:
        if rows:
            return SpeedTable(self._grounds, ("search", f"{key}_by_speed"), rows, self.entry.columns)
        return ByGround(self._grounds, ("search", key), typed, int, 1, f"figure for {key}")

    def _read(self, figures: ByGround[int] | SpeedTable, terrain: Terrain, move: int) -> int:
        ground = self._grounds.of(terrain)
        return int(figures.at(move, ground)) if isinstance(figures, SpeedTable) else figures[ground]

    def hours(self, terrain: Terrain, move: int) -> int:
        return self._read(self._hours, terrain, move)

    def _blocks(self, terrain: Terrain, move: int) -> int:
        return ceil(Fraction(self.hours(terrain, move), self.entry.block_hours))

    def spot(self, terrain: Terrain, move: int) -> int:
        """The N of 1 in N; 0 where a block finds nothing until the last."""
        return self._read(self._spot, terrain, move)

    def spot_dice(self) -> list[int]:
        if isinstance(self._spot, SpeedTable):
            return sorted({int(die) for row in self._spot.rows.values() for die in row})
        return sorted(set(self._spot.values.values()) - {0})

    def progress(self, hex: Hex, move: int, world: World) -> tuple[int, int]:
        """How many blocks are done, and how many a full search takes; none at sea."""
        if self._geography.maps[hex.map].sea:
            return 0, 0
        needed = self.blocks(self._geography.cells[hex].terrain, move)
        return int(searches_of(world).shares.get(hex, 0) * needed), needed

    def differences(self, world: World) -> Iterator[tuple[Difference, int]]:
        for hex, session in searches_of(world).sessions.items():
            done, needed = self.progress(hex, world.move, world)
            text = "fully searched" if done == needed else f"{done} of {needed} blocks searched"
            yield Difference("Searched", hex, text), session

    def warn_of_missed_finds(self, world: World, learner: Learner) -> None:
        for hex, (session, where) in searches_of(world).finished.items():
            for each in self._geography.cells[hex].landmarks if hex in learner.knowledge.visited else ():
                keyed = each.where.keys[0] == "hex"  # one that a change added may have come after the search
                if (
                    keyed
                    and each.visibility == "hidden"
                    and each.since <= session
                    and not learner.knows(each)
                ):
                    message = f'{hex} is fully searched, which finds "{each.name}" (add found "{each.name}")'
                    self._grounds.context.problems.warn(where, message)

    def facts(self, terrain: Terrain, move: int) -> list[Fact]:
        spot = self.spot(terrain, move)
        return [
            Fact("Search", f"{self.hours(terrain, move)} h"),
            *([Fact("Spot", f"1 in {spot}")] if spot else []),
        ]

    def charts(self) -> dict[str, Chart]:
        notes = {
            "search": f"Hours to search a whole hex, in blocks of {count(self.entry.block_hours, 'hour')}.",
            "spot": "Each block finds a landmark 1 time in this many.",
        }
        tables = {"search": self._hours, "spot": self._spot}
        return {
            name: table.chart(name.title(), notes[name])
            for name, table in tables.items()
            if isinstance(table, SpeedTable)
        }


def words(search: Search | None) -> Iterable[Word]:
    def effect(play: Play, typed: str = "1") -> None:
        hex, blocks = play.here, read_number(typed) or 1
        needed = search.progress(hex, play.speed, play.world)[1] if search else 0
        hours = blocks * (search.entry if search else SearchEntry()).block_hours
        play.emit(Searched(hex, hours, Fraction(blocks, needed) if needed else Fraction(), play.line))
        if needed:
            play.effort.searched += hours
            play.effort.line = play.line
        else:
            play.warn(
                f'"search" finds nothing: the rules have no searching in {hex} (found alone shows a landmark)'
            )

    meaning = "blocks of searching here" if search else ""
    yield Word("search", ("small?",), "search 2", meaning, effect, by_party=True)
