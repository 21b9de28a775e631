"""How players come to know things. This is the one place that copies from the Geography to Knowledge."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from hexkit.campaign.geography import Geography
from hexkit.campaign.places import Landmark, look_of
from hexkit.campaign.subjects import Subject
from hexkit.core.hexes import Hex
from hexkit.core.names import fold
from hexkit.knowledge import (
    Account,
    Country,
    Knowledge,
    Meeting,
    Observation,
    Occasion,
    Place,
    Text,
    Verdict,
    Visit,
)

_SEEN_FROM_NEXT_HEX = ("road", "river")


class InSight(Protocol):
    @property
    def hexes(self) -> Iterable[Hex]: ...

    @property
    def landmarks(self) -> Iterable[Landmark]: ...


class SightRule(Protocol):
    def has_height(self, landmark: Landmark) -> bool: ...

    def seen(self, hex: Hex, climbing: bool, shows: Callable[[Landmark], bool]) -> InSight: ...


class Astray(Struct):
    """What a group has learned since it lost its way. The players gain it when it finds its bearings."""

    last_known: Hex
    learned: list[tuple[list[Observation], Occasion]] = []
    found: set[str] = set()
    accounts: dict[str, Account] = {}
    walks: list[list[Hex]] = []

    def share(self, other: "Astray") -> None:
        """Gains all that another lost group has learned."""
        self.learned += other.learned
        self.found |= other.found
        self.accounts = other.accounts | self.accounts
        self.walks += other.walks


class Learner(Struct):
    """One group, at one moment, learning for its audience."""

    knowledge: Knowledge
    geography: Geography
    sight: SightRule
    session: int  # as the audience counts
    gm_session: int
    day: int
    astray: Astray | None = None

    def learn(
        self, observations: Iterable[Observation], vantage: Hex | None = None, hearsay: bool = False
    ) -> None:
        occasion = Occasion(self.session, self.day, vantage, hearsay, next(self.knowledge.moments))
        learned = list(observations)
        for _, id, account, _ in (each for each in learned if each.memory is self.knowledge.subjects):
            assert isinstance(account, Account)
            if account.at:
                self.knowledge.placed_in[account.at][str(id)] = None
            if self.astray:
                self.astray.accounts[str(id)] = account
        if self.astray is None:
            self.knowledge.learn(learned, occasion)
        else:
            self.astray.learned.append((learned, occasion))
            self.astray.found.update(str(each.id) for each in learned if each.memory is self.knowledge.found)

    def catch_up(self, astray: Astray) -> None:
        for learned, occasion in sorted(astray.learned, key=lambda batch: batch[1].moment):
            news = [each for each in learned if not each.is_outdated(occasion)]
            self.knowledge.learn(news, replace(occasion, session=self.session))
        astray.learned, astray.accounts = [], {}

    def forget(self, hex: Hex) -> None:
        self.knowledge.forget(hex)
        if self.astray:
            self.astray.learned = [
                ([each for each in learned if each.about != hex], occasion)
                for learned, occasion in self.astray.learned
                if occasion.vantage != hex
            ]
            self.astray.accounts = {id: each for id, each in self.astray.accounts.items() if each.at != hex}
            self.astray.found -= {each.id for each in self.geography.cells[hex].landmarks}

    def knows(self, landmark: Landmark) -> bool:
        return landmark.id in self.knowledge.found or bool(self.astray and landmark.id in self.astray.found)

    def has_heard_of(self, landmark: Landmark) -> bool:
        return (
            self.knows(landmark) or landmark.id in self.knowledge.rumoured or landmark.visibility == "known"
        )

    def visit(self, hex: Hex, climbing: bool = False) -> None:
        self.learn(self.inside(hex), hex)
        self.learn(self._around(hex, climbing), hex)

    def reveal(self, hex: Hex) -> None:
        in_sight = filter(self._shows, self.geography.cells[hex].landmarks)
        self.learn([self._ground(hex), *map(self._from_afar, in_sight)])

    def find(self, landmark: Landmark, hearsay: bool = False) -> None:
        self.learn([self._in_full(landmark)], hearsay=hearsay)

    def hear_of(self, landmark: Landmark) -> None:
        if not self.knows(landmark):
            place = Place(landmark.hex, called(landmark, self.knowledge))
            self.learn([Observation(self.knowledge.rumoured, landmark.id, place, place.hex)], hearsay=True)

    def hear_news(self, landmark: Landmark) -> None:
        if self.knows(landmark) or landmark.visibility == "known":
            self.find(landmark, hearsay=True)
        elif landmark.id in self.knowledge.rumoured:
            place = Place(landmark.hex, called(landmark, self.knowledge), ruined=landmark.destroyed)
            self.learn([Observation(self.knowledge.rumoured, landmark.id, place, place.hex)], hearsay=True)

    def call(self, landmark: Landmark) -> None:
        """They give it its new name, and learn nothing else of it."""
        named, name = (self.knowledge.found, self.knowledge.rumoured), landmark.public_name
        for memory in (memory for memory in named if landmark.id in memory):
            renamed = replace(memory[landmark.id], name=name)
            occasion = replace(memory.last(landmark.id), session=self.session, vantage=None)
            self.knowledge.learn([Observation(memory, landmark.id, renamed, landmark.hex)], occasion)
        for learned, _ in self.astray.learned if self.astray else ():
            for at, each in enumerate(learned):
                if each.memory in named and each.id == landmark.id and isinstance(each.value, Place):
                    learned[at] = each._replace(value=replace(each.value, name=name))

    def account_of(self, id: str) -> Account | None:
        return (self.astray.accounts.get(id) if self.astray else None) or self.knowledge.subjects.get(id)

    def meet(self, subject: Subject, hex: Hex) -> None:
        """A person is met in this hex, wherever the key has them."""
        person = subject.kind == "person"
        seen = self._account(replace(subject, at=hex, place="") if person and subject.at != hex else subject)
        self.learn([self._of(subject.id, seen), self._meeting(subject.id, hex, seen.place)])

    def hear_about(self, subject: Subject) -> None:
        self.learn([self._of(subject.id, self._account(subject))], hearsay=True)

    def hear_tale(self, lore: Subject, verdict: Verdict, hex: Hex | None) -> None:
        tale = replace(self._account(lore), hexes=lore.hexes, verdict=verdict)
        where = [self._meeting(lore.id, hex)] if hex else []
        self.learn([self._of(lore.id, tale), *where], hearsay=True)

    def watch(self, former: Subject, person: Subject, hex: Hex) -> None:
        """They see what becomes of somebody whom they know, and where that one goes."""
        if self.account_of(person.id) and (seen := self._account(person)) != self._account(former):
            self.learn([self._of(person.id, seen)], hex)

    def _account(self, subject: Subject) -> Account:
        at_known_place = subject.place and self._is_plain(self.geography.landmark(subject.place))
        text, place = Text.at(subject.players, subject.where), subject.place if at_known_place else ""
        return Account(subject.kind, subject.public_name, text, subject.at, place, subject.alive)

    def _is_plain(self, landmark: Landmark) -> bool:
        return self.knows(landmark) or (
            landmark.visibility in ("obvious", "known") and self._is_there(landmark)
        )

    def _of(self, id: str, account: Account) -> Observation:
        return Observation(self.knowledge.subjects, id, account, account.at)

    def _meeting(self, id: str, hex: Hex, place: str = "") -> Observation:
        return Observation(self.knowledge.meetings, id, Meeting(hex, place), hex)

    def _people(self, hex: Hex) -> Iterator[Observation]:
        """Those whom they know, but for any in a landmark that they have not found; and who has gone."""
        for person in self.geography.subjects.people_in(hex):
            if known := self.account_of(person.id):
                seen = self._account(person)
                if known.at == hex or seen.place == person.place:
                    yield self._of(person.id, seen)
        for id in self.knowledge.placed_in.get(hex, ()):
            if (known := self.account_of(id)) and known.at == hex != self.geography.subjects[id].at:
                yield self._of(id, replace(known, at=None, place=""))

    def search(self, hex: Hex, hours: int) -> None:
        self.visit(hex)
        self.learn([Observation(self.knowledge.searched, hex, hours, hex)])

    def stay(self, hex: Hex) -> None:
        """What they know of the hex is so on this day too."""
        self.learn((each for each in self.inside(hex) if each.is_known), hex)

    def inside(self, hex: Hex) -> list[Observation]:
        """All that somebody who stands in the hex can tell of it."""
        knowledge, cell = self.knowledge, self.geography.cells[hex]
        regions = [self.geography.regions[fold(name)] for name in sorted(cell.regions)]
        told = {each.id: Country(each.name, Text.at(each.players, each.where)) for each in regions}
        told = {id: country for id, country in told.items() if country.text.markdown}
        visit = Visit(Text.at(cell.players, cell.where), tuple(told))
        observations = [self._ground(hex), Observation(knowledge.visited, hex, visit, hex)]
        observations += (Observation(knowledge.regions, id, country, hex) for id, country in told.items())
        for edge in self.geography.edges_at.get(hex, ()):
            observations.append(Observation(knowledge.paths, edge, None, hex))
        for landmark in cell.landmarks:
            if self._is_plain(landmark):
                observations.append(self._in_full(landmark))
            elif self._shows(landmark):
                observations.append(Observation(knowledge.sighted, landmark.id, _outline(landmark), hex))
        return [*observations, *self._people(hex)]

    def _around(self, hex: Hex, climbing: bool) -> Iterator[Observation]:
        sight, layout = self.sight.seen(hex, climbing, self._shows), self.geography.layout(hex)
        for seen in sight.hexes:
            if seen != hex:
                yield self._ground(seen)
                for edge in self.geography.edges_at.get(seen, ()):
                    if edge.kind in _SEEN_FROM_NEXT_HEX and layout.distance(hex, seen) == 1:
                        yield Observation(self.knowledge.paths, edge, None, seen)
        yield from (self._from_afar(each) for each in sight.landmarks if each.hex != hex)

    def _ground(self, hex: Hex) -> Observation:
        return Observation(self.knowledge.seen, hex, look_of(self.geography.cells[hex].terrain), hex)

    def _in_full(self, landmark: Landmark) -> Observation:
        return Observation(self.knowledge.found, landmark.id, place(landmark, self.knowledge), landmark.hex)

    def _from_afar(self, landmark: Landmark) -> Observation:
        """It takes a visit to see that a landmark has changed."""
        sighted = self.knowledge.sighted
        outline = sighted[landmark.id] if landmark.id in sighted else _outline(landmark)
        return Observation(sighted, landmark.id, outline, landmark.hex)

    def _is_there(self, landmark: Landmark) -> bool:
        return landmark.since <= max(1, self.gm_session)

    def _shows(self, landmark: Landmark) -> bool:
        return stands_out(self.sight, landmark, self.knows(landmark)) and self._is_there(landmark)


def stands_out(sight: SightRule, landmark: Landmark, found: bool) -> bool:
    """Whether it can be seen from another hex, or climbed."""
    return sight.has_height(landmark) and (landmark.visibility != "secret" or found)


def called(landmark: Landmark, knowledge: Knowledge) -> str:
    return knowledge.old_names.get(landmark.id, landmark.public_name)


def place(landmark: Landmark, knowledge: Knowledge) -> Place:
    text = Text.at(landmark.players, landmark.where)
    return Place(landmark.hex, called(landmark, knowledge), landmark.icon, text, landmark.destroyed)


def _outline(landmark: Landmark) -> Place:
    return Place(landmark.hex, icon=landmark.icon, ruined=landmark.destroyed)
