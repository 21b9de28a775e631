"""Words that fill and stop clocks. The players learn nothing from them."""

from hexkit.campaign.model import Clock
from hexkit.campaign.spellings import read_number
from hexkit.core.names import count, fold, unknown
from hexkit.core.problems import InputError
from hexkit.play.state import PlayState
from hexkit.world import Event, World
from hexkit.world.words import Word


class Clocks:
    """By each clock's name."""

    def __init__(self) -> None:
        self.ticks: dict[str, list[int]] = {}  # the day on which each step was filled
        self.stopped: set[str] = set()

    def filled(self, clock: Clock) -> int:
        return len(self.ticks.get(clock.name, ()))


class Ticked(Event, frozen=True):
    clock: Clock
    steps: int
    filled: int

    def apply(self, world: World) -> None:
        clocks = world.state(Clocks)
        clocks.ticks.setdefault(self.clock.name, []).extend([world.day] * self.steps)
        clocks.stopped.discard(self.clock.name)

    def told(self) -> str:
        return f"the clock “{self.clock.name}” reached {self.filled} of {self.clock.steps}"


class Stopped(Event, frozen=True):
    clock: Clock

    def apply(self, world: World) -> None:
        world.state(Clocks).stopped.add(self.clock.name)

    def told(self) -> str:
        return f"the clock “{self.clock.name}” stopped"


def _clock(state: PlayState, typed: str) -> Clock:
    clocks = state.campaign.clocks
    if fold(typed) not in clocks:
        names = state.problems.worth_suggesting(each.name for each in clocks.values())
        raise InputError(unknown("clock", typed, names, f'add it under [clock."{typed[:80]}"]'))
    return clocks[fold(typed)]


def tick(state: PlayState, typed: str, number: str = "") -> None:
    name, _, last = typed.rpartition(" ")
    if not number and fold(typed) not in state.campaign.clocks and name and read_number(last):
        typed, number = name, last  # a name without quotes takes in the number
    clock, steps = _clock(state, typed), max(1, read_number(number) or 1)
    filled = state.world.state(Clocks).filled(clock)
    if not clock.steps:
        raise InputError(f'"{clock.name}" is a deadline with no steps to fill (add steps = 6 to it)')
    if filled == clock.steps:
        state.ignore("tick", f'"{clock.name}" is full')
        return
    if steps > (left := clock.steps - filled):
        state.warn(f'"{clock.name}" has only {count(left, "step")} left (write tick "{clock.name}" {left})')
    state.emit(Ticked(clock, min(steps, left), filled + min(steps, left)))


def stop(state: PlayState, typed: str) -> None:
    clock = _clock(state, typed)
    if clock.name in state.world.state(Clocks).stopped:
        state.ignore("stop", f'"{clock.name}" has stopped already')
    else:
        state.emit(Stopped(clock))


WORDS = (
    Word("tick", ("clock", "small?"), 'tick "The debt"', "fills a step of a clock; add 2 for two", tick),
    Word("stop", ("clock",), 'stop "The debt"', "that clock is due no more, until its next tick", stop),
)
