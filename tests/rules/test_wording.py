"""What the pack, the players and `check` are told of cards, weather and sight."""

from fractions import Fraction

import pytest

from hexkit.campaign.table_reading import read_table
from hexkit.core.plurals import after_one
from hexkit.core.problems import Problems, Where
from hexkit.core.rolls import Rolls
from hexkit.core.tables import roll_text
from hexkit.generate.dealing import Dealer
from hexkit.generate.filling import Scope
from hexkit.generate.library import read_library
from hexkit.play.planner import plan
from hexkit.views.audience import player_view
from hexkit.views.gm.builder import gm_view
from tests.games import at, game, landmark, party, problems
from tests.rules.support import kit


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        (" candle moths, laying", " candle moth, laying"),
        (" owl’s men in boats", " owl’s man in boats"),
        (" **Wolves** are here", " **Wolf** is here"),
        (" soap mummies", " soap mummy"),
        (" zombies", " zombie"),
        (" men-at-arms", " man-at-arms"),
        (" ogre-mages", " ogre-mage"),
        (" witches", " witch"),
        (" wild horses", " wild horse"),
        (" days' food", " day's food"),
        (" wolves attack the camp", " wolf attacks the camp"),
        (" candles each", " candle each"),
        *[
            (many, f" of the{many}")
            for many in (
                " hatpins, which count as nails",
                " knights who scatter and hide",
                " soot cutters, pinching one another",
                " outfits, each nearly your size",
                " [[Goblins]]",
                " [[Warren|cave rats]], asleep",
            )
        ],
        *[
            (same, same)
            for same in (" gp in coins", " deer", " ibis", " brass bus", " [[Ogre]]", "0 rats", " dozen eggs")
        ],
    ],
)
def test_a_noun_after_a_rolled_one(typed, mended):
    assert after_one(typed) == mended


@pytest.mark.parametrize(
    ("row", "rolled"),
    [
        ("**1d1** removers", "**1** remover"),
        ("1d1 _removers_", "1 _remover_"),
        ("1d1\u00a0removers", "1\u00a0remover"),
        ("1d1 [beasts], asleep", "1 wolf, asleep"),
        ("1d1 [size] rats", "1 giant rat"),
        ("[few] removers", "1 remover"),
        ("There are [1d1] rats in [1d1] sacks", "There is 1 rat in 1 sack"),
        ("Room [1d1] holds rats", "Room 1 holds rats"),
        ("There are [1d1+10] rats", "There are 11 rats"),
    ],
)
def test_the_words_round_a_rolled_one_agree_however_the_row_is_made(row, rolled):
    rows = {"beasts": "wolves", "size": "giant", "few": "[1d1]"}
    tables = {name: read_table(name, text, Where("t"), Problems()) for name, text in rows.items()}
    assert roll_text(row, tables, Rolls(1)).text == rolled


def test_the_generator_mends_a_rolled_one():
    scope = Scope(Dealer(read_library(""), Rolls(1)))
    assert (
        scope.write("[1d1] herons are here, with [1d1] eggs.").sentences() == "One heron is here, with 1 egg."
    )


@pytest.mark.parametrize("rules", ["threat-dice", "troika"])
def test_a_pedlar_has_no_lair_and_tracks_have_no_mien(rules):
    body = '[creature.goblins]\nmien = ["a", "b", "c", "d", "e", "f"]\n[sheets]\ndeck = 150'
    [deck] = gm_view(game(body, rules=rules)).pack.decks
    assert {card.text.markdown.split()[-1] for card in deck.cards if card.lair} == {"goblins"}
    goblins = [card for card in deck.cards if card.creature]
    assert all(bool(card.mien) == (card.distance != "Tracks or trace") for card in goblins)


def test_a_sail_of_two_d10_hexes_is_2_days_and_19_percent_either_way():
    sea = {"maps/sea.toml": '[map]\nmode = "sea"\ngrid = "~ ~ ~"\nports = ["0000 main:0000"]'}
    played, ends = game(files=sea, defaults="threat = 10"), [at("0000"), at("sea:0200")]
    for journey in plan(played, ends), plan(played, ends[::-1]):
        assert (journey.days, journey.encounter_chance) == (2, Fraction(19, 100))


def test_daily_weather_is_printed_by_day_with_its_dice():
    [sheet] = gm_view(game(party() + "[weather]", "day 5 weather 3")).pack.weather
    assert sheet.moves[0].label == "6" and "d66" in sheet.strip.when


@pytest.mark.parametrize(
    ("rules", "logs", "warned"),
    [
        ("threat-dice", ["camp camp"], True),
        ("threat-dice", ["camp weather 3 camp camp"], False),
        ("threat-dice", ["weather 3 day 20"], True),
        ("threat-dice", ["camp camp", "camp weather 2"], False),
        ("troika", ["day 20"], False),
    ],
)
def test_weather_that_a_log_leaves_standing(rules, logs, warned):
    found = problems(party() + "[weather]", *logs, rules=rules)
    assert ["weather has not changed" in message for _, _, message in found] == ([True] if warned else [])


@pytest.mark.parametrize(
    ("rules", "keys", "seen"),
    [
        ("troika", {"visibility": "obvious"}, True),
        ("troika", {"visibility": "obvious", "height": "none"}, False),
        ("troika", {}, False),
        ("threat-dice", {"visibility": "obvious"}, False),
    ],
)
def test_an_obvious_landmark_is_low_where_the_rules_show_low_things(rules, keys, seen):
    played = game(party() + landmark("0304", "Mill", **keys), rules=rules)
    assert bool(list(played.world.knowledge.sighted)) == seen


def test_the_players_times_use_each_terrains_own_strip():
    body = (
        party("0000") + '[weather.strips]\npeaks = ["Storm", "Storm"]\n[terrain.mountains]\nweather = "peaks"'
    )
    played = game(body, rules="troika", grid=". M")
    rows = {row[0]: row[1:3] for row in player_view(played).travel_times.rows}
    assert (rows["Plains"], rows["Mountains"]) == (("Mild", "2 h"), ("Storm", "12 h"))
    assert kit(played)["hexes"]["0100"]["hours"] == 12


def test_troikas_journeys_state_their_assumptions():
    body = party("0000", "members = { Ada = 9 }") + landmark("0303", "Inn", visibility="known")
    [journey] = gm_view(game(body, rules="troika")).pack.journeys
    assert all(words in journey.assumes for words in ("dawn", "8 h", "(Mild)", "none regained", "never lost"))
