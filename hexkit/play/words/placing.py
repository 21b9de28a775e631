"""Words that put a lair, a special or a note in the party's hex."""

from collections.abc import Iterator

from hexkit.core.calendar import day_text
from hexkit.core.hexes import Hex
from hexkit.core.names import capital, fold, unknown
from hexkit.core.problems import InputError
from hexkit.knowledge import Observation, Text
from hexkit.play.state import PlayState
from hexkit.world import Difference, Event, HexNote, Placement, World
from hexkit.world.learning import Learner
from hexkit.world.words import Word


class PlacedInHex(Event, frozen=True):
    placement: Placement

    @property
    def hexes(self) -> tuple[Hex]:
        return (self.placement.hex,)

    def apply(self, world: World) -> None:
        world.placements.append(self.placement)

    def told(self) -> str:
        return f"{self.placement.kind} in {self.placement.hex}: {self.placement.name}"

    def differences(self) -> Iterator[Difference]:
        heading = "Lairs" if self.placement.kind == "lair" else "Specials placed"
        yield Difference(heading, self.placement.hex, self.placement.name)


class Noted(Event, frozen=True):
    hex: Hex
    note: HexNote
    date: str

    def apply(self, world: World) -> None:
        world.notes.setdefault(self.hex, []).append(self.note)

    def teach(self, learner: Learner) -> None:
        if self.note.public:
            text = Text.at(self.note.text, self.note.where)
            learner.learn([Observation(learner.knowledge.told, self.hex, text, self.hex)])

    def told(self) -> str:
        return f"{'wrote down' if self.note.public else 'note'} in {self.hex}: “{self.note.text}”"

    def differences(self) -> Iterator[Difference]:
        yield Difference("Notes", self.hex, self.date, wording=Text.at(self.note.text, self.note.where))


def lair(state: PlayState, *names: str) -> None:
    for name in names:
        creature = state.campaign.creatures.get(fold(name))
        spelt = creature.name if creature else name
        state.emit(PlacedInHex(Placement("lair", state.here, spelt, state.world.session)))


def special(state: PlayState, *names: str) -> None:
    bank = state.campaign.specials
    for name in names:
        if fold(name) not in bank:
            known = state.problems.worth_suggesting(each.name for each in bank.values())
            state.warn(unknown("special", name, known, "add it under [specials]"))
        name = bank[fold(name)].name if fold(name) in bank else name
        for earlier in state.world.placements:
            if (earlier.kind, earlier.name) == ("special", name):
                state.warn(f'"{name}" left the bank in session {earlier.session} (draw the next one)')
        state.emit(PlacedInHex(Placement("special", state.here, name, state.world.session)))


def note(state: PlayState, text: str) -> None:
    _note(state, text, public=False)


def tell(state: PlayState, text: str) -> None:
    _note(state, text, public=True)


def _note(state: PlayState, text: str, public: bool) -> None:
    if not text.strip():
        raise InputError("this note is empty (write it between the quotes)")
    day = state.world.day
    date = capital(day_text(state.campaign.calendar, day))
    state.emit(Noted(state.here, HexNote(text.strip(), state.line, day, public), date))


WORDS = (
    Word("lair", ("creature+",), 'lair "goblins"', "that lair is now in this hex", lair),
    Word("special", ("special+",), 'special "Glass Orchard"', "it leaves the bank for this hex", special),
    Word("note", ("text",), 'note "Bridge out."', "a dated note on this hex, for you", note),
    Word("tell", ("text",), 'tell "We left a rope."', "the same, for the players too", tell),
)
