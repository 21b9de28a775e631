"""The kit and a journey as JSON, for other programs."""

from fractions import Fraction
from typing import Any

import msgspec

from hexkit.campaign.model import Clock
from hexkit.campaign.places import Cell
from hexkit.campaign.schema import FORMAT
from hexkit.play.clocks import filled, state_of, tick_days
from hexkit.play.game import Game
from hexkit.play.prerolls import DrawnCard, bank, draw_decks, weather_moves
from hexkit.rules.journey import Journey
from hexkit.rules.parts.search import searches_of
from hexkit.rules.session_sheets import session_sheets
from hexkit.views.gm.key import how_known
from hexkit.views.shared_parts import party_strip
from hexkit.world import Group, World


def kit_json(game: Game) -> bytes:
    campaign, rules, world = game.campaign, game.rules, game.world
    decks = {deck.table.name: list(map(_card, deck.cards)) for deck in draw_decks(game).values()}
    sheets = _sheets(game) | {
        "decks": decks,
        "bank": [each.name for each in bank(game)],
    }
    data: dict[str, Any] = {
        "format": FORMAT,
        "title": campaign.title,
        "rules": campaign.rules,
        "session": world.session,
        "party": {
            "name": world.party.name or None,
            "at": str(world.groups[0].at) if world.groups else None,
            "day": world.day,
            "date": campaign.calendar.text(world.day) if campaign.calendar else None,
            "season": campaign.season(world.day) or None,
            "supplies": world.supplies,
            "move": world.move,
            "pace": world.pace or (rules.travel and rules.travel.usual_pace) or None,
            "stamina": {each.name: each.stamina for each in world.members if each.stamina is not None}
            | {each.name: each.stamina for each in world.mounts},
            "groups": [_group(game, group) for group in world.groups],
        },
        "parties": {name: _party(each) for name, each in world.parties.items() if name},
    }
    data["clocks"] = {each.name: _clock(game, each) for each in campaign.clocks.values()}
    if strip := party_strip(game):
        row = world.weather[strip]
        data["weather"] = {"row": row, "name": rules.strips[strip].weather(row), "strip": strip}
        sheets["weather"] = [each.dice | {"row": each.row} for each in weather_moves(game, strip)]
    hexes = {str(hex): _hex(game, cell) for hex, cell in game.geography.cells.items()}
    for each in world.placements:
        hexes[str(each.hex)].setdefault(f"{each.kind}s", []).append(each.name)
    people = {
        each.name: {
            "at": str(each.at) if each.at else None,
            "alive": each.alive,
            "met": each.id in world.knowledge.subjects,
        }
        for each in game.geography.subjects
        if each.kind == "person"
    }
    return _json(data | {"hexes": hexes, "people": people, "sheets": sheets})


def _sheets(game: Game) -> dict[str, Any]:
    sheets = session_sheets(game.rules, game.world, game.rolls)
    data: dict[str, Any] = (
        {"sea": []} if any(each.on == "sea" for each in game.rules.file.check.values()) else {}
    )
    for sheet in sheets:
        data |= sheet.data
        if sheet.layout == "days":
            data["watch_columns"] = [
                {"check": each.title, "watch": each.watch or None} for each in sheet.columns
            ]
    return data


def journey_json(journey: Journey) -> bytes:
    legs = [
        {
            "hex": str(leg.hex),
            "hours": leg.hours,
            "stamina": leg.stamina,
            "exhausted": leg.exhausted,
            "day": leg.day,
            "way": leg.way or None,
            "camps": list(map(str, leg.camps)),
        }
        for leg in journey.legs
    ]
    return _json(
        {
            "hexes": [str(journey.start), *(str(leg.hex) for leg in journey.legs)],
            "hours": journey.hours,
            "days": journey.days,
            "food_days": journey.days,
            "encounter_chance": journey.encounter_chance,
            "lost_chance": journey.lost_chance,
            "legs": legs,
            "notes": journey.notes,
        }
    )


def _clock(game: Game, clock: Clock) -> dict[str, Any]:
    return {
        "filled": filled(game, clock),
        "steps": clock.steps or None,
        "due_day": clock.due,
        "next_tick_day": next(iter(tick_days(game, clock)), None),
        "state": state_of(game, clock),
    }


def _party(world: World) -> dict[str, Any]:
    at = str(world.groups[0].at) if world.groups else None
    return {"at": at, "day": world.day, "folder": world.party.audience}


def _group(game: Game, group: Group) -> dict[str, Any]:
    return {
        "at": str(group.at),
        "members": [each.name for each in group.members],
        "weather": game.rules.weather_at(group.at, game.world) or None,
        "astray": group.last_known is not None,
    }


def _hex(game: Game, cell: Cell) -> dict[str, Any]:
    knowledge, search = game.world.knowledge, searches_of(game.world).shares.get(cell.hex, 0)
    table = cell.table.at(game.campaign.season(game.world.day))
    landmarks = [
        {"name": each.name, "gm": each.gm, "found": each.id in knowledge.found, "destroyed": each.destroyed}
        for each in cell.landmarks
    ]
    return {
        "terrain": cell.terrain.name,
        "known": how_known(knowledge, cell.hex),
        "name": cell.name,
        "gm": cell.gm,
        "landmarks": landmarks,
        "table": game.campaign.tables[table].name if table else None,
        "safe": cell.safe,
        "searched": search,
    } | game.figures.data(cell, game.world)


def _card(card: DrawnCard) -> dict[str, str | None]:
    creature = card.creature.name if card.creature else ""
    details = {
        "creature": creature,
        "distance": card.distance,
        "mien": card.mien,
        "lair": card.lair,
        "loot": card.loot,
    }
    details |= {key: each for key in ("surprise", "reaction") if (each := getattr(card, key))}
    return {"text": card.text} | {key: value or None for key, value in details.items()}


def _json(data: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(data, enc_hook=_number), indent=1) + b"\n"


def _number(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)
