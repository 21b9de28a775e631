"""A game world's calendar: from a day of the campaign to its date, season, weekday and moons, and back.

It holds only what everybody in that world knows. Day 1 is the campaign's first.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import floor

from msgspec import Struct

PHASES = (
    *("new", "waxing crescent", "first quarter", "waxing gibbous"),
    *("full", "waning gibbous", "last quarter", "waning crescent"),
)


class Month(Struct, frozen=True):
    name: str
    days: int
    season: str = ""
    # It gains a day in years that the first divides, but not the second, unless the third does too.
    leap: tuple[int, ...] = ()
    outside: frozenset[int] = frozenset()  # its days that have no weekday

    def leap_days_before(self, year: int) -> int:
        return sum((-1) ** index * ((year - 1) // every) for index, every in enumerate(self.leap))

    def days_in(self, year: int) -> int:
        return self.days + self.leap_days_before(year + 1) - self.leap_days_before(year)

    @property
    def most_days(self) -> int:
        return self.days + bool(self.leap)


class Date(Struct, frozen=True):
    year: int
    month: int  # an index
    day: int  # from 1


class Moon(Struct, frozen=True):
    name: str
    days: Fraction
    new_on: Fraction  # a day of the campaign

    def phase(self, day: int) -> int:
        """An index of PHASES. New, full and each quarter fall on one day, the nearest to the moment."""
        # The quarters that have passed by each end of the day. Fractions would take ten times as long.
        (new, per), (days, each) = self.new_on.as_integer_ratio(), self.days.as_integer_ratio()
        before, after = (((2 * day + half) * per - 2 * new) * 2 * each // (per * days) for half in (-1, 1))
        return (2 * after + (before == after)) % 8


class Calendar(Struct, frozen=True, cache_hash=True):
    months: tuple[Month, ...]
    start: Date
    week: tuple[str, ...] = ()
    first_weekday: int = 0  # of day 1, or of the first day after it that has one
    moons: tuple[Moon, ...] = ()
    era: str | None = ""  # it follows the year. None where years go unnumbered

    def number(self, date: Date) -> int:
        return self._days_before(date) - self._days_before(self.start) + 1

    @lru_cache(maxsize=4096)  # noqa: B019 (a calendar is small, and a route asks at every step)
    def date(self, day: int) -> Date:
        mean = sum(each.days + each.leap_days_before(10**6) / 10**6 for each in self.months)
        year = self.start.year + floor(day / mean) + 2
        while self.number(Date(year, 0, 1)) > day:
            year -= 1
        day -= self.number(Date(year, 0, 1)) - 1
        month = 0
        while day > (length := self.months[month].days_in(year)):
            day, month = day - length, month + 1
        return Date(year, month, day)

    def season(self, day: int) -> str:
        return self.months[self.date(day).month].season

    @property
    def year_days(self) -> int:
        """Without leap days."""
        return sum(month.days for month in self.months)

    @property
    def seasons(self) -> list[str]:
        return list(dict.fromkeys(month.season for month in self.months if month.season))

    def weekday(self, day: int) -> str:
        date = self.date(day)
        if not self.week or date.day in self.months[date.month].outside:
            return ""
        return self.week[(self.first_weekday + self.weekdays_between(self.start, date)) % len(self.week)]

    def weekdays_between(self, start: Date, end: Date) -> int:
        outside = self._outside_before(end) - self._outside_before(start)
        return self._days_before(end) - self._days_before(start) - outside

    def month_days(self, day: int) -> range:
        """The days of the campaign that are in the same month."""
        date = self.date(day)
        first = day - date.day + 1
        return range(first, first + self.months[date.month].days_in(date.year))

    def months_from(self, day: int) -> Iterator[range]:
        while True:
            yield (month := self.month_days(day))
            day = month.stop

    def day_and_month(self, month: int, day: int) -> str:
        """`2 Sowing`, or `Midsummer` for a month of one day."""
        name = self.months[month].name
        return name if self.months[month].most_days == 1 else f"{day} {name}"

    def year_text(self, year: int) -> str:
        return "" if self.era is None else f"{year} {self.era}".strip()

    def text(self, day: int, with_year: bool = True) -> str:
        date = self.date(day)
        year = self.year_text(date.year) if with_year else ""
        return f"{self.day_and_month(date.month, date.day)} {year}".strip()

    def _days_before(self, date: Date) -> int:
        return self._days_before_month(date.year, date.month) + date.day - 1

    @lru_cache(maxsize=4096)  # noqa: B019
    def _days_before_month(self, year: int, month: int) -> int:
        years = sum(each.days * (year - 1) + each.leap_days_before(year) for each in self.months)
        return years + sum(each.days_in(year) for each in self.months[:month])

    def _outside_before(self, date: Date) -> int:
        count = 0
        for index, month in enumerate(self.months):
            for day in month.outside:
                year = date.year + ((index, day) < (date.month, date.day))
                count += month.leap_days_before(year) if day > month.days else year
        return count


def day_text(calendar: Calendar | None, day: int) -> str:
    """`2 Sowing 412`; or without a calendar, `day 5`."""
    return calendar.text(day) if calendar else f"day {day}"


def day_heading(calendar: Calendar | None, day: int) -> str:
    """`2 Sowing 412 (day 5)`; or without a calendar, `Day 5`."""
    return f"{calendar.text(day)} (day {day})" if calendar else f"Day {day}"


def days_text(calendar: Calendar | None, first: int, last: int) -> str:
    """`2–5 Sowing 412` or `28 Thaw – 2 Sowing 412`; or without a calendar, `days 1–5`."""
    if first == last:
        return day_text(calendar, first)
    if calendar is None:
        return f"days {first}–{last}"
    start, end = calendar.date(first), calendar.date(last)
    if (start.year, start.month) == (end.year, end.month):
        return f"{start.day}–{calendar.text(last)}"
    return f"{calendar.text(first, with_year=start.year != end.year)} – {calendar.text(last)}"
