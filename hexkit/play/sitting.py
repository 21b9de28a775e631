"""A session as it is played. It follows the log's replay, and reads the checks that fall due at each line."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from hexkit.campaign.spellings import read_number
from hexkit.core.hexes import Hex
from hexkit.core.names import fold
from hexkit.core.problems import InputError, Problems, Where
from hexkit.play.log import ENTER, Action, comment_in, parse_log
from hexkit.play.marks import LogMark, marks_in
from hexkit.play.roster import MovingGroup
from hexkit.play.state import PlayState, session_rolls
from hexkit.rules.due import asked_checks, due
from hexkit.rules.parts.stamina import stamina_of
from hexkit.rules.position import Position, Reading, fails_to_enter
from hexkit.world.words import Word

_STEPS = (ENTER, "lost")
DICED = (*_STEPS, "camp", "rest")  # the words whose line the dice may rewrite
_MOST_BLOCKS = 48  # that are read for one `search`


class Turn(Struct):
    """One line of the log."""

    line: int
    text: str
    day: int
    mark: LogMark | None
    actions: list[Action] = []
    told: list[str] = []
    readings: list[Reading] = []

    @property
    def by_the_dice(self) -> str:
        """The line as its readings have it: a step may come to `lost`, and a camp to new weather."""
        first = self.actions[0] if self.actions else None
        if first and first.word in _STEPS:
            deed = f"{'lost ' if fails_to_enter(self.readings) else ''}{first.arguments[0]}"
        elif first and first.word in ("camp", "rest"):
            deed = first.word
        elif self.mark and self.mark.kind == "check":
            deed = ""
        else:
            return self.text
        words = " ".join(filter(None, (deed, *(each.log for each in self.readings))))
        return "  ".join(filter(None, (words, comment_in(self.text))))


class Sitting:
    def __init__(self, number: int, log: str) -> None:
        self.number, self._lines = number, log.split("\n")
        self.turns: dict[int, Turn] = {}  # by line
        self.position = Position()  # of the group that the log is about
        self._others: dict[MovingGroup, Position] = {}  # each as the log left it
        marks = marks_in(log)
        self.marks, self._waiting = marks, deque(marks)
        self.overrules: dict[str, str | int] = {
            each.subject: (read_number(each.value) or 0) if each.kind == "rolled" else each.value
            for each in marks.values()
            if each.kind in ("ruled", "rolled")
        }

    @classmethod
    def if_part_way(cls, number: int, log: str, words: dict[str, Word]) -> "Sitting | None":
        """For an earlier session, if no step follows its last camp that is made part-way to a hex."""
        last = max((line for line, mark in marks_in(log).items() if mark.kind == "toward"), default=0)
        rest = "\n".join(log.split("\n")[last:])
        if not last or any(each.word in _STEPS for each in parse_log(rest, Where(""), words, Problems())):
            return None
        return cls(number, log)

    def take_up(self, earlier: "Sitting") -> None:
        """It begins as far into a hex as that one ended."""
        self.position = Position(part_way=earlier.position.part_way)

    def perform(self, state: PlayState, action: Action) -> None:
        self._read_marks(state, action.where.line)
        turn, day, told = self._turn(state, action.where.line), state.world.day, len(state.happenings)
        turn.actions.append(action)
        with suppress(InputError):  # the word itself reports it
            self._read_before(state, action, turn)
        self._others[group := state.roster.group] = self.position
        state.perform(action)
        turn.told += filter(None, (each.event.told() for each in state.happenings[told:]))
        if state.roster.group is not group:
            self.position = self._own(state.roster.group)
        if action.word == "join":
            self.position = max(map(self._own, self._others), key=lambda each: each.hour)
            self._others.clear()
        if action.word == "day" and state.world.day != day:
            self._skip(state.world.day - day)
            turn.readings += self._due(state, "")

    def finish(self, state: PlayState) -> None:
        self._read_marks(state, len(self._lines))

    def _turn(self, state: PlayState, line: int) -> Turn:
        if line not in self.turns:
            self.turns[line] = Turn(
                line, self._lines[line - 1].strip(), state.world.day, self.marks.get(line)
            )
        return self.turns[line]

    def _own(self, group: MovingGroup) -> Position:
        """Each group has its own day, and all share the sheets. A new one goes on from where it split off."""
        return replace(
            self._others.get(group, self.position), used=self.position.used, paid=self.position.paid
        )

    def _due(self, state: PlayState, action: str, to: Hex | None = None, times: int = 1) -> Iterable[Reading]:
        if not state.is_placed:
            return ()
        world, group, rolls = (
            state.world,
            state.roster.standing()[0],
            session_rolls(state.campaign, state.world),
        )
        now = due(state.rules, world, rolls, group, self.position, action, to, times, self.overrules)
        self.position = now.position
        return now.readings

    def _read_before(self, state: PlayState, action: Action, turn: Turn) -> None:
        if action.word in _STEPS and (to := self._neighbour(state, action.arguments[0])):
            turn.readings += self._due(state, "step", to)
        elif action.word == "search":
            blocks = read_number((*action.arguments, "1")[0]) or 1
            turn.readings += self._due(state, "search", times=min(blocks, _MOST_BLOCKS))
        elif action.word in ("camp", "rest"):
            elsewhere = self._camp_others(state)
            aim = turn.mark.subject if turn.mark and turn.mark.kind == "toward" else ""
            own = list(self._due(state, action.word, self._neighbour(state, aim)))
            keys = {each.key for each in own}
            turn.readings += *own, *(each for key, each in elsewhere.items() if key not in keys)

    def _camp_others(self, state: PlayState) -> dict[str, Reading]:
        """The night falls on every group."""
        roster, readings = state.roster, dict[str, Reading]()
        placed = [each for each in roster.groups if each.at and each is not roster.group]
        for moving, group in zip(placed, roster.standing()[1:], strict=False):
            rolls = session_rolls(state.campaign, state.world)
            now = due(
                state.rules, state.world, rolls, group, self._own(moving), "camp", overrules=self.overrules
            )
            self._others[moving] = now.position
            readings |= {each.key: each for each in now.readings if each.sheet == "watches"}
        return readings

    def _neighbour(self, state: PlayState, typed: str) -> Hex | None:
        with suppress(InputError):
            if (hex := state.hex(typed)) in state.geography.one_step_from(state.here):
                return hex
        return None

    def _skip(self, days: int) -> None:
        """A sheet of days has a row for each, whether or not it is played."""
        used = self.position.used
        used = {**used, "watches": max(0, used.get("watches", 0) + days)}
        self.position = Position(used, paid=self.position.paid)
        self._others = dict.fromkeys(self._others, self.position)

    def _read_marks(self, state: PlayState, up_to: int) -> None:
        while self._waiting and self._waiting[0] <= up_to:
            mark = self.marks[line := self._waiting.popleft()]
            if mark.kind == "check" and mark.subject in asked_checks(state.rules):
                self._turn(state, line).readings += self._due(state, mark.subject)
            elif mark.kind == "card" and state.is_placed:
                drawn = Reading(
                    "Card", "", 0, state.here, "", "card", "Drawn with no check", fold(mark.subject)
                )
                self._turn(state, line).readings.append(drawn)
            elif mark.kind == "stamina":
                self._set_stamina(state, mark, self._turn(state, line))

    def _set_stamina(self, state: PlayState, mark: LogMark, turn: Turn) -> None:
        full = {name: points for each in state.roster.standing() for name, points in stamina_of(each).items()}
        if name := next((each for each in full if fold(each) == fold(mark.subject)), ""):
            left = read_number(mark.value) or 0
            self.position = replace(self.position, paid={**self.position.paid, name: full[name] - left})
            turn.told.append(f"{name} has {left} Stamina")
