"""Saves what is drawn on the map: terrain, paths and areas, and new rows and columns."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexkit.campaign.folder import Folder, is_note
from hexkit.campaign.geography import Geography, path_through
from hexkit.campaign.hex_names import home_map
from hexkit.campaign.places import Map
from hexkit.campaign.writing.editor import TomlEditor
from hexkit.campaign.writing.map_lists import add_run, changed_area, cut_runs
from hexkit.campaign.writing.painting import paint
from hexkit.core import limits
from hexkit.core.flooding import steps_from
from hexkit.core.hexes import Hex, PathKind
from hexkit.core.names import listing
from hexkit.core.problems import InputError, Keys
from hexkit.serve.edit.documents import as_list, editor_for, follow
from hexkit.serve.edit.draft import Draft, draft_of
from hexkit.serve.edit.renumbering import STEP, Renumbering
from hexkit.serve.edit.things import Thing
from hexkit.serve.workbench.state import Workbench

Number = Annotated[int, Meta(ge=0, le=limits.HEX_NUMBER)]


class Stroke(Struct, frozen=True, kw_only=True):
    map: str
    hexes: Annotated[list[tuple[Number, Number]], Meta(min_length=1)]  # column and row
    erase: bool = False


class Painting(Stroke, frozen=True, kw_only=True):
    terrain: str = ""
    fill: bool = False  # all that joins the hex and is of its terrain


class Laying(Stroke, frozen=True, kw_only=True):
    kind: PathKind


class Shading(Stroke, frozen=True, kw_only=True):
    kind: str
    name: str


class Growing(Struct, frozen=True):
    map: str
    side: Literal["north", "east", "south", "west"]
    renumber: bool = False  # if there is no other way


class _Canvas:
    """One map of a draft, and the changes that a stroke makes."""

    def __init__(self, draft: Draft, name: str) -> None:
        self.draft, self.land = draft, draft.geography
        self.map = self.land.map_named(name)
        own = draft.editor(self.map.where.file, ("map",))
        assert isinstance(own, TomlEditor)
        self.own = own  # for [map] alone
        self._others: dict[str, dict[Keys, object]] = defaultdict(dict)

    def set(self, thing: Thing, key: str, value: object) -> None:
        document = self.draft.contents(thing.file).document
        self._others[thing.file][follow(document, (*thing.path, key))[0]] = value

    def changes(self) -> dict[str, bytes]:
        folder = self.draft.folder
        files = {self.own.file: self.own.to_bytes()}
        for file, values in self._others.items():
            editor = editor_for(replace(folder, files=folder.files | files), file)
            for keys, value in values.items():
                editor.set(keys, value)
            files[file] = editor.to_bytes()
        return files


def _save(bench: Workbench, label: str, map: str, draw: Callable[[_Canvas], None]) -> None:
    def edit(folder: Folder) -> dict[str, bytes]:
        draw(canvas := _Canvas(draft_of(bench, folder), map))
        return canvas.changes()

    bench.history.change(label, edit)


def _hexes(stroke: Stroke) -> list[Hex]:
    return [Hex(stroke.map, *spot) for spot in stroke.hexes]


def paint_terrain(bench: Workbench, asked: Painting) -> None:
    def draw(canvas: _Canvas) -> None:
        land, hexes = canvas.land, _hexes(asked)
        hexes = _joined(land, hexes[0]) if asked.fill else hexes
        if asked.erase:
            return _take_off(canvas, {hex for hex in hexes if hex in land.cells})
        name = land.terrain_named(asked.terrain).name
        return _paint(
            canvas, {h: name for h in hexes if h not in land.cells or land.cells[h].terrain.name != name}
        )

    label = (
        "Take hexes off the map"
        if asked.erase
        else f"{'Fill with' if asked.fill else 'Paint'} {asked.terrain}"
    )
    _save(bench, label, asked.map, draw)


def _joined(land: Geography, start: Hex) -> list[Hex]:
    if start not in land.cells:
        raise InputError("there is nothing here to fill (use the brush to add hexes)")
    terrain = land.cells[start].terrain

    def alike(hex: Hex) -> list[Hex]:
        return [each for each in land.neighbours(hex) if land.cells[each].terrain == terrain]

    return list(steps_from([start], alike))


def _paint(canvas: _Canvas, terrain: Mapping[Hex, str | None]) -> None:
    if not terrain:
        return
    _, columns, rows = zip(*terrain, *canvas.map.corners, strict=True)
    if max(max(columns) - min(columns), max(rows) - min(rows)) >= limits.MAP_SIDE:
        raise InputError(
            f"the map would be past the limit of {limits.MAP_SIDE} hexes a side (add another map)"
        )
    paint(canvas.own, terrain)
    # The grid is overruled by a hex's own `terrain`.
    for thing in canvas.draft.things("hex", "landmark"):
        may_say = thing.kind == "hex" or is_note(thing.file)
        if thing.hex and thing.hex in terrain and may_say and canvas.draft.value(thing, "terrain"):
            canvas.set(thing, "terrain", terrain[thing.hex])


def _take_off(canvas: _Canvas, hexes: set[Hex]) -> None:
    land = canvas.land
    used = {thing.hex for thing in canvas.draft.things("hex", "landmark")}
    used |= {
        *(hex for path in land.paths for hex in path.hexes),
        *(hex for port in land.ports for hex in port),
    }
    if kept := sorted(hexes & (used | {each.start for each in canvas.draft.loaded[0].parties.values()})):
        raise InputError(f"hex {kept[0]} has an entry, a path or the party's start (take that away first)")
    if len(hexes) == len(canvas.map.hexes):
        raise InputError("a map needs at least one hex")
    _paint(canvas, dict.fromkeys(hexes))
    for region in canvas.draft.things("region"):
        _shade(canvas, region, set(), hexes)


def lay_path(bench: Workbench, asked: Laying) -> None:
    def draw(canvas: _Canvas) -> None:
        def fill(waypoints: list[Hex]) -> Sequence[Hex]:
            return path_through(asked.kind, waypoints, canvas.map, canvas.land.cells).hexes

        hexes, key = [hex for hex in _hexes(asked) if hex in canvas.land.cells], f"{asked.kind}s"
        if asked.erase and hexes:
            cut_runs(canvas.own, key, asked.map, fill, fill(hexes) if hexes[1:] else hexes)
        elif not asked.erase:
            if len(hexes) < 2:
                raise InputError(f"drag across two hexes or more to draw a {asked.kind}")
            add_run(canvas.own, key, fill(hexes))

    _save(bench, f"{'Rub out' if asked.erase else 'Draw'} a {asked.kind}", asked.map, draw)


def shade_area(bench: Workbench, asked: Shading) -> None:
    def draw(canvas: _Canvas) -> None:
        if (thing := canvas.draft.named(asked.kind, asked.name)) is None:
            raise InputError(f'there is no {asked.kind} "{asked.name}"')
        hexes = {hex for hex in _hexes(asked) if hex in canvas.land.cells}
        _shade(canvas, thing, *((set(), hexes) if asked.erase else (hexes, set())))

    _save(bench, f"Paint {asked.name}", asked.map, draw)


def area_text(draft: Draft, thing: Thing) -> str:
    return " ".join(map(str, as_list(draft.value(thing, "hexes"))))


def _shade(canvas: _Canvas, thing: Thing, add: set[Hex], remove: set[Hex]) -> None:
    old = area_text(canvas.draft, thing)
    if (new := changed_area(old, home_map(thing.file), canvas.land.cells, add, remove)) != old:
        canvas.set(thing, "hexes", new)


def grow_map(bench: Workbench, asked: Growing) -> str:
    """Each new hex has the terrain of the one at the edge. It answers with what the GM should look over."""
    across, down = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}[asked.side]
    axis, doubtful = attrgetter("column" if across else "row"), list[str]()

    def edge_of(map: Map) -> int:
        return int((max if across + down > 0 else min)(axis(hex) for hex in map.hexes))

    def edit(folder: Folder) -> dict[str, bytes | None]:
        draft, changes = draft_of(bench, folder), dict[str, bytes | None]()
        if edge_of(draft.geography.map_named(asked.map)) + across + down < 0:
            if not asked.renumber:
                raise InputError(f"the map's numbers start at 00 in the {asked.side} (renumber it to grow)")
            # Both ways at once, so that the table learns new numbers only once.
            corner = draft.geography.maps[asked.map].corners[0]
            renumbering = Renumbering(
                draft, asked.map, 0 if corner.column else STEP, 0 if corner.row else STEP
            )
            changes, doubtful[:] = renumbering.changes(), renumbering.doubtful
            files = {file: data for file, data in (folder.files | changes).items() if data is not None}
            draft = Draft(replace(folder, files=files))
        canvas = _Canvas(draft, asked.map)
        edge = edge_of(canvas.map)
        rim = (canvas.land.cells[hex] for hex in canvas.map.hexes if axis(hex) == edge)
        _paint(canvas, {Hex(asked.map, c.hex.column + across, c.hex.row + down): c.terrain.name for c in rim})
        return changes | canvas.changes()

    bench.history.change(f"{'Renumber and grow' if asked.renumber else 'Grow'} the map {asked.side}", edit)
    return f"Look these over, as they are left as typed: {listing(doubtful, most=20)}." if doubtful else ""
