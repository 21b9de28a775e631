"""Reads a date of the game's calendar, however it is spelt."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from hexkit.core import limits
from hexkit.core.calendar import Calendar, Date, Month
from hexkit.core.names import closest, count, fold, unknown
from hexkit.core.problems import InputError
from hexkit.core.regex import regex

_TOKEN = regex(r"(?<![^\s,])-[0-9]+|[0-9]+|[^\W\d_]+(?:'[^\W\d_]+)?")
_SUFFIX = regex(r"(?<=[0-9])(?:st|nd|rd|th)\b")
_DAY_NUMBER = regex(r"(?:day ?)?([-+]?[0-9]{1,9})")
_FILLERS = {"the", "of", "in", "on", "day", "month", "year"}
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth"),
    *("seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
)


class TypedDate(Struct, frozen=True):
    month: int
    day: int | None  # None for the whole month
    year: int | None
    weekday: str
    era: str


def read_day(typed: str | int, calendar: Calendar | None, after: int = 1, past: bool = False) -> int:
    """The number of a day. A date with no year is the first such from the day `after` on."""
    if number := _DAY_NUMBER.fullmatch(fold(str(typed))):
        day = int(number[1])
    elif calendar is None:
        raise InputError(f'cannot read the day "{str(typed)[:40]}" (write its number, or add a [calendar])')
    else:
        day = _read_date(str(typed), calendar, after)
    if day < 1 and not past:
        first = f", which is {calendar.text(1)}" if calendar else ""
        raise InputError(f'"{typed}" is before day 1{first} (write that day or a later one)')
    if day > limits.DAYS:
        raise InputError(f'"{typed}" is past the limit of {limits.DAYS:,} days (write an earlier day)')
    return day


def _read_date(text: str, calendar: Calendar, after: int) -> int:
    typed = parse_date(text, calendar.months, calendar.week)
    if typed.era and calendar.era and _words(typed.era) != _words(calendar.era):
        raise InputError(f'the calendar does not count years in "{typed.era}" (write {calendar.era})')
    month, year = calendar.months[typed.month], typed.year
    if year is None:
        year = calendar.date(after).year
        years = (each for each in range(year, year + limits.LEAP_YEARS + 2))
        possible = (each for each in years if (typed.day or 1) <= month.days_in(each))
        year = next(
            (y for y in possible if calendar.number(Date(y, typed.month, typed.day or 1)) >= after), year
        )
    elif calendar.era is None:
        raise InputError(f'"{text}" has a year, and the calendar has none (add one to its start)')
    day = calendar.number(whole_date(typed, month, year))
    if typed.weekday and typed.weekday != (weekday := calendar.weekday(day)):
        fix = "check the date, or leave the weekday out"
        raise InputError(
            f"{calendar.text(day)} is {weekday or 'outside the week'}, not {typed.weekday} ({fix})"
        )
    return day


def whole_date(typed: TypedDate, month: Month, year: int) -> Date:
    if typed.day is None:
        raise InputError(f'which day of {month.name}? (write it like "1 {month.name} {year}")')
    if typed.day > month.days_in(year):
        has = count(month.days_in(year), "day")
        raise InputError(f"{month.name} has {has} in {year}, which is no leap year (choose another day)")
    return Date(year, typed.month, typed.day)


def parse_date(text: str, months: Sequence[Month], week: Sequence[str] = ()) -> TypedDate:
    """Reads `28 Thaw 412`, `Market, the 28th of Thaw, 412 AR`, `Thaw 28`, `412-01-28` or `Midsummer 412`."""
    words, names = _words(text[:200]), [month.name for month in months]
    example = f'write it like "{min(3, months[0].most_days)} {names[0]} 412"'
    month, before, after = _find(words, names)
    weekday, *around = _find(before, week)
    before = [*around[0], *around[1]]
    if weekday is None:
        weekday, *around = _find(after, week)
        after = [*around[0], *around[1]]
    early, late = _numbers(before), _numbers(after)
    others = [word for word in before + after if word not in _FILLERS and not _numbers([word])]
    era = re.sub(r"^.*[0-9]\W*", "", text).strip() if others and (early or late) else ""
    if month is None and others and len(early) < 3:
        raise InputError(
            unknown("month", _as_typed(max(others, key=lambda word: bool(closest(word, names))), text), names)
        )
    day: int | None
    year: int | None
    if month is None and len(early) == 3:
        month, day, year = _numeric(text, early, months)
    elif month is not None and len(early + late) <= 2:
        day, year = _day_and_year(early, late, months[month])
    else:
        raise InputError(f'cannot read the date "{text[:60]}" ({example})')
    if not others or year is None or others != [word for word in _words(era) if word not in _FILLERS]:
        if others:
            fix = unknown("weekday", _as_typed(others[0], text), week, example) if week else ""
            raise InputError(fix or f'cannot read "{_as_typed(others[0], text)}" in this date ({example})')
        era = ""
    if day is not None and not 1 <= day <= (most := months[month].most_days):
        fix = f"use 1 to {most}" if most > 1 else f'write "{names[month]}" alone'
        raise InputError(f"there is no {day} {names[month]}: the month has {count(most, 'day')} ({fix})")
    return TypedDate(month, day, year, "" if weekday is None else week[weekday], era)


def _words(text: str) -> list[str]:
    return _TOKEN.findall(_SUFFIX.sub("", fold(text)))


def _as_typed(word: str, text: str) -> str:
    found = re.search(re.escape(word), text, re.IGNORECASE)
    return found[0] if found else word


def _numbers(words: Iterable[str]) -> list[int]:
    return [
        _ORDINALS.index(word) + 1 if word in _ORDINALS else int(word)
        for word in words
        if word in _ORDINALS or re.fullmatch("-?[0-9]{1,9}", word)
    ]


def _find(words: list[str], names: Sequence[str]) -> tuple[int | None, list[str], list[str]]:
    """Which name the words hold, whole or cut short, with the words before it and after it."""
    spelt = [_words(name) for name in names]
    without_the = [each[1:] if each[:1] == ["the"] else each for each in spelt]
    forms = [(index, form) for index, each in enumerate(spelt) for form in (each, without_the[index])]
    for index, form in sorted(forms, key=lambda pair: -len(pair[1])):
        for at in range(len(words)) if form else ():
            if words[at : at + len(form)] == form:
                return index, words[:at], words[at + len(form) :]
    for at, word in enumerate(words):
        begun = [index for index, each in enumerate(spelt) if "".join(each).startswith(word)]
        if len(begun) == 1 and len(word) >= 3 and word not in _FILLERS and not _numbers([word]):
            return begun[0], words[:at], words[at + 1 :]
    return None, words, []


def _day_and_year(early: list[int], late: list[int], month: Month) -> tuple[int | None, int | None]:
    """From the numbers before the month's name and after it."""
    only_day = 1 if month.most_days == 1 else None
    match early + late:
        case [first, second]:
            year_first = early and first > 99 and second <= month.most_days
            return (second, first) if year_first else (first, second)
        case [number]:
            is_year = (late and only_day) or number > max(99, month.most_days)
            return (only_day, number) if is_year else (number, None)
    return only_day, None


def _numeric(text: str, numbers: list[int], months: Sequence[Month]) -> tuple[int, int, int]:
    """The month's index, the day and the year."""
    a, b, c = numbers
    orders = [(b, c, a)] if len(re.findall("[0-9]+", text)[0]) > 2 else [(b, a, c), (a, b, c), (b, c, a)]
    orders = [(month - 1, day, year) for month, day, year in orders if 1 <= month <= len(months)]
    real = list(dict.fromkeys(each for each in orders if 1 <= each[1] <= months[each[0]].most_days))
    if len(real) > 1:
        readings = " or ".join(f'"{day} {months[month].name} {year}"' for month, day, year in real)
        raise InputError(f'"{text}" could be read in more than one way (write {readings})')
    if not orders:
        raise InputError(f'"{text}" has no month from 1 to {len(months)} (write the month\'s name)')
    return (real or orders)[0]
