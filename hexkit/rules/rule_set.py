"""A rule set: the parts that its file picks, as one campaign plays them."""

from collections.abc import Collection, Iterator, Mapping
from copy import copy
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any

from msgspec.structs import asdict

from hexkit.campaign.geography import Geography
from hexkit.campaign.model import Party
from hexkit.campaign.places import Map, Terrain
from hexkit.campaign.reading.terrain import built_in
from hexkit.campaign.spellings import plain_key
from hexkit.core.hexes import Hex
from hexkit.core.problems import InputError
from hexkit.core.rolls import Rolls
from hexkit.rules import sheets
from hexkit.rules.checks_in_play import FLAGS, checks_in_play
from hexkit.rules.context import Context
from hexkit.rules.ground import ByGround, Grounds
from hexkit.rules.house import house_values
from hexkit.rules.journey import Situation, Step, fords, way
from hexkit.rules.parts import day, search, threat, travel, weather
from hexkit.rules.parts.cards import Cards
from hexkit.rules.parts.checks import ENCOUNTER
from hexkit.rules.parts.sight import Sight
from hexkit.rules.parts.stamina import Payment, Stamina
from hexkit.rules.parts.travel import Gait, amount
from hexkit.rules.rulings import rulings
from hexkit.rules.schema import RulesFile
from hexkit.rules.wording import Wording, shown
from hexkit.world import Difference, Group, World
from hexkit.world.learning import Learner
from hexkit.world.words import Effort, Word

# The planner's costs are whole numbers of this fraction of an hour.
TICKS = lcm(*range(1, 200)) ** 2


def gait_of(party: Group | World) -> Gait:
    return Gait(party.move, party.pace)


def words_of_parts(rules: "RuleSet | None") -> list[Word]:
    """Every part's, so that a log is told which of its words these rules do not use."""
    return [
        *travel.words(rules.travel if rules else None),
        *weather.words(rules.weather if rules else None),
        *search.words(rules.search if rules else None),
        *threat.words(rules.threat if rules else None),
    ]


