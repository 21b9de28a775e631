"""The checks that fall due as the party acts, read from the same dice as the printed sheets."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from hexkit.core.hexes import Hex
from hexkit.core.rolls import Rolls
from hexkit.rules.boxes import Boxes
from hexkit.rules.day_ahead import travel_left
from hexkit.rules.journey import Situation, Step, Stretch
from hexkit.rules.parts.checks import at
from hexkit.rules.position import Overrules, Position, Reading, fails_to_enter, stamina_left
from hexkit.rules.rule_set import RuleSet, gait_of
from hexkit.rules.sheets import sheet_of
from hexkit.world import Group, World

_MOST_MISSED_DAWNS = 366
_SEARCHES = {
    "": "Nothing",
    "found": "They find the next landmark",
    "found all": "The search is complete: they find all but secrets",
}


class Due(Struct, frozen=True):
    readings: tuple[Reading, ...]
    position: Position  # afterwards


def asked_checks(rules: RuleSet) -> dict[str, str]:
    """The actions that `due` takes and no word of the log calls for, each with its label."""
    pacify = {"pacify": "Roll to pacify"} if rules.threat else {}
    return pacify | {check.name: check.title for check in rules.checks if check.when == "asked"}


def due(
    rules: RuleSet,
    world: World,
    rolls: Rolls,
    group: Group,
    position: Position,
    action: str,
    to: Hex | None = None,
    times: int = 1,
    overrules: Overrules | None = None,
) -> Due:
    """`world` and `group` are as they stand before the action.

    It is step, camp, rest, search or an asked check. A step has `to`. So has a camp that is made part-way
    there. A search is of so many `times`.
    """
    reader = _Reader(rules, world, rolls, group, position, overrules or {})
    if action == "step" and to:
        readings = list(reader.step(to))
    elif action in ("camp", "rest"):
        readings = [*(reader.set_out(to) if to else ()), *reader.camp()]
    elif action == "search":
        readings = [each for block in range(times) for each in reader.search(block)]
    elif action == "pacify":
        readings = list(reader.pacify())
    else:
        asked = [check for check in rules.checks if (check.when, check.name) == ("asked", action)]
        readings = [
            each
            for check in asked
            for each in reader.boxes.read(check, reader.take(action), group.at, reader.here)
        ]
    for hex in [each.hex for each in readings if each.result == "weather"]:
        readings += reader.weather(hex, world.day)
    end = to if to and action == "step" and not fails_to_enter(readings) else group.at
    readings += reader.dawns(end, world.day + (1 if action in ("camp", "rest") else 0))
    return Due(tuple(readings), reader.position)


class _Reader:
    def __init__(
        self,
        rules: RuleSet,
        world: World,
        rolls: Rolls,
        group: Group,
        position: Position,
        overrules: Overrules,
    ) -> None:
        self.rules, self.world, self.rolls, self.group, self.position = rules, world, rolls, group, position
        self.dice, self.rows = rules.dice(rolls), dict(world.weather)
        self.boxes = Boxes(rules, world, self.dice, overrules)
        self.here = rules.situation(group.at, gait_of(group), world)

    def take(self, sheet: str) -> int:
        row = self.position.used.get(sheet, 0) + 1
        self.position = replace(self.position, used={**self.position.used, sheet: row})
        return row

    def _spend(self, hex: Hex, situation: Situation, hours: Fraction, moving: bool) -> None:
        hour = self.position.hour
        stretch = Stretch(hex, situation, hour, hour + hours, moving)
        self.position = replace(self.position, today=(*self.position.today, stretch))

    def step(self, to: Hex) -> Iterator[Reading]:
        rules, before = self.rules, self.position
        step = rules.step(self.group.at, to, gait_of(self.group), self.world)
        payment = rules.pay(step, self.group, stamina_left(self.group, before))
        paid = {name: before.paid.get(name, 0) + points for name, points in payment.paid.items()}
        self.position = replace(before, paid={**before.paid, **paid}, part_way=None)
        if step.way != "ship":
            self.position = replace(self.position, sailed=Fraction())
        if payment.hours:
            yield from self._leg(to, step.situation, payment.hours)
            yield from self._travel(to, step, max(Fraction(), payment.hours - before.spent_on(to)))

    def set_out(self, to: Hex) -> Iterator[Reading]:
        """Spends the rest of the day's travel on a step. Its leg is read, and paid for, once it is done."""
        step = self.rules.step(self.group.at, to, gait_of(self.group), self.world)
        hours = travel_left(self.rules, self.position)
        self.position = replace(self.position, part_way=(to, self.position.spent_on(to) + hours))
        yield from self._travel(to, step, hours)

    def _travel(self, to: Hex, step: Step, hours: Fraction) -> Iterator[Reading]:
        rules, before = self.rules, self.position
        sailed = before.sailed + hours if step.way == "ship" else Fraction()
        self.position = replace(before, sailed=sailed)
        self._spend(to, step.situation, hours, True)
        for _ in range(ceil(before.sailed / rules.day.travel_hours), ceil(sailed / rules.day.travel_hours)):
            row = self.take("sea")
            for check in (each for each in rules.checks if each.by_voyage):
                yield from self.boxes.read(check, row, to, step.situation)
        yield from self._watches(camping=False)

    def _leg(self, to: Hex, situation: Situation, hours: Fraction) -> list[Reading]:
        checks = [check for check in self.rules.checks if sheet_of(check) == "legs"]
        row = self.take("legs") if checks else 0
        places = [
            (each, hour)
            for each in checks
            for hour in (range(1, ceil(hours) + 1) if each.when == "hour" else [0])
        ]

        def readings(hex: Hex) -> list[Reading]:
            return [
                each
                for check, hour in places
                for each in self.boxes.read(check, row, hex, situation, hour=hour)
            ]

        # A party that fails to enter the hex meets all else where it started.
        return readings(self.group.at) if fails_to_enter(readings(to)) else readings(to)

    def search(self, blocks_before: int) -> Iterator[Reading]:
        search, hex = self.rules.search, self.group.at
        if search and not self.here.at_sea:
            self._spend(hex, self.here, Fraction(search.entry.block_hours), False)
            done, needed = search.progress(hex, self.group.move, self.world)
            die = search.spot(self.rules.geography.cells[hex].terrain, self.group.move)
            row = self.take("searches")
            shown = self.dice.box("searches", row, search.spot_dice()) if die else 0
            reading = Reading("Search", "searches", row, hex, str(shown or ""), "", "", moving=False)
            reading = self.boxes.one_in(reading, die, shown >= die > 0, "found", "")
            if done + blocks_before + 1 >= needed and not reading.overruled:
                reading = replace(reading, result="found all")
            yield replace(reading, text=_SEARCHES[reading.result])
            yield from self._watches(camping=False)

    def pacify(self) -> Iterator[Reading]:
        if self.rules.threat and not (self.here.at_sea or self.here.safe):
            row = self.take("pacify")
            shown = self.dice.box("pacify", row, self.dice.ladder)
            reading = Reading(
                "Pacifying", "pacify", row, self.group.at, str(shown or ""), "", "The threat holds"
            )
            reading = self.boxes.one_in(reading, self.here.threat, shown >= self.here.threat, "", "drops")
            if reading.result and self.here.threat < self.rules.threat.safest:
                yield replace(reading, text="The threat drops", log="pacify")
            else:
                yield replace(reading, result="")

    def camp(self) -> Iterator[Reading]:
        today = self.position.today
        if not today or today[-1].hex != self.group.at:
            self._spend(self.group.at, self.here, Fraction(0 if today else 24), False)
        yield from self._watches(camping=True)
        self.take("watches")
        self.position = replace(self.position, today=(), read=frozenset())
        if self.rules.weather.daily and self.rules.weather.entry.turns != "day":
            yield from self.weather(self.group.at, self.world.day + 1)

    def weather(self, hex: Hex, day: int) -> Iterator[Reading]:
        name = self.rules.weather.over(self.rules.geography.cells[hex], day)
        if name in self.rules.strips:
            yield self._turn(name, hex, self.take(f"weather {name}"), day)

    def dawns(self, hex: Hex, day: int) -> list[Reading]:
        """Daily moves are printed by day, so a strip that the party comes under makes up those it missed."""
        name, used = self.rules.weather.over(self.rules.geography.cells[hex], day), self.position.used
        if self.rules.weather.entry.turns != "day" or name not in self.rules.strips:
            return []
        days = used.get("watches", 0)
        missed = range(used.get(f"dawns {name}", 0) + 1, days + 1)[-_MOST_MISSED_DAWNS:]
        self.position = replace(self.position, used={**used, f"dawns {name}": days})
        return [self._turn(name, hex, number, day - days + number) for number in missed][-1:]

    def _turn(self, name: str, hex: Hex, number: int, day: int) -> Reading:
        climate = self.rules.strips[name]
        turn = self.rules.weather.turn(name, number, self.rows[name], day, self.rolls)
        self.rows[name], weather = turn.row, climate.weather(turn.row)
        log = f'weather "{weather}"' if climate.kind == "table" else f"weather {turn.row}"
        return Reading("Weather", "weather", number, hex, turn.text, weather, weather, log=log)

    def _watches(self, camping: bool) -> Iterator[Reading]:
        """Those of today's checks that nothing still to come can change."""
        position, row = self.position, self.position.used.get("watches", 0) + 1
        timed = [
            (check, each) for check in self.rules.checks if not check.by_voyage for each in check.occasions
        ]
        for check, occasion in sorted(timed, key=lambda pair: pair[1].watch.start):
            watch, stretch = occasion.watch, check.stretch_for(occasion, position.today)
            settled = {"first": position.hour > watch.start, "middle": position.hour >= watch.middle}
            is_due = camping or settled.get(check.entry.hex, position.hour >= watch.end)
            if stretch and is_due and (check.name, occasion) not in position.read:
                self.position = replace(self.position, read=self.position.read | {(check.name, occasion)})
                under_way = stretch.end > watch.start and (
                    check.entry.hex != "middle" or stretch.end >= watch.middle
                )
                for each in self.boxes.read(check, row, stretch.hex, at(stretch, watch), occasion):
                    yield replace(each, moving=under_way and stretch.end - stretch.start < 24)
