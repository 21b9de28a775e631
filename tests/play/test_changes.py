"""Words that change the world, and what the players know of each change."""

import json
import re

import pytest

from hexkit.play.planner import plan
from hexkit.render.kit import gm_outputs, players_outputs
from hexkit.views.audience import player_view
from hexkit.views.gm.builder import gm_view
from hexkit.views.gm.kit_json import kit_json
from hexkit.views.gm.maps import gm_map
from hexkit.views.gm.recap import recap
from hexkit.views.map_view import MapCell, MapEdge, MapFlag, MapMark, MapRegion
from tests.games import at, game, landmark, numbers, party, problems

BURNS = """
[region.Dips]
hexes = "0304-0305"
[tables]
looters = "looters"
[change."Mill burns"]
gm = "Unless they pay."
log = 'destroy "Mill"'
hex.0304 = { players = "Ash.", table = "looters" }
landmark.Mill = { players = "Chimneys.", gm = "Six survive." }
region.Dips = { table = "looters" }
[[change."Mill burns".hex.0305.landmarks]]
name = "Refuge"
visibility = "obvious"
"""
BODY = (
    party(more='members = ["Ada", "Bok"]')
    + landmark("0304", "Mill", visibility="obvious", players="It turns.")
    + landmark("0606", "Eyrie", alias="The Nest")
    + BURNS
)


def played(*logs, body="", **parts):
    return game(BODY + body, *logs, **parts)


def places(*logs, **parts):
    return {each.ref.label: each for each in player_view(played(*logs, **parts)).places}


def entry(view, number):
    return next(each for each in view.hexes if each.hex == at(number))


def test_a_named_change_takes_the_campaigns_keys():
    hexes = json.loads(kit_json(played('happen "Mill burns"')))["hexes"]
    assert hexes["0304"]["landmarks"] == [
        {"name": "Mill", "gm": "Six survive.", "found": False, "destroyed": True}
    ]
    assert [hexes[number]["table"] for number in ("0303", "0304", "0305")] == ["open", "looters", "looters"]
    assert [each["name"] for each in hexes["0305"]["landmarks"]] == ["Refuge"]
    assert "looters" not in json.loads(kit_json(played("camp")))["sheets"]["decks"]


@pytest.mark.parametrize(
    ("log", "text", "ruined", "day"),
    [
        ('0304 camp 0303 camp happen "Mill burns" camp', "It turns.", False, 2),
        ('0304 camp happen "Mill burns"', "Chimneys.", True, 2),
        ('0304 0303 happen "Mill burns" camp camp 0304', "Chimneys.", True, 3),
        ('0304 0303 happen "Mill burns" camp news "Mill"', "Chimneys.", True, 2),
        ('0304 split "Ada" 0303 happen "Mill burns"', "Chimneys.", True, 1),
    ],
)
def test_the_players_know_a_place_as_they_last_saw_it(log, text, ruined, day):
    mill = places(log)["Mill"]
    assert (mill.text.markdown, mill.ruined, mill.day) == (text, ruined, day)


def test_the_gm_is_told_where_they_are_out_of_date():
    log = '0304 0303 camp happen "Mill burns" terrain 0304 swamp trail "0304 0305"'
    mill = entry(gm_view(played(log)), "0304")
    assert mill.out_of_date == (
        "They have it as plains, from day 1.",
        "Their map lacks the new trail.",
        "They have the hex’s text of day 1.",
        "They have Mill as it was on day 1: still standing, with its old text.",
    )
    assert (mill.history[0].day, mill.history[0].text) == (1, "The party came here")
    assert (2, "Mill (0304) was destroyed", "Mill burns") in [(e.day, e.text, e.cause) for e in mill.history]
    assert entry(gm_view(played(log, "0304")), "0304").out_of_date == ()


def test_terrain_and_paths_are_learned_when_next_seen():
    change = 'goto 0000 terrain 0302 swamp road "0302 0402"'
    before, after = (player_view(played(*logs)) for logs in ([change], [change, "goto 0303"]))
    assert (entry(before, "0302").terrain, entry(before, "0302").paths) == ("plains", ())
    assert (entry(after, "0302").terrain, entry(after, "0302").paths) == ("swamp", ("Road NE",))


