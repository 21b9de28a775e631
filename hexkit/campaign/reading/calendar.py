"""Reads [calendar]: the Calendar itself, and its feasts."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import replace

from hexkit.campaign.dates import parse_date, read_day, whole_date
from hexkit.campaign.model import Feast
from hexkit.campaign.schema.days import CalendarEntry, FeastEntry, MoonEntry
from hexkit.core import limits
from hexkit.core.calendar import Calendar, Date, Month, Moon
from hexkit.core.names import fold, listing, unknown
from hexkit.core.problems import InputError, Problems, Where

_RESERVED = ("default", "day", "night")


def read_calendar(entry: CalendarEntry | None, where: Where, problems: Problems) -> Calendar | None:
    if entry is None:
        return None
    months = _months(entry, where, problems)
    _add_seasons(months, entry.seasons, where.at("seasons"), problems)
    _add_days_outside(months, entry, where.at("outside"), problems)
    week = tuple(_names(entry.week))
    if len(week) > limits.WEEK_DAYS:
        problems.error(where.at("week"), f"the week is past the limit of {limits.WEEK_DAYS} days (cut some)")
    calendar = Calendar(tuple(months.values()), Date(1, 0, 1), week, era=None if not entry.start else "")
    with problems.reporting(where.at("start")):
        calendar = _started(calendar, entry.start) if entry.start else calendar
    moons = (_moon(calendar, *each, where.at("moons", each[0]), problems) for each in entry.moons.items())
    return replace(calendar, moons=tuple(moons))


def read_feasts(
    entry: CalendarEntry | None, calendar: Calendar | None, where: Where, problems: Problems
) -> tuple[Feast, ...]:
    feasts = []
    for name, stated in entry.feasts.items() if entry else ():
        assert calendar
        own = where.at("feasts", name)
        feast = FeastEntry(date=stated) if isinstance(stated, str) else stated
        with problems.reporting(own if isinstance(stated, str) else own.at("date")):
            typed = parse_date(feast.date, calendar.months, calendar.week)
            month = calendar.months[typed.month]
            if typed.year is not None:
                whole_date(replace(typed, day=typed.day or 1), month, typed.year)
            days = (typed.day,) if typed.day else tuple(range(1, month.most_days + 1))
            known = feast.known or bool(feast.players.strip())
            feasts.append(Feast(name, own, typed.month, days, typed.year, known, feast.gm, feast.players))
    return tuple(feasts)


def _names(typed: Iterable[str]) -> list[str]:
    """Also from one text with commas."""
    return [name.strip() for each in typed for name in each.split(",") if name.strip()]


def _months(entry: CalendarEntry, where: Where, problems: Problems) -> dict[str, Month]:
    """By folded name. There is always one, so that the rest can be checked."""
    months: dict[str, Month] = {}
    for name, days in entry.months.items():
        if fold(name) in months or not any(map(str.isalpha, name)):
            message = f'the month "{name}" needs a name of its own, with a letter in it (rename it)'
            problems.error(where.at("months", name), message)
        months.setdefault(fold(name), Month(" ".join(name.split()), days))
    for name, years in entry.leap.items():
        with problems.reporting(where.at("leap", name)):
            month, every = _month(name, months), tuple([years] if isinstance(years, int) else years)
            if any(long % short or long == short for short, long in pairwise(every)):
                raise InputError("each number must be a multiple of the last (write it like [4, 100, 400])")
            months[fold(name)] = replace(month, leap=every)
    for month in (each for each in months.values() if not each.most_days):
        problems.error(where.at("months", month.name), f"{month.name} has no days (give it 1 or more)")
    if len(months) > limits.MONTHS or not any(month.days for month in months.values()):
        fix = "write them like months = { Thaw = 30, Frost = 30 }"
        if not problems.failed or months:
            problems.error(where.at("months"), f"a year has from 1 to {limits.MONTHS} months ({fix})")
        return {"month": Month("Month", 30)}
    return months


def _month(name: str, months: Mapping[str, Month]) -> Month:
    if fold(name) not in months:
        raise InputError(unknown("month", name, (each.name for each in months.values())))
    return months[fold(name)]


def _add_seasons(
    months: dict[str, Month], seasons: Mapping[str, Collection[str]], where: Where, problems: Problems
) -> None:
    for season, names in seasons.items():
        if fold(season) in (*_RESERVED, ""):
            problems.error(where.at(season), f'a season cannot be called "{season}" (rename it)')
        for index, text in enumerate(names):
            for name in [text] if fold(text) in months else _names([text]):
                with problems.reporting(where.at(season, index)):
                    month = _month(name, months)
                    if month.season not in ("", season):
                        raise InputError(f"{month.name} is in {month.season} too (keep one)")
                    months[fold(name)] = replace(month, season=season)
    left_out = [month.name for month in months.values() if not month.season]
    if left_out and len(seasons) > 1 and not problems.failed:
        problems.warn(where, f"no season has {listing(left_out, most=5)} (add each month to one)")


def _add_days_outside(
    months: dict[str, Month], entry: CalendarEntry, where: Where, problems: Problems
) -> None:
    if entry.outside and not entry.week:
        problems.error(where, 'there is no week for these days to be outside (add week = ["Oneday", …])')
    for index, text in enumerate(entry.outside):
        with problems.reporting(where.at(index)):
            typed = parse_date(text, list(months.values()))
            key, month = list(months.items())[typed.month]
            if typed.year is not None:
                raise InputError(f'"{text}" is outside the week every year, or never (leave the year out)')
            days = [typed.day] if typed.day else range(1, month.most_days + 1)
            months[key] = replace(month, outside=month.outside.union(days))


def _started(calendar: Calendar, text: str) -> Calendar:
    """Unless the date names its weekday, its year began with the first day of the week."""
    typed = parse_date(text, calendar.months, calendar.week)
    year = 1 if typed.year is None else typed.year
    start = whole_date(typed, calendar.months[typed.month], year)
    calendar = replace(calendar, start=start, era=None if typed.year is None else typed.era)
    if typed.weekday and not calendar.weekday(1):
        raise InputError(f"{calendar.text(1)} is outside the week (leave {typed.weekday} out)")
    if typed.weekday:
        return replace(calendar, first_weekday=calendar.week.index(typed.weekday))
    return replace(calendar, first_weekday=calendar.weekdays_between(Date(year, 0, 1), start))


def _moon(calendar: Calendar, name: str, stated: float | MoonEntry, where: Where, problems: Problems) -> Moon:
    """Unless it says otherwise, it was new as the first year began."""
    entry = stated if isinstance(stated, MoonEntry) else MoonEntry(days=stated)
    days, new_on = Fraction(str(entry.days)), Fraction(calendar.number(Date(calendar.start.year, 0, 1)))
    if entry.new and entry.full:
        problems.error(where, "a moon cannot have both new and full (keep one)")
    for key, typed, age in ("new", entry.new, Fraction()), ("full", entry.full, days / 2):
        with problems.reporting(where.at(key)):
            new_on = read_day(typed, calendar, int(new_on), past=True) - age if typed else new_on
    return Moon(name, days, new_on)
