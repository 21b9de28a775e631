"""The word `happen`, and how a named change amends each kind of thing."""

from collections.abc import Callable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from msgspec.structs import replace

from hexkit.campaign.model import Amendment, NamedChange
from hexkit.campaign.places import INHERITED, Landmark, Region, Stated
from hexkit.campaign.reading.subjects import looked_up
from hexkit.core.hexes import Hex
from hexkit.core.names import fold, listing, unknown
from hexkit.core.problems import InputError, Where
from hexkit.knowledge import Text
from hexkit.play.log import ENTER, Action, parse_log
from hexkit.play.state import PlayState
from hexkit.play.words.changing import (
    HexChanged,
    LandmarkChanged,
    Texts,
    new_texts,
    reshape,
    ruined,
)
from hexkit.play.words.subjects import SubjectChanged, named
from hexkit.world import Difference, Event, World
from hexkit.world.words import Word

_DEEPEST = 20  # changes within changes
_KEY_WORDS = {"hexes": "extent"}
_TEXTS = ("players", "gm")


class ChangeLogs:
    def __init__(self) -> None:
        self.actions: dict[str, list[Action]] = {}  # by the change's folded name
        self.begun: set[str] = set()  # by the `happen` of a session's log that is being played


class Happened(Event, frozen=True):
    name: str

    def apply(self, world: World) -> None:
        world.happened.add(fold(self.name))

    def told(self) -> str:
        return f"“{self.name}” happened"

    def differences(self) -> Iterator[Difference]:
        yield Difference("Happened", None, self.name, self.name)


class RegionChanged(Event, frozen=True):
    region: Region
    touched: tuple[Hex, ...]  # those that it has, and those that it has lost
    how: str
    texts: Texts

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return self.touched

    def apply(self, world: World) -> None:
        world.geography.put_region(self.region)

    def told(self) -> str:
        return f"{self.region.name} {f'changed: {self.how}' if self.how else 'has new text'}"

    def differences(self) -> Iterator[Difference]:
        if self.how:
            yield Difference("Regions", None, f"{self.region.name}: {self.how}")
        yield from new_texts(self.texts, None, self.region.name, self.region.id)


def happen(state: PlayState, *names: str) -> None:
    logs = state.world.state(ChangeLogs)
    line = state.line
    for change in (change_named(state, name) for name in names):
        if not state.changes:
            logs.begun.clear()
            state.happen_line = line
        if change in state.changes:
            continue  # read_logs has reported the circle
        if fold(change.name) in logs.begun:
            raise InputError(f'"{state.changes[0].name}" makes "{change.name}" happen twice (remove one)')
        if len(state.changes) == _DEEPEST:
            raise InputError(f"changes lie more than {_DEEPEST} deep in each other (join some of them)")
        logs.begun.add(fold(change.name))
        state.emit(Happened(change.name))
        state.changes.append(change)
        for landmark in change.landmarks:
            attempt(state, landmark.where, _add, landmark)
        for amendment in change.amendments:
            attempt(state, amendment.where, AMENDERS[amendment.kind], amendment)
        for action in logs.actions[fold(change.name)]:
            state.perform(action)
        state.changes.pop()
        state.line = line


def change_named(state: PlayState, name: str) -> NamedChange:
    changes = state.campaign.changes
    if fold(name) not in changes:
        known = state.problems.worth_suggesting(each.name for each in changes.values())
        raise InputError(unknown("change", name, known, f'add it under [change."{name[:80]}"]'))
    return changes[fold(name)]


def attempt(state: PlayState, where: Where, step: Callable[..., object], *arguments: object) -> None:
    state.line = where
    try:
        step(state, *arguments)
    except InputError as error:
        state.report(error)


def _add(state: PlayState, landmark: Landmark) -> None:
    if state.geography.has_landmark(landmark.id):
        fix = f'let the change happen once, or amend it with landmark."{landmark.name}"'
        raise InputError(f'"{landmark.name}" is in {landmark.hex} already ({fix})')
    texts = _texts({key: text for key in _TEXTS if (text := getattr(landmark, key))}, landmark.where)
    state.emit(LandmarkChanged(landmark, "added", texts))


def _amend_landmark(state: PlayState, amendment: Amendment) -> None:
    old, fields = state.landmark(amendment.name), amendment.fields
    new = replace(ruined(old) if fields.get("destroyed") else old, **fields)
    how = _described(fields)
    state.emit(LandmarkChanged(new, how and f"changed ({how})", _texts(fields, amendment.where)))