def test_build_and_rebuild():
    assert places('build "Fort Ada" castle')["Fort Ada"].icon == "castle"
    assert places('build "Fort Ada" 0304')["Fort Ada"].hex.label == "0303"
    assert not places('0304 destroy "Mill" build "Mill"')["Mill"].ruined


def test_both_names_work_after_a_rename_and_the_journal_keeps_the_old_one():
    files = {
        "sessions/1.toml": 'log = "0304 0303"\nplayers = "At the [[Mill]]."',
        "sessions/2.toml": 'log = \'rename "Mill" "Bok’s Rest"\'\nplayers = "[[Mill]], [[Bok’s Rest]]"',
        "sessions/3.toml": 'log = \'news "Bok’s Rest" news "Mill"\'',
    }
    view = player_view(played(files=files))
    [place] = view.places
    link = f"(hexkit:place/{place.ref.id})"
    assert place.ref.label == "Bok’s Rest"
    assert [each.recap.markdown for each in view.journal[:2]] == [
        f"At the [Mill]{link}.",
        f"[Bok’s Rest]{link}, [Bok’s Rest]{link}",
    ]
    assert [each.label for each in view.journal[0].places] == ["Mill"]


def test_an_unseen_change_of_name_leaves_links_alone():
    body = '[hex.0303]\nplayers = "[[Mill]] [[Eyrie]] [[Lich Hall]]"\n[change.x]\nlandmark.Mill = { alias = "Inn" }\n'
    body += 'landmark.Eyrie = { name = "Lich Hall", alias = "The Hall" }'
    view = player_view(played('happen "x"', "camp", body=body))
    assert entry(view, "0303").text.markdown == "Mill The Nest The Hall"


def test_a_note_is_the_gms_and_a_tell_is_everybodys():
    after = played('note "Bridge out." camp tell "A rope, for [[Eyrie]]."')
    assert [(each.day, each.public) for each in entry(gm_view(after), "0303").notes] == [
        (1, False),
        (2, True),
    ]
    [told] = entry(player_view(after), "0303").notes
    assert (told.day, told.text.markdown) == (2, "A rope, for The Nest.")


@pytest.mark.parametrize("rules", ["threat-dice", "troika"])
@pytest.mark.parametrize(
    ("log", "keyed"),
    [
        ("terrain 0304 mountains", {"grid": "\n".join([". " * 7] * 4 + [". . . M . . ."] + [". " * 7] * 2)}),
        ("terrain 0304 water", {"grid": "\n".join([". " * 7] * 4 + [". . . ~ . . ."] + [". " * 7] * 2)}),
        ('road "0303 0306"', {"map": 'roads = ["0303 0306"]'}),
        ('trail "0303 0304 0305"', {"map": 'trails = ["0303 0304 0305"]'}),
    ],
)
def test_a_change_counts_as_if_it_had_been_keyed(rules, log, keyed):
    changed, twin = played(f"{log} goto 0303", rules=rules), played("goto 0303", rules=rules, **keyed)
    route = [at("0303"), at("0306")]
    assert plan(changed, route) == plan(twin, route)
    assert kit_json(changed) == kit_json(twin)
    ours, theirs = gm_view(changed), gm_view(twin)
    assert [(e.facts, e.outlook, e.paths) for e in ours.hexes] == [
        (e.facts, e.outlook, e.paths) for e in theirs.hexes
    ]
    assert (ours.pack.charts, ours.pack.next_legs) == (theirs.pack.charts, theirs.pack.next_legs)


