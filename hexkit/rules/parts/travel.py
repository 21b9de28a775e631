"""What it costs to enter a hex: in hours, watches, points or miles, with paths, paces and ships."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexkit.campaign.model import Effect
from hexkit.campaign.places import Terrain
from hexkit.campaign.schema import Entry
from hexkit.campaign.spellings import plain_key
from hexkit.core.names import count, duration, listing, quantity, unknown
from hexkit.core.problems import InputError
from hexkit.rules.context import Number, read_fraction
from hexkit.rules.ground import ByGround, Ground, Grounds, SpeedTable
from hexkit.rules.parts.day import Day
from hexkit.world import Event
from hexkit.world.words import Play, Word, part_word

Miles = Annotated[float, Meta(ge=0.1, le=9999)]
NO_EFFECT = Effect()


class PaceEntry(Entry, frozen=True, kw_only=True):
    """One pace."""

    per_day: Annotated[Number | None, Meta(description="Its miles or points a day.")] = None
    times: Annotated[Number, Meta(description="Multiplies the speed.")] = 1
    rest: Annotated[bool, Meta(description="A day at this pace is followed by a day's rest.")] = False


class TravelEntry(Entry, frozen=True, kw_only=True):
    """The cost of entering a hex. Without it, travel takes no time and a route is the fewest hexes."""

    unit: Literal["hours", "watches", "points", "miles"] = "hours"
    cost: Annotated[Number | dict[str, Number] | None, Meta(description="In hours, watches or points.")] = (
        None
    )
    rate: Annotated[Number | dict[str, Number], Meta(description="Multiplies the miles a day.")] = 1
    per_day: Annotated[Number | None, Meta(description="Miles or points a day.")] = None
    per_move: Annotated[Number | None, Meta(description="The same, for each foot of the party's move.")] = (
        None
    )
    by_speed: Annotated[dict[str, list[Miles]], Meta(description="Speed = miles a day in each column.")] = {}
    columns: Annotated[dict[str, list[str]], Meta(description="Heading = the ground that reads it.")] = {}
    paths_multiply: Annotated[bool, Meta(description="A path's rate multiplies the terrain's.")] = False
    path_steps: Annotated[int, Meta(ge=0, le=9, description="A path lowers the class by so many.")] = 0
    paces: Annotated[dict[str, PaceEntry], Meta(description="Slowest first.")] = {}
    pace: Annotated[str, Meta(description="The pace at which the party starts.")] = "normal"
    fastest: Annotated[str | dict[str, str] | None, Meta(description="The pace that ground allows.")] = None
    road_paces: Annotated[int, Meta(ge=0, le=9, description="A road raises that by so many.")] = 0
    double_pace_hours: Annotated[float, Meta(ge=0, le=8, description="A day, at twice the speed.")] = 0
    river_crossing: Annotated[int, Meta(ge=0, le=480, description="Minutes. Roads bridge it.")] = 0
    whole_hours: Annotated[bool, Meta(description="Costs are rounded up to hours.")] = False
    weather: Annotated[bool, Meta(description="The weather's effects change the cost.")] = True
    ship_hexes: Annotated[float, Meta(ge=0.1, le=100, description="Sea hexes a day.")] = 1
    ship_miles: Annotated[Miles | None, Meta(description="Miles a day, in place of ship_hexes.")] = None
    port_is_a_step: Annotated[bool, Meta(description="Boarding or landing costs the hex entered.")] = False


class Gait(Struct, frozen=True):
    """How a group is travelling. Without a pace, it goes at the rules' usual one."""

    move: int
    pace: str = ""


class PaceSet(Event, frozen=True):
    pace: str

    def told(self) -> str:
        return f"went on at a {self.pace} pace"


