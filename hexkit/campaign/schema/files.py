"""Each kind of file, as a whole."""

import datetime
from typing import Annotated, Any

from msgspec import Meta, field

from hexkit.campaign.schema import FORMAT, Entry, Format, GmText
from hexkit.campaign.schema.changes import ChangeEntry
from hexkit.campaign.schema.days import CalendarEntry, ClockEntry, WeatherEntry
from hexkit.campaign.schema.key import (
    FactionEntry,
    HexEntry,
    LoreEntry,
    MapEntry,
    PersonEntry,
    RegionEntry,
    Settings,
    TerrainEntry,
)
from hexkit.campaign.schema.party import Members, MountEntry, NamedPartyEntry, PartyEntry, Stamina, Supplies
from hexkit.core import limits
from hexkit.core.look import Duplex, PaperName, Style

Rows = Annotated[int, Meta(ge=0, le=limits.SHEET_ROWS, description="How many rows to print.")]


class CreatureEntry(Entry, frozen=True, kw_only=True):
    """Applies to the table rows that name it."""

    stats: str = ""
    gm: GmText = ""
    lair: Annotated[int, Meta(ge=0, le=6, description="A chance in 6.")] | None = None
    lair_number: str = ""
    loot: str = ""
    mien: list[str] = []


class SheetsEntry(Entry, frozen=True, kw_only=True):
    """The lengths of the pre-rolled sheets."""

    days: Rows | None = None
    searches: Rows | None = None
    pacify: Rows | None = None
    legs: Rows | None = None
    weather: Rows | None = None
    deck: Rows | None = None


class KeyFile(Entry, frozen=True, kw_only=True):
    """A file under key/."""

    format: Format = FORMAT
    hex: dict[str, str | HexEntry] = {}
    person: dict[str, PersonEntry] = {}
    faction: dict[str, FactionEntry] = {}
    lore: dict[str, LoreEntry] = {}
    clock: dict[str, ClockEntry] = {}
    change: dict[str, ChangeEntry] = {}


class MapFile(KeyFile, frozen=True, kw_only=True):
    """A file under maps/."""

    map: MapEntry
    region: dict[str, RegionEntry] = {}


class CampaignFile(MapFile, frozen=True, kw_only=True):
    """campaign.toml: the world before session 1."""

    title: str = "Untitled campaign"
    subtitle: str = ""
    rules: Annotated[str, Meta(description='A rule set, or a file such as "rules/ours.toml".')]
    seed: Annotated[str | int, Meta(description="Any secret words. All the pre-rolls come from them.")]
    paper: PaperName = "a4"
    style: Style = "colour"
    duplex: Annotated[Duplex, Meta(description="The edge on which the printer turns a sheet.")] = "short-edge"
    language: Annotated[str, Meta(description='For hyphenation, such as "en" or "de-CH".')] = "en"
    gm: GmText = ""
    players: Annotated[str, Meta(description="Markdown for the front page of the players' site.")] = ""
    defaults: Settings = field(default_factory=Settings)
    terrain: dict[str, TerrainEntry] = {}
    tables: Annotated[dict[str, str], Meta(description="Roll tables: a line for each row.")] = {}
    creature: dict[str, CreatureEntry] = {}
    specials: dict[str, str] = {}
    weather: WeatherEntry | None = None
    calendar: CalendarEntry | None = None
    party: PartyEntry = field(default_factory=PartyEntry)
    parties: Annotated[dict[str, NamedPartyEntry], Meta(description="Several, in place of [party].")] = {}
    sheets: SheetsEntry = field(default_factory=SheetsEntry)
    house: Annotated[dict[str, Any], Meta(description="House rules.")] = {}


class SessionFile(Entry, frozen=True, kw_only=True):
    """A file under sessions/: what happened in one session."""

    format: Format = FORMAT
    party: Annotated[str, Meta(description="The one that played, where there are several.")] = ""
    date: datetime.date | None = None
    title: Annotated[str, Meta(description="The players see it.")] = ""
    log: Annotated[str, Meta(description="Hexes entered and words such as camp, search and found.")] = ""
    players: Annotated[str, Meta(description="The recap, for the players' site.")] = ""
    gm: GmText = ""
    stamina: Annotated[dict[str, Stamina], Meta(description="As the session ended.")] = {}
    supplies: Annotated[Supplies, Meta(description="As the session ended. The rest stay as they were.")] = {}
    members: Members | None = None
    mounts: dict[str, MountEntry] | None = None
    change: dict[str, ChangeEntry] = {}
