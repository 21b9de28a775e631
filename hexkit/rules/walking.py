"""A route walked from dawn: its days, camps and rests, and the exact odds of what befalls it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from fractions import Fraction
from itertools import groupby, pairwise
from math import ceil, prod

from msgspec.structs import replace

from hexkit.campaign.spellings import plain_key
from hexkit.core.hexes import Hex
from hexkit.core.names import capital, count, duration, listing
from hexkit.rules.journey import Arrival, Journey, Leg, Situation, Step, Stretch
from hexkit.rules.parts.checks import ENCOUNTER, LOST, Check, at
from hexkit.rules.parts.stamina import Payment, stamina_of
from hexkit.rules.rule_set import RuleSet, gait_of
from hexkit.world import Group, World

_DAWN = Fraction()


def walk(rules: RuleSet, hexes: Sequence[Hex], group: Group, world: World, *, advise: bool = True) -> Journey:
    """In today's weather throughout, and each day's own season. `advise` notes the ways to go faster."""
    gait = gait_of(group)
    steps = [rules.step(start, end, gait, world) for start, end in pairwise(hexes)]
    if rules.travel is None:
        return Journey(
            hexes[0], tuple(Leg(end, _DAWN, 0, step.way) for end, step in zip(hexes[1:], steps, strict=True))
        )
    days = _Days(rules, group, Stretch(hexes[0], rules.situation(hexes[0], gait, world), _DAWN, _DAWN, False))
    stamina = stamina_of(group) if rules.stamina else {}
    legs, payments = [], []
    for end, step in zip(hexes[1:], steps, strict=True):
        payment, stamina = _pay(rules, step, group, stamina)
        camps = days.spend(end, step.situation, payment.hours)
        payments.append(payment)
        legs.append(Leg(end, payment.hours, len(days.days), step.way, camps, stamina, payment.exhausted))
    seasons = [rules.day.season(world.day + later) for later in range(len(days.days))]
    rolled = Counter(
        (check, _in_season(situation, seasons[0], seasons[day - 1]))
        for check in rules.checks
        for day, situation in _rolls(check, days, steps, legs)
    )
    encounter, lost = (
        1
        - prod(
            ((1 - check.odds(each).get(result, 0)) ** n for (check, each), n in rolled.items()),
            start=Fraction(1),
        )
        for result in (ENCOUNTER, LOST)
    )
    notes = [f"That includes {count(len(days.rests), 'day')} of rest."] if days.rests else []
    notes += (
        f"{capital(season)} begins on day {day} of the journey."
        for day, (before, season) in enumerate(pairwise(seasons), 2)
        if season != before
    )
    if advise:
        notes += _double_pace(legs, rules.travel.double_pace, rules.day.travel_hours)
        notes += rules.stamina.splitting(group, steps, payments) if rules.stamina else []
    effects = {
        each: rules.weather.effect(each).note for each in (rules.weather_at(hex, world) for hex in hexes[1:])
    }
    notes += (f"{weather}: {note}." for weather, note in effects.items() if note)
    assumes = assumptions(rules, group, world, hexes[0])
    return Journey(hexes[0], tuple(legs), encounter, lost, tuple(notes), assumes, days.rests)


def arrivals(
    rules: RuleSet, came_from: Mapping[Hex, Hex], start: Hex, group: Group, world: World
) -> dict[Hex, Arrival]:
    """Walks a tree of routes, nearest hexes first. A step that many of them share is walked once."""
    gait = gait_of(group)
    first = Stretch(start, rules.situation(start, gait, world), _DAWN, _DAWN, False)
    states = {start: (_Days(rules, group, first), stamina_of(group) if rules.stamina else {})}
    reached = {start: Arrival()}
    for hex, before in came_from.items():
        step, so_far, (days, stamina) = rules.step(before, hex, gait, world), reached[before], states[before]
        payment, stamina = _pay(rules, step, group, stamina)
        states[hex] = (days := days.branch()), stamina
        camps = days.spend(hex, step.situation, payment.hours)
        is_free = rules.travel and not step.hours  # boarding or landing
        reached[hex] = Arrival(
            hours=so_far.hours + payment.hours,
            miles=so_far.miles + (0 if is_free else rules.miles(rules.geography.maps[hex.map])),
            days=so_far.days + len(camps),
            rests=len(days.rests),
            exhausted=tuple(dict.fromkeys((*so_far.exhausted, *payment.exhausted))),
        )
    return reached


def _pay(
    rules: RuleSet, step: Step, group: Group, stamina: Mapping[str, int]
) -> tuple[Payment, dict[str, int]]:
    """With the Stamina that is left."""
    payment = rules.pay(step, group, stamina)
    return payment, {name: left - payment.paid[name] for name, left in stamina.items()}


def assumptions(rules: RuleSet, group: Group, world: World, start: Hex) -> str:
    """Such as `30′ a round and today’s weather (Rain)`."""
    weather = rules.weather_at(start, world) if rules.travel and rules.travel.entry.weather else ""
    pace = rules.travel.describe(gait_of(group)) if rules.travel else ""
    stamina = "Stamina as it stands, with none regained" if rules.stamina and stamina_of(group) else ""
    return listing(filter(None, (pace, weather and f"today's weather ({weather})", stamina)))


class _Days:
    """Lays hours of travel out in days, with the days of rest that the rules ask for."""

    def __init__(self, rules: RuleSet, group: Group, start: Stretch) -> None:
        self.day, self._last = rules.day, start
        self.days: list[list[Stretch]] = [[]]
        self.clock = _DAWN
        self.rests: tuple[int, ...] = ()  # those days, from 1
        self._marched, self._owes_rest = group.marched, group.owes_rest
        self._strains = rules.travel is not None and rules.travel.needs_rest(group.pace)

    def branch(self) -> "_Days":
        """One that goes on from here by itself, and keeps only the last day."""
        other = copy(self)
        other.days = [list(self.days[-1])]
        return other

    def spend(self, hex: Hex, situation: Situation, hours: Fraction) -> tuple[Hex, ...]:
        """The camps that are made before the hex is entered."""
        camps, length, whole = [], self.day.travel_hours, self.day.entry.whole_hexes
        while hours:
            end = self.clock + hours
            overruns = end > length
            if overruns and self.clock and (whole or self.clock >= length):
                camps.append(self._camp())
                continue
            if self._owes_rest and not (self.clock or situation.at_sea):
                self.days[-1].append(Stretch(self._last.hex, self._last.situation, _DAWN, length, False))
                self.rests += (len(self.days),)
                camps.append(self._camp())
            hours, end = (end - length, length) if overruns and not whole else (_DAWN, end)
            self._last = Stretch(hex, situation, self.clock, end)
            self.days[-1].append(self._last)
            self.clock = end
        return tuple(camps)

    def _camp(self) -> Hex:
        marched = any(each.moving and not each.situation.at_sea for each in self.days[-1])
        self._marched = self._marched + 1 if marched else 0
        self._owes_rest = marched and (self._strains or self.day.needs_rest(self._marched))
        self.days.append([])
        self.clock = _DAWN
        return self._last.hex


def _in_season(situation: Situation, today: str, season: str) -> Situation:
    if season == today:
        return situation
    return replace(situation, tags=situation.tags - {plain_key(today)} | {plain_key(season)})


def _rolls(
    check: Check, days: _Days, steps: Sequence[Step], legs: Sequence[Leg]
) -> Iterator[tuple[int, Situation]]:
    """The day and the situation of each roll. A watch counts if it begins before the party arrives."""
    if check.when in ("hex", "hour"):
        for step, leg in zip(steps, legs, strict=True):
            rolls = ceil(leg.hours) if check.when == "hour" else 1 if leg.hours else 0
            yield from [(leg.day, step.situation)] * rolls
    elif check.by_voyage:
        yield from _sea_days(steps, legs, days.day.travel_hours)
    else:
        for day, stretches in enumerate(days.days, 1):
            for occasion in check.occasions:
                begun = stretches is not days.days[-1] or occasion.watch.start < days.clock
                if begun and (stretch := check.stretch_for(occasion, stretches)):
                    yield day, at(stretch, occasion.watch)


def _sea_days(
    steps: Sequence[Step], legs: Sequence[Leg], length: Fraction
) -> Iterator[tuple[int, Situation]]:
    """Where the ship is as each day of each voyage ends."""
    for by_ship, run in groupby(zip(steps, legs, strict=True), key=lambda pair: pair[0].way == "ship"):
        sailed = Fraction()
        for step, leg in run if by_ship else ():
            ended = (sailed + step.hours) // length - sailed // length
            yield from ((max(1, leg.day - earlier), step.situation) for earlier in range(ended))
            sailed += step.hours
        if sailed % length:
            yield leg.day, step.situation


def _double_pace(legs: Sequence[Leg], allowance: Fraction, length: Fraction) -> list[str]:
    """Each day's allowance is spent on the first land that the day covers."""
    clock, hurried, day = Fraction(), Fraction(), 0
    for leg in legs if allowance else ():
        left = leg.hours
        while left:
            if clock == (day + 1) * length:
                day, hurried = day + 1, Fraction()
            speed = 2 if leg.way != "ship" and hurried < allowance else 1
            spell = min(left / speed, (day + 1) * length - clock, allowance - hurried if speed == 2 else left)
            clock, left, hurried = clock + spell, left - spell * speed, hurried + spell * (speed - 1)
    if not allowance or clock == sum(leg.hours for leg in legs):
        return []
    return [
        f"At double pace for up to {duration(allowance)} a day: {duration(clock)}, {count(day + 1, 'day')}."
    ]