class Travel:
    def __init__(self, entry: TravelEntry, day: Day, grounds: Grounds, sea_miles: float) -> None:
        self.entry, self.day, self._grounds, self._sea_miles = entry, day, grounds, sea_miles
        context, one = grounds.context, Fraction(1)
        self._check_keys()
        self.paces = {plain_key(name): name for name in entry.paces}
        self.usual_pace = self.paces.get(plain_key(entry.pace), next(iter(entry.paces), ""))
        if self.paces and plain_key(entry.pace) not in self.paces:
            fix = f'name the usual one, like pace = "{self.usual_pace}"'
            context.error(("travel", "pace"), unknown("pace", entry.pace, entry.paces, fix))
        key = "rate" if entry.unit == "miles" else "cost"
        self._figures = ByGround(grounds, ("travel", key), getattr(entry, key) or 1, read_fraction, one)
        self.table = (
            SpeedTable(grounds, ("travel", "by_speed"), entry.by_speed, entry.columns)
            if entry.by_speed
            else None
        )
        self._fastest = entry.fastest and ByGround(
            grounds, ("travel", "fastest"), entry.fastest, self.pace_named, "", "fastest pace"
        )
        self._per_day = context.number(("travel", "per_day"), entry.per_day or 1)
        self._per_move = entry.per_move and context.number(("travel", "per_move"), entry.per_move)
        self._speeds = {
            name: (
                pace.per_day and context.number(("travel", "paces", name, "per_day"), pace.per_day),
                context.number(("travel", "paces", name, "times"), pace.times),
            )
            for name, pace in entry.paces.items()
        }
        self.uses_move = bool(self.table or self._per_move)
        crossing = Fraction(entry.river_crossing, 60)
        self.crossing = Fraction(ceil(crossing)) if entry.whole_hours else crossing
        self.double_pace = Fraction(str(entry.double_pace_hours))
        self._unit_hours = day.watch_hours if entry.unit == "watches" else one
        self.hours = cache(self._hours)

    def _check_keys(self) -> None:
        entry, context, unit = self.entry, self._grounds.context, self.entry.unit
        stated = {
            key for key in entry.__struct_fields__ if getattr(entry, key) != getattr(TravelEntry(), key)
        }
        idle = {"cost"} if unit == "miles" else {"rate", "by_speed", "columns", "paths_multiply"}
        for key in stated & (idle if unit in ("miles", "points") else {*idle, "per_day", "per_move"}):
            context.error(("travel", key), f'{key} means nothing with unit = "{unit}" (remove one of them)')
        paced = entry.paces and all(pace.per_day for pace in entry.paces.values())
        if unit != "miles" and not entry.cost:
            context.error(("travel",), "travel has no cost (add cost = { plains = 1, default = 2 })")
        if unit in ("miles", "points") and not (paced or stated & {"per_day", "per_move", "by_speed"}):
            context.error(("travel", "unit"), f"nothing gives the {unit} in a day (add per_day or per_move)")
        if unit == "watches" and not self.day.watches:
            context.error(("travel", "unit"), "the day has no watches (name them in watches, under [day])")
        if entry.path_steps and not self._grounds.classes:
            context.error(("travel", "path_steps"), "there are no classes to step through (add [classes])")

    def pace_named(self, typed: str) -> str:
        if plain_key(typed) not in self.paces:
            fix = "" if self.paces else "add it under [travel.paces]"
            raise InputError(unknown("pace", typed, self.paces.values(), fix))
        return self.paces[plain_key(typed)]

    def ground(self, terrain: Terrain, way: str = "", effect: Effect = NO_EFFECT) -> Ground:
        """A campaign's own terrain that states no difficulty changes with the one that it is like."""
        effect = effect if self.entry.weather else NO_EFFECT
        like = None if terrain.difficulty else effect.terrain.get(terrain.lineage[0].replace("-", " "))
        if moved := effect.terrain.get(terrain.name) or like:
            terrain = replace(terrain, difficulty=moved)
        return self._grounds.of(terrain, (-self.entry.path_steps if way else 0, effect.steps))

    def pace_on(self, ground: Ground, way: str, pace: str) -> str:
        """The pace that the party can keep there."""
        order, pace = list(self.paces.values()), pace or self.usual_pace
        if not self._fastest or not (pace and self._fastest[ground]):
            return pace
        most = order.index(self._fastest[ground]) + (self.entry.road_paces if way == "road" else 0)
        return order[min(order.index(pace), most)]

    def needs_rest(self, pace: str) -> bool:
        return bool(self.paces) and self.entry.paces[pace or self.usual_pace].rest

    def set_pace(self, play: Play, typed: str) -> None:
        play.effort.pace = self.pace_named(typed)
        play.emit(PaceSet(play.effort.pace))

    def fastest(self, ground: Ground) -> str:
        return self._fastest[ground] if self._fastest else ""

    def a_day(self, gait: Gait) -> Fraction:
        """The miles or points that the party has."""
        per_day, times = self._speeds.get(gait.pace or self.usual_pace, (None, 1))
        return (per_day or (self._per_move * gait.move if self._per_move else self._per_day)) * times

    def _speed(self, ground: Ground, gait: Gait) -> Fraction:
        """Miles a day; or else, for a cost, hexes a day."""
        times = self._speeds.get(gait.pace, (None, 1))[1]
        if self.table:
            return self.table.in_proportion(gait.move, ground) * times
        if self.entry.unit == "miles":
            return self.a_day(gait) * self._figures[ground]
        budget = self.a_day(gait) if self.entry.unit == "points" else self.day.travel_hours * times
        return budget / (self._figures[ground] * self._unit_hours)

    def _hours(self, ground: Ground, way: str, gait: Gait, miles: float) -> Fraction:
        """Without weather or fords. A path never makes a step slower."""
        distance = Fraction(str(miles))
        if way == "ship":
            a_day = Fraction(str(self.entry.ship_hexes))
            if self.entry.ship_miles or self.entry.unit == "miles":
                a_day = Fraction(str(self.entry.ship_miles or 0)) or a_day * Fraction(str(self._sea_miles))
                a_day /= distance
            return self.day.travel_hours / a_day
        gait = Gait(gait.move, self.pace_on(ground, way, gait.pace))
        speed = self._speed(ground, gait)
        if way and self.entry.paths_multiply:
            speed *= max(1, self._figures.values.get(way, 1))
        elif way:
            speed = max(speed, self._speed((way, *ground), gait))
        return self.day.travel_hours * (distance if self.entry.unit == "miles" else 1) / speed

    def slowed(self, hours: Fraction, effect: Effect, gait: Gait, ford: bool = False) -> Fraction:
        """Adds, then multiplies, then rounds. A weather adds in the unit of cost, or else in hours."""
        hours += self.crossing if ford else 0
        if self.entry.weather and (effect.add or effect.percent):
            added = effect.add * self.unit_hours(gait)
            hours = max(hours + added, min(hours, self.unit_hours(gait))) * (100 + effect.percent) / 100
        return Fraction(ceil(hours)) if self.entry.whole_hours else hours

    def unit_hours(self, gait: Gait) -> Fraction:
        return self.day.travel_hours / self.a_day(gait) if self.entry.unit == "points" else self._unit_hours

    def miles_a_day(self, miles: float, hours: Fraction) -> Fraction:
        """For a party that takes those hours over those miles."""
        return Fraction(str(miles)) * self.day.travel_hours / hours

    def has_way(self, way: str) -> bool:
        """Whether it has a speed of its own, the same in any terrain."""
        figures = self.table.columns.values if self.table else self._figures.values
        return way in figures and not self.entry.paths_multiply

    def time(self, hours: Fraction, gait: Gait, way: str = "") -> str:
        """In the rules' own unit: `1 h 20 min`, `½ watch`, `3 points`, or at sea `1 day`."""
        if way == "ship" and hours >= self.day.travel_hours / 2 and not self.entry.whole_hours:
            return amount(hours / self.day.travel_hours, "day")
        if self.entry.unit == "watches":
            return amount(hours / self._unit_hours, "watch", "watches")
        if self.entry.unit == "points" and way != "ship":
            return amount(hours / self.unit_hours(gait), "point")
        return duration(hours)

    def short_time(self, hours: Fraction, gait: Gait) -> str:
        """For a badge on the map."""
        mark = {"watches": "w", "points": "p"}.get(self.entry.unit, "h")
        units = hours / self.unit_hours(gait)
        return quantity(units if units.denominator <= 4 else round(units, 1)) + mark

    def title(self, paid_for: bool) -> str:
        unit = "hours" if self.entry.unit == "miles" else self.entry.unit
        return "Base cost" if paid_for else f"{unit.title()} to cross"

    def note(self) -> str:
        """What paths do, where they have no speed of their own."""
        entry, rates = self.entry, self._figures.values
        notes = [
            f"A {way} is ×{quantity(rates[way])}."
            for way in ("road", "trail")
            if entry.paths_multiply and way in rates
        ]
        if entry.path_steps:
            notes.append(f"A road or trail is {count(entry.path_steps, 'class', 'classes')} easier.")
        if entry.road_paces and self._fastest:
            notes.append(f"A road allows {count(entry.road_paces, 'pace')} faster.")
        return " ".join(notes)

    def describe(self, gait: Gait) -> str:
        """`30′ a round`, `fast pace`, both or neither."""
        pace = gait.pace or self.usual_pace
        return ", ".join(
            filter(None, (f"{gait.move}′ a round" if self.uses_move else "", pace and f"{pace} pace"))
        )

    def figures(self, has_sea: bool) -> dict[str, str]:
        entry = self.entry
        crossing = (
            count(int(self.crossing), "hour") if entry.whole_hours else count(entry.river_crossing, "minute")
        )
        hexes = amount(Fraction(str(entry.ship_hexes)), "hex", "hexes")
        ship = f"{entry.ship_miles:g} miles a day" if entry.ship_miles else f"{hexes} a day"
        return {name: quantity(each) for name, each in self._figures.values.items()} | {
            "river_crossing": crossing if self.crossing else "",
            "double_pace": duration(self.double_pace) if self.double_pace else "",
            "ship": ship if has_sea else "",
        }


def words(travel: Travel | None) -> Iterable[Word]:
    paces = list(travel.paces.values()) if travel else []
    effect = travel.set_pace if travel and paces else None
    example, meaning = f"pace {paces[-1] if paces else 'fast'}", f"from here on: {listing(paces, 'or')}"
    yield part_word(
        "pace", ("pace",), example, meaning, effect, lack="these rules have no paces", by_party=True
    )


def amount(value: Fraction, noun: str, plural: str = "") -> str:
    return f"{quantity(value)} {noun if value <= 1 else plural or noun + 's'}"
