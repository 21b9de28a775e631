"""A hex's figures under the rules: for its badge on the map, its entry in the key, and kit.json."""

from fractions import Fraction
from functools import cache
from typing import Any

from msgspec import Struct

from hexkit.campaign.places import Cell, Terrain
from hexkit.campaign.spellings import plain_key
from hexkit.core.display import Fact
from hexkit.core.names import quantity
from hexkit.rules.journey import Situation
from hexkit.rules.parts.checks import ENCOUNTER, LOST, Check
from hexkit.rules.parts.threat import Threats
from hexkit.rules.parts.travel import Gait
from hexkit.rules.rule_set import RuleSet, gait_of
from hexkit.world import World


class Badge(Struct, frozen=True):
    """The one figure that the GM's map shows in a hex, and how dark to shade it, from 0 to 1."""

    text: str = ""
    danger: float = 0


def ground_facts(rules: RuleSet, situation: Situation) -> list[Fact]:
    """Those that differ from one terrain to another, besides time and searching."""
    ground, travel = situation.ground, rules.travel
    facts = (
        [Fact("Pace", travel.fastest(ground))]
        if travel and travel.fastest(ground) and not situation.at_sea
        else []
    )
    facts += (
        Fact(each.title, each.figure(situation))
        for each in rules.checks
        if not (each.is_flat or each.by_threat)
    )
    facts += (Fact(label, figures[ground]) for label, figures in rules.printed.items())
    return facts + rules.cards.facts(ground)


class HexFigures:
    """Badges and facts leave the weather out, so that a printed booklet stays true."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules, self._maps = rules, rules.geography.maps
        self.badge_title = (
            "Threat die" if rules.threat else rules.travel.title(bool(rules.stamina)) if rules.travel else ""
        )
        self._time_badge, self._facts = cache(self._make_time_badge), cache(self._make_facts)
        self._data: dict[tuple[int, str], dict[str, Any]] = {}

    def _hours(self, terrain: Terrain, map: str, gait: Gait) -> Fraction:
        by = "ship" if self._maps[map].sea else ""
        return self._rules.step_into(terrain, self._rules.miles(self._maps[map]), by, gait).hours

    def badge(self, cell: Cell, world: World) -> Badge:
        if threat := self._rules.threat:
            return Badge(threat.label(cell, world), threat.danger(cell, world))
        return self._time_badge(cell.terrain, cell.hex.map, gait_of(world))

    def _make_time_badge(self, terrain: Terrain, map: str, gait: Gait) -> Badge:
        travel = self._rules.travel
        if travel is None or (terrain.water and not self._maps[map].sea):
            return Badge()
        hours = self._hours(terrain, map, gait)
        land = next((name for name, each in self._maps.items() if not each.sea), map)
        hardest = self._hours(self._rules.hardest, land, gait)
        return Badge(travel.short_time(hours, gait), min(1, float(hours / hardest)))

    def facts(self, cell: Cell, world: World) -> tuple[Fact, ...]:
        """The chief one first."""
        facts = self._facts(cell.terrain, cell.hex.map, cell.safe, gait_of(world))
        if threat := self._rules.threat:
            fixed = " fixed" if cell.hex in world.state(Threats).fixed else ""
            return Fact("Threat", threat.label(cell, world) + fixed), *facts
        return facts

    def _make_facts(self, terrain: Terrain, map: str, safe: bool, gait: Gait) -> tuple[Fact, ...]:
        rules, by = self._rules, "ship" if self._maps[map].sea else ""
        step = rules.step_into(terrain, rules.miles(self._maps[map]), by, gait, safe=safe)
        facts = []
        if rules.travel:
            time = "by boat" if terrain.water and not by else rules.travel.time(step.hours, gait, by)
            if rules.stamina and by:
                time += " by ship"
            elif rules.stamina and not terrain.water:
                time = f"{quantity(step.hours)} {rules.grounds.class_name(step.situation.ground)}".strip()
            facts.append(Fact("Base cost" if rules.stamina else "Cross", time))
        if rules.search and not by and rules.search.varies:
            facts += rules.search.facts(terrain, gait.move)
        facts += (Fact(each.label, each.value, True) for each in ground_facts(rules, step.situation))
        if safe and not rules.threat:
            facts += (
                Fact(each.title, "none: safe") for each in rules.checks if each.is_flat and each.can_meet
            )
        return tuple(facts)

    def data(self, cell: Cell, world: World) -> dict[str, Any]:
        """The same as numbers, in today's weather."""
        rules, gait = self._rules, gait_of(world)
        step = rules.step(cell.hex, cell.hex, gait, world)
        key = id(step), cell.hex.map
        if key not in self._data:
            data = self._data.setdefault(key, {})
            if rules.travel:
                data["hours"] = step.hours
                if rules.travel.entry.unit == "miles":
                    miles = rules.miles(self._maps[cell.hex.map])
                    data["miles_per_day"] = rules.travel.miles_a_day(miles, step.hours)
            if rules.search and not step.situation.at_sea:
                data["search_hours"] = rules.search.hours(cell.terrain, gait.move)
                data["spot"] = rules.search.spot(cell.terrain, gait.move) or None
            data["chances"] = _chances(rules.checks, step.situation)
            if rules.printed:
                data["figures"] = {
                    label: each[step.situation.ground] for label, each in rules.printed.items()
                }
        if rules.threat:
            threats = world.state(Threats)
            die = None if cell.safe else threats.dice[cell.hex]
            return {"threat": die, "fixed": cell.hex in threats.fixed} | self._data[key]
        return self._data[key]


def _chances(checks: list[Check], situation: Situation) -> dict[str, Fraction]:
    """For one roll of each check that is made as a matter of course."""
    chances: dict[str, Fraction] = {}
    for check in (each for each in checks if each.when != "asked"):
        names = [plain_key(each) for each in check.outcomes]
        for name in [each for each in names if each in (ENCOUNTER, LOST)] if check.results else names[:1]:
            if (odds := check.odds(situation).get(name)) or not check.entry.only:
                chances[name] = chances.get(name) or odds or Fraction()
    return chances