def test_each_sessions_map_is_as_it_was_then():
    after = played("0304", 'destroy "Mill" lair "rats" threat 0304 d6', 'terrain 0304 swamp road "0304 0305"')

    def spans(map, kind, *fields):
        here = (
            each
            for each in map.ever(kind)
            if at("0304") in (getattr(each, "hex", 0), getattr(each, "start", 0))
        )
        return sorted(
            (each.since, each.until or 9, *(getattr(each, field) for field in fields)) for each in here
        )

    ours, theirs = gm_map(after, "main"), player_view(after).maps[0]
    die = gm_map(played(), "main").cells[0].badge
    assert spans(ours, MapCell, "terrain", "badge") == [
        (0, 2, "plains", die),
        (2, 3, "plains", "d6"),
        (3, 9, "swamp", "d6"),
    ]
    assert spans(ours, MapMark, "state", "ruined") == [
        (0, 1, "obvious", False),
        (1, 2, "known", False),
        (2, 9, "known", True),
        (2, 9, "lair", False),
    ]
    assert spans(theirs, MapCell, "terrain") == [(0, 3, "plains"), (3, 9, "swamp")]
    assert spans(theirs, MapMark, "ruined") == [(1, 2, False), (2, 9, True)]
    assert spans(ours, MapEdge, "kind") == spans(theirs, MapEdge, "kind") == [(3, 9, "road")]


def test_the_journal_the_pack_and_the_summary_tell_of_a_change():
    after = played('0304 destroy "Mill" build "Fort"')
    line = "Day 1: entered 0304 (plains); Mill (0304) was destroyed; Fort (0304) was built."
    view = gm_view(after)
    assert (view.sessions[0].story, recap(after)[1].strip()) == ((line,), line)
    assert [each.text for each in view.pack.changes if each.kind == "Landmarks"] == [
        "Mill: destroyed",
        "Fort: built",
    ]


def test_the_pack_has_the_gms_notes_and_the_prepared_changes():
    files = {"sessions/1.toml": 'log = "camp"\ngm = "They owe Tog."', "sessions/2.toml": 'gm = "Ambush."'}
    pack = gm_view(played(files=files)).pack
    assert [each.text.markdown for each in pack.notes] == ["Ambush.", "They owe Tog."]
    assert [each.name for each in pack.prepared] == ["Mill burns"]
    assert gm_view(played('happen "Mill burns"')).pack.prepared == ()


def test_astray_and_bearings():
    lost = played('astray 0304 0305 tell "Rope."')
    assert lost.world.groups[0].at == at("0305")
    view = player_view(lost)
    assert [(str(flag.hex), flag.lost) for flag in view.maps[0].flags] == [("0303", True)]
    assert view.hexes == player_view(played("astray")).hexes
    found = player_view(played('astray 0304 0305 tell "Rope."', "bearings"))
    assert [(str(flag.hex), flag.lost) for flag in found.maps[0].flags] == [("0305", False)]
    assert numbers(each.hex for each in found.hexes if each.state == "visited") == "0303 0304 0305"
    assert ([each.ref.label for each in found.places], len(entry(found, "0305").notes)) == (["Mill"], 1)


def test_lost_groups_that_rejoin_know_whom_either_has_met():
    log = 'split "Ada" astray meet "Ibb" with "Bok" astray join news "Ibb"'
    warnings = played(log, body='[person.Ibb]\nplayers = "A ferryman."').warnings
    assert not [each for each in warnings if "Ibb" in each.message]


def test_what_a_lost_group_saw_does_not_replace_fresher_news():
    log = 'split "Ada" astray 0304 0305 with "Bok" 0304 destroy "Mill" with "Ada" bearings'
    assert places(log)["Mill"].ruined
    assert list(places('astray 0304 0305 rename "Mill" "Rest" bearings')) == ["Rest"]


def test_hide_forgets_what_was_seen_only_from_there():
    seen = played("0304 0303 hide 0304").world.knowledge.seen
    assert numbers(seen) == "0203 0204 0302 0303 0403 0404"


@pytest.mark.parametrize("first", ["", "astray"])
def test_a_landmark_that_is_hidden_again_must_be_found_again(first):
    assert "The Nest" not in places(f'{first} goto 0606 found "Eyrie" goto 0303 hide 0606 goto 0606 bearings')


@pytest.mark.parametrize(
    ("log", "walks"),
    [
        ('split "Ada" 0304 with "Bok" 0302 with "Ada" 0305', ["0303 0304 0305", "0303 0302"]),
        ("0304 0305 0306 hide 0304", ["0303", "0305 0306"]),
        ("0304 goto 0000 0001", ["0303 0304", "0000 0001"]),
    ],
)
def test_separate_walks_are_not_joined(log, walks):
    [session] = player_view(played(log)).journal
    assert [" ".join(ref.label for ref in walk) for walk in session.walks] == walks