class RuleSet:
    """Making one checks the file, and the campaign against it. A part that the file leaves out is None."""

    def __init__(self, file: RulesFile, changed: Collection[str], context: Context) -> None:
        """`changed` holds the house rules that differ from the file's."""
        self.file, self.context, self.title = file, context, file.title
        self.campaign, self.geography = context.campaign, context.geography
        self.has_sea = any(map.sea for map in self.geography.maps.values())
        self.grounds = grounds = Grounds(file.classes, context)
        self.day = day.Day(file.day, context)
        self.travel = (
            travel.Travel(file.travel, self.day, grounds, file.sea_miles or file.miles)
            if file.travel
            else None
        )
        self.sight = Sight(file.sight, self.geography)
        self.threat = threat.Threat(file.threat, context) if file.threat else None
        self.search = search.Search(file.search, grounds) if file.search else None
        self.stamina = Stamina(file.stamina, context) if file.stamina else None
        self.weather = weather.Weather(file.weather, self.day, context)
        self.strips = self.weather.climates
        self.cards = Cards(file.cards, grounds)
        self.checks = list(checks_in_play(file, self.day, grounds, self.weather, self.has_sea))
        self.printed = {
            label: ByGround(grounds, ("figures", label), typed, str, "", label)
            for label, typed in file.figures.items()
        }
        grounds.check_the_maps()
        stated = {name: rows for name, rows in asdict(file.sheets).items() if rows is not None}
        self.sheet_rows: dict[str, int] = {**sheets.ROWS, **stated, **self.campaign.sheets}
        self.words = words_of_parts(self)
        self.figures = self._figures()
        self.wording = Wording(file, self.figures, context)
        self.rulings = tuple(rulings(file, changed, self.wording, context))
        self.texts = {
            key: self.wording.fill(getattr(file.pages, key), ("pages", key))
            for key in ("procedure", "screen")
        }
        self.texts["credit"] = self.wording.fill(file.credit, ("credit",))
        for name in "search", "threat":
            part = getattr(file, name)
            self.texts[name] = self.wording.fill(part.note, (name, "note")) if part else ""
        for check in self.checks:
            check.note = (
                self.wording.fill(check.entry.note, ("check", check.name, "note")) or check.usual_note()
            )
        self._steps: dict[tuple[Any, ...], Step] = {}

    def _figures(self) -> dict[str, str]:
        effects = self.weather.effects.values()
        figures = {name: shown(value) for name, value in house_values(self.file).items()}
        figures |= {
            flag: (figures.get(flag) or "yes") if any(getattr(e, flag) for e in effects) else ""
            for flag in FLAGS
        }
        figures |= self.travel.figures(self.has_sea) if self.travel else {}
        figures |= self.threat.figures() if self.threat else {}
        kind = next((each.kind for each in self.strips.values()), "strip")
        return (
            figures
            | self.cards.figures()
            | {
                "hex_size": amount(Fraction(str(self.usual_miles(sea=False))), "mile"),
                "sea_hex_size": amount(Fraction(str(self.usual_miles(sea=True))), "mile"),
                "weather": "yes" if self.strips else "",
                "weather_timing": self.weather.timing(kind),
            }
        )

    # Replay

    def begin(self, world: World) -> None:
        """Gives each part its state as it is before session 1."""
        world.weather = {name: each.start for name, each in self.strips.items()}
        if self.threat:
            self.threat.begin(world)

    def first_pace(self, party: Party) -> str:
        try:
            return (
                self.travel.pace_named(party.pace) if party.pace and self.travel and self.travel.paces else ""
            )
        except InputError as error:
            self.context.problems.error(party.where.at("pace"), str(error))
            return ""

    def log_step(self, effort: Effort, start: Hex, end: Hex, move: int, world: World) -> None:
        if self.travel and not self.day.entry.whole_hexes:
            step = self.step(start, end, Gait(move, effort.pace), world)
            if step.way == "ship":
                effort.sailed.append(step.hours)
            elif step.hours:
                effort.steps.append(step.hours)
                effort.strained |= self.travel.needs_rest(effort.pace)

    def breach(self, effort: Effort) -> str:
        """How the day so far breaks the rules, if it does."""
        return self.day.breach(effort, self.travel.double_pace) if self.travel else ""

    def warn_after_replay(self, world: World, learner: Learner) -> None:
        self.weather.warn_if_stale(world)
        if self.search:
            self.search.warn_of_missed_finds(world, learner)

    def differences(self, world: World) -> Iterator[tuple[Difference, int]]:
        """For the pack's "what has changed", each with its session."""
        for part in self.threat, self.search:
            yield from part.differences(world) if part else ()

    @property
    def uses_move(self) -> bool:
        return bool((self.travel and self.travel.uses_move) or (self.search and self.search.uses_move))

    # Planning

    def timing_over(self, geography: Geography) -> "RuleSet":
        """These rules on another Geography, with nothing that is rolled for, so that only time counts."""
        rules = copy(self)
        rules.geography, rules.threat, rules.checks, rules._steps = geography, None, [], {}
        return rules

    def miles(self, map: Map) -> float:
        return map.miles or (map.sea and self.file.sea_miles) or self.file.miles

    @cached_property
    def hardest(self) -> Terrain:
        """The slowest of the built-in terrain, which gives nothing of the map away."""
        timed = self.travel
        assert timed
        return max(built_in().values(), key=lambda each: timed.hours(timed.ground(each), "", Gait(30), 1))

    def usual_miles(self, sea: bool) -> float:
        """Across a hex of the first map of that kind."""
        maps = (each for each in self.geography.maps.values() if each.sea == sea)
        return next(map(self.miles, maps), (sea and self.file.sea_miles) or self.file.miles)

    def weather_at(self, hex: Hex, world: World) -> str:
        return self.weather.at(self.geography.cells[hex], world)

    def step(self, start: Hex, end: Hex, gait: Gait, world: World, later: int = 0) -> Step:
        """In today's weather, and the season so many days `later`. A hex to itself is across country."""
        geography, cell, timed = self.geography, self.geography.cells[end], self.travel
        by = way(geography, start, end)
        docks = start.map != end.map and geography.maps[start.map].sea != geography.maps[end.map].sea
        key = (
            cell.terrain.name,
            end.map,
            by,
            gait,
            self.weather.at(cell, world),
            self.day.season(world.day + later),
            bool(timed and timed.crossing and start != end and fords(geography, start, end)),
            bool(timed and docks and not timed.entry.port_is_a_step),
            cell.safe,
            world.state(threat.Threats).dice[end] if self.threat else 0,
        )
        if key not in self._steps:
            self._steps[key] = self.step_into(cell.terrain, self.miles(geography.maps[end.map]), *key[2:])
        return self._steps[key]

    def pay(self, step: Step, group: Group, stamina: Mapping[str, int]) -> Payment:
        return self.stamina.pay(step, group, stamina) if self.stamina else Payment(step.hours, {}, ())

    def step_into(
        self,
        terrain: Terrain,
        miles: float,
        by: str,
        gait: Gait,
        weather: str = "",
        season: str = "",
        ford: bool = False,
        free: bool = False,
        safe: bool = False,
        die: int = 0,
    ) -> Step:
        if self.travel is None:
            return Step(
                Fraction(), by, Situation(self.grounds.of(terrain), by == "ship", safe, die), TICKS, 0
            )
        effect = self.weather.effect(weather)
        ground = self.travel.ground(
            self.geography.terrain_named("water") if by == "ship" else terrain, by, effect
        )
        hours = self.travel.slowed(self.travel.hours(ground, by, gait, miles), effect, gait, ford)
        tags = {plain_key(each) for each in (weather, season, self.travel.pace_on(ground, by, gait.pace))}
        tags = tags - {"", *FLAGS} | {flag for flag in FLAGS if getattr(effect, flag)}
        situation = Situation((by, *ground) if by else ground, by == "ship", safe, die, frozenset(tags))
        hours = Fraction() if free else hours
        risk = sum(
            check.odds(situation).get(ENCOUNTER, 0) * check.times_in(hours, self.day)
            for check in self.checks
            if die or not check.by_threat
        )
        return Step(hours, by, situation, int(hours * TICKS), int(risk * TICKS))

    def situation(self, hex: Hex, gait: Gait, world: World) -> Situation:
        """Of a party that stands in the hex."""
        return self.step(hex, hex, gait, world).situation

    # Pre-rolls

    def dice(self, rolls: Rolls) -> sheets.SheetDice:
        return sheets.SheetDice(rolls, self.threat.ladder if self.threat else ())
