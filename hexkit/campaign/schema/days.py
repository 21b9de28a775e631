"""The entries for what turns with the days: the weather, the calendar and clocks."""

from typing import Annotated

from msgspec import Meta

from hexkit.campaign.model import Effect
from hexkit.campaign.places import Difficulty
from hexkit.campaign.schema import Entry, GmText
from hexkit.core import limits

DateText = Annotated[str, Meta(description='A date, such as "3 Frost 412".')]
Day = str | int | None  # a date, or a day's number
MoonDays = Annotated[float, Meta(ge=4, le=9999, description="From one full moon to the next.")]
Years = Annotated[int, Meta(ge=2, le=limits.LEAP_YEARS)]


class EffectEntry(Entry, frozen=True, kw_only=True):
    """What a weather does to the cost of a leg."""

    add: Annotated[int, Meta(ge=-8, le=24)] = 0
    percent: Annotated[int, Meta(ge=-90, le=400)] = 0
    terrain: dict[str, Difficulty] = {}
    steps: Annotated[int, Meta(ge=-9, le=9, description="All terrain is so many classes harder.")] = 0
    lightning: bool = False
    fog: bool = False
    note: Annotated[str, Meta(description="What else it does, which is only printed.")] = ""

    def effect(self, terrain: dict[str, Difficulty]) -> Effect:
        return Effect(self.add, self.percent, terrain, self.lightning, self.fog, self.steps, self.note)


class WeatherEntry(Entry, frozen=True, kw_only=True):
    """Weather strips. `<` and `>` mark each end and the inner row that it wraps to."""

    start: Annotated[
        int | str | dict[str, int | str] | None,
        Meta(description="The first row or weather, or one for each strip."),
    ] = None
    strip: list[str] | None = None
    strips: dict[str, list[str]] = {}
    effects: dict[str, EffectEntry] = {}


class MoonEntry(Entry, frozen=True, kw_only=True):
    days: MoonDays
    full: DateText = ""
    new: DateText = ""


class FeastEntry(Entry, frozen=True, kw_only=True):
    """A day with a name. It is the GM's, unless it is `known` or has `players` text."""

    date: Annotated[str, Meta(description='Such as "3 Frost". With a year, it comes only once.')]
    known: Annotated[bool, Meta(description="It is on the players' calendar.")] = False
    gm: GmText = ""
    players: Annotated[str, Meta(description="Markdown for the players' calendar.")] = ""


class CalendarEntry(Entry, frozen=True, kw_only=True):
    """The world's calendar. Without one, days are numbers."""

    months: Annotated[
        dict[str, Annotated[int, Meta(ge=0, le=limits.MONTH_DAYS)]],
        Meta(description="Days in each, in order."),
    ]
    start: Annotated[str, Meta(description='Day 1: "28 Thaw 412", or "Market, 28 Thaw 412 AR".')] = ""
    seasons: Annotated[dict[str, list[str]], Meta(description="The months of each.")] = {}
    week: Annotated[list[str], Meta(description="The names of its days.")] = []
    outside: Annotated[list[str], Meta(description='Days with no weekday: "Midsummer", "30 Frost".')] = []
    leap: Annotated[
        dict[str, Years | list[Years]], Meta(description="Months that gain a day every so many years.")
    ] = {}
    moons: dict[str, MoonDays | MoonEntry] = {}
    feasts: dict[str, str | FeastEntry] = {}


class ClockEntry(Entry, frozen=True, kw_only=True):
    """Something that draws nearer. It is the GM's alone, and only the log's `tick` fills it."""

    steps: Annotated[int, Meta(ge=1, le=limits.CLOCK_STEPS, description="How many fill it.")] | None = None
    every: Annotated[int, Meta(ge=1, le=limits.DAYS, description="The days from tick to tick.")] | None = None
    start: Annotated[Day, Meta(description="The day from which `every` counts, if not day 1.")] = None
    due: Annotated[Day, Meta(description="A deadline: a date, or a day's number.")] = None
    then: Annotated[str, Meta(description="The change that the pack offers once it is full or due.")] = ""
    gm: GmText = ""
