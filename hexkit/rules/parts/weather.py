"""The weather: which strip, table or flower each hex is under, when it turns, and what it does."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta

from hexkit.campaign.model import Effect
from hexkit.campaign.places import Cell
from hexkit.campaign.reading.weather import checked_strip
from hexkit.campaign.schema import Entry
from hexkit.campaign.schema.days import EffectEntry
from hexkit.core.names import fold, listing, unknown
from hexkit.core.problems import Where
from hexkit.core.rolls import Rolls
from hexkit.core.weather import DEFAULT_STRIP, STANDARD_ROWS, Wrap
from hexkit.rules.context import Context
from hexkit.rules.parts.climates import Climate, WeatherFlower, WeatherStrip, WeatherTable, WeatherTurn
from hexkit.rules.parts.day import Day
from hexkit.rules.parts.travel import NO_EFFECT
from hexkit.rules.results import Results, ResultsEntry, read_dice
from hexkit.world import Event, World
from hexkit.world.words import Play, Word, part_word

# A log is warned of after so many days with no word of the weather: in a whole session, or at all.
_DAYS_IN_A_SESSION, _DAYS = 2, 7


class WeatherRules(Entry, frozen=True, kw_only=True):
    """The weather: one of strip, table and flower. A campaign's own strip takes its place."""

    turns: Annotated[Literal["day", "event"], Meta(description='Each dawn, or on a "weather" result.')] = (
        "day"
    )
    each_camp: Annotated[bool, Meta(description="Weather that turns on an event does at camps too.")] = False
    start: Annotated[int | str | None, Meta(description="The first row, cell or weather.")] = None
    strip: list[str] = []
    wrap: Annotated[Wrap, Meta(description="Whether a move off a strip's end stops or carries on.")] = "keyed"
    die: Annotated[str, Meta(description="For a table or a flower.")] = "2d6"
    table: Annotated[dict[str, ResultsEntry], Meta(description="Results by season, or by default.")] = {}
    repeats: Annotated[dict[str, str], Meta(description="What a weather becomes if rolled again.")] = {}
    flower: Annotated[list[list[str]], Meta(description="Columns, west to east, each from the top.")] = []
    moves: ResultsEntry = []
    closed: Annotated[dict[str, list[str]], Meta(description="Cell = the moves that stay put there.")] = {}
    effects: dict[str, EffectEntry] = {}


class LastTurn:
    day, session = 1, 0


class WeatherTurned(Event, frozen=True):
    strip: str
    row: int
    label: str

    def apply(self, world: World) -> None:
        world.weather[self.strip] = self.row
        last = world.state(LastTurn, world.party.name)
        last.day, last.session = world.day, world.session

    def told(self) -> str:
        return f"the weather turned to {self.label}"


