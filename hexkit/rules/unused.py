"""Warns of what a campaign gives that its rules do not use, and of what they need that it lacks."""

import re
from collections.abc import Callable, Iterator

from hexkit.campaign.places import Cell
from hexkit.campaign.spellings import plain_key
from hexkit.core.names import count, listing
from hexkit.rules.parts.checks import ENCOUNTER, LOST
from hexkit.rules.rule_set import RuleSet
from hexkit.rules.sheets import sheet_of

_NEAR_NAMES = {ENCOUNTER: "encounter|monster|creature|ambush", LOST: "lost|astray"}


def unused_keys(rules: RuleSet) -> dict[str, str]:
    """Each key of a campaign's files that changes nothing under these rules, with what they lack."""
    sheets = set(map(sheet_of, rules.checks))
    lacks = {
        "threat fixed pacify": (rules.threat, "threat dice"),
        "stamina slots": (rules.stamina, "Stamina"),
        "move": (rules.uses_move, "speed in feet"),
        "pace": (rules.travel and rules.travel.paces, "paces"),
        "dense height": (rules.sight.entry, "rule for sight"),
        "difficulty": (rules.grounds.tables, "figures by terrain"),
        "searches": (rules.search and rules.search.spot_dice(), "sheet of searches"),
        "legs": ("legs" in sheets, "sheet of legs"),
        "days": (sheets - {"legs"}, "sheet of days"),
    }
    return {key: lack for keys, (part, lack) in lacks.items() if not part for key in keys.split()}


def warn_of_unused_keys(rules: RuleSet) -> None:
    """Once for each key, where it first stands."""
    for key, lack in unused_keys(rules).items():
        if places := rules.campaign.stated_keys.get(key):
            others = f", here or in {count(len(places) - 1, 'other place')}" if places[1:] else ""
            message = f"{key} is not used{others}: these rules have no {lack} (remove it)"
            rules.context.problems.warn(places[0], message)


def warn_of_near_names(rules: RuleSet) -> None:
    """A result such as "wandering monsters" or "getting lost" would leave a route without its odds."""
    results = [(check, each) for check in rules.checks for each in check.outcomes]
    for name in sorted({ENCOUNTER, LOST} - {plain_key(each) for _, each in results}):
        for check, each in results:
            words = plain_key(each)
            if re.search(_NEAR_NAMES[name], words) and not words.startswith(("no ", "not ")):
                fix = f'call it "{name}"' if check.results or check.then else f'add means = "{name}"'
                message = f'routes give no odds for "{each}", only for "{name}" ({fix})'
                place = ("check", check.name, *(["results"] if check.results else []))
                rules.context.problems.warn(rules.context.where(place), message)


def needed_tables(rules: RuleSet) -> Iterator[tuple[str, Callable[[Cell], object]]]:
    if any(check.can_meet for check in rules.checks):
        yield "table", lambda cell: cell.table
    if any("hazard" in map(plain_key, check.outcomes) for check in rules.checks):
        yield "hazards", lambda cell: cell.hazards


def warn_of_missing_tables(rules: RuleSet) -> None:
    """One warning for each map that has hexes in which there would be nothing to roll on."""
    for kind, stated in needed_tables(rules):
        for map in rules.geography.maps.values():
            cells = (rules.geography.cells[hex] for hex in map.hexes)
            bare = [c.hex for c in cells if not (stated(c) or c.safe or (c.terrain.water and not map.sea))]
            if bare:
                size, verb = count(len(bare), "hex", "hexes"), "has" if len(bare) == 1 else "have"
                fix = f'add {kind} = "name" under [defaults], or to a terrain or region'
                message = f"{size} {verb} no {kind}: {listing(bare, most=6)} ({fix})"
                rules.context.problems.warn(map.where.at("grid"), message)
