"""Mechanisms that hexkit does not ship, as TOML alone; and what is said of a file's faults."""

from fractions import Fraction

import pytest

from hexkit.play.prerolls import weather_moves
from hexkit.views.gm.builder import gm_view
from tests.games import party, problems
from tests.rules.support import column, down, each_hex, kit, own, own_problems

POINTS = """
[classes]
light = ["plains"]
moderate = ["forest", "hills"]
difficult = ["mountains", "swamp"]
[travel]
unit = "points"
per_move = "1/5"
cost = { light = 2, moderate = 3, difficult = 4, road = 2 }
[check.lost]
moving = true
hex = "worst"
chance = { light = 1, moderate = 2, difficult = 3, road = 0 }
[check.encounter]
chance = { light = 1, moderate = 2, difficult = 3 }
"""
WATCHES = """
[day]
watches = ["morning", "midday", "evening", "night"]
travel_hours = 18
season = "winter"
[travel]
unit = "watches"
cost = { plains = 1, default = 2 }
[check.event]
when = "watch"
watches = ["morning", "evening"]
results = { 1 = "encounter", 2 = "omen", 3-6 = "" }
[weather.table]
summer = { 2 = "Thunder", 3-8 = "Hot", "9+" = "Warm" }
winter = { 2 = "Snowstorm", 3-5 = "Sleet", 6-12 = "Cold" }
"""
FLOWER = """
[weather]
flower = [
  ["a", "b", "c"], ["d", "e", "f", "g"], ["h", "i", "j", "k", "l"], ["m", "n", "o", "p"], ["q", "r", "s"],
]
moves = { 12 = "N", 2-3 = "NE", 4-5 = "SE", 6-7 = "S", 8-9 = "SW", 10-11 = "NW" }
closed = { 8 = ["N"] }
"""


def test_a_budget_of_travel_points():
    played = own(POINTS, party("0000", "move = 40"), grid=column(". . F M M"), map='roads = ["0003 0004"]')
    journey = down(played, 4)
    assert [(leg.hours, leg.day) for leg in journey.legs] == [(2, 1), (3, 1), (4, 2), (2, 2)]
    assert journey.lost_chance == 1 - Fraction(3, 6) ** 2
    assert journey.encounter_chance == 1 - Fraction(5, 6) * Fraction(3, 6)
    slower = own(POINTS, party("0000", "move = 20"), grid="F")
    assert (each_hex(slower, "hours"), gm_view(slower).hexes[0].facts[0].value) == ([6], "3 points")


def test_four_watches_with_two_checks_and_weather_by_season():
    played = own(WATCHES, "[sheets]\nweather = 200", grid=column(". . F ."))
    journey = down(played, 3)
    assert (journey.hours, journey.days, journey.encounter_chance) == (24, 2, 1 - Fraction(5, 6) ** 3)
    [sheet] = gm_view(played).pack.sheets
    assert [each.watch for each in sheet.columns] == ["Morning", "Evening"]
    words = {(mark.roll, mark.word) for row in sheet.rows for [mark] in row.cells}
    assert words == {("1", "Encounter"), ("2", "Omen"), *((roll, "") for roll in "3456")}
    for turn in kit(played)["sheets"]["weather"]:
        assert turn["name"] == ("Snowstorm" if turn["roll"] == 2 else "Sleet" if turn["roll"] < 6 else "Cold")


def test_a_hex_flower_moves_wraps_and_stops():
    played = own(FLOWER, "[sheets]\nweather = 100")
    flower = played.rules.strips["default"]

    def around(cell):
        return "".join(flower.weather(flower.move(cell, way)) for way in ("N", "NE", "SE", "S", "SW", "NW"))

    assert (around(10), around(8), around(19)) == ("inokfe", "hamidq", "rlaqpo")
    ways, cell = (
        dict(zip(range(2, 13), ["NE", "NE", "SE", "SE", "S", "S", "SW", "SW", "NW", "NW", "N"], strict=True)),
        10,
    )
    for turn in weather_moves(played, "default"):
        cell = flower.move(cell, ways[turn.dice["roll"]])
        assert turn.row == cell
    assert sum(flower.long_run_shares("")) == 1
    assert kit(own(FLOWER, party(), "weather 3"))["weather"]["name"] == "c"


def test_modifiers_follow_ground_night_weather_and_pace():
    rules = WATCHES.replace("[travel]", 'night = ["evening"]\n[travel]\npaces = { normal = {}, quiet = {} }')
    rules += '[check.lost]\nwhen = "watch"\nwatches = ["evening"]\nchance = 1\n'
    rules += "modifiers = { forest = 1, night = 1, sleet = 2, quiet = -1, summer = 9 }"
    played = own(rules, party("0000"), "weather Sleet", grid=column(". . F"))
    assert [down(played, 2, pace=pace).lost_chance * 6 for pace in ("normal", "quiet")] == [5, 4]


def test_text_shows_figures_and_follows_house_rules():
    rules = POINTS + '[house]\nroad = "travel.cost.road"\n[pages]\n'
    rules += 'procedure = "A road is {road}.{weather? Roll.}{weather! No sky.} {0.__class__ }"'
    view = gm_view(own(rules, "[house]\nroad = 1")).rules
    assert view.procedure.markdown == "A road is 1.No sky. {0.__class__ }"
    assert [(each.question, each.answer, each.changed) for each in view.rulings] == [("Road", "1.", True)]


