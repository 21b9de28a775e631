"""Words that move the party, split it, or lose it."""

from hexkit.campaign.spellings import read_number
from hexkit.core.hexes import Hex
from hexkit.core.names import listing
from hexkit.core.problems import InputError
from hexkit.play.log import ENTER, UNREADABLE
from hexkit.play.state import PlayState
from hexkit.world import Event
from hexkit.world.learning import Astray, Learner
from hexkit.world.words import Word


class Arrived(Event, frozen=True):
    hex: Hex
    terrain: str
    walked: bool
    moved: bool

    @property
    def label(self) -> str:
        return f"{self.hex} ({self.terrain})"

    def teach(self, learner: Learner) -> None:
        learner.visit(self.hex)

    def told(self) -> str:
        return f"{'entered' if self.walked else 'went straight to'} {self.label}" if self.moved else ""


class FailedToEnter(Event, frozen=True):
    aim: Hex
    hex: Hex

    def told(self) -> str:
        return f"got lost making for {self.aim}, and stayed in {self.hex}"


class SpeedSet(Event, frozen=True):
    feet: int

    def told(self) -> str:
        return f"went on at {self.feet}′ a round"


class SplitOff(Event, frozen=True):
    names: tuple[str, ...]

    def told(self) -> str:
        return f"{listing(self.names)} split off"


class Followed(Event, frozen=True):
    name: str

    def told(self) -> str:
        return f"meanwhile, with {self.name}"


class Rejoined(Event, frozen=True):
    hex: Hex

    def told(self) -> str:
        return f"all rejoined in {self.hex}"


class WentAstray(Event, frozen=True):
    hex: Hex

    def told(self) -> str:
        return f"went astray in {self.hex}"


class FoundBearings(Event, frozen=True):
    hex: Hex
    meanwhile: Astray

    def teach(self, learner: Learner) -> None:
        learner.catch_up(self.meanwhile)

    def told(self) -> str:
        return f"found their bearings in {self.hex}"


def enter(state: PlayState, typed: str) -> None:
    start = state.here
    was_in_doubt, state.hex_in_doubt = state.hex_in_doubt, True
    end = state.hex(typed)
    around = state.geography.one_step_from(start)
    if end == start:
        state.ignore(typed, "the party is already there")
    elif end in around:
        state.rules.log_step(state.effort, start, end, state.speed, state.world)
        state.effort.line = state.line
    _arrive(state, end, walked=end in around)
    if end not in (start, *around) and not was_in_doubt:
        fix = f'its neighbours are {listing(around)}; to jump there, write "goto {typed}"'
        raise InputError(f"{end} is not next to {start} ({fix})")
    state.hex_in_doubt = False


def goto(state: PlayState, typed: str) -> None:
    state.hex_in_doubt = True
    _arrive(state, state.hex(typed), walked=False)
    state.hex_in_doubt = False


def unreadable(state: PlayState) -> None:
    state.hex_in_doubt = True


def _arrive(state: PlayState, hex: Hex, walked: bool) -> None:
    moved = hex != state.roster.group.at
    if moved:
        state.roster.step(hex, walked)
    state.emit(Arrived(hex, state.geography.cells[hex].terrain.name, walked, moved))


def lost(state: PlayState, typed: str) -> None:
    aim = state.hex(typed)
    if aim not in state.geography.neighbours(state.here):
        state.warn(f"{aim} is not next to {state.here} (give the hex that the party tried to enter)")
    state.emit(FailedToEnter(aim, state.here))


def move(state: PlayState, feet: str) -> None:
    if not state.rules.uses_move:
        state.ignore("move", "these rules have no speed in feet")
        return
    state.roster.group.move = read_number(feet)
    state.emit(SpeedSet(state.speed))


def split(state: PlayState, *names: str) -> None:
    state.emit(SplitOff(tuple(state.roster.split(names))))


def follow(state: PlayState, name: str) -> None:
    state.emit(Followed(state.roster.follow(name)))


def join(state: PlayState) -> None:
    here, groups = state.here, state.roster.groups
    strays = [group.astray for group in groups if group.astray]
    if elsewhere := state.roster.join():
        state.warn(f"a group was in {listing(elsewhere)}, and now rejoins in {here} (log its steps first)")
    state.emit(Rejoined(here))
    own = state.roster.group.astray
    if own and len(strays) == len(groups):
        for other in (each for each in strays if each is not own):
            own.share(other)
    else:
        for meanwhile in strays:
            _find_bearings(state, meanwhile)


def astray(state: PlayState) -> None:
    if state.roster.group.astray:
        state.ignore("astray", "the party is astray already")
        return
    state.roster.lose_way(Astray(state.here))
    state.emit(WentAstray(state.here))


def bearings(state: PlayState) -> None:
    if meanwhile := state.roster.group.astray:
        _find_bearings(state, meanwhile)
    else:
        state.ignore("bearings", "the party is not astray")


def _find_bearings(state: PlayState, meanwhile: Astray) -> None:
    state.roster.find_way(meanwhile)
    state.emit(FoundBearings(state.here, meanwhile))


WORDS = (
    Word(ENTER, ("hex",), "0201", "enter that neighbouring hex", enter, by_party=True),
    Word(UNREADABLE, (), "", "", unreadable),
    Word("goto", ("hex",), "goto 0504", "arrive without crossing the hexes between", goto, by_party=True),
    Word("move", ("small",), "move 20", "the party's speed from here on", move, by_party=True),
    Word("lost", ("hex",), "lost 0402", "tried to enter that hex, and stayed", lost, by_party=True),
    Word("astray", (), "astray", "the party no longer knows where it is", astray, by_party=True),
    Word("bearings", (), "bearings", "it knows again, and its map catches up", bearings, by_party=True),
    Word(
        "split", ("member+",), 'split "Ada" "Bok"', "they become a group, and the log follows it", split, True
    ),
    Word("with", ("member",), 'with "Ada"', "the log follows that member's group", follow, by_party=True),
    Word("join", (), "join", "all rejoin in this hex", join, by_party=True),
)
