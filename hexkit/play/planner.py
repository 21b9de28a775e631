"""The fastest or safest way between hexes, under any rule set."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from heapq import heappop, heappush
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from hexkit.campaign.geography import Geography
from hexkit.core.hexes import Hex
from hexkit.core.problems import InputError
from hexkit.play.game import Game
from hexkit.rules.journey import Journey
from hexkit.rules.rule_set import TICKS, gait_of
from hexkit.rules.walking import walk
from hexkit.world import Group

Aim = Literal["time", "safety"]


def travellers(game: Game, start: Hex) -> Group:
    """The group that stands in the hex, else the one that the log was last about."""
    world = game.world
    nobody_placed = Group(start, world.members, world.mounts, world.move, pace=world.pace)
    return next((group for group in world.groups if group.at == start), (*world.groups, nobody_placed)[0])


def plan(
    game: Game, waypoints: Sequence[Hex], by: Aim = "time", pace: str = "", group: Group | None = None
) -> Journey:
    """Waypoints that are neighbours are joined directly."""
    group = group or travellers(game, waypoints[0])
    if pace and not (game.rules.travel and game.rules.travel.paces):
        raise InputError(f"the {game.rules.title} rules have no paces (leave out --pace)")
    if pace and game.rules.travel:
        group = replace(group, pace=game.rules.travel.pace_named(pace))
    hexes = [waypoints[0]]
    for start, end in pairwise(waypoints):
        route = (
            [start, end]
            if end in onward(game, start)
            else best_routes(game, group, start, [end], by).get(end)
        )
        if route is None:
            cause = (
                f"{end} is water"
                if not _passable(game.geography, end)
                else "water, gaps or a missing port are in the way"
            )
            raise InputError(
                f"there is no route from {start} to {end}: {cause} (choose another hex, or add a port)"
            )
        hexes += route[1:]
    return walk(game.rules, hexes, group, game.world)


def best_routes(
    game: Game, group: Group, start: Hex, ends: Iterable[Hex], by: Aim = "time"
) -> dict[Hex, list[Hex]]:
    """For each end that can be reached."""
    wanted = {end for end in ends if end == start or _passable(game.geography, end)}
    came_from: dict[Hex, list[Hex]] = {}
    entries = {start: start}  # where the way to each hex came on to its map
    routes = {}
    for hex, before in spread(game, group, start, by) if wanted else ():
        came_from[hex] = before
        entries[hex] = entries[before[0]] if before and before[0].map == hex.map else hex
        if hex in wanted:
            routes[hex] = _straightest(game, hex, came_from, entries)
            if len(routes) == len(wanted):
                break
    return routes


def route_tree(game: Game, group: Group, start: Hex, ends: Iterable[Hex]) -> dict[Hex, Hex]:
    """The hex before each that is on a fastest way to an end, nearest first. Ways share all that they can."""
    wanted = {end for end in ends if _passable(game.geography, end)}
    left, came_from, entries = set(wanted), {}, {start: start}
    for hex, before in spread(game, group, start, "time") if wanted else ():
        if before:
            origin = entries[hex] = entries[before[0]] if before[0].map == hex.map else hex
            came_from[hex] = min(before, key=partial(_off_the_line, game, origin, hex))
        left.discard(hex)
        if not left:
            break
    for hex in reversed(came_from):
        if hex in wanted:
            wanted.add(came_from[hex])
    return {hex: before for hex, before in came_from.items() if hex in wanted}


def _off_the_line(game: Game, origin: Hex, aim: Hex, hex: Hex) -> int:
    layout = game.geography.layout(aim)
    (a, b), (c, d) = layout.offset(origin, aim), layout.offset(origin, hex)
    return abs(a * d - b * c) if hex.map == aim.map else 0


def _straightest(game: Game, end: Hex, came_from: dict[Hex, list[Hex]], entries: dict[Hex, Hex]) -> list[Hex]:
    """Works back from the end. Of equally good hexes, it takes the nearest to the straight line."""
    route, aim = [end], end
    while before := came_from[route[-1]]:
        off_the_line = partial(_off_the_line, game, entries[aim], aim)
        route.append(min(before, key=off_the_line) if before[1:] else before[0])
        aim = aim if route[-1].map == aim.map else route[-1]
    return route[::-1]


def spread(
    game: Game, group: Group, start: Hex, by: Aim, most_hours: Fraction | None = None
) -> Iterator[tuple[Hex, list[Hex]]]:
    """Every hex that can be reached, cheapest first, with each from which it is best entered.

    A tie goes to the other aim.
    """
    best = {start: (0, 0)}
    before: dict[Hex, list[Hex]] = {start: []}
    queue, gait, done = [((0, 0), start)], gait_of(group), set()
    limit = None if most_hours is None else int(most_hours * TICKS)
    a_day = int(game.rules.day.travel_hours * TICKS)
    while queue:
        cost, hex = heappop(queue)
        if hex in done:
            continue
        if limit is not None and cost[1 if by == "safety" else 0] > limit:
            return
        done.add(hex)
        yield hex, before[hex]
        later = cost[1] // a_day if by == "safety" else 0  # the season may turn on the way
        for other in onward(game, hex):
            if other in done:
                continue
            step = game.rules.step(hex, other, gait, game.world, later)
            first, second = (step.time, step.risk) if by == "time" else (step.risk, step.time)
            total = cost[0] + first, cost[1] + second
            if other not in best or total < best[other]:
                best[other], before[other] = total, [hex]
                heappush(queue, (total, other))
            elif total == best[other]:
                before[other].append(hex)


def onward(game: Game, hex: Hex) -> list[Hex]:
    geography = game.geography
    return [other for other in geography.one_step_from(hex) if _passable(geography, other)]


def _passable(geography: Geography, hex: Hex) -> bool:
    return not geography.cells[hex].terrain.water or geography.maps[hex.map].sea
