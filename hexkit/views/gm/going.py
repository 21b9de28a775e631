"""What a hex costs to cross in the weather of the session to come."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from hashlib import sha256

from hexkit.campaign.places import Cell
from hexkit.core.display import Fact
from hexkit.core.names import quantity
from hexkit.core.times import ByTime
from hexkit.play.game import Game
from hexkit.rules.rule_set import gait_of
from hexkit.views.gm.pack_view import Going, WeatherSheet


def going_id(cell: Cell) -> str:
    """The same for all hexes that cost the same, and from one session to the next."""
    return _id(cell.hex.map, cell.terrain.name, cell.weather)


@lru_cache(maxsize=4096)
def _id(*parts: str | ByTime) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:10]


def goings(game: Game, weather: Mapping[str, WeatherSheet]) -> Iterator[Going]:
    """For the hexes whose cost some weather changes."""
    rules, world, travel = game.rules, game.world, game.rules.travel
    if travel is None:
        return
    gait = gait_of(world)
    for id, cell in {going_id(cell): cell for cell in game.geography.cells.values()}.items():
        map, sheet = game.geography.maps[cell.hex.map], weather.get(rules.weather.over(cell, world.day))
        if sheet is None or (cell.terrain.water and not map.sea):
            continue
        by = "ship" if map.sea else ""
        hours = {
            sky: rules.step_into(cell.terrain, rules.miles(map), by, gait, sky).hours
            for sky in ("", *rules.weather.effects)
        }
        if len(set(hours.values())) > 1:
            skies = rules.weather.at(cell, world), *(move.weather for move in sheet.moves)
            costs = (
                Fact(sky, quantity(hours[sky]) if rules.stamina else travel.time(hours[sky], gait, by))
                for sky in skies
            )
            yield Going(id, "Cost today" if rules.stamina else "Cross today", sheet.strip.name, tuple(costs))
