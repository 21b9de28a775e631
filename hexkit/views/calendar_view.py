"""Days and months, as either reader sees them."""

from typing import Literal

from msgspec import Struct

from hexkit.core.display import Chart
from hexkit.views.common import Prose


class DayNote(Struct, frozen=True):
    kind: Literal["season", "moon", "feast", "clock"]
    text: str


class DayView(Struct, frozen=True):
    """Without a calendar it has only its number and notes."""

    number: int
    notes: tuple[DayNote, ...]
    of_month: int = 0
    date: str = ""  # without the year
    weekday: str = ""
    moons: tuple[tuple[str, int], ...] = ()  # each one's description, and its phase from 0 (new) to 7


class MonthView(Struct, frozen=True):
    name: str
    year: str
    season: str
    heads: tuple[str, ...]  # the weekday of each column, if the month has any
    rows: tuple[tuple[DayView | None, ...], ...]  # a day outside the week is a row by itself

    @property
    def width(self) -> int:
        return max(map(len, self.rows))

    @property
    def days(self) -> list[DayView]:
        return [day for row in self.rows for day in row if day]

    @property
    def noted(self) -> dict[DayNote, list[int]]:
        """The days of the month that have each note."""
        noted: dict[DayNote, list[int]] = {}
        for day in self.days:
            for note in day.notes:
                noted.setdefault(note, []).append(day.of_month)
        return noted


class FeastView(Struct, frozen=True):
    name: str
    date: str
    known: bool  # the players have it
    players: Prose
    gm: Prose = Prose()


class CalendarView(Struct, frozen=True):
    year: Chart  # its months, with the moons in the note
    months: tuple[MonthView, ...]  # a year of them, from today's on
    feasts: tuple[FeastView, ...]
