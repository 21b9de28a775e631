import json
import random
from fractions import Fraction
from itertools import pairwise

import pytest

from hexkit.core.problems import InputError
from hexkit.play.planner import plan
from tests.campaign.test_calendar import CALENDAR
from tests.games import at, files_of, game, landmark, open_files, party
from tests.support import hexkit, write_files

# Hours to enter, off paths and by road, worked from the rule texts: threat dice at 30′, Troika in mild weather.
HOURS = {
    "threat-dice": {".": Fraction(8, 18), "F": Fraction(8, 12), "M": Fraction(8, 6), "road": Fraction(8, 24)},
    "troika": {".": 2, "F": 4, "M": 8, "road": 2},
}
SEA = {"maps/sea.toml": '[map]\nmode = "sea"\ngrid = "~ ~ ."\nports = ["0000 main:0001"]'}


@pytest.mark.parametrize("by", ["time", "safety"])
@pytest.mark.parametrize("rules", HOURS)
@pytest.mark.parametrize("seed", range(12))
def test_routes_cost_the_same_as_a_search_of_every_path(seed, rules, by):
    rng = random.Random(seed)
    ground = {at(f"{column:02}{row:02}"): rng.choice(".FFMM~") for row in range(3) for column in range(4)}
    start, end = at("0000"), at("0302")
    ground[start] = ground[end] = "F"
    dice = {hex: rng.choice([6, 12, 100]) for hex in ground}
    body = "[house]\nsettle_start = false\n" * (rules != "troika") + "[hex]\n"
    body += "".join(f"{hex} = {{ threat = {die} }}\n" for hex, die in dice.items())
    letters = list(ground.values())
    grid = "\n".join(" ".join(letters[row : row + 4]) for row in (0, 4, 8))
    played = game(body, grid=grid, rules=rules, map='roads = ["0100 0101 0102"]')
    road = [{at("0100"), at("0101")}, {at("0101"), at("0102")}]

    def cost(path):
        steps = [(HOURS[rules]["road" if {a, b} in road else ground[b]], b) for a, b in pairwise(path)]
        return sum(
            Fraction(hours, dice[b] if by == "safety" and rules != "troika" else 1) for hours, b in steps
        )

    def paths(path):
        if path[-1] == end:
            yield path
            return
        for hex in played.geography.neighbours(path[-1]):
            if hex not in path and ground[hex] != "~":
                yield from paths([*path, hex])

    if costs := list(map(cost, paths([start]))):
        assert cost([start, *(leg.hex for leg in plan(played, [start, end], by).legs)]) == min(costs)
    else:
        with pytest.raises(InputError, match="no route"):
            plan(played, [start, end], by)


def test_threat_dice_odds_agree_with_a_simulation():
    """At 10′ a mountain takes 4 hours: the party is in rows 1 and 2 by day, camps in 2, and goes on to 3."""
    body = (
        party("0000", "move = 10")
        + "[hex]\n0001 = { threat = 8 }\n0002 = { threat = 12 }\n0003 = { threat = 10 }"
    )
    journey = plan(game(body, grid="M\nM\nM\nM"), [at("0000"), at("0003")])
    watches, rng = [8, 12, 12, 12, 12, 12, 10], random.Random(1)
    met = sum(any(rng.randint(1, die) == 1 for die in watches) for _ in range(20_000))
    assert journey.encounter_chance == 1 - Fraction(7, 8) * Fraction(11, 12) ** 5 * Fraction(9, 10)
    assert abs(met / 20_000 - journey.encounter_chance) < 0.01
    assert (journey.hours, journey.days, [leg.camps for leg in journey.legs]) == (
        12,
        2,
        [(), (), (at("0002"),)],
    )
    assert "10 h, 2 days" in journey.notes[0]  # an hour at double pace on each of two days


