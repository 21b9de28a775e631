"""The pinned rolls are those of format 1. Campaigns in play depend on them: never update one."""

import json

from hexkit.play.prerolls import creature_in
from hexkit.views.gm.kit_json import kit_json
from tests.games import files_of, game, party
from tests.support import hexkit, write_files

SEA = {"maps/sea.toml": '[map]\nmode = "sea"\ngrid = "~"'}
BODY = party() + (
    '[creature.goblins]\nlair = 3\nlair_number = "6d10"\nloot = "[3d6] sp"\nmien = ["a", "b", "c", "d", "e", "f"]\n'
    '[specials]\nA = "x"\nB = "x"\nC = "x"\nD = "x"\n'
    "[weather]\neffects = { Storm = { percent = 50, lightning = true } }\n"
)
LENGTHS = "[sheets]\ndays = 4\nsearches = 12\npacify = 16\nlegs = 4\nweather = 4\ndeck = 4\n"


def sheets(*arguments, **parts):
    return json.loads(kit_json(game(*arguments, **parts)))["sheets"]


def brief(cards):
    return [
        "|".join(card[key] or "" for key in ("text", "distance", "mien", "lair", "loot")) for card in cards
    ]


def test_pinned_threat_dice_rolls():
    rolled = sheets(BODY + LENGTHS, files=SEA)
    assert rolled["watches"] == [
        [0, 0, 0, 0, 0, 0],
        [0, 12, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 10, 0],
    ]
    assert rolled["sea"] == [0, 0, 0, 12]
    assert rolled["searches"] == [10, 2, 0, 2, 2, 0, 2, 6, 0, 0, 0, 0]
    assert rolled["pacify"] == [12, 0, 0, 0, 0, 0, 0, 10, 0, 0, 0, 0, 0, 10, 0, 0]
    assert brief(rolled["decks"]["open"]) == [
        "A pedlar||||",
        "11 goblins||a||",
        "6 goblins||c||",
        "10 goblins||c||",
    ]


def test_pinned_troika_rolls():
    rolled = sheets(BODY + LENGTHS + '[house]\nfog = "3-in-6"', "camp", rules="troika", grid="H . . .\n" * 4)
    assert [[f"{each['hour']} {each['event']}" for each in leg] for leg in rolled["legs"]] == [
        ["12 hazard"],
        ["1 wandering", "3 special", "7 weather", "8 wandering"],
        ["2 lost", "9 wandering"],
        ["4 wandering", "9 weather"],
    ]
    assert (rolled["lightning"], rolled["fog"]) == ([False, False, True, False], [False, True, False, False])
    assert [(each["up"], each["down"], each["row"]) for each in rolled["weather"]] == [
        (3, 1, 4),
        (4, 4, 4),
        (1, 1, 4),
        (5, 4, 3),
    ]
    assert brief(rolled["decks"]["open"]) == [
        "A pedlar|Tracks or trace||Empty|",
        "A pedlar|Tracks or trace||Empty|",
        "7 goblins|Far|d|Occupied by 34|10 sp",
        "10 goblins|Near|f|Occupied by 37|11 sp",
    ]
    assert rolled["bank"] == ["D", "B", "A", "C"]


def test_each_session_has_fresh_sheets_and_can_be_reprinted():
    first, second = sheets(BODY), sheets(BODY, "camp")
    assert first["watches"] != second["watches"] and first["decks"] != second["decks"]
    assert sheets(BODY, "camp", session=1) == first


def test_more_rows_extend_a_sheet():
    short, long = sheets(BODY + LENGTHS), sheets(BODY + LENGTHS.replace("4", "40").replace("1", "5"))
    for name in "watches", "searches", "pacify", "weather":
        assert long[name][: len(short[name])] == short[name] and long[name] != short[name]
    assert long["decks"]["open"][:4] == short["decks"]["open"]


def test_editing_a_table_a_hex_or_a_log_moves_no_other_roll():
    before = sheets(BODY, "camp")
    after = sheets(
        BODY + '[tables]\nfen = "eels"\n[hex.0000]\ntable = "fen"\nterrain = "swamp"', "0304 pacify"
    )
    assert after["decks"].pop("fen") and after == before


def test_a_rows_creature_is_the_longest_name_in_whole_words():
    body = (
        '[creature]\nrats = {}\n"giant rats" = {}\n[tables]\nx = """\n2d6 Giant Rats\nsome rats\npirats\n"""'
    )
    campaign = game(body).campaign
    found = [creature_in(row, campaign) for row in campaign.tables["x"].rows]
    assert [each and each.name for each in found] == ["giant rats", "rats", None]


def test_of_two_names_as_long_a_row_has_the_creature_that_is_listed_first():
    creatures = game('[creature]\nowl = {}\nbat = {}\n"???" = {}\n"ogre (old)" = {}').campaign.creatures
    texts = ["a bat and an owl", "an owl and a bat", "two ??? asleep", "An Ogre (old)", "an old ogre"]
    found = [each and each.name for each in map(creatures.named_in, texts)]
    assert found == ["owl", "owl", "???", "ogre (old)", None]


def test_the_roll_command(tmp_path):
    write_files(tmp_path, files_of('[tables]\nsign = "[2d1] signs to [[0101|the ford]]"'))
    rolled = hexkit("roll", tmp_path, "OPEN", "-n", 40, "--seed", "x").stdout
    assert rolled == hexkit("roll", tmp_path, "open", "-n", 40, "--seed", "x").stdout
    assert rolled != hexkit("roll", tmp_path, "open", "-n", 40).stdout
    assert set(rolled.splitlines()) <= {"A pedlar", *(f"{number} goblins" for number in range(2, 13))}
    assert hexkit("roll", tmp_path, "sign").stdout == "2 signs to the ford\n"
    assert hexkit("roll", tmp_path, "3d1x10", "-n", 2).stdout == "30\n30\n"
    assert 'did you mean "open"' in hexkit("roll", tmp_path, "opn").stderr
