"""People, factions and lore: all that has a name and a story, and is no part of a hex."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from hexkit.core.hexes import Hex
from hexkit.core.names import fold, listing, unknown
from hexkit.core.problems import InputError, Problems, Where

SubjectKind = Literal["person", "faction", "lore"]
SUBJECT_KINDS: tuple[SubjectKind, ...] = ("person", "faction", "lore")


class Subject(Struct, frozen=True):
    """A person, a faction or a piece of lore. No two share a name."""

    kind: SubjectKind
    name: str
    where: Where
    alias: str = ""
    link_names: tuple[str, ...] = ()
    gm: str = ""
    players: str = ""
    hexes: tuple[Hex, ...] = ()  # those that a faction holds, or that a tale points to
    at: Hex | None = None
    place: str = ""  # the id of the landmark there at which a person is
    faction: str = ""  # its id
    stats: str = ""
    alive: bool = True

    @property
    def id(self) -> str:
        return f"{self.kind}/{fold(self.name)}"

    @property
    def public_name(self) -> str:
        """The name of a piece of lore is the GM's."""
        return self.alias or ("" if self.kind == "lore" else self.name)


class Subjects:
    """Each as it stands. Replay changes them in place, with the Geography that holds them."""

    def __init__(self) -> None:
        self._by_id: dict[str, Subject] = {}
        self._ids_by_name: dict[str, dict[str, None]] = defaultdict(dict)
        self._first: dict[str, Subject] = {}
        self._ids_in: dict[Hex | None, dict[str, None]] = defaultdict(dict)

    def __iter__(self) -> Iterator[Subject]:
        return iter(self._by_id.values())

    def __getitem__(self, id: str) -> Subject:
        return self._by_id[id]

    def copy(self) -> "Subjects":
        other = Subjects()
        other._by_id, other._first = dict(self._by_id), dict(self._first)
        other._ids_by_name.update((name, dict(ids)) for name, ids in self._ids_by_name.items())
        other._ids_in.update((hex, dict(ids)) for hex, ids in self._ids_in.items())
        return other

    def get(self, id: str) -> Subject | None:
        return self._by_id.get(id)

    def put(self, subject: Subject) -> None:
        if old := self.get(subject.id):
            del self._ids_in[old.at][old.id]
        self._by_id[subject.id] = subject
        self._first.setdefault(subject.id, subject)
        self._ids_in[subject.at][subject.id] = None
        for name in filter(None, (subject.name, subject.alias, *subject.link_names)):
            self._ids_by_name[fold(name)][subject.id] = None

    def first_alias(self, subject: Subject) -> str:
        """The one that it began with, which no later change can alter."""
        return self._first.get(subject.id, subject).alias

    def people_in(self, hex: Hex) -> list[Subject]:
        return [self[id] for id in self._ids_in.get(hex, ())]

    def named(self, text: str, kinds: Sequence[SubjectKind] = SUBJECT_KINDS) -> list[Subject]:
        """By its own name, or else by any other that it has had."""
        key = fold(text)
        found = [self[id] for id in self._ids_by_name.get(key, ()) if self[id].kind in kinds]
        return [each for each in found if fold(each.name) == key] or found

    def find(self, text: str, kinds: Sequence[SubjectKind], problems: Problems) -> Subject:
        found = self.named(text, kinds)
        if len(found) > 1:
            choices = listing((f'"{each.name}"' for each in found), "or", most=5)
            raise InputError(f'"{text}" could be {choices} (write the true name)')
        if found:
            return found[0]
        wanted, fix = listing(kinds, "or"), f'add it under [{kinds[0]}."{text[:80]}"]'
        if other := self.named(text):
            raise InputError(f'"{text}" is no {wanted}: it stands under [{other[0].kind}] (name another)')
        names = problems.worth_suggesting(each.name for each in self if each.kind in kinds)
        raise InputError(unknown(wanted, text, names, fix))
