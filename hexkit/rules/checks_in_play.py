"""The checks of a rules file, tried against its other parts and the campaign."""

from collections.abc import Iterator

from hexkit.campaign.spellings import plain_key
from hexkit.rules.ground import Grounds
from hexkit.rules.parts.checks import Check
from hexkit.rules.parts.day import Day
from hexkit.rules.parts.weather import Weather
from hexkit.rules.schema import RulesFile
from hexkit.rules.sheets import ROWS

FLAGS = ("fog", "lightning")  # of a weather's effect, which a check may name
_SEASONS = ("spring", "summer", "autumn", "fall", "winter")
_TAKEN = (*ROWS, "watches", "sea", "step", "camp", "rest", "search")  # by other sheets and actions


def checks_in_play(
    file: RulesFile, day: Day, grounds: Grounds, weather: Weather, has_sea: bool
) -> Iterator[Check]:
    """Those that can come to something in this campaign."""
    context, effects = grounds.context, weather.effects
    calendar = context.campaign.calendar
    seasons = (*_SEASONS, file.day.season, *file.weather.table, *(calendar.seasons if calendar else ()))
    paces = file.travel.paces if file.travel else ()
    tags = {*map(plain_key, (*effects, *file.weather.effects, *seasons, *paces)), "night", *FLAGS}
    idle = [flag for flag in FLAGS if not any(getattr(each, flag) for each in effects.values())]
    for name, entry in file.check.items():
        check = Check(name, entry, day, grounds, tags)
        if not (file.travel or check.when == "asked"):
            context.error(("check", name), "this check needs travel to take time (add [travel])")
        elif check.by_threat and not file.threat:
            context.error(("check", name, "die"), "these rules have no threat dice (add [threat])")
        elif check.when == "asked" and name in _TAKEN:
            context.error(("check", name), f"{name} is the name of another sheet or action (rename it)")
        elif plain_key(entry.only) not in idle and (has_sea or entry.on != "sea") and check.can_hit:
            yield check
    if file.stamina and not file.travel:
        context.error(("stamina",), "Stamina pays for hours of travel (add [travel])")
