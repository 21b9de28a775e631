"""Words about people, factions and lore."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from hexkit.campaign.places import Landmark
from hexkit.campaign.subjects import Subject, SubjectKind
from hexkit.core.hexes import Hex
from hexkit.core.names import closest
from hexkit.core.problems import InputError
from hexkit.knowledge import Verdict
from hexkit.play.state import PlayState
from hexkit.play.words import finding
from hexkit.play.words.changing import Texts, new_texts
from hexkit.world import Difference, Event, World
from hexkit.world.learning import Learner
from hexkit.world.words import Word

# The slots that name a subject, and the kinds that may fill each. Those that start so take a landmark too.
SLOTS: dict[str, tuple[SubjectKind, ...]] = {
    "person": ("person",),
    "faction": ("faction",),
    "person or faction": ("person", "faction"),
    "lore": ("lore",),
    "landmark or lore": ("lore",),
    "landmark or person": ("person", "faction"),
}
_HEADINGS = {"person": "People", "faction": "Factions", "lore": "Lore"}
_AS_HEARD = {"open": "heard", "true": "known to be true", "false": "known to be false"}


class OfSubject(Event, frozen=True):
    subject: Subject


class Met(OfSubject, frozen=True):
    hex: Hex

    def apply(self, world: World) -> None:
        world.geography.subjects.put(self.subject)

    def teach(self, learner: Learner) -> None:
        learner.meet(self.subject, self.hex)

    def told(self) -> str:
        return f"met {self.subject.name} in {self.hex}"

    def differences(self) -> Iterator[Difference]:
        yield Difference("Met", self.hex, self.subject.name, self.subject.id, learned=True)


class HeardAbout(OfSubject, frozen=True):
    def teach(self, learner: Learner) -> None:
        learner.hear_about(self.subject)

    def told(self) -> str:
        return f"had news of {self.subject.name}"


class HeardTale(OfSubject, frozen=True):
    verdict: Verdict
    hex: Hex | None

    def teach(self, learner: Learner) -> None:
        learner.hear_tale(self.subject, self.verdict, self.hex)

    def told(self) -> str:
        name = f"“{self.subject.name}”"
        return f"heard {name}" if self.verdict == "open" else f"learned that {name} is {self.verdict}"

    def differences(self) -> Iterator[Difference]:
        text = f"{self.subject.name}: {_AS_HEARD[self.verdict]}"
        yield Difference("Lore", None, text, self.subject.id, learned=True)


class SubjectChanged(OfSubject, frozen=True):
    """`subject` is as it now stands."""

    former: Subject | None
    how: str  # such as "died"; empty where only its texts are new
    texts: Texts = ()

    @property
    def hexes(self) -> tuple[Hex, ...]:
        ends = self.former.at if self.former else None, self.subject.at
        return tuple(dict.fromkeys(hex for hex in ends if hex))

    def apply(self, world: World) -> None:
        world.geography.subjects.put(self.subject)

    def show(self, learner: Learner, hex: Hex) -> None:
        if self.former and self.former.at == hex:
            learner.watch(self.former, self.subject, hex)

    def told(self) -> str:
        return f"{self.subject.name} {self.how or 'has new text'}"

    def differences(self) -> Iterator[Difference]:
        subject = self.subject
        if self.how:
            yield Difference(_HEADINGS[subject.kind], subject.at, self.told())
        yield from new_texts(self.texts, subject.at, subject.name, subject.id)


def named(state: PlayState, slot: str, typed: str) -> Subject:
    return state.geography.subjects.find(typed, SLOTS[slot], state.problems)


def landmark_or_subject(state: PlayState, slot: str, typed: str) -> Landmark | Subject:
    geography = state.geography
    subjects, landmarks = geography.subjects, geography.landmarks_named(typed, state.home)
    if landmarks and (namesakes := subjects.named(typed, SLOTS[slot])):
        fix = f'rename the {namesakes[0].kind}, or write "{landmarks[0].hex} {typed}" for the landmark'
        raise InputError(f'"{typed}" could be the landmark or the {namesakes[0].kind} ({fix})')
    if not landmarks and (subjects.named(typed) or _is_nearest_to_a_subject(state, slot, typed)):
        return named(state, slot, typed)
    return state.landmark(typed)


def _is_nearest_to_a_subject(state: PlayState, slot: str, typed: str) -> bool:
    names = [each.name for each in state.geography.subjects if each.kind in SLOTS[slot]]
    others = (each.name for each in state.geography.landmarks())
    return bool(names) and closest(typed, state.problems.worth_suggesting([*names, *others])) in names


def meet(state: PlayState, *names: str) -> None:
    for subject in (named(state, "person or faction", name) for name in names):
        here = state.here
        if subject.kind == "person" and subject.at is None:
            subject = replace(subject, at=here)
        elif subject.at not in (None, here) and not state.hex_in_doubt:
            fix = f'put send "{subject.name}" {here} before it if they have come here'
            state.warn(f'"{subject.name}" is in {subject.at}, where the party is not ({fix})')
        state.emit(Met(subject, here))


def kill(state: PlayState, *names: str) -> None:
    for person in (named(state, "person", name) for name in names):
        if person.alive:
            state.emit(SubjectChanged(replace(person, alive=False), person, "died"))
        else:
            state.ignore("kill", f'"{person.name}" is dead already')


def send(state: PlayState, name: str, destination: str) -> None:
    person, geography = named(state, "person", name), state.geography
    hex, place = geography.locate(destination, state.home, state.problems)
    to = f"{geography.landmark(place).name} ({hex})" if place else hex
    how = f"{'went' if person.alive else 'was taken'} to {to}"
    state.emit(SubjectChanged(replace(person, at=hex, place=place), person, how))


def rumour(state: PlayState, *names: str) -> None:
    for name in names:
        found = landmark_or_subject(state, "landmark or lore", name)
        if isinstance(found, Landmark):
            state.emit(finding.HeardOf(found))
        else:  # to hear it again does not unsettle what they have found out
            known = state.learner().account_of(found.id)
            state.emit(HeardTale(found, known.verdict if known else "open", state.roster.group.at))


def settle(verdict: Verdict, state: PlayState, *names: str) -> None:
    for name in names:
        state.emit(HeardTale(named(state, "lore", name), verdict, state.roster.group.at))


def news(state: PlayState, *names: str) -> None:
    for name in names:
        found, learner = landmark_or_subject(state, "landmark or person", name), state.learner()
        if isinstance(found, Landmark) and learner.has_heard_of(found):
            state.emit(finding.HeardNews(found))
        elif isinstance(found, Subject) and learner.account_of(found.id):
            state.emit(HeardAbout(found))
        else:
            fix = f'put {"rumour" if isinstance(found, Landmark) else "meet"} "{found.name}" before it'
            state.warn(f'"news" changes nothing: the players do not know "{found.name}" ({fix})')


WORDS = (
    Word("meet", ("person or faction+",), 'meet "Mother Oake"', "the players know them", meet),
    Word("kill", ("person+",), 'kill "Mother Oake"', "that person is dead", kill),
    Word("send", ("person", "place"), 'send "Mother Oake" 0304', "that person is there from now on", send),
    Word("news", ("landmark or person+",), 'news "Wickmouth"', "they hear how it stands now", news),
    Word("rumour", ("landmark or lore+",), 'rumour "Eyrie"', "they have heard of it", rumour),
    Word("learn", ("lore+",), 'learn "Barge of gold"', "they know that it is true", partial(settle, "true")),
    Word(
        "debunk", ("lore+",), 'debunk "Barge of gold"', "they know that it is false", partial(settle, "false")
    ),
)
