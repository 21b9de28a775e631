"""The entries for a map and its key: terrain, regions, hexes, landmarks, people, factions and lore."""

from typing import Annotated, Literal

from msgspec import Meta

from hexkit.campaign.places import Difficulty, Height, LandmarkHeight, Visibility
from hexkit.campaign.schema import Alias, Entry, GmText, HexText, LinkNames, PlayersText

Paths = Annotated[list[str], Meta(description='Runs of hexes, such as ["0000 0100 0200"]. Gaps are filled.')]
MapMiles = Annotated[float, Meta(ge=0.01, le=999)]
Parity = Literal["odd", "even"]
NameByTime = str | dict[str, str] | None  # or one for each of default, night, a season and a season's night


class Settings(Entry, frozen=True, kw_only=True):
    """A hex takes each from itself, else its last region, else its terrain, else [defaults]."""

    threat: Annotated[int | str | None, Meta(description='The threat die: 12 or "d12".')] = None
    table: Annotated[NameByTime, Meta(description="The encounter table.")] = None
    hazards: Annotated[NameByTime, Meta(description="The hazard table.")] = None
    weather: Annotated[NameByTime, Meta(description="A strip under [weather.strips].")] = None


class TerrainEntry(Settings, frozen=True, kw_only=True):
    """Changes a built-in terrain, or adds one."""

    like: str | None = None
    colour: str | None = None
    difficulty: Difficulty | None = None
    dense: bool | None = None
    height: Height | None = None
    icon: Annotated[str | None, Meta(description="The built-in terrain whose glyph to draw.")] = None


class MapEntry(Entry, frozen=True, kw_only=True):
    """The grid, and the paths across it."""

    grid: Annotated[str, Meta(description="A line for each row, and a letter or terrain for each hex.")]
    title: str = ""
    first: HexText = "0000"
    legend: dict[str, str] = {}
    mode: Literal["land", "sea"] = "land"
    miles: Annotated[MapMiles | None, Meta(description="Across a hex, if not as the rules have it.")] = None
    tops: Literal["flat", "pointed"] = "flat"
    low_columns: Parity | None = None
    right_rows: Parity | None = None
    rivers: Paths = []
    creeks: Paths = []
    roads: Paths = []
    trails: Paths = []
    ports: Annotated[list[str], Meta(description='Pairs of hexes that join maps: ["0001 sea:0102"].')] = []


class RegionEntry(Settings, frozen=True, kw_only=True):
    """A named group of hexes."""

    hexes: Annotated[str, Meta(description='Rectangles and single hexes: "0200-0301 0100".')]
    gm: GmText = ""
    players: PlayersText = ""


class RoomEntry(Entry, frozen=True, kw_only=True):
    """A room of a dungeon or a building of a town. They are numbered from 1, in order."""

    name: Annotated[str, Meta(description="The players get it once they have entered.")] = ""
    gm: GmText = ""
    players: Annotated[str, Meta(description="Markdown to read aloud, published once they enter.")] = ""
    exits: Annotated[str, Meta(description='Such as "2, 3 door north, 4 secret, out".')] = ""


class LandmarkEntry(Entry, frozen=True, kw_only=True):
    """A place in a hex. It is hidden until found, unless `visibility` says otherwise."""

    name: str
    alias: Alias = ""
    link_names: LinkNames = []
    rooms: list[RoomEntry] = []
    gm: GmText = ""
    players: PlayersText = ""
    visibility: Visibility = "hidden"
    height: LandmarkHeight | None = None
    icon: str = ""
    since: Annotated[int, Meta(ge=0, description="The first session in which it is there.")] = 0


class HexEntry(Settings, frozen=True, kw_only=True):
    """One hex of the key."""

    name: Annotated[str, Meta(description="For the GM only.")] = ""
    gm: GmText = ""
    players: PlayersText = ""
    terrain: str | None = None
    safe: Annotated[bool, Meta(description="No encounter checks here.")] = False
    fixed: Annotated[bool, Meta(description="It stands outside the two-rank rule.")] = False
    landmarks: list[LandmarkEntry] = []


class SubjectEntry(Entry, frozen=True, kw_only=True):
    alias: Alias = ""
    link_names: LinkNames = []
    gm: GmText = ""
    players: PlayersText = ""


class PersonEntry(SubjectEntry, frozen=True, kw_only=True):
    """Somebody whom the players may meet."""

    at: Annotated[str, Meta(description="A landmark or a hex.")] = ""
    faction: Annotated[str, Meta(description="For the GM only.")] = ""
    stats: Annotated[str, Meta(description="For the GM only.")] = ""


class FactionEntry(SubjectEntry, frozen=True, kw_only=True):
    """A power in the land."""

    hexes: Annotated[str, Meta(description='What it holds, on the GM\'s map: "0200-0301 0100".')] = ""


class LoreEntry(SubjectEntry, frozen=True, kw_only=True):
    """A rumour or a secret. Its name is the GM's, and `players` is the tale as they hear it."""

    hexes: Annotated[str, Meta(description='Where the tale points, rightly or not: "0304 0305".')] = ""
