"""Reads the [weather] table. The rule set adds its own weather, and checks the starts and effects."""

from collections.abc import Sequence

from hexkit.campaign.model import Effect
from hexkit.campaign.reading.terrain import Terrains
from hexkit.campaign.schema.days import WeatherEntry
from hexkit.core import limits
from hexkit.core.names import fold
from hexkit.core.problems import InputError, Problems, Where
from hexkit.core.weather import DEFAULT_STRIP, STANDARD_ROWS, Strip, parse_strip


def read_strips(entry: WeatherEntry | None, where: Where, problems: Problems) -> dict[str, Strip]:
    if entry is None:
        return {}
    rows = {} if entry.strip is None else {DEFAULT_STRIP: (entry.strip, where.at("strip"))}
    rows |= {name: (lines, where.at("strips", name)) for name, lines in entry.strips.items()}
    return {fold(name): checked_strip(name, lines, place, problems) for name, (lines, place) in rows.items()}


def checked_strip(name: str, rows: Sequence[str], where: Where, problems: Problems) -> Strip:
    try:
        if not 2 <= len(rows) <= limits.STRIP_ROWS:
            limit = f"the limit of {limits.STRIP_ROWS}"
            raise InputError(f'a strip has from 2 rows to {limit} (write it like ["Rain", "Mild", "Hot"])')
        return parse_strip(name, rows)
    except InputError as error:
        problems.error(where, str(error))
        return parse_strip(name, STANDARD_ROWS)


def read_starts(entry: WeatherEntry | None) -> dict[str, int | str] | None:
    if entry is None:
        return None
    if isinstance(entry.start, dict):
        return entry.start
    return {} if entry.start is None else {DEFAULT_STRIP: entry.start}


def read_effects(entry: WeatherEntry | None, terrains: Terrains, where: Where) -> dict[str, Effect]:
    effects = {}
    for name, effect in entry.effects.items() if entry else ():
        place = where.at("effects", name, "terrain")
        moved = {terrains.find(word, place.at(word)).name: to for word, to in effect.terrain.items()}
        effects[name] = effect.effect(moved)
    return effects
