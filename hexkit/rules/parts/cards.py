"""What is rolled for each card of a deck: its lair, distance, surprise and reaction."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from hexkit.campaign.model import Creature
from hexkit.campaign.places import Terrain
from hexkit.campaign.schema import Entry
from hexkit.core.dice import Dice, parse_dice, plain_die
from hexkit.core.display import Chart, Fact
from hexkit.core.names import capital, listing, unknown
from hexkit.core.rolls import Rolls
from hexkit.rules.context import InSix
from hexkit.rules.ground import ByGround, Ground, Grounds
from hexkit.rules.results import Results, ResultsEntry, read_dice

_SURPRISED = {
    (False, False): "",
    (True, False): "Party surprised",
    (False, True): "They are surprised",
    (True, True): "Both surprised",
}


class CardsEntry(Entry, frozen=True, kw_only=True):
    """What each encounter's card has besides its row, whose opening dice are the number appearing."""

    lair: Annotated[InSix | None, Meta(description="The chance in 6 that they are met in their lair.")] = None
    occupied: Annotated[InSix | None, Meta(description="Or that a lair, once found, is occupied.")] = None
    distance: Annotated[
        str | list[str] | dict[str, str], Meta(description="Dice, dice by terrain, or words to pick from.")
    ] = []
    unit: Annotated[str, Meta(description='Of the dice of distance, such as "yards".')] = ""
    unseen: Annotated[list[str], Meta(description="The distances at which a creature has no mien.")] = []
    surprise: Annotated[InSix, Meta(description="Each side's chance in 6 of being surprised.")] = 0
    surprise_distance: Annotated[str, Meta(description="The dice of distance, if either side is.")] = ""
    reaction_die: str = "2d6"
    reaction: ResultsEntry = []


class CardRolls(Struct, frozen=True):
    """The rule set's rolls for one card of a deck. What does not apply is empty."""

    distance: str = ""
    surprise: str = ""
    reaction: str = ""
    lair: str = ""
    has_loot: bool = False


class Cards:
    def __init__(self, entry: CardsEntry, grounds: Grounds) -> None:
        self.entry, self._grounds = entry, grounds
        context, d6 = grounds.context, plain_die(6)
        self._words = entry.distance if isinstance(entry.distance, list) else []
        self._distances = None
        if entry.distance and not self._words:
            self._distances = ByGround(grounds, ("cards", "distance"), entry.distance, parse_dice, d6)
        self._close = entry.surprise_distance and context.read(
            ("cards", "surprise_distance"), parse_dice, entry.surprise_distance, d6
        )
        dice = read_dice(context, ("cards", "reaction_die"), entry.reaction_die)
        self._reaction = (
            Results(context, ("cards", "reaction"), entry.reaction, dice) if entry.reaction else None
        )
        if entry.lair is not None and entry.occupied is not None:
            context.error(("cards", "occupied"), "a card cannot have both lair and occupied (keep one)")
        for word in (each for each in entry.unseen if each not in self._words):
            context.error(("cards", "unseen"), unknown("distance", word, self._words, "list it in distance"))

    def _in_six(self, creature: Creature | None) -> int | None:
        usual = self.entry.lair if self.entry.occupied is None else self.entry.occupied
        return usual if creature is None or creature.lair is None else creature.lair

    def read(
        self, creature: Creature | None, terrains: Sequence[Terrain], on_land: bool, rolls: Rolls
    ) -> CardRolls:
        """`terrains` are those in which the card may be drawn."""
        party, they = (rolls.of("surprise", side).die(6) <= self.entry.surprise for side in ("party", "they"))
        if self._close and (party or they):
            distance = self._far(self._close, rolls)
        else:
            distance = self._distance(terrains, rolls)
        reaction = ""
        if self._reaction:
            total = self._reaction.dice.roll(rolls.of("reaction"))
            reaction = f"{capital(self._reaction[total])} ({total})"
        lair = self._lair(creature, on_land, rolls)
        return CardRolls(
            distance, _SURPRISED[party, they], reaction, lair, bool(lair) or self._in_six(creature) is None
        )

    def _far(self, dice: Dice, rolls: Rolls) -> str:
        return f"{dice.roll(rolls.of('distance', dice.text))} {self.entry.unit}".strip()

    def _distance(self, terrains: Sequence[Terrain], rolls: Rolls) -> str:
        if self._distances is None:
            return rolls.of("distance").choice(self._words) if self._words else ""
        names: dict[Dice, list[str]] = {}
        for terrain in terrains:
            names.setdefault(self._distances[self._grounds.of(terrain)], []).append(terrain.name)
        if len(names) == 1:
            return self._far(next(iter(names)), rolls)
        return "; ".join(f"{self._far(dice, rolls)} in {listing(each, 'or')}" for dice, each in names.items())

    def _lair(self, creature: Creature | None, on_land: bool, rolls: Rolls) -> str:
        at_home = rolls.of("lair").die(6) <= (self._in_six(creature) or 0)
        number = (
            creature.lair_number.roll(rolls.of("lair number")) if creature and creature.lair_number else None
        )
        if self.entry.occupied is not None:
            return "Empty" if not at_home else "Occupied" if number is None else f"Occupied by {number}"
        return "" if not (at_home and on_land) else "Lair" if number is None else f"Lair of {number}"

    def creature_facts(self, creature: Creature) -> tuple[Fact, ...]:
        chance, label = self._in_six(creature), "Lair" if self.entry.occupied is None else "At home"
        number = [Fact("In the lair", str(creature.lair_number))] if creature.lair_number else []
        return (*number,) if chance is None else (Fact(label, f"{chance} in 6"), *number)

    def facts(self, ground: Ground) -> list[Fact]:
        if self._distances and self._distances.varies:
            return [Fact("Distance", f"{self._distances[ground]} {self.entry.unit}".strip())]
        return []

    def figures(self) -> dict[str, str]:
        chances = {"lair_chance": self.entry.lair, "lair_presence": self.entry.occupied}
        figures = {name: "" if chance is None else f"{chance} in 6" for name, chance in chances.items()}
        for name, chart in self.charts().items():
            figures[f"{name}s"] = ", ".join(
                f"**{roll}** {word.lower()}".replace("** ", "**\xa0").replace("–", "\u2060–\u2060")
                for roll, word in chart.rows
            )
        return figures

    def charts(self) -> dict[str, Chart]:
        charts = {}
        if self._words:
            rows = tuple((str(roll), word) for roll, word in enumerate(self._words, 1))
            charts["distance"] = Chart("Distance", (f"d{len(rows)}", "Distance"), rows)
        if self._reaction:
            rows = tuple((roll, capital(result)) for roll, result in self._reaction.rows())
            charts["reaction"] = Chart("Reaction", (str(self._reaction.dice), "Reaction"), rows)
        return charts
