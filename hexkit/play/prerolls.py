"""The pre-rolls that every rule set has: decks, weather moves and the order of the bank."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from hexkit.campaign.model import Campaign, Creature, Special
from hexkit.campaign.places import Terrain
from hexkit.core.dice import Dice
from hexkit.core.names import fold
from hexkit.core.problems import InvalidInput
from hexkit.core.rolls import Rolls
from hexkit.core.tables import RollTooLarge, Row, Table, pieces, roll_table, roll_text
from hexkit.play.game import Game
from hexkit.rules.parts.cards import CardRolls
from hexkit.rules.parts.climates import WeatherTurn


class DrawnCard(Struct, frozen=True):
    """`text` and `loot` are Markdown, with their dice rolled."""

    text: str
    creature: Creature | None = None
    distance: str = ""
    mien: str = ""
    lair: str = ""
    loot: str = ""
    surprise: str = ""
    reaction: str = ""
    could_lair: bool = True  # it names a creature or rolls a number, unlike a pedlar or an empty boat


class DrawnDeck(Struct, frozen=True):
    table: Table
    hazards: bool
    cards: tuple[DrawnCard, ...]


def creature_in(row: Row, campaign: Campaign) -> Creature | None:
    return campaign.creatures.named_in(" ".join(each for each in pieces(row.text) if isinstance(each, str)))


def draw_decks(game: Game, length: int = 0, only: str = "") -> dict[str, DrawnDeck]:
    """One for each table that a hex uses at any time, by folded name. A longer deck begins as the pack's."""
    campaign, geography = game.campaign, game.geography
    cells = geography.cells.values()
    hazards = {name for each in {cell.hazards for cell in cells} for name in each.names}
    encounters: dict[str, dict[Terrain, None]] = defaultdict(dict)
    on_land: set[str] = set()
    for tables, terrain, map in dict.fromkeys((cell.table, cell.terrain, cell.hex.map) for cell in cells):
        for name in tables.names:
            encounters[name][terrain] = None
        on_land.update(() if geography.maps[map].sea else tables.names)
    rows = range(1, (length or game.rules.sheet_rows["deck"]) + 1)
    decks = {}
    try:
        for name, table in campaign.tables.items():
            if (name in encounters or name in hazards) and only in ("", name):
                runs = (game.rolls.of("deck", name, row) for row in rows)
                stocked = any(creature_in(row, campaign) for row in table.rows)
                cards = tuple(
                    _draw(game, table, list(encounters.get(name, ())), name in on_land, stocked, rolls)
                    for rolls in runs
                )
                decks[name] = DrawnDeck(table, name not in encounters, cards)
    except RollTooLarge as error:
        game.problems.error(error.where, str(error))
        raise InvalidInput(game.problems.all()) from None
    return decks


def _draw(
    game: Game, table: Table, terrains: Sequence[Terrain], on_land: bool, stocked: bool, rolls: Rolls
) -> DrawnCard:
    """`terrains` are those in which it is the table of encounters: none, for hazards.

    A `stocked` table names creatures that have entries. Its other rows, unless numbered, are scenery.
    """
    tables = game.campaign.tables
    result = roll_table(table, tables, rolls.of("row"))
    creature = next(filter(None, (creature_in(row, game.campaign) for row in result.rows)), None)
    read = game.rules.cards.read(creature, terrains, on_land, rolls) if terrains else CardRolls()
    mien = rolls.of("mien").choice(creature.mien) if creature and creature.mien else ""
    loot = roll_text(creature.loot, tables, rolls.of("loot")).text if creature and read.has_loot else ""
    numbered = any(isinstance(pieces(row.text)[0], Dice) for row in result.rows)
    could_lair = numbered or creature is not None
    if stocked and not could_lair:
        read = replace(read, surprise="", reaction="")
    return DrawnCard(
        result.text, creature, read.distance, mien, read.lair, loot, read.surprise, read.reaction, could_lair
    )


def weather_moves(game: Game, name: str) -> list[WeatherTurn]:
    return game.rules.weather.turns(name, game.world, game.rolls, game.rules.sheet_rows["weather"])


def bank(game: Game) -> list[Special]:
    """Those that are left, in the order to draw them. Each rolls its own place, so none moves another."""
    placed = {fold(each.name) for each in game.world.placements if each.kind == "special"}
    left = [name for name in game.campaign.specials if name not in placed]
    left.sort(key=lambda name: game.rolls.of("bank", name, "place").die(2**64))
    return [game.campaign.specials[name] for name in left]