class Weather:
    def __init__(self, entry: WeatherRules, day: Day, context: Context) -> None:
        self.entry, self._day, self._context = entry, day, context
        campaign, top = context.campaign, context.campaign.where.at("weather")
        self.daily = entry.turns == "day" or entry.each_camp
        own = self._own_climate()
        self.climates: dict[str, Climate] = {DEFAULT_STRIP: own} if own else {}
        self.climates |= {name: WeatherStrip(each, entry.wrap) for name, each in campaign.strips.items()}
        for name, start in (campaign.weather_starts or {}).items():
            if fold(name) in self.climates:
                self._start(self.climates[fold(name)], start, top.at("start"))
            else:
                context.problems.error(top.at("start"), unknown("weather strip", name, self.climates))
        if isinstance(own, WeatherFlower):
            own.check_reach(context)
        weathers = {fold(each): each for climate in self.climates.values() for each in climate.weathers}
        for name in (each for each in campaign.effects if fold(each) not in weathers):
            message = unknown("weather", name, weathers.values(), "add it to a strip")
            context.problems.error(top.at("effects", name), message)
        self._effects = {
            fold(name): self._own_effect(name, each, own) for name, each in entry.effects.items()
        }
        self._effects |= {fold(name): effect for name, effect in campaign.effects.items()}
        self._over = cache(lambda names, day: str(names.at(campaign.season(day))))
        self.effect = cache(self._effect)
        self.effects = {each: self.effect(each) for one in self.climates.values() for each in one.weathers}

    def _own_climate(self) -> Climate | None:
        entry, context = self.entry, self._context
        kinds = [kind for kind in ("strip", "table", "flower") if getattr(entry, kind)]
        if kinds[1:]:
            context.error(("weather", kinds[1]), f"the weather has a {kinds[0]} already (keep one)")
        dice = read_dice(context, ("weather", "die"), entry.die)
        climate: Climate
        if entry.table:
            climate = WeatherTable(DEFAULT_STRIP, entry.table, entry.repeats, dice, context)
            self._check_seasons(climate)
        elif entry.flower:
            moves = Results(context, ("weather", "moves"), entry.moves, dice)
            climate = WeatherFlower(DEFAULT_STRIP, entry.flower, moves, entry.closed, context)
        elif entry.strip or context.campaign.weather_starts is not None:
            rows, where = entry.strip or STANDARD_ROWS, context.where(("weather", "strip"))
            climate = WeatherStrip(checked_strip(DEFAULT_STRIP, rows, where, context.problems), entry.wrap)
        else:
            return None
        if entry.start is not None:
            self._start(climate, entry.start, context.where(("weather", "start")))
        return climate

    def _check_seasons(self, table: WeatherTable) -> None:
        context, season = self._context, self._day.entry.season
        seasons = context.campaign.calendar.seasons if context.campaign.calendar else ()
        for each in (each for each in seasons if table.find_column(each) is None):
            columns = listing(self.entry.table, "or")
            message = (
                f"the rules have no weather for {each}, so it reads their first column (call it {columns})"
            )
            context.problems.warn(context.campaign.where.at("calendar", "seasons"), message)
        if not seasons and table.find_column(season) is None:
            place = ("day", "season") if ("day", "season") in context.house else ("weather", "table")
            fix = "add one, or one named default, or set season under [day]"
            context.error(place, f"the weather has no column for {season} ({fix})")

    def _start(self, climate: Climate, typed: int | str, where: Where) -> None:
        with self._context.problems.reporting(where):
            climate.start = climate.row_named(str(typed), climate.start)

    def _own_effect(self, name: str, entry: EffectEntry, own: Climate | None) -> Effect:
        context, place = self._context, ("weather", "effects", name)
        if own and fold(name) not in map(fold, own.weathers):
            context.error(place, unknown("weather", name, dict.fromkeys(own.weathers)))
        terrains = {
            context.read(place, context.geography.terrain_named, word, None): to
            for word, to in entry.terrain.items()
        }
        return entry.effect({terrain.name: to for terrain, to in terrains.items() if terrain})

    def _effect(self, weather: str) -> Effect:
        return self._effects.get(fold(weather), NO_EFFECT)

    def over(self, cell: Cell, day: int) -> str:
        """The name of its strip, table or flower."""
        return self._over(cell.weather, day)

    def at(self, cell: Cell, world: World) -> str:
        """Today's; empty where there is none."""
        name = self.over(cell, world.day) if self.climates else ""
        return self.climates[name].weather(world.weather[name]) if name in self.climates else ""

    def timing(self, kind: str = "strip") -> str:
        turns = "The weather is rolled" if kind == "table" else f"The {kind} moves"
        if self.entry.turns == "day":
            return f"{turns} once a day, at dawn."
        return f"{turns} on each weather event{', and at each camp' if self.entry.each_camp else ''}."

    def turn(self, name: str, number: int, row: int, day: int, rolls: Rolls) -> WeatherTurn:
        """The session's pre-rolled move of that number, from that row."""
        return self.climates[name].turn(row, rolls.of("weather", name, number), self._day.season(day))

    def turns(self, name: str, world: World, rolls: Rolls, rows: int) -> list[WeatherTurn]:
        """Where they are daily, the first is tomorrow's."""
        turns, row = [], world.weather[name]
        for number in range(1, rows + 1):
            day = world.day + (number if self.entry.turns == "day" else 0)
            turns.append(self.turn(name, number, row, day, rolls))
            row = turns[-1].row
        return turns

    def log(self, play: Play, typed: str) -> None:
        cells = self._context.geography.cells
        name = self.over(cells[play.here], play.world.day) if play.is_placed else DEFAULT_STRIP
        climate = self.climates[name]
        row = climate.row_named(typed, play.world.weather[name])
        number = "" if climate.kind == "table" else f" ({climate.unit} {row})"
        play.emit(WeatherTurned(name, row, climate.weather(row) + number))

    def example(self) -> str:
        climate = self.climates.get(DEFAULT_STRIP)
        return (
            f'weather "{climate.weather(climate.start)}"'
            if climate and climate.kind == "table"
            else "weather 7"
        )

    def warn_if_stale(self, world: World) -> None:
        last = world.state(LastTurn, world.party.name)
        if not (self.daily and self.climates and world.own_played):
            return
        session = world.own_played[-1].session
        if world.day - last.day >= (_DAYS if last.session == session.number else _DAYS_IN_A_SESSION):
            fix = f"log the pack's weather for day {world.day}, like {self.example()}"
            message = f"the weather has not changed since day {last.day}, and it turns each day ({fix})"
            self._context.problems.warn(session.where.at("log"), message)


def words(weather: Weather | None) -> Iterable[Word]:
    example = weather.example() if weather else "weather 7"
    meaning = "the weather from here on" if '"' in example else "the weather is now on that row or cell"
    effect = weather.log if weather and weather.climates else None
    yield part_word("weather", ("weather",), example, meaning, effect, lack="the campaign has no [weather]")
