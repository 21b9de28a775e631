"""Checks: when each is rolled, on which die, what modifies it, and what each result means."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexkit.campaign.schema import Entry
from hexkit.campaign.spellings import plain_key
from hexkit.core.dice import parse_dice
from hexkit.core.display import Chart
from hexkit.core.names import capital, unknown
from hexkit.rules.context import Text
from hexkit.rules.ground import ByGround, Grounds
from hexkit.rules.journey import Situation, Stretch
from hexkit.rules.parts.day import WHOLE_DAY, Day, Watch
from hexkit.rules.results import Results, ResultsEntry, read_dice

ENCOUNTER, LOST = "encounter", "lost"  # the results whose odds a route gives
Target = Annotated[int, Meta(ge=0, le=9999)]


class CheckEntry(Entry, frozen=True, kw_only=True):
    """One check. It has one of chance, at_least and results, unless its die is "threat"."""

    title: str = ""
    when: Literal["day", "watch", "hex", "hour", "asked"] = "day"
    watches: Annotated[list[str], Meta(description="Those in which it is rolled, if not all.")] = []
    twice: Annotated[list[str], Meta(description="Those in which a travelling party rolls twice.")] = []
    hex: Annotated[
        Literal["first", "middle", "last", "worst"], Meta(description="Which of a day's or watch's counts.")
    ] = "first"
    on: Literal["both", "land", "sea"] = "both"
    moving: Annotated[bool, Meta(description="It is rolled only while travelling.")] = False
    only: Annotated[str, Meta(description="A weather, season or pace, or night, fog or lightning.")] = ""
    die: Annotated[str, Meta(description='Such as "d6" or "2d6"; or "threat" for the hex\'s own.')] = "d6"
    chance: Annotated[Target | dict[str, Target] | None, Meta(description="It hits on this or less.")] = None
    at_least: Annotated[Target | dict[str, Target] | None, Meta(description="It hits on this or more.")] = (
        None
    )
    results: ResultsEntry = []
    modifiers: Annotated[dict[str, int], Meta(description="Each adds to the chance, or else the roll.")] = {}
    means: Annotated[str, Meta(description="The result of a hit, if not the check's own name.")] = ""
    then: Annotated[list[str], Meta(description="A hit is rolled again, on these.")] = []
    amount: Annotated[str, Meta(description='Dice that a hit rolls, such as "1d6".')] = ""
    meanings: Annotated[dict[str, str], Meta(description="What to do on each result, for its chart.")] = {}
    note: Annotated[Text, Meta(description="How to read it, above its sheet.")] = ""

    def outcomes(self, name: str) -> list[str]:
        """All that the check of that name may give, as plain keys."""
        results = self.results.values() if isinstance(self.results, dict) else self.results
        return [plain_key(each) for each in (*(results or [self.means or name]), *self.then)]


class DailyRoll(Struct, frozen=True):
    """One roll of a day: a column of the sheet."""

    watch: Watch
    again: bool = False  # the second roll of a party that is travelling


class Check:
    def __init__(
        self, name: str, entry: CheckEntry, day: Day, grounds: Grounds, tags: Collection[str]
    ) -> None:
        """`tags` holds the weathers, seasons and paces that there are."""
        context, place = grounds.context, ("check", name)
        self.name, self.entry, self.when = name, entry, entry.when
        self.title, self.means = entry.title or capital(name), entry.means or name
        self.by_threat = plain_key(entry.die) == "threat"
        self.dice = read_dice(context, (*place, "die"), "d6" if self.by_threat else entry.die)
        self.amount = (
            context.read((*place, "amount"), parse_dice, entry.amount, None) if entry.amount else None
        )
        self.results = (
            Results(context, (*place, "results"), entry.results, self.dice) if entry.results else None
        )
        self.then = Results(context, (*place, "then"), entry.then) if entry.then else None
        stated = [key for key in ("chance", "at_least") if getattr(entry, key) is not None]
        key = (*stated, "chance")[0]
        self.targets = ByGround(grounds, (*place, key), getattr(entry, key) if stated else 0, int, 0, key)
        if len(stated) + bool(self.results) + self.by_threat != 1:
            fix = 'give it one of chance, at_least, results and die = "threat"'
            context.error(place, f"it is not clear what {name} hits on ({fix})")
        totals = self.dice.odds()
        if (most := max(self.targets.values.values(), default=0)) > max(totals) and key == "chance":
            context.error((*place, key), f"{self.dice} cannot roll {most} (lower it, or change the die)")
        self._totals = totals

        def condition(key: str, typed: str) -> str:
            is_tag = plain_key(typed) in tags
            return plain_key(typed) if is_tag else grounds.key((*place, key), typed, sorted(tags))

        self._only = condition("only", entry.only) if entry.only else ""
        self._modifiers = {condition("modifiers", each): by for each, by in entry.modifiers.items()}
        outcomes = [*(self.results.chances() if self.results else [self.means]), *entry.then]
        self.outcomes = [each for each in dict.fromkeys(outcomes) if each]
        self.can_meet = ENCOUNTER in map(plain_key, self.outcomes)
        for result in (each for each in entry.meanings if each not in self.outcomes):
            context.error((*place, "meanings", result), unknown("result", result, self.outcomes))
        self.occasions = self._occasions(day, grounds)
        self.odds = cache(self._odds)
        self.may_hit = cache(self._may_hit)
        self.can_hit = self.by_threat or any(map(self.may_hit, totals))
        self.note = entry.note

    def _occasions(self, day: Day, grounds: Grounds) -> list[DailyRoll]:
        entry, place = self.entry, ("check", self.name)
        if self.when != "watch":
            if entry.watches or entry.twice:
                grounds.context.error(place, f'{self.name} names watches (give it when = "watch")')
            return [DailyRoll(WHOLE_DAY)] if self.when == "day" else []
        if not day.watches:
            grounds.context.error(
                (*place, "when"), "the day has no watches (name them in watches, under [day])"
            )
        twice = day.named((*place, "twice"), entry.twice)
        watches = day.named((*place, "watches"), entry.watches) or day.watches
        return [
            DailyRoll(watch, again)
            for watch in watches
            for again in ((False, True) if watch in twice else (False,))
        ]

    @property
    def by_voyage(self) -> bool:
        """It is rolled for each day of a voyage, counted from the hour of sailing."""
        return (self.when, self.entry.on) == ("day", "sea")

    @property
    def is_flat(self) -> bool:
        """A roll means the same wherever it is read."""
        return not (self.by_threat or self.targets.varies or self._modifiers)

    @property
    def has_words(self) -> bool:
        """Its sheet says what its rolls mean."""
        return self.is_flat or bool(self.then or self.amount)

    def applies(self, situation: Situation) -> bool:
        return (
            self.entry.on != ("land" if situation.at_sea else "sea")
            and not (situation.safe and self.can_meet)
            and (not self._only or self._only in situation.tags or self._only in situation.ground)
        )

    def modifier(self, situation: Situation) -> int:
        """Of those for ground, only the most particular counts."""
        ground = next((self._modifiers[name] for name in situation.ground if name in self._modifiers), 0)
        return ground + sum(self._modifiers.get(tag, 0) for tag in situation.tags)

    def result(self, roll: int, situation: Situation) -> str:
        """Empty for a miss. The roll of a threat check is the largest die that it hits."""
        if self.by_threat:
            return self.means if roll >= situation.threat else ""
        return self._result(roll, self.targets[situation.ground], self.modifier(situation))

    def _result(self, roll: int, target: int, modifier: int) -> str:
        if self.results:
            return self.results[roll + modifier]
        hits = roll <= target + modifier if self.entry.at_least is None else roll + modifier >= target
        return self.means if hits else ""

    def _may_hit(self, roll: int) -> bool:
        """Whether there is anywhere that the roll could come to something."""
        least, most = (sum(end(0, by) for by in self._modifiers.values()) for end in (min, max))
        if self.results:
            return any(self.results[total] for total in self._totals if least <= total - roll <= most)
        return any(self._result(roll, target, most) for target in self.targets.values.values())

    def flat_result(self, roll: int) -> str:
        return self._result(roll, self.targets[()], 0)

    def _odds(self, situation: Situation) -> dict[str, Fraction]:
        """The chance of each result of one roll, by plain key."""
        odds: dict[str, Fraction] = defaultdict(Fraction)
        if not self.applies(situation):
            return {}
        if self.by_threat:
            odds[plain_key(self.means)] = Fraction(1, situation.threat)
        for roll, chance in () if self.by_threat else self._totals.items():
            if result := self.result(roll, situation):
                odds[plain_key(result)] += chance
        hit = sum(odds.values(), Fraction())
        for result, chance in self.then.chances().items() if self.then else ():
            odds.setdefault(plain_key(result), hit * chance)
        return dict(odds)

    def stretch_for(self, occasion: DailyRoll, stretches: Sequence[Stretch]) -> Stretch | None:
        """Where the party is for that roll, given its day so far; None if it is not rolled."""
        watch, which = occasion.watch, self.entry.hex
        within = [each for each in stretches if each.start < watch.end and each.end > watch.start]
        if self.entry.moving or occasion.again:
            within = [each for each in within if each.moving]
        elif not within:
            within = [Stretch(last.hex, last.situation, last.end, last.end, False) for last in stretches[-1:]]
        if not within:
            return None
        if which == "worst":
            return max(within, key=lambda each: sum(self.odds(at(each, watch)).values()))
        if which == "middle":
            return next((each for each in within if each.end >= watch.middle), within[-1])
        return within[0 if which == "first" else -1]

    def figure(self, situation: Situation) -> str:
        """For a key or a chart: `2 in 6`, `8+ on 2d6`, `+1` or `none`."""
        if self.results:
            return f"{self.modifier(situation):+}".replace("-", "−") if self.applies(situation) else "none"
        if not self.odds(situation):
            return "none"
        target, modifier = self.targets[situation.ground], self.modifier(situation)
        if self.entry.at_least is not None:
            return f"{target - modifier}+ on {self.dice}"
        totals = list(self._totals)
        if totals == list(range(1, len(totals) + 1)):
            return f"{min(target + modifier, len(totals))} in {len(totals)}"
        return f"{target + modifier} or less on {self.dice}"

    def modifiers_text(self) -> str:
        added = ", ".join(f"{name} {by:+}".replace(" -", " −") for name, by in self.entry.modifiers.items())
        return f"Add to the {'roll' if self.entry.chance is None else 'chance'}: {added}." if added else ""

    def usual_note(self) -> str:
        when = {
            "hex": "for each hex entered",
            "hour": "for each hour of a leg",
            "asked": "whenever it is called for",
        }
        text = f"{'a box' if self.by_threat else self.dice} {when.get(self.when, f'each {self.when}')}"
        text += " of travel" if self.entry.moving else ""
        text += f", only in {self.entry.only}." if self.entry.only else "."
        if self.by_threat:
            text += f" A number as large as the hex’s die, or larger, means {self.means}."
        elif self.targets.varies:
            beyond = "more" if self.entry.at_least is None else "less"
            text += f" It means {self.means} if it is no {beyond} than the hex’s figure."
        return f"**{self.title}:** {text} {self.modifiers_text()}".strip()

    def times_in(self, hours: Fraction, day: Day) -> Fraction:
        """How often it is rolled in so much travel, on average."""
        if self.when in ("hex", "hour"):
            return hours if self.when == "hour" else Fraction(bool(hours))
        return hours * len(self.occasions) / day.travel_hours

    def chart(self) -> Chart | None:
        results, meanings = self.then or self.results, self.entry.meanings
        if results is None:
            return None
        rows = tuple(
            (roll, capital(result) or "Nothing", meanings.get(result, ""))[: 3 if meanings else 2]
            for roll, result in results.rows()
        )
        head = (str(results.dice), "Result", "Read")[: 3 if meanings else 2]
        return Chart(self.title, head, rows, self.modifiers_text())


def at(stretch: Stretch, watch: Watch) -> Situation:
    """The stretch's situation during that watch."""
    return _by_night(stretch.situation) if watch.night else stretch.situation


@cache
def _by_night(situation: Situation) -> Situation:
    return replace(situation, tags=situation.tags | {"night"})
