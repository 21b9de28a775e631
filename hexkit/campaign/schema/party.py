"""The entries for a party, its members and its mounts."""

from typing import Annotated

from msgspec import Meta

from hexkit.campaign.schema import Entry, HexText

Stamina = Annotated[int, Meta(ge=-999, le=999)]
Feet = Annotated[int, Meta(ge=1, le=999, description="Feet a round.")]
Supplies = dict[str, Annotated[int, Meta(ge=0, le=99_999)]]


class MemberEntry(Entry, frozen=True, kw_only=True):
    stamina: Stamina | None = None
    unconscious: bool = False
    move: Feet | None = None


class MountEntry(Entry, frozen=True, kw_only=True):
    stamina: Stamina = 0
    slots: Annotated[int, Meta(ge=0)] = 0
    move: Annotated[Feet | None, Meta(description="Its riders go at this speed.")] = None
    riders: list[str] = []


Members = dict[str, Stamina | MemberEntry] | list[str]


class PartyEntry(Entry, frozen=True, kw_only=True):
    """The party before session 1."""

    start: HexText = ""
    move: Feet | None = None
    pace: Annotated[str, Meta(description="One of the rule set's paces.")] = ""
    members: Members = []
    mounts: dict[str, MountEntry] = {}
    supplies: Annotated[Supplies, Meta(description="Such as { rations = 14, torches = 6 }.")] = {}


class NamedPartyEntry(PartyEntry, frozen=True, kw_only=True):
    """One of several parties, before its first session."""

    apart: Annotated[bool, Meta(description="What it knows is its own, in a site of its own.")] = False