def _amend_hex(state: PlayState, amendment: Amendment) -> None:
    hex = state.hex(amendment.name)
    fields = _with_settings(amendment.fields, state.geography.cells[hex].settings)
    reshape(
        state,
        HexChanged(hex, fields, _described(amendment.fields), _texts(amendment.fields, amendment.where)),
        amendment.fields.get("threat"),
    )


def _amend_region(state: PlayState, amendment: Amendment) -> None:
    old = amended_region(state, amendment)
    new = replace(old, **_with_settings(amendment.fields, old.settings))
    touched = tuple(dict.fromkeys(old.hexes + new.hexes))
    reshape(
        state,
        RegionChanged(new, touched, _described(amendment.fields), _texts(amendment.fields, amendment.where)),
        amendment.fields.get("threat"),
    )


def amended_region(state: PlayState, amendment: Amendment) -> Region:
    regions = state.geography.regions
    if fold(amendment.name) in regions:
        return regions[fold(amendment.name)]
    if "hexes" not in amendment.fields:
        known = [each.name for each in regions.values()]
        raise InputError(unknown("region", amendment.name, known, "give it hexes, to make a new one"))
    return Region(amendment.name, (), "", "", amendment.where)


def _amend_subject(state: PlayState, amendment: Amendment) -> None:
    subjects, typed = state.geography.subjects, amendment.fields
    newcomers = (each for each in state.changes[-1].newcomers if each.where == amendment.where)
    blank = None if subjects.named(amendment.name) else next(newcomers, None)
    old = blank or named(state, amendment.kind, amendment.name)
    new = replace(old, **looked_up(typed, amendment.where, state.geography, state.problems))
    how = "appeared" if blank else (described := _described(typed)) and f"changed ({described})"
    state.emit(SubjectChanged(new, None if blank else old, how, _texts(typed, amendment.where)))


# How a change amends each kind of thing.
AMENDERS = {
    "hex": _amend_hex,
    "landmark": _amend_landmark,
    "region": _amend_region,
    "person": _amend_subject,
    "faction": _amend_subject,
}


def _with_settings(fields: Mapping[str, Any], settings: Stated) -> dict[str, Any]:
    stated = dict(settings) | {key: value for key, value in fields.items() if key in INHERITED}
    own = {key: value for key, value in fields.items() if key not in INHERITED}
    return own | {"settings": tuple(stated.items())}


def _texts(fields: Mapping[str, Any], where: Where) -> Texts:
    return tuple((key, Text.at(fields[key], where)) for key in _TEXTS if key in fields)


def _described(fields: Mapping[str, Any]) -> str:
    """All but the texts."""
    phrases = []
    for key, value in (item for item in fields.items() if item[0] not in _TEXTS):
        label = _KEY_WORDS.get(key, key)
        if isinstance(value, bool):
            phrases.append(label if value else f"not {label}")
        elif isinstance(value, tuple):
            phrases.append(label)
        else:
            phrases.append(
                f"{label} {'d' if key == 'threat' else ''}{getattr(value, 'name', value) or 'none'}"
            )
    return ", ".join(phrases)


def read_logs(state: PlayState) -> None:
    """Parses each change's log, and reports what could never happen."""
    changes, logs = state.campaign.changes, state.world.state(ChangeLogs)
    for name, change in changes.items():
        logs.actions[name] = []
        for action in parse_log(change.log, change.where.at("log"), state.words, state.problems):
            if state.words[action.word].by_party:
                typed = action.arguments[0] if action.word == ENTER else action.word
                message = (
                    f'a change cannot move the party or spend its time (put "{typed}" in a session\'s log)'
                )
                state.problems.error(action.where, message)
            else:
                logs.actions[name].append(action)
    includes = {
        name: {
            fold(inner): action for action in actions if action.word == "happen" for inner in action.arguments
        }
        for name, actions in logs.actions.items()
    }
    try:
        TopologicalSorter(includes).prepare()
    except CycleError as error:
        first, *others, _ = reversed(error.args[1])
        way = listing((f'"{changes[name].name}"' for name in others), most=5)
        cause = f'"{changes[first].name}" includes itself{f", through {way}" if others else ""}'
        state.problems.error(includes[first][[*others, first][0]].where, f"{cause} (remove this happen)")


WORDS = (Word("happen", ("change+",), 'happen "The flood"', "that named change happens now", happen),)
