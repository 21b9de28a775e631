"""What one audience knows: each thing in every version that it has seen.

It holds copies of what was shown and nothing else, and this module cannot import the campaign.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import count, groupby
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from hexkit.core.display import TerrainLook
from hexkit.core.hexes import Edge, Hex
from hexkit.core.problems import Where
from hexkit.core.ways import Shape

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
Verdict = Literal["open", "true", "false"]


class Text(Struct, frozen=True):
    """Markdown for the players. Its links and pictures are read as from `file`."""

    markdown: str = ""
    file: str = ""

    @classmethod
    def at(cls, markdown: str, where: Where) -> "Text":
        return cls(markdown, where.file) if markdown.strip() else cls()


class Visit(Struct, frozen=True):
    text: Text
    regions: tuple[str, ...]  # the ids of those that have something to tell


class Place(Struct, frozen=True):
    """A landmark. A sighted one has no name or text, and a rumoured one no icon or text."""

    hex: Hex
    name: str = ""
    icon: str = ""
    text: Text = Text()
    ruined: bool = False


class SeenWay(Struct, frozen=True):
    to: int  # the GM's number for the room, which is not for showing
    shape: Shape
    bearing: str
    secret: bool


class EnteredRoom(Struct, frozen=True):
    name: str
    text: Text
    ways: tuple[SeenWay, ...]


class Country(Struct, frozen=True):
    """A region."""

    name: str
    text: Text


class Account(Struct, frozen=True):
    """A person, a faction or a tale. A tale may have no name."""

    kind: Literal["person", "faction", "lore"]
    name: str
    text: Text
    at: Hex | None = None  # where a person was, unless they had gone
    place: str = ""  # the id of a landmark there that the players know
    alive: bool = True
    hexes: tuple[Hex, ...] = ()  # where a tale points
    verdict: Verdict = "open"


class Meeting(Struct, frozen=True):
    """Where they met somebody, or heard a tale."""

    hex: Hex
    place: str = ""


class Flag(Struct, frozen=True):
    """Where a group believes itself to be. One that is `lost` last knew itself to be there."""

    hex: Hex
    lost: bool = False


class Chapter(Struct, frozen=True):
    """A session, as the players have it. Where there are several parties, they count only their own."""

    number: int
    title: str
    date: str
    days: tuple[int, int]
    recap: Text
    walks: tuple[tuple[Hex, ...], ...]
    flags: tuple[Flag, ...]
    party: str


class Occasion(Struct, frozen=True, gc=False):
    """When and how things were learned. Day 0 is for what everybody knows."""

    session: int
    day: int
    vantage: Hex | None = None  # the hex from which they were seen
    hearsay: bool = False
    moment: int = 0  # puts occasions in the log's order


class Version(Struct, Generic[V], frozen=True, gc=False):
    value: V
    occasion: Occasion
    about: Hex | None  # it is forgotten with this hex


class Memory(Generic[K, V]):
    """Things of one kind, by id. Each has a Version for every time that it was seen, oldest first."""

    def __init__(self, adds_up: bool = False) -> None:
        self.adds_up = adds_up  # each version stands beside the earlier ones, and not in their place
        self.versions: dict[K, list[Version[V]]] = {}

    def __contains__(self, id: object) -> bool:
        return id in self.versions

    def __iter__(self) -> Iterator[K]:
        return iter(self.versions)

    def __len__(self) -> int:
        return len(self.versions)

    def __getitem__(self, id: K) -> V:
        """As it was last seen."""
        return self.versions[id][-1].value

    def get(self, id: K) -> V | None:
        return self[id] if id in self.versions else None

    def since(self, id: K) -> int | None:
        """The session in which it was first seen; 0 is before the first."""
        return self.versions[id][0].occasion.session if id in self.versions else None

    def last(self, id: K) -> Occasion:
        return self.versions[id][-1].occasion

    def as_of(self, id: K, session: int) -> V:
        """As it was known when that session ended, or else as it was first known."""
        versions = self.versions[id]
        return versions[
            max(0, bisect_right(versions, session, key=lambda each: each.occasion.session) - 1)
        ].value

    def changes(self, id: K) -> list[tuple[int, V]]:
        """Each way that it has looked, with the session in which it first did."""
        runs = groupby(self.versions.get(id, ()), key=lambda version: version.value)
        return [(next(run).occasion.session, value) for value, run in runs]


class Observation(NamedTuple):
    memory: Memory[Any, Any]
    id: Hashable
    value: object
    about: Hex | None

    @property
    def is_known(self) -> bool:
        return self.id in self.memory and self.memory[self.id] == self.value

    def is_outdated(self, occasion: Occasion) -> bool:
        """Whether the thing has been seen since that occasion."""
        memory = self.memory
        return not memory.adds_up and self.id in memory and memory.last(self.id).moment > occasion.moment


class Knowledge:
    def __init__(self, introduction: Text) -> None:
        self.introduction = introduction
        self.seen: Memory[Hex, TerrainLook] = Memory()
        self.visited: Memory[Hex, Visit] = Memory()
        self.paths: Memory[Edge, None] = Memory()
        self.sighted: Memory[str, Place] = Memory()
        self.rumoured: Memory[str, Place] = Memory()
        self.found: Memory[str, Place] = Memory()
        self.rooms: Memory[tuple[str, int], EnteredRoom] = Memory()  # by landmark and number
        self.unveiled: Memory[tuple[str, int], SeenWay] = Memory(adds_up=True)  # each way out of that room
        self.regions: Memory[str, Country] = Memory()
        self.subjects: Memory[str, Account] = Memory()
        self.meetings: Memory[str, Meeting] = Memory(adds_up=True)
        self.placed_in: dict[Hex, dict[str, None]] = defaultdict(dict)  # all ever thought to be there
        self.searched: Memory[Hex, int] = Memory(adds_up=True)  # the hours of each search
        self.told: Memory[Hex, Text] = Memory(adds_up=True)  # each note
        self.old_names: dict[str, str] = {}  # of the landmarks that another audience has renamed
        self.starts: dict[str, tuple[Flag, ...]] = {}  # by party
        self.chapters: list[Chapter] = []
        self.moments = count(1)
        self._learned_in: dict[Hex, list[list[Observation]]] = defaultdict(list)
        self._learned_of: dict[Hex | None, list[Observation]] = defaultdict(list)

    def learn(self, observations: Iterable[Observation], occasion: Occasion) -> None:
        learned = list(observations)
        for observation in learned:
            memory, id, value, about = observation
            memory.versions.setdefault(id, []).append(Version(value, occasion, about))
            self._learned_of[about].append(observation)
        if occasion.vantage:
            self._learned_in[occasion.vantage].append(learned)

    def forget(self, hex: Hex) -> None:
        """Forgets all that is in the hex, and all that was seen only from it."""
        batches = [self._learned_of.pop(hex, []), *self._learned_in.pop(hex, [])]
        for memory, id in {(each.memory, each.id) for batch in batches for each in batch}:
            versions = memory.versions.get(id, [])
            versions[:] = [each for each in versions if hex not in (each.about, each.occasion.vantage)]
            if not versions:
                memory.versions.pop(id, None)

    @property
    def flags(self) -> tuple[Flag, ...]:
        latest = self.starts | {chapter.party: chapter.flags for chapter in self.chapters}
        return tuple(flag for flags in latest.values() for flag in flags)

    def hours_searched(self, hex: Hex) -> int:
        return sum(version.value for version in self.searched.versions.get(hex, ()))

    def rooms_entered(self, landmark: str) -> dict[int, int]:
        """From the GM's numbers to the players', who count them as they come to them."""
        return {own: number for number, own in enumerate((n for id, n in self.rooms if id == landmark), 1)}

    def hexes(self) -> set[Hex]:
        """Every hex of which anything at all is known."""
        places = (memory[id].hex for memory in (self.sighted, self.rumoured, self.found) for id in memory)
        tales = (hex for id in self.subjects for hex in self.subjects[id].hexes)
        return {*self.seen, *self.told, *places, *tales, *(flag.hex for flag in self.flags)}

    def texts(self) -> Iterator[tuple[Text, int | None]]:
        """All that there is to read, with its session if it is a record of one."""
        yield self.introduction, None
        yield from ((chapter.recap, chapter.number) for chapter in self.chapters)
        for hex in self.told:
            yield from ((note.value, note.occasion.session) for note in self.told.versions[hex])
        memories: tuple[Memory[Any, Any], ...] = (
            self.visited,
            self.found,
            self.regions,
            self.rooms,
            self.subjects,
        )
        for memory in memories:
            yield from ((memory[id].text, None) for id in memory)