@pytest.mark.parametrize(
    ("rules", "old", "new", "line", "words"),
    [
        (WATCHES, ", default = 2", "", "cost =", "forest has no cost (add forest"),
        (WATCHES, "3-6", "4-6", "results =", 'can roll 3, which has no result (add 3 = ""'),
        (WATCHES, "3-6", "2-6", "results =", "2 has two results"),
        (WATCHES, "3-6", "3-8", "results =", "d6 cannot roll all of 3-8"),
        (WATCHES, '["morning", "evening"]', '["mornign"]', "watches =", 'did you mean "morning"'),
        (WATCHES, '"winter"', '"spring"', "[weather.table]", "no column for spring"),
        (WATCHES, "plains = 1", 'plains = "fast"', "cost =", "cannot read the number"),
        (WATCHES, "plains = 1", "plains = 0", "cost =", "out of range"),
        (WATCHES, "[check.event]", "[check.event]\nchance = 1", "[check.event]", "not clear"),
        (WATCHES, "[travel]", "[travell]", "[travell]", 'did you mean "travel"'),
        (POINTS, 'per_move = "1/5"', "", "unit =", "nothing gives the points"),
        (POINTS, "check.encounter", "check.encounters", "[check.encounters]", 'add means = "encounter"'),
        (POINTS, "check.lost", 'check."getting lost"', '[check."getting lost"]', 'add means = "lost"'),
        (POINTS, "moving = true", "modifiers = { nihgt = 1 }", "modifiers =", 'did you mean "night"'),
        (POINTS, "road = 0", "road = 7", "chance =", "cannot roll 7"),
        (POINTS, '["plains"]', '["plains", "forest"]', "moderate =", "in two classes"),
        (POINTS, "moving = true", 'die = "2x"', "die =", "cannot read the dice"),
        (POINTS, "\n[classes]", 'house.x = "day.hours"\n[classes]', "house.x", "no key to set"),
        (POINTS, "\n[classes]", 'credit = "{__class__}"\n[classes]', "credit", "unknown figure"),
        (FLOWER, '"q", ', "", "flower =", "columns of 3, 4, 5, 4 and 3"),
        (FLOWER, '"NW" }', '"W" }', "moves =", 'unknown direction "W"'),
        (
            FLOWER,
            '8 = ["N"]',
            '9 = ["N"], 4 = ["NE"], 13 = ["NW"], 12 = ["S"], 1 = ["SW"], 17 = ["SE"]',
            "flower =",
            "cell 8 (h) cannot be reached",
        ),
    ],
)
def test_a_fault_is_reported_at_its_line(rules, old, new, line, words):
    found = own_problems(rules.replace(old, new), grid=". F")
    assert any(text.startswith(line) and words in message for text, _, message in found), found


def test_terrain_that_play_brings_needs_a_cost_too():
    [(_, severity, message), *_] = own_problems(POINTS, party(), "terrain 0101 desert")
    assert severity == "error" and "desert has no" in message


@pytest.mark.parametrize(
    ("rules", "body", "log", "line", "word"),
    [
        ("troika", "[hex.0101]\nthreat = 8", "", "threat = 8", "threat"),
        ("troika", "[hex.0101]\nfixed = true", "", "fixed = true", "fixed"),
        ("troika", "move = 40", "", "move = 40", "move"),
        ("bx", "members = { Ada = 9 }", "", "members = { Ada = 9 }", "stamina"),
        ("bx", "[sheets]\nlegs = 3", "", "legs = 3", "legs"),
        ("none", 'pace = "fast"', "", 'pace = "fast"', "pace"),
        *[
            ("5e", "", word, word, word.split()[0])
            for word in ("pacify", "threat 0101 d6", "move 20", "climb", "search")
        ],
        ("troika", "", "pace fast", "pace fast", "pace"),
    ],
)
def test_what_the_rules_do_not_use_is_named(rules, body, log, line, word):
    [(text, severity, message)] = problems(party() + body, log, rules=rules)
    assert (text, severity) == (line, "warning") and word in message.split()[0]


def test_a_die_given_as_a_bare_number_has_so_many_sides():
    played = own(POINTS.replace("[check.encounter]", "[check.encounter]\ndie = 8"), grid=column(". ."))
    assert down(played, 1).encounter_chance == Fraction(1, 8)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (WATCHES.replace("3-6", "2-6"), "2 has two results"),
        (POINTS.replace("check.encounter", "check.wandering_monsters"), 'add means = "encounter"'),
        (POINTS.replace("[travel]", "[travel]\npaces = { walk = {} }"), 'like pace = "walk"'),
    ],
)
def test_a_slip_has_one_message_with_its_fix(rules, words):
    [(_, _, message)] = own_problems(rules, grid=". F")
    assert words in message


def test_paces_in_points_are_charted_as_hours():
    rules = POINTS.replace("[travel]", "[travel]\npaces = { normal = {}, forced = { times = 2 } }")
    charts = gm_view(own(rules, party("0000", "move = 40"), grid=". .")).pack.charts
    [paces] = (chart for chart in charts if chart.title.startswith("Paces"))
    assert [row[1:] for row in paces.rows] == [("2 h", "1 h")]
