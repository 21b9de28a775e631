"""The entries under [change]: what a named change may do to each kind of thing."""

from typing import Annotated

from msgspec import Meta

from hexkit.campaign.places import LandmarkHeight, Visibility
from hexkit.campaign.schema import Entry, GmText, PlayersText
from hexkit.campaign.schema.key import LandmarkEntry, RoomEntry, Settings


class SubjectChange(Entry, frozen=True, kw_only=True):
    alias: str | None = None
    gm: GmText | None = None
    players: PlayersText | None = None


class PersonChange(SubjectChange, frozen=True, kw_only=True):
    """What a change does to a person. With `at` and a text, it may bring in a new one."""

    at: str | None = None
    faction: str | None = None
    stats: str | None = None
    alive: bool | None = None


class FactionChange(SubjectChange, frozen=True, kw_only=True):
    """What a change does to a faction. With `hexes` and a text, it may found a new one."""

    hexes: str | None = None


class HexChange(Settings, frozen=True, kw_only=True):
    """What a change does to a hex. What it leaves out stays as it is."""

    name: str | None = None
    gm: GmText | None = None
    players: PlayersText | None = None
    terrain: str | None = None
    safe: bool | None = None
    fixed: bool | None = None
    landmarks: Annotated[list[LandmarkEntry], Meta(description="Those that it adds.")] = []


class LandmarkChange(Entry, frozen=True, kw_only=True):
    """What a change does to a landmark. What it leaves out stays as it is."""

    name: str | None = None
    alias: str | None = None
    gm: GmText | None = None
    players: PlayersText | None = None
    visibility: Visibility | None = None
    height: LandmarkHeight | None = None
    icon: str | None = None
    destroyed: bool | None = None
    rooms: Annotated[list[RoomEntry] | None, Meta(description="All of them, in place of those it had.")] = (
        None
    )


class RegionChange(Settings, frozen=True, kw_only=True):
    """What a change does to a region. With `hexes`, it may make a new one."""

    hexes: str | None = None
    gm: GmText | None = None
    players: PlayersText | None = None


class ChangeEntry(Entry, frozen=True, kw_only=True):
    """A change to the world. It happens where a log says so: happen "Wickmouth burns"."""

    gm: GmText = ""
    log: Annotated[str, Meta(description='Words that change the world, such as destroy "Wickmouth".')] = ""
    hex: dict[str, str | HexChange] = {}
    landmark: dict[str, LandmarkChange] = {}
    region: dict[str, RegionChange] = {}
    person: dict[str, PersonChange] = {}
    faction: dict[str, FactionChange] = {}