def test_troika_odds_agree_with_a_simulation():
    played = game(party("0000", "members = { Ada = 3 }"), grid=".\n.\n.", rules="troika")
    journey, rng = plan(played, [at("0000"), at("0002")]), random.Random(1)
    met = sum(any(rng.randint(1, 6) == 1 for _ in range(2 + 4)) for _ in range(20_000))
    assert abs(met / 20_000 - journey.encounter_chance) < 0.01


def test_a_safe_hex_has_no_checks():
    assert plan(game("[hex]\n0001 = { safe = true }"), [at("0000"), at("0001")]).encounter_chance == 0


@pytest.mark.parametrize(("house", "days"), [("", 2), ("ship_hexes_per_day = 3", 1)])
def test_a_ship_makes_one_check_a_day(house, days):
    journey = plan(game(f"[house]\n{house}", files=SEA), [at("0001"), at("sea:0200")])
    assert (journey.days, journey.encounter_chance) == (days, 1 - Fraction(11, 12) ** days)


def test_no_double_pace_where_the_house_forbids_it():
    assert plan(game("[house]\ndouble_pace_hours = 0"), [at("0000"), at("0005")]).notes == ()


def test_neighbouring_waypoints_are_joined_directly():
    played = game(grid=". .\nM .", map='roads = ["0000 0100 0001"]')
    assert [leg.hex for leg in plan(played, [at("0000"), at("0001")]).legs] == [at("0001")]


def test_the_command(tmp_path):
    body = party("0000", "members = { Ada = 9 }") + landmark('"sea:0200"', "Gull Rock")
    write_files(tmp_path, files_of(body, grid=". ~\nH ~", rules="troika", files=SEA))
    route = json.loads(hexkit("route", tmp_path, "0000", "gull rock", "--json").stdout)
    assert route["hexes"] == ["0000", "0001", "sea:0000", "sea:0100", "sea:0200"]
    assert (route["hours"], route["legs"][-1]["stamina"]) == (10, {"Ada": 5})
    assert "10 h of travel: 2 days, 1 camp" in hexkit("route", tmp_path, "0000", "sea:0200").stdout
    for end, words in ("0100", "0100 is water"), ("0909", "off the map"), ("99", "not a hex"):
        refused = hexkit("route", tmp_path, "0000", end)
        assert refused.exit_code == 1 and words in refused.stderr
    assert hexkit("route", tmp_path, "0000").exit_code == 2


SEASONAL = """
[day]
travel_hours = 8
[travel]
unit = "hours"
cost = { default = 8 }
[check.encounter]
when = "WHEN"
chance = 1
modifiers = { summer = 2 }
"""


@pytest.mark.parametrize("when", ["day", "hex"])
def test_a_journey_over_a_change_of_season_has_each_days_own_odds(when):
    calendar = CALENDAR.replace("28 Thaw", "29 Sowing")
    files = files_of(party("0000") + calendar, rules="own.toml")
    files["campaign.toml"] = files["campaign.toml"].replace('hazards = "open"', "")
    files["own.toml"] = f'name = "own"\ntitle = "Own"\n{SEASONAL.replace("WHEN", when)}'
    journey = plan(open_files(files), [at("0000"), at("0003")])
    assert journey.encounter_chance == 1 - Fraction(5, 6) ** 2 * Fraction(3, 6)
    assert "Summer begins on day 3 of the journey." in journey.notes


def test_a_day_of_rest_has_a_row_of_its_own(tmp_path):
    # Under B/X a party crosses three hexes of plains a day, and rests after six days.
    write_files(tmp_path, files_of(party("0000"), grid="\n".join("." * 21), rules="bx"))
    rows = [line.split()[:3] for line in hexkit("route", tmp_path, "0000", "0020").stdout.splitlines()]
    start = rows.index(["6", "0018", "plains"]) + 1
    assert rows[start : start + 3] == [["0018", "camp"], ["7", "0018", "rest"], ["8", "0019", "plains"]]
