"""The World, and the events that change it. Only replaying the logs makes one."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct

from hexkit.campaign.geography import Geography
from hexkit.campaign.model import Member, Mount, Party, Session
from hexkit.campaign.places import Cell
from hexkit.core.hexes import Edge, Hex
from hexkit.core.problems import Where
from hexkit.knowledge import Knowledge, Text
from hexkit.world.learning import Learner

S = TypeVar("S")


class Difference(Struct, frozen=True):
    """A line of the pack's "what has changed". It replaces an earlier one of the same kind and subject."""

    kind: str  # its heading
    hex: Hex | None
    text: str
    subject: object = None  # by default it replaces nothing
    wording: Text = Text()  # Markdown to print under it, as the booklet on paper lacks it
    learned: bool = False  # it changes only what one audience knows


class Event(Struct, frozen=True):
    """Something that happened. The World, Knowledge, the journal and the pack each take their part of it."""

    @property
    def hexes(self) -> Sequence[Hex]:
        """Those whose entry it changes. It joins their history, and groups that stand in them witness it."""
        return ()

    @property
    def changes_hexes(self) -> bool:
        """Whether another party that comes to its hexes meets what it did."""
        return type(self).apply is not Event.apply

    @property
    def shows_from_afar(self) -> bool:
        return False

    def apply(self, world: "World") -> None:
        """Changes the World."""

    def teach(self, learner: Learner) -> None:
        """Adds what the group that the log is about learns, beyond what it witnesses."""

    def show(self, learner: Learner, hex: Hex) -> None:
        """Adds what a witness in that hex learns, beyond how the hex now looks."""

    def told(self) -> str:
        """A clause for the GM's journal, in plain text."""
        return ""

    def differences(self) -> Iterable[Difference]:
        return ()


class Happening(Struct, frozen=True):
    event: Event
    session: int
    day: int
    cause: str = ""  # the named change of which it is a part
    party: str = ""


class Group(Struct, frozen=True):
    """The whole party, or part of it while it is split. Mounts go with their riders."""

    at: Hex
    members: tuple[Member, ...]
    mounts: tuple[Mount, ...]
    move: int
    last_known: Hex | None = None  # while it is astray
    pace: str = ""  # empty for the rules' usual one
    marched: int = 0  # days since it rested
    owes_rest: bool = False


class Placement(Struct, frozen=True):
    kind: Literal["lair", "special"]
    hex: Hex
    name: str
    session: int


class HexNote(Struct, frozen=True):
    text: str
    where: Where
    day: int
    public: bool


class FormerCell(Struct, frozen=True):
    """A hex as it was until a session changed it."""

    until: int
    cell: Cell
    badge: str
    danger: float


class PlayedSession(Struct, frozen=True):
    session: Session
    days: tuple[int, int]
    happenings: tuple[Happening, ...]
    walks: tuple[tuple[Hex, ...], ...]  # unbroken runs of steps
    groups: tuple[Group, ...]  # as it ended


class World(Struct):
    """The world as it is for one party.

    Each party's World has its own day, roster and weather, and shares every other list and table.
    """

    geography: Geography
    audiences: dict[str, Knowledge]
    party: Party
    parties: dict[str, "World"] = {}  # by name
    own_session: int = 0  # `session`, as its audience counts, which tells nothing of the others' play
    gm_sessions: dict[tuple[str, int], int] = {}  # by audience and its own number
    session: int = 0  # the one being played; after replay, the one about to be
    day: int = 1
    groups: tuple[Group, ...] = ()  # the one that the log was last about comes first; none without a start
    members: tuple[Member, ...] = ()
    mounts: tuple[Mount, ...] = ()
    supplies: dict[str, int] = {}
    move: int = 0
    pace: str = ""
    weather: dict[str, int] = {}  # each strip's row
    placements: list[Placement] = []
    notes: dict[Hex, list[HexNote]] = {}
    happened: set[str] = set()  # named changes, by folded name
    former: dict[Hex, list[FormerCell]] = {}  # oldest first
    laid: dict[Edge, int] = {}  # the session, for the paths that play has made
    played: list[PlayedSession] = []
    _states: dict[tuple[type, str], Any] = {}

    def state(self, kind: type[S], owner: str = "") -> S:
        """The state that a part of the rules or a feature keeps in a class of its own, made at first use.

        All parties share it, unless it has a party or an audience as its `owner`.
        """
        if (kind, owner) not in self._states:
            self._states[kind, owner] = kind()
        state: S = self._states[kind, owner]
        return state

    @property
    def knowledge(self) -> Knowledge:
        return self.audiences[self.party.audience]

    def gm_session(self, own: int | None) -> int | None:
        """The GM's number for a session that its Knowledge gives."""
        return own and self.gm_sessions[self.party.audience, own]

    def parties_of(self, audience: str) -> list[str]:
        return [name for name, each in self.parties.items() if each.party.audience == audience]

    def last_party(self, among: Sequence[str]) -> str:
        """The one that played last, or else the first."""
        return next(
            (each.session.party for each in self.played[::-1] if each.session.party in among), among[0]
        )

    @property
    def own_played(self) -> list[PlayedSession]:
        return [each for each in self.played if each.session.party == self.party.name]

    def as_left(self, hex: Hex) -> Cell:
        """As it was when the party's last session ended."""
        last = max((each.session.number for each in self.own_played), default=-1)
        formers = (each.cell for each in self.former.get(hex, ()) if each.until > last)
        return next(formers, self.geography.cells[hex])

    @property
    def last_session(self) -> int | None:
        return self.played[-1].session.number if self.played else None

    def history(self) -> Iterable[Happening]:
        return (happening for played in self.played for happening in played.happenings)
