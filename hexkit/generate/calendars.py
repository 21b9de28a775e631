"""A calendar for a new campaign: two months to a season, a week, a moon and a feast in each season."""

from typing import Any

from hexkit.campaign.writing.new_toml import Inline
from hexkit.generate.filling import Scope

_SEASONS = ("spring", "summer", "autumn", "winter")
_MONTHS_A_SEASON = 2


def make_calendar(world: Scope) -> dict[str, Any]:
    """Play starts in summer or autumn, so that a campaign of some length meets the winter."""
    rolls = world.dealer.rolls
    seasons = {season: [world.deal(season).name() for _ in range(_MONTHS_A_SEASON)] for season in _SEASONS}
    months = {month: 41 + rolls.die(7) for names in seasons.values() for month in names}
    start = rolls.choice(seasons["summer"][1:] + seasons["autumn"])
    feasts = {}
    for names in seasons.values():
        card = world.deal("feast")
        feast = feasts[card.name()] = Inline(date=f"{rolls.die(40)} {rolls.choice(names)}", known=True)
        feast.update({"players": custom} if (custom := card.sentences("custom")) else {})
    feasts[world.write("$saint's Day").prose()] = Inline(date=f"{20 + rolls.die(20)} {start}", known=True)
    return {
        "start": f"{rolls.die(10)} {start} {200 + rolls.die(700)}",
        "months": Inline(months),
        "week": [world.deal("weekday").name() for _ in range(5 + rolls.die(2))],
        "moons": Inline({world.deal("moon").prose(): 24 + rolls.die(8)}),
        "seasons": seasons,
        "feasts": feasts,
    }
