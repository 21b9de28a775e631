"""All that the page shows of the session as it stands."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from hexkit.core.calendar import day_text
from hexkit.core.names import capital, duration, listing
from hexkit.core.problems import InvalidInput
from hexkit.rules.day_ahead import hours_left, travel_left
from hexkit.rules.due import asked_checks
from hexkit.rules.journey import exits
from hexkit.rules.position import stamina_left
from hexkit.rules.rule_set import gait_of
from hexkit.serve.play.current import Current, current
from hexkit.serve.play.entry import entry_html
from hexkit.serve.play.turns import turn_views
from hexkit.serve.play.words import word_buttons
from hexkit.serve.workbench.state import Workbench
from hexkit.views.gm.clocks import due_entries
from hexkit.views.shared_parts import map_title, party_view
from hexkit.world import Group


def look(bench: Workbench) -> object:
    try:
        return standing(bench, current(bench))
    except InvalidInput as error:
        return {"errors": [str(each) for each in error.errors]}


def standing(bench: Workbench, now: Current) -> dict[str, Any]:
    game, opening, group = now.game, now.opening, now.group
    world, party, last = game.world, party_view(game), opening.previous
    today = range(world.day, world.day + 1)
    return {
        "title": game.campaign.title,
        "session": opening.number,
        "file": opening.file,
        "has_begun": now.has_begun,
        "previous": last and last.number,
        "party": party.name,
        "parties": list(world.parties) if len(world.parties) > 1 else [],
        "day": capital(day_text(game.campaign.calendar, world.day)),
        "about_the_day": list(
            filter(None, (party.weekday, capital(party.season), party.weather, party.pace))
        ),
        "time": _time(now) if game.rules.travel else None,
        "maps": [(name, map_title(game.campaign, each)) for name, each in game.geography.maps.items()],
        "groups": [_group(now, each) for each in world.groups],
        "ways": list(_ways(now, group)) if group else [],
        "walks": [[hex.with_map for hex in walk] for walk in world.played[-1].walks],
        "entry": entry_html(bench, now, group.at) if group else "",
        "turns": turn_views(bench, now),
        "warnings": [each.message for each in game.warnings if each.file == opening.file],
        "due": [
            {"title": each.clock.label, "what": each.what, "late": each.late, "words": each.log}
            for each in due_entries(game, now.refs, today)
        ],
        "words": word_buttons(now),
        "checks": list(asked_checks(game.rules).items()),
        "stamina": stamina_left(group, now.sitting.position) if group and game.rules.stamina else {},
    }


def _group(now: Current, group: Group) -> dict[str, Any]:
    names = [each.name for each in group.members]
    return {
        "at": group.at.with_map,
        "label": f"{listing(names, most=3) or 'The rest'} in {group.at}",
        "member": next(iter(names), ""),
        "astray": bool(group.last_known),
    }


def _ways(now: Current, group: Group) -> Iterator[dict[str, str]]:
    game = now.game
    for direction, cell in exits(game.geography, group.at):
        step = game.rules.step(group.at, cell.hex, gait_of(group), game.world)
        hours = hours_left(game.rules, step, group, now.sitting.position, cell.hex)
        afloat = cell.terrain.water and step.way != "ship"
        yield {
            "to": cell.hex.with_map,
            "direction": direction,
            "ground": ", ".join(filter(None, (cell.terrain.name, step.way))),
            "time": "by boat" if afloat else duration(hours) if hours else "",
        }


def _time(now: Current) -> dict[str, Any]:
    """Starts and lengths are shares of the day."""
    day, position = now.game.rules.day, now.sitting.position
    hour, travelled, length = position.hour, position.travelled, duration(day.travel_hours)
    watch = next(
        (f"{capital(each.label)} watch" for each in day.watches if each.start <= hour < each.end), ""
    )
    return {
        "hour": f"{duration(hour)} after dawn" if hour else "Dawn",
        "watch": watch,
        "travel": f"{duration(travelled)} of {length} travelled"
        if travelled
        else f"{length} of travel ahead",
        "is_spent": not travel_left(now.game.rules, position),
        "watches": [(capital(each.label), each.night) for each in day.watches],
        "stretches": [
            (float(each.start / 24), float((min(each.end, Fraction(24)) - each.start) / 24), each.moving)
            for each in position.today
            if each.start < 24
        ],
    }
