"""The GM's view of one map, as it is and as it was after each session."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from hexkit.campaign.places import Cell, Landmark, Map, look_of
from hexkit.campaign.subjects import Subject
from hexkit.core.hexes import Hex
from hexkit.core.icons import DEFAULT_ICON
from hexkit.core.names import fold
from hexkit.play.game import Game
from hexkit.play.words.subjects import SubjectChanged
from hexkit.views.map_parts import flag_spans, label, region_spans, runs
from hexkit.views.map_view import (
    MapCell,
    MapEdge,
    MapFaction,
    MapFlag,
    MapMark,
    MapPort,
    MapRegion,
    MapTrack,
    MapView,
    spans,
)
from hexkit.views.shared_parts import map_title
from hexkit.world import World

Versions = list[tuple[int, Cell]]  # each with the session from which it was so


def gm_map(game: Game, name: str) -> MapView:
    geography, world, map = game.geography, game.world, game.geography.maps[name]
    cells = [geography.cells[hex] for hex in map.hexes]
    versions = {
        cell.hex: _versions(world, cell)
        for cell in cells
        if cell.landmarks or cell.regions or cell.hex in world.former
    }
    ever = (*(cell for each in versions.values() for _, cell in each), *cells)
    terrains = {cell.terrain.name: cell.terrain for cell in ever}
    ports = (ends for port in geography.ports for ends in (port, port[::-1]))
    blank = MapView(
        name=name,
        title=map_title(game.campaign, map),
        layout=map.layout,
        sea=map.sea,
        miles=game.rules.miles(map),
        terrains=tuple(look_of(each) for _, each in sorted(terrains.items())),
        cells=(),
        ports=tuple(
            MapPort(here, map_title(game.campaign, geography.maps[there.map]))
            for here, there in ports
            if here.map == name
        ),
        tracks=tuple(
            MapTrack(played.session.number, run, label(played.session.party, world.parties))
            for played in world.played
            for run in runs(played.walks, lambda hex: hex.map == name)
        ),
        parties=tuple(world.parties) if len(world.parties) > 1 else (),
        badge_title=game.figures.badge_title,
        badges_change=game.rules.threat is not None,
    )
    edges = {edge for hex in map.hexes for edge in geography.edges_at.get(hex, ())}
    return blank.adding(
        [
            *_cells(game, cells),
            *(MapEdge(*edge, since=world.laid.get(edge, 0)) for edge in sorted(edges)),
            *(mark for each in versions.values() for mark in _landmarks(world, each)),
            *_placements(world, map),
            *_regions(world, versions),
            *_factions(world, name),
            *(flag for party in world.parties.values() for flag in flag_spans(_flags(party), name)),
        ]
    )


def _versions(world: World, today: Cell) -> Versions:
    formers = world.former.get(today.hex, ())
    starts, cells = (0, *(each.until for each in formers)), (*(each.cell for each in formers), today)
    return list(zip(starts, cells, strict=True))


def _cells(game: Game, cells: list[Cell]) -> Iterator[MapCell]:
    world = game.world
    seen, visited = (
        {hex: world.gm_session(each.since(hex)) for hex in each}
        for each in (world.knowledge.seen, world.knowledge.visited)
    )
    for cell in cells:
        hex, badge = cell.hex, game.figures.badge(cell, world)
        today = MapCell(hex, cell.terrain.name, badge.text, badge.danger, seen.get(hex), visited.get(hex))
        if formers := world.former.get(hex):
            earlier = (
                replace(today, terrain=each.cell.terrain.name, badge=each.badge, danger=each.danger)
                for each in formers
            )
            yield from spans(zip((0, *(each.until for each in formers)), (*earlier, today), strict=True))
        else:
            yield today


def _landmarks(world: World, versions: Versions) -> Iterator[MapMark]:
    for today in versions[-1][1].landmarks:
        forms = {since: each for since, cell in versions for each in cell.landmarks if each.id == today.id}
        found = world.gm_session(world.knowledge.found.since(today.id))
        # One that is keyed for a later session is on today's map, for the GM to prepare.
        first = max(min(forms), min(today.since, world.last_session or 0) if today.since > 1 else 0)
        marks = []
        for session in sorted({first, *(each for each in (*forms, found or 0) if each > first)}):
            form = forms[max(since for since in forms if since <= session)]
            marks.append((session, _mark(form, known=found is not None and found <= session)))
        if found is not None and found > (world.last_session or 0):
            marks[-1] = world.last_session or 0, marks[-1][1]
        yield from spans(marks)


def _mark(landmark: Landmark, known: bool) -> MapMark:
    state = "known" if known else landmark.visibility
    return MapMark(landmark.hex, state, landmark.icon, landmark.name, landmark.destroyed)


def _placements(world: World, map: Map) -> list[MapMark]:
    marks: dict[object, MapMark] = {}
    for each in world.placements:
        icon = "lair" if each.kind == "lair" else DEFAULT_ICON
        mark = MapMark(each.hex, each.kind, icon, each.name, since=each.session)
        marks.setdefault((each.hex, each.kind, each.name), mark)
    return [mark for mark in marks.values() if mark.hex.map == map.name]


def _regions(world: World, versions: dict[Hex, Versions]) -> Iterator[MapRegion]:
    moves: dict[str, dict[int, set[Hex]]] = defaultdict(lambda: defaultdict(set))  # hexes that join or leave
    for hex, each in versions.items():
        before: set[str] = set()
        for since, cell in each:
            for name in before.symmetric_difference(cell.regions):
                moves[fold(name)][since] ^= {hex}
            before = set(cell.regions)
    for key, region in world.geography.regions.items():
        yield from region_spans(region.name, moves[key])


def _factions(world: World, map: str) -> Iterator[MapFaction]:
    forms: dict[str, list[tuple[int, Subject]]] = defaultdict(list)
    for happening in world.history():
        if isinstance(event := happening.event, SubjectChanged):
            if event.former and event.subject.id not in forms:
                forms[event.subject.id].append((0, event.former))
            forms[event.subject.id].append((happening.session, event.subject))
    for faction in (each for each in world.geography.subjects if each.kind == "faction"):
        held = (
            (since, tuple(hex for hex in form.hexes if hex.map == map))
            for since, form in forms.get(faction.id, [(0, faction)])
        )
        yield from spans((since, MapFaction(faction.name, hexes) if hexes else None) for since, hexes in held)


def _flags(world: World) -> dict[int, list[MapFlag]]:
    start, name = world.party.start, label(world.party.name, world.parties)
    return {0: [MapFlag(start, name=name)] if start else []} | {
        each.session.number: [MapFlag(group.at, name=name) for group in each.groups]
        for each in world.own_played
    }
