"""The way to each place as the players would reckon it: over a Geography made from their Knowledge alone."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from itertools import chain, pairwise

from msgspec import Struct
from msgspec.structs import replace

from hexkit.campaign.geography import Geography
from hexkit.campaign.places import Cell, Path
from hexkit.campaign.reading.terrain import DEFAULT_TERRAIN
from hexkit.core.hexes import Hex, box_round
from hexkit.core.problems import Where
from hexkit.core.times import ByTime
from hexkit.knowledge import Knowledge
from hexkit.play.game import Game
from hexkit.play.planner import route_tree
from hexkit.rules.journey import Arrival
from hexkit.rules.walking import arrivals
from hexkit.world import Group


class KnownWay(Struct, frozen=True):
    hexes: tuple[Hex, ...]  # from where the group believes itself to be
    arrival: Arrival
    unseen: int  # hexes of it that are reckoned as open country


def known_ways(game: Game, knowledge: Knowledge, group: Group, ends: Collection[Hex]) -> dict[Hex, KnownWay]:
    """A way keeps to hexes that they have seen if it can. An end that water cuts off has none."""
    start = group.last_known or group.at
    # Which strip lies over a hex is the GM's to know, so the weather where they stand holds for that map.
    sky = {} if group.last_known else {start.map: game.world.as_left(start).weather}
    ways: dict[Hex, KnownWay] = {}
    known = {*knowledge.seen, start}
    for hexes in known, _with_the_fog({*known, *knowledge.hexes()}):
        if wanted := [end for end in ends if end not in ways]:
            world = copy(game.world)
            world.geography = _known_geography(game.geography, knowledge, hexes, sky)
            rules = game.rules.timing_over(world.geography)
            tree = route_tree(
                replace(game, rules=rules, world=world),
                group,
                start,
                filter(world.geography.cells.__contains__, wanted),
            )
            reached = arrivals(rules, tree, start, group, world)
            for end in filter(reached.__contains__, wanted):
                route = [end]
                while route[-1] != start:
                    route.append(tree[route[-1]])
                unseen = sum(hex not in known for hex in route)
                ways[end] = KnownWay(tuple(reversed(route)), reached[end], unseen)
    return ways


def _with_the_fog(known: set[Hex]) -> Iterator[Hex]:
    """The box round what they know of each map, which says nothing of where the map ends."""
    by_map: dict[str, list[Hex]] = defaultdict(list)
    for hex in known:
        by_map[hex.map].append(hex)
    for hexes in by_map.values():
        yield from box_round(hexes)


def _crossings(knowledge: Knowledge, ports: Iterable[tuple[Hex, Hex]]) -> list[tuple[Hex, Hex]]:
    """The ports that they have been through, by a step or a `goto`."""
    trodden: dict[str, list[Hex]] = defaultdict(list)
    for chapter in knowledge.chapters:
        trodden[chapter.party] += chain(*chapter.walks)
    steps = {
        frozenset(step)
        for hexes in trodden.values()
        for step in pairwise(hexes)
        if step[0].map != step[1].map
    }
    crossed = (
        port for port in ports if frozenset(port) in steps and all(hex in knowledge.visited for hex in port)
    )
    return sorted({(min(port), max(port)) for port in crossed})


def _known_geography(
    true: Geography, knowledge: Knowledge, hexes: Iterable[Hex], sky: dict[str, ByTime]
) -> Geography:
    """It takes from the true one only the maps' layouts and scales, and what a terrain's name means."""
    maps = {name: replace(map, hexes=()) for name, map in true.maps.items()}
    names = {DEFAULT_TERRAIN, "water", *(knowledge.seen[hex].name for hex in knowledge.seen)}
    terrains, nowhere, fair = {name: true.terrain_named(name) for name in names}, Where(""), ByTime()
    cells = {}
    for hex in hexes:
        ground = knowledge.seen.get(hex)
        name = ground.name if ground else "water" if maps[hex.map].sea else DEFAULT_TERRAIN
        cells[hex] = Cell(hex, terrains[name], nowhere, weather=sky.get(hex.map, fair))
    ports = tuple(port for port in _crossings(knowledge, true.ports) if all(hex in cells for hex in port))
    geography = Geography(maps, ports, terrains, {})
    geography.cells = cells
    for edge in knowledge.paths:
        geography.add_path(Path(edge.kind, (edge.start, edge.end)))
    return geography
