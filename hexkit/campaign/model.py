"""A validated campaign: all that its files state, but for what stands in its Geography.

Text fields hold Markdown without its comments. Mappings of named things are keyed by folded name.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from msgspec import Struct

from hexkit.campaign.places import Difficulty, Landmark
from hexkit.campaign.printed import Printed
from hexkit.campaign.subjects import Subject
from hexkit.core.calendar import Calendar
from hexkit.core.dice import Dice
from hexkit.core.hexes import Hex
from hexkit.core.look import Duplex, PaperName, Style
from hexkit.core.names import fold
from hexkit.core.problems import Where
from hexkit.core.regex import regex
from hexkit.core.tables import Table
from hexkit.core.weather import Strip

_WORD = regex(r"\w+")


class Creature(Struct, frozen=True):
    name: str
    where: Where
    stats: str = ""
    gm: str = ""
    lair: int | None = None
    lair_number: Dice | None = None
    loot: str = ""
    mien: tuple[str, ...] = ()


class Creatures(dict[str, Creature]):
    def named_in(self, text: str) -> Creature | None:
        """The one with the longest name that the text holds as whole words; of two as long, the first."""
        text = fold(text)
        likely = sorted(each for word in {"", *_WORD.findall(text)} for each in self._by_word.get(word, ()))
        whole = [n for _, n in likely if n in text and re.search(rf"(?<!\w){re.escape(n)}(?!\w)", text)]
        return self[max(whole, key=len)] if whole else None

    @cached_property
    def _by_word(self) -> dict[str, list[tuple[int, str]]]:
        """Each name and its place in the list, under its last word."""
        names = defaultdict(list)
        for at, name in enumerate(self):
            names[["", *_WORD.findall(name)][-1]].append((at, name))
        return names


class Special(Struct, frozen=True):
    name: str
    text: str
    where: Where


class Page(Struct, frozen=True):
    """A note of the GM's that describes nothing on the map."""

    name: str
    gm: str
    where: Where
    link_names: tuple[str, ...]


class Effect(Struct, frozen=True):
    """What a weather does. `terrain` moves terrain, by name, to another difficulty."""

    add: int = 0
    percent: int = 0
    terrain: Mapping[str, Difficulty] = {}
    lightning: bool = False
    fog: bool = False
    steps: int = 0
    note: str = ""


class Feast(Struct, frozen=True):
    name: str
    where: Where
    month: int  # an index
    days: tuple[int, ...]
    year: int | None  # if it comes only once
    known: bool
    gm: str
    players: str


class Clock(Struct, frozen=True):
    name: str
    where: Where
    steps: int  # 0 for a bare deadline
    every: int  # days, or 0
    start: int
    due: int | None
    then: str  # a named change, folded
    gm: str


class Member(Struct, frozen=True):
    name: str
    stamina: int | None = None
    unconscious: bool = False
    move: int | None = None


class Mount(Struct, frozen=True):
    name: str
    where: Where
    stamina: int = 0
    slots: int = 0
    riders: tuple[str, ...] = ()
    move: int | None = None


POOLED = "players"  # the audience of every party that does not keep its knowledge apart


class Party(Struct, frozen=True, kw_only=True):
    where: Where
    name: str = ""  # empty for a campaign's one [party]
    audience: str = POOLED  # the folder of its players' site
    start: Hex | None = None
    move: int = 30
    members: tuple[Member, ...] = ()
    mounts: tuple[Mount, ...] = ()
    bad_start: bool = False  # it was given, and reported as an error
    pace: str = ""
    supplies: Mapping[str, int] = {}


class Session(Struct, frozen=True):
    number: int
    where: Where
    party: str = ""
    date: str = ""  # ISO 8601
    title: str = ""
    log: str = ""
    players: str = ""
    gm: str = ""
    stamina: Mapping[str, int] = {}
    supplies: Mapping[str, int] = {}
    members: tuple[Member, ...] | None = None
    mounts: tuple[Mount, ...] | None = None

    @property
    def played(self) -> bool:
        logged = any(line.partition("#")[0].strip() for line in self.log.splitlines())
        return logged or bool(self.players.strip())


class Amendment(Struct, frozen=True):
    """New values for some fields of one thing. The thing is looked up when the change happens."""

    kind: str  # the key under which it was typed: hex, landmark, region, person or faction
    name: str
    fields: Mapping[str, Any]
    where: Where


class NamedChange(Struct, frozen=True):
    name: str
    where: Where
    session: int | None  # in whose file it stands
    gm: str
    log: str
    amendments: tuple[Amendment, ...]
    landmarks: tuple[Landmark, ...]  # those that it adds
    newcomers: tuple[Subject, ...]  # the people and factions that it adds: their amendments fill them in


class PictureFile(Struct, frozen=True):
    source: bytes
    where: Where  # the first text that shows it


class Campaign(Struct, frozen=True):
    """All that play cannot change. The maps are in the Geography."""

    where: Where
    title: str
    subtitle: str
    rules: str
    seed: str
    paper: PaperName
    style: Style
    duplex: Duplex
    language: str
    gm: str
    players: str
    stated_threats: tuple[tuple[int, Where], ...]  # for the rule set to check against its ranks
    tables: Mapping[str, Table]
    creatures: Creatures
    specials: Mapping[str, Special]
    pages: tuple[Page, ...]
    stated_keys: Mapping[str, list[Where]]  # where each stands, of those that only some rule sets use
    strips: Mapping[str, Strip]  # those that it states
    weather_starts: Mapping[str, int | str] | None  # None without [weather]
    effects: Mapping[str, Effect]  # by name as typed
    calendar: Calendar | None
    feasts: tuple[Feast, ...]
    clocks: Mapping[str, Clock]
    parties: Mapping[str, Party]  # by name; never empty
    sheets: Mapping[str, int]  # rows, for the sheets whose length the campaign states
    house: Mapping[str, Any]  # as typed: the rule set validates it
    sessions: tuple[Session, ...]
    changes: Mapping[str, NamedChange]
    open_links: tuple[tuple[str, Where], ...]  # to names that only a log can bring about
    pictures: Mapping[str, PictureFile]  # by the path that the Markdown gives
    templates: Mapping[str, bytes]  # by path under templates/
    printed: Printed | None = None

    def season(self, day: int) -> str:
        """Empty without a calendar, or in a month that no season has."""
        return self.calendar.season(day) if self.calendar else ""