def test_a_past_flag_is_on_the_map_where_that_session_ended():
    sea = {"maps/sea.toml": '[map]\nmode = "sea"\ngrid = "~ ~ ~"\nports = ["0000 main:0303"]'}
    view = player_view(played("sea:0000", "camp", "goto main:0304", files=sea))
    flags = [(str(each.hex), each.since, each.until) for map in view.maps for each in map.ever(MapFlag)]
    assert sorted(flags) == [("0303", 0, 1), ("0304", 3, None), ("sea:0000", 1, 3)]
    assert [each.map for each in view.journal] == ["sea", "sea", "main"]


def test_each_group_has_its_journeys_and_its_weather():
    body = '[weather.strips]\ndefault = "Fair\\nRain"\nfen = "Fog\\nMist"\n[hex.0302]\nweather = "fen"\n'
    view = gm_view(played('0304 0303 split "Ada" 0302', body=body))
    assert [(each.group, len(each.route)) for each in view.pack.journeys] == [
        ("Ada in 0302", 2),
        ("Bok in 0303", 1),
    ]
    assert [(each.strip.name, each.over) for each in view.pack.weather] == [
        ("fen", "Ada in 0302"),
        ("default", "Bok in 0303"),
    ]
    assert [each.weather in ("Fog", "Mist") for each in view.party.groups] == [True, False]


@pytest.mark.parametrize(
    ("line", "severity", "words"),
    [
        ('destroy "Mill" destroy "Mill"', "error", "is a ruin already (remove this"),
        ('destroy "Mil"', "error", 'did you mean "Mill"'),
        ('happen "Mill burn"', "error", 'did you mean "Mill burns"'),
        ('0304 build "Mill"', "error", "another name"),
        ('build "Fort" castel', "error", 'did you mean "castle"'),
        ("build Fort Ada", "error", 'write "Fort Ada"'),
        ('build ""', "error", "name is empty"),
        ('rename "Mill"', "error", "write it like"),
        ("terrain 0304 swomp", "error", 'did you mean "swamp"'),
        ('road "0303"', "error", "two hexes or more"),
        ('trail "0303 0909"', "error", "off the map"),
        ("note bridge", "error", "write it like"),
        ("terrain 0304 plains", "warning", "plains already"),
        ('news "Eyrie"', "warning", "do not know"),
        ("bearings", "warning", "not astray"),
        ('tell "The Eyrie is near."', "warning", 'true name "Eyrie"'),
        ('note "See [[Mil]]."', "warning", 'did you mean "Mill"'),
    ],
)
def test_a_word_that_cannot_apply(line, severity, words):
    [found] = problems(BODY, f"camp\n{line}")
    assert found[:2] == (line, severity)
    assert words in found[2]


@pytest.mark.parametrize(
    ("changes", "line", "words"),
    [
        ("[change.a]\n{}", "log = 'happen \"a\"'", '"a" includes itself (remove'),
        (
            "[change.a]\n{}\n[change.b]\nlog = 'happen \"a\"'",
            "log = 'happen \"b\"'",
            "includes itself, through",
        ),
        ("[change.a]\n{}", "log = 'trail \"0303 0909\"'", "off the map"),
        ("[change.a]\n{}", "log = 'goto 0000'", "cannot move the party"),
        ("[change.a]\n{}", "log = 'destroy \"Mil\"'", 'did you mean "Mill"'),
        ("[change.a]\n{}", 'landmark.Mil = { gm = "x" }', 'did you mean "Mill"'),
        ("[change.a]\n{}", 'region.Dip = { gm = "x" }', 'did you mean "Dips"'),
    ],
)
@pytest.mark.parametrize("log", ["camp", 'happen "a"'])
def test_a_change_that_cannot_happen(changes, line, words, log):
    [found] = problems(BODY + changes.replace("{}", line), log)
    assert found[:2] == (line, "error")
    assert words in found[2]


