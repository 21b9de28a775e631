"""Words by which the players learn, or forget."""

from hexkit.campaign.places import Landmark
from hexkit.core.hexes import Hex
from hexkit.play.state import PlayState
from hexkit.world import Event
from hexkit.world.learning import Learner
from hexkit.world.words import Word


class OfLandmark(Event, frozen=True):
    landmark: Landmark

    @property
    def hexes(self) -> tuple[Hex]:
        return (self.landmark.hex,)


class Found(OfLandmark, frozen=True):
    def teach(self, learner: Learner) -> None:
        learner.find(self.landmark)

    def told(self) -> str:
        return f"found {self.landmark.name}"


class HeardOf(OfLandmark, frozen=True):
    def teach(self, learner: Learner) -> None:
        learner.hear_of(self.landmark)

    def told(self) -> str:
        return f"heard of {self.landmark.name} ({self.landmark.hex})"


class HeardNews(OfLandmark, frozen=True):
    def teach(self, learner: Learner) -> None:
        learner.hear_news(self.landmark)

    def told(self) -> str:
        return f"had news of {self.landmark.name}"


class Climbed(Event, frozen=True):
    hex: Hex

    def teach(self, learner: Learner) -> None:
        learner.visit(self.hex, climbing=True)

    def told(self) -> str:
        return f"climbed and looked out from {self.hex}"


class Revealed(Event, frozen=True):
    hex: Hex

    def teach(self, learner: Learner) -> None:
        learner.reveal(self.hex)

    def told(self) -> str:
        return f"{self.hex} was revealed"


class Hidden(Event, frozen=True):
    hex: Hex

    def teach(self, learner: Learner) -> None:
        learner.forget(self.hex)

    def told(self) -> str:
        return f"{self.hex} was hidden again"


def found(state: PlayState, *names: str) -> None:
    for landmark in map(state.landmark, names):
        if landmark.hex != state.roster.group.at and not state.hex_in_doubt:
            state.warn(
                f'"{landmark.name}" is in {landmark.hex}, where the party is not (did you mean rumour?)'
            )
        if landmark.since > state.world.session:
            state.warn(f'"{landmark.name}" is not there until session {landmark.since} (lower its since)')
        state.emit(Found(landmark))


def climb(state: PlayState) -> None:
    if not state.rules.sight.entry:
        state.warn('"climb" shows nothing more: these rules have no rule for sight (reveal shows a hex)')
    state.emit(Climbed(state.here))


def reveal(state: PlayState, typed: str) -> None:
    state.emit(Revealed(state.hex(typed)))


def hide(state: PlayState, typed: str) -> None:
    state.emit(Hidden(state.hex(typed)))


WORDS = (
    Word("found", ("landmark+",), 'found "Owl Barrow"', "the players know that landmark", found),
    Word("climb", (), "climb", "look out from the top of this hex", climb, by_party=True),
    Word("reveal", ("hex",), "reveal 0505", "the players have seen that hex", reveal),
    Word("hide", ("hex",), "hide 0505", "they no longer know it, or anything in it", hide),
)
