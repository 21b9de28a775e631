"""Words by which the players come to know the inside of a place."""

from collections.abc import Iterator

from hexkit.campaign.places import Landmark
from hexkit.campaign.spellings import read_number
from hexkit.core.names import listing
from hexkit.core.problems import InputError
from hexkit.core.ways import OUTSIDE, Exit
from hexkit.knowledge import EnteredRoom, Observation, SeenWay, Text
from hexkit.play.state import PlayState
from hexkit.play.words.finding import OfLandmark, found
from hexkit.world import Difference
from hexkit.world.learning import Learner
from hexkit.world.words import Word


class Entered(OfLandmark, frozen=True):
    numbers: tuple[int, ...]

    def teach(self, learner: Learner) -> None:
        place = self.landmark
        for number in self.numbers:
            room = place.rooms[number - 1]
            ways = tuple(_seen(exit) for exit in room.exits if exit.in_plain_sight)
            seen = EnteredRoom(room.name, Text.at(room.players, room.where), ways)
            learner.learn([Observation(learner.knowledge.rooms, (place.id, number), seen, place.hex)])

    def told(self) -> str:
        return f"entered {self._rooms} of {self.landmark.name}"

    def differences(self) -> Iterator[Difference]:
        yield Difference(
            "Rooms entered", self.landmark.hex, f"{self.landmark.name}, {self._rooms}", learned=True
        )

    @property
    def _rooms(self) -> str:
        return f"{'rooms' if self.numbers[1:] else 'room'} {listing(self.numbers)}"


class Unveiled(OfLandmark, frozen=True):
    number: int
    exit: Exit

    def teach(self, learner: Learner) -> None:
        id, hex = (self.landmark.id, self.number), self.landmark.hex
        learner.learn([Observation(learner.knowledge.unveiled, id, _seen(self.exit), hex)])

    def told(self) -> str:
        onward = "out" if self.exit.to == OUTSIDE else f"to {self.exit.to}"
        return f"found the way from room {self.number} {onward} in {self.landmark.name}"


def _seen(exit: Exit) -> SeenWay:
    return SeenWay(exit.to, exit.shape, exit.bearing, exit.secret)


def enter(state: PlayState, name: str, *typed: str) -> None:
    landmark = state.landmark(name)
    numbers = tuple(dict.fromkeys(_number(landmark, each) for each in typed))
    if not state.learner().knows(landmark):
        found(state, name)
    elif landmark.hex != state.roster.group.at and not state.hex_in_doubt:
        state.warn(f'"{landmark.name}" is in {landmark.hex}, where the party is not (log that hex first)')
    state.emit(Entered(landmark, numbers))


def unveil(state: PlayState, name: str, start: str, end: str = "") -> None:
    landmark = state.landmark(name)
    number, to = _number(landmark, start), _number(landmark, end) if end else OUTSIDE
    exits = {exit.to: exit for exit in landmark.rooms[number - 1].exits}
    if to not in exits:
        ends = listing((each or "out" for each in exits), "or")
        fix = f"its exits are {ends}" if exits else "add it to the room's exits"
        raise InputError(
            f'room {number} of "{landmark.name}" has no way {f"to {to}" if to else "out"} ({fix})'
        )
    state.emit(Unveiled(landmark, number, exits[to]))


def _number(landmark: Landmark, typed: str) -> int:
    number, last = read_number(typed) or 0, len(landmark.rooms)
    if not last:
        raise InputError(f'"{landmark.name}" has no rooms (give it some, or write found "{landmark.name}")')
    if not 1 <= number <= last:
        raise InputError(f'"{landmark.name}" has no room {typed} (its rooms are 1 to {last})')
    return number


WORDS = (
    Word(
        "enter", ("landmark", "small+"), 'enter "Owl Barrow" 1 2', "the players know those rooms", enter, True
    ),
    Word(
        "unveil",
        ("landmark", "small", "small?"),
        'unveil "Owl Barrow" 1 4',
        "they know the secret way between those rooms",
        unveil,
    ),
)