def test_an_error_in_a_change_says_where_it_was_made_to_happen():
    first, _ = problems(BODY, 'happen "Mill burns"', 'camp\nhappen "Mill burns"')
    assert first[0] == "log = 'destroy \"Mill\"'"
    assert first[2].startswith('when "Mill burns" happens at sessions/02.toml:3, "Mill" is a ruin already')


@pytest.mark.parametrize(
    ("log", "die"),
    [
        ("terrain 0303 glass", 8),
        ("pacify terrain 0303 swamp", 20),
        ('pacify happen "back"', 12),
        ('happen "spread"', 10),
    ],
)
def test_a_die_follows_a_change_only_where_the_change_gives_one(log, die):
    body = '[terrain.glass]\nlike = "desert"\nthreat = 8\n[change.back]\nhex.0303 = { threat = 12 }\n'
    body += '[region.Fen]\nhexes = "0000"\nthreat = 10\n[change.spread]\nregion.Fen = { hexes = "0000 0303" }'
    assert json.loads(kit_json(played(log, body=body)))["hexes"]["0303"]["threat"] == die


def test_the_pack_prints_the_latest_of_each_new_text():
    body = '[change.later]\nhex.0304 = { players = "Grass, by [[Mill]]." }'
    changes = gm_view(played('happen "Mill burns"', 'happen "later"', body=body)).pack.changes
    assert [(each.text, each.wording.markdown, each.new) for each in changes if each.kind == "New text"] == [
        ("The hex, for the players", "Grass, by [Mill](hexkit:place/0304.mill).", True),
        ("Mill, for the players", "Chimneys.", False),
        ("Mill", "Six survive.", False),
    ]


def test_an_earlier_map_keeps_a_region_to_the_hexes_then_known_to_be_in_it():
    body = party() + '[region.Fen]\nhexes = "0303 0302"\nplayers = "Wet."\n'
    body += '[change.Flood]\nregion.Fen = { hexes = "0303 0304" }'
    map = player_view(game(body, "0302 0303 0304 0303", 'happen "Flood" 0304', "0303 0302")).maps[0]
    assert sorted((each.since, numbers(each.hexes)) for each in map.ever(MapRegion)) == [
        (0, "0302 0303"),
        (2, "0302 0303 0304"),
        (3, "0303 0304"),
    ]


def test_a_ruins_pages_show_a_ruin():
    after = played('0304 destroy "Mill"')
    files = {each.path: each.job for each in gm_outputs(after, ["site"]) + players_outputs(after)}
    for page in "gm/hex/0304", "gm/places", "players/hex/0304", "players/place/0304.mill", "players/places":
        icon = re.search(r"assets/art/ruin-\w+.svg", files[f"{page}.html"].run().decode())[0]
        assert f"{page.partition('/')[0]}/{icon}" in files
    assert files[f"gm/{icon}"].run() != files[f"gm/{icon.replace('ruin-', 'icon-')}"].run()


@pytest.mark.parametrize(
    ("typed", "name"), [("F", "forest"), ("f", "forest"), ("X", "jungle"), ("~", "swamp")]
)
def test_terrain_takes_a_letter_of_the_grid(typed, name):
    later = f"[change.Later]\nlog = 'terrain 0101 {typed}'"
    after = game(
        party() + later, f"terrain 0304 {typed} 0302", map='legend = { X = "jungle", "~" = "swamp" }'
    )
    assert after.geography.cells[at("0304")].terrain.name == name


def test_the_outlook_calls_a_ruin_a_ruin():
    body = party() + landmark("0304", "Spire", icon="tower", height="high", visibility="obvious")
    standing, fallen = (
        entry(gm_view(game(body, log, rules="troika")), "0303").outlook[0].value
        for log in ("camp", 'destroy "Spire"')
    )
    assert (standing, fallen) == ("a tower S", "a ruin S")


def test_a_change_can_fix_a_threat_die():
    body = party() + "[change.Curse]\nhex.0304 = { fixed = true }"
    free, fixed = (
        json.loads(kit_json(game(body, log, defaults="threat = 6")))["hexes"]["0304"]
        for log in ("pacify pacify pacify", 'happen "Curse" pacify pacify pacify')
    )
    assert [(each["threat"], each["fixed"]) for each in (free, fixed)] == [(8, False), (6, True)]
