"""Words that change the map and its landmarks."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from hexkit.campaign.geography import edges_of, path_through
from hexkit.campaign.places import Landmark, Path, Terrain, landmark_id
from hexkit.campaign.reading.maps import waypoints_in
from hexkit.campaign.spellings import read_icon
from hexkit.core.hexes import Hex, PathKind
from hexkit.core.icons import LANDMARK_ICONS
from hexkit.core.markdown.comments import without_comments
from hexkit.core.names import capital, fold, listing
from hexkit.core.problems import InputError
from hexkit.knowledge import Text
from hexkit.play.state import PlayState
from hexkit.play.words.finding import OfLandmark
from hexkit.world import Difference, Event, World
from hexkit.world.learning import Learner
from hexkit.world.words import Word

Texts = tuple[tuple[str, Text], ...]  # `gm` or `players`, and what it now says


def new_texts(texts: Texts, hex: Hex | None, name: str, id: object) -> Iterator[Difference]:
    for key, text in texts:
        whose = ", for the players" if key == "players" else ""
        yield Difference(
            "New text", hex, f"{name}{whose}{'' if text.markdown else ': none'}", (id, key), text
        )


class LandmarkChanged(OfLandmark, frozen=True):
    """`landmark` is as it now stands."""

    how: str  # such as "destroyed"; empty if only its texts have changed
    texts: Texts = ()

    def apply(self, world: World) -> None:
        id, geography = self.landmark.id, world.geography
        if geography.has_landmark(id) and geography.landmark(id).public_name != self.landmark.public_name:
            for knowledge in world.audiences.values():
                knowledge.old_names.pop(id, None)
        geography.put_landmark(self.landmark)

    def told(self) -> str:
        return (
            f"{self.landmark.name} ({self.landmark.hex}) {f'was {self.how}' if self.how else 'has new text'}"
        )

    def differences(self) -> Iterator[Difference]:
        landmark = self.landmark
        if self.how:
            yield Difference("Landmarks", landmark.hex, f"{landmark.name}: {self.how}")
        yield from new_texts(self.texts, landmark.hex, landmark.name, landmark.id)


class LandmarkBuilt(LandmarkChanged, frozen=True):
    def teach(self, learner: Learner) -> None:
        learner.find(self.landmark)


class Renamed(LandmarkChanged, frozen=True):
    by_players: bool = False

    def apply(self, world: World) -> None:
        """A name that players give is their audience's alone."""
        id = self.landmark.id
        for knowledge in world.audiences.values():
            if self.by_players and knowledge is not world.knowledge:
                knowledge.old_names.setdefault(id, world.geography.landmark(id).public_name)
            else:
                knowledge.old_names.pop(id, None)
        world.geography.put_landmark(self.landmark)

    def teach(self, learner: Learner) -> None:
        if self.by_players:
            learner.call(self.landmark)


class HexChanged(Event, frozen=True):
    hex: Hex
    fields: Mapping[str, Any]
    how: str
    texts: Texts = ()

    @property
    def hexes(self) -> tuple[Hex]:
        return (self.hex,)

    @property
    def shows_from_afar(self) -> bool:
        return "terrain" in self.fields

    def apply(self, world: World) -> None:
        world.geography.put_cell(self.hex, **self.fields)

    def told(self) -> str:
        return f"{self.hex} changed: {self.how}" if self.how else f"{self.hex} has new text"

    def differences(self) -> Iterator[Difference]:
        if self.how:
            yield Difference("Hexes", self.hex, self.how)
        yield from new_texts(self.texts, self.hex, "The hex", self.hex)


class PathLaid(Event, frozen=True):
    path: Path

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return tuple(dict.fromkeys(self.path.hexes))

    def apply(self, world: World) -> None:
        edges_at = world.geography.edges_at
        world.laid |= {
            edge: world.session for edge in edges_of(self.path) if edge not in edges_at[edge.start]
        }
        world.geography.add_path(self.path)

    def told(self) -> str:
        return f"a {self.path.kind} was made from {self.path.hexes[0]} to {self.path.hexes[-1]}"

    def differences(self) -> Iterator[Difference]:
        first, *between, last = self.path.hexes
        by = f", by {listing(between, most=8)}" if between else ""
        yield Difference("Paths", first, f"{capital(self.path.kind)} to {last}{by}")


