"""Names that differ by season and by night, such as a hex's encounter table."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct


class Time(Struct, frozen=True):
    """What it leaves out may be anything."""

    season: str = ""
    night: bool | None = None

    def covers(self, other: "Time") -> bool:
        return self.season in ("", other.season) and self.night in (None, other.night)


class ByTime(Struct, frozen=True, cache_hash=True):
    """The first choice that covers a time holds. An empty name is none."""

    choices: tuple[tuple[Time, str], ...] = ()

    @classmethod
    def always(cls, name: str) -> "ByTime":
        return cls(((Time(), name),))

    @lru_cache(maxsize=4096)  # noqa: B019 (a map's hexes share a few)
    def at(self, season: str, night: bool = False) -> str:
        now = Time(season, night)
        return next((name for time, name in self.choices if time.covers(now)), "")

    @lru_cache(maxsize=4096)  # noqa: B019 (a map's hexes share a few)
    def over(self, other: "ByTime") -> "ByTime":
        """The other's choices hold at the times that these leave open."""
        left = (each for each in other.choices if not any(time.covers(each[0]) for time, _ in self.choices))
        return ByTime((*self.choices, *left))

    def during(self, seasons: Iterable[str]) -> list[str]:
        """Those that hold by day or by night in any of the seasons."""
        names = (self.at(season, night) for season in seasons for night in (False, True))
        return list(dict.fromkeys(filter(None, names)))

    def exceptions(self) -> list[tuple[str, str]]:
        """Each time at which it is not the usual, such as `winter night`, with the name that holds then."""
        by_day, by_night = self.at(""), self.at("", night=True)
        found = [("night", by_night)] if by_night != by_day else []
        for season in dict.fromkeys(time.season for time, _ in self.choices if time.season):
            day, night = self.at(season), self.at(season, night=True)
            found += [(season, day)] if day != by_day else []
            # A reader would expect either the night's or the season's. Where those differ, it is spelt out.
            expected = {name for name in (by_night, day) if name != by_day} or {by_day}
            found += [(f"{season} night", night)] if expected != {night} else []
        return found

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for _, name in reversed(self.choices) if name))

    @lru_cache(maxsize=4096)  # noqa: B019 (a map's hexes share a few)
    def __bool__(self) -> bool:
        return any(name for _, name in self.choices)

    def __str__(self) -> str:
        others = "; ".join(f"{when}: {name or 'none'}" for when, name in self.exceptions())
        return f"{self.at('')} ({others})".strip() if others else self.at("")


def layered(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Each layer's values lie over the last's, which show through where a ByTime leaves a time open."""
    merged: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            merged[key] = value.over(merged[key]) if key in merged and isinstance(value, ByTime) else value
    return merged
