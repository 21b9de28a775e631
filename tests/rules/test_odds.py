"""Each planner's odds, against a walk that goes a minute at a time and then tries every face of every die.

The same walk, made through `due`, must read the printed sheets.
"""

import random
from fractions import Fraction
from itertools import pairwise
from math import prod

import pytest
from msgspec.structs import replace

from hexkit.play.planner import plan
from hexkit.rules.due import asked_checks, due
from hexkit.rules.position import Position
from hexkit.rules.registry import RULE_SETS
from tests.games import at, game, party
from tests.rules.support import column, down, kit

MINUTES = {
    "bx": {".": 120, "F": 180, "M": 240},
    "5e": {".": 120, "F": 120, "M": 160},
    "cairn": {".": 240, "F": 480, "M": 960},
    "troika": {".": 120, "F": 240, "M": 480},
    "threat-dice": {".": 20, "F": 30, "M": 60},
}


def rolls_made(rules, terrains):
    """Each die rolled, as (its sides, the faces that are an encounter, those that are lost)."""
    minutes = [terrain for terrain in terrains for _ in range(MINUTES[rules][terrain])]
    if rules == "troika":  # a d6 and its second roll, as one d36
        return [(36, range(1, 7), [1])] * (len(minutes) // 60)
    length, dice = 960 if rules == "cairn" else 480, []
    days = [minutes[start : start + length] for start in range(0, len(minutes), length)]
    for number, day in enumerate(days, 1):
        camps = number < len(days)
        if rules == "bx":
            lost, encounter = {".": (1, 1), "F": (2, 2), "M": (2, 3)}[day[0]]
            dice += (6, range(1, encounter + 1), []), (6, [], range(1, lost + 1))
            if camps and number % 6 == 0:
                dice.append((6, range(1, {".": 2, "F": 3, "M": 4}[day[-1]]), []))
        elif rules == "5e":
            dice += [(20, [18, 19, 20], [])] * (2 if camps else 1)
        elif rules == "cairn":
            for watch in filter(None, (day[:480], day[480:])):
                dice += (6, [1], []), (6, [], [1, 2, 3] if "M" in watch else [1, 2] if "F" in watch else [])
            dice += [(6, [1], [])] if camps else []
        else:
            middles = (120, 360, 600, 840, 1080, 1320) if camps else (120, 360) if day[240:] else (120,)
            dice += [({".": 20, "F": 12, "M": 10}[day[:middle][-1]], [1], []) for middle in middles]
    return dice


def played_on(rules, terrains):
    body = (
        party("0000", "move = 40" if rules in ("bx", "threat-dice") else "")
        + "[sheets]\ndays = 40\nlegs = 40\n"
    )
    body += "[terrain]\nplains.threat = 20\nmountains.threat = 10" if rules == "threat-dice" else ""
    return game(body, rules=rules, grid=column(" ".join([".", *terrains])))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("rules", MINUTES)
def test_the_odds_are_exact(rules, seed):
    rng = random.Random(seed)
    terrains = rng.choices(".FM", k=rng.randint(1, 40))
    journey, dice = down(played_on(rules, terrains), len(terrains)), rolls_made(rules, terrains)
    for chance, kind in (journey.encounter_chance, 1), (journey.lost_chance, 2):
        quiet = prod(sum(face not in die[kind] for face in range(1, die[0] + 1)) for die in dice)
        assert chance == 1 - Fraction(quiet, prod(die[0] for die in dice))


def read(played, *steps):
    """The readings of each action. A number is a step to that row."""
    group, position, readings = played.world.groups[0], Position(), []
    for step in steps:
        action, to = ("step", at(f"00{step:02}")) if isinstance(step, int) else (step, None)
        now = due(played.rules, played.world, played.rolls, group, position, action, to)
        group, position = replace(group, at=to or group.at), now.position
        readings.append(now.readings)
    return readings


def titles(readings):
    return [[each.title for each in action] for action in readings]


def test_threat_watches_fall_due_at_mid_watch_and_in_camp():
    played = played_on("threat-dice", "MMM")
    readings = read(played, 1, 2, "search", "search", "camp", "rest", "pacify")
    sheets = kit(played)["sheets"]
    assert [len(each) for each in readings] == [0, 1, 1, 2, 4, 6, 1]
    watches = [each for action in readings for each in action if each.sheet == "watches"]
    boxes = sheets["watches"][0] + sheets["watches"][1]
    assert [(each.roll, bool(each.result)) for each in watches] == [(str(n or ""), n >= 10) for n in boxes]
    assert [each.moving for each in watches[:3]] == [True, True, False]
    assert [readings[n][0].roll for n in (2, 3)] == [str(n or "") for n in sheets["searches"][:2]]
    assert readings[-1][0].log == ("" if sheets["pacify"][0] >= 10 else "pacify")


def test_troika_legs_are_read_as_far_as_the_hours_spent():
    played = played_on("troika", "MF" * 10)
    readings, legs = read(played, *range(1, 21)), kit(played)["sheets"]["legs"]
    for action, leg, hours in zip(readings, legs, [8, 4] * 10, strict=False):
        events = [each for each in action if each.sheet == "legs" and each.result]
        assert [each.result for each in events] == [each["event"] for each in leg if each["hour"] <= hours]
        assert all(bool(each.deck) == (each.result in ("wandering", "lair", "hazard")) for each in events)
    assert any(each.log.startswith("weather ") for action in readings for each in action)


def test_bx_checks_once_a_day_and_is_never_lost_in_camp():
    played = played_on("bx", "MF")
    readings, days = read(played, 1, 2, "camp", "rest", "foraging"), kit(played)["sheets"]["watches"]
    assert titles(readings) == [["Lost", "Encounter"], [], [], ["Encounter"], ["Foraging"]]
    assert [bool(each.result) for each in readings[0]] == [days[0][0] <= 2, days[0][1] <= 3]
    assert readings[3][0].roll == str(days[1][1])


def test_cairn_rolls_twice_by_night_and_the_weather_at_dawn():
    played = played_on("cairn", "FFF")
    readings = read(played, 1, 2, 3, "camp")
    assert titles(readings)[2:] == [["Event, night", "Event, night, again", "Lost, night"], ["Weather"]]
    assert readings[3][0].text == kit(played)["sheets"]["weather"][0]["name"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_action_can_be_taken_under_every_rule_set(rules):
    played = played_on(rules, "F")
    readings = read(played, 1, "camp", "rest", "search", *asked_checks(played.rules))
    assert any(readings) == (rules != "none")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_of_equally_good_routes_the_straightest_is_taken(rules):
    played = game(rules=rules, grid=column(" ".join(["." * 13] * 13)).replace(".", ". "))
    for start, end in pairwise(map(at, ("0006", "1206", "0300", "1112", "0011"))):
        route, layout = [leg.hex for leg in plan(played, [start, end]).legs], played.geography.layout(start)
        line = layout.line(start, end)[1:]
        assert all(layout.distance(a, b) <= 1 for a, b in zip(route, line, strict=True))
    assert {leg.hex.row for leg in plan(played, [at("0006"), at("1206")]).legs} <= {5, 6}