def ruined(landmark: Landmark) -> Landmark:
    """A ruin no longer towers over the country."""
    return replace(landmark, destroyed=True, height="low" if landmark.height == "high" else landmark.height)


def destroy(state: PlayState, *names: str) -> None:
    for landmark in map(state.landmark, names):
        if landmark.destroyed:
            raise InputError(f'"{landmark.name}" is a ruin already (remove this, or build it again first)')
        state.emit(LandmarkChanged(ruined(landmark), "destroyed"))


def build(state: PlayState, typed: str, typed_icon: str = "") -> None:
    if typed_icon.istitle() and fold(typed_icon) not in LANDMARK_ICONS:
        raise InputError(
            f'unknown icon "{typed_icon}" (if it is part of the name, write "{typed} {typed_icon}")'
        )
    hex, name, icon = state.here, _name(typed), read_icon(typed_icon)
    namesakes = (each for each in state.geography.landmarks_named(name, hex.map) if each.hex == hex)
    if (old := next(namesakes, None)) is None:
        new = Landmark(landmark_id(hex, name), hex, name, state.line, visibility="obvious", height="low")
        state.emit(LandmarkBuilt(replace(new, icon=icon), "built"))
    elif old.destroyed:
        state.emit(
            LandmarkBuilt(replace(old, destroyed=False, icon=icon if typed_icon else old.icon), "rebuilt")
        )
    else:
        raise InputError(f'"{name}" stands in {hex} already (give the new landmark another name)')


def rename(state: PlayState, old: str, new: str) -> None:
    landmark, name = state.landmark(old), _name(new)
    alias = "" if name == landmark.name else name
    state.emit(Renamed(replace(landmark, alias=alias), f"renamed {name}", by_players=not state.changes))


def _name(typed: str) -> str:
    typed = without_comments(typed)[0].text
    if not fold(typed):
        raise InputError("the name is empty (write it between the quotes)")
    return " ".join(typed.split())


def read_path(state: PlayState, kind: PathKind, typed: str) -> Path:
    waypoints = [state.hex(word) for word in waypoints_in(typed)]
    map = state.geography.maps[waypoints[0].map if waypoints else state.home]
    return path_through(kind, waypoints, map, state.geography.cells)


def lay(kind: PathKind, state: PlayState, typed: str) -> None:
    state.emit(PathLaid(read_path(state, kind, typed)))


def reshape(state: PlayState, event: Event, stated_die: int | None = None) -> None:
    """A die that the event states, or that a hex newly inherits, takes the place of the one play has left."""
    cells = state.geography.cells
    before = [cells[hex] for hex in event.hexes]
    state.emit(event)
    for old in before if state.rules.threat else ():
        cell = cells[old.hex]
        if (cell.threat != old.threat or cell.threat == stated_die) and not cell.safe:
            state.words["threat"].effect(state, cell.hex.with_map, f"d{cell.threat}")


def read_terrain(state: PlayState, typed: str, name: str) -> tuple[Hex, Terrain]:
    hex = state.hex(typed)
    return hex, state.geography.terrain_named(name, hex.map)


def terrain(state: PlayState, typed: str, name: str) -> None:
    hex, new = read_terrain(state, typed, name)
    old = state.geography.cells[hex].terrain
    if new == old:
        state.ignore("terrain", f"{hex} is {old.name} already")
    else:
        reshape(state, HexChanged(hex, {"terrain": new}, f"{old.name} → {new.name}"))


WORDS = (
    Word("destroy", ("landmark+",), 'destroy "Owl Barrow"', "it is a ruin from now on", destroy),
    Word("build", ("name", "icon?"), 'build "Fort Ada" castle', "a new landmark in this hex", build),
    Word("rename", ("landmark", "text"), 'rename "Eyrie" "Perch"', "what the players call it now", rename),
    Word("trail", ("text",), 'trail "0100 0200"', "a new trail", partial(lay, "trail")),
    Word("road", ("text",), 'road "0100 0200"', "a new road", partial(lay, "road")),
    Word("terrain", ("hex", "terrain"), "terrain 0304 swamp", "that hex's terrain from now on", terrain),
)
